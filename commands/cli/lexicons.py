"""`pack import`, `mount`, `unmount`, `reorder` and `mounts`."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

import click

from .options import ledger_command
from .output import Output, count, say
from .reading import table_options

if TYPE_CHECKING:
    from ..answering.import_pack import PackImport
    from ..answering.mount import Mounts
    from ..api.ledger import Ledger
    from ..intake.options import ReadOptions

MAX_NAMED = 5
packs_argument = click.argument("packs", nargs=-1, required=True, metavar="ID...")


@click.command("import")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--id", "pack_id", required=True, metavar="ID", help="The pack's id. Using it again makes a revision.")
@click.option("--source", metavar="TEXT", help="The source of the rows that name none.")
@click.option("--no-mount", is_flag=True, help="Ratify the pack without letting it answer yet.")
@table_options
@ledger_command()
def import_glossary(
    ledger: Ledger, out: Output, file: str, pack_id: str, source: str | None, no_mount: bool, reading: ReadOptions
) -> None:
    """Turn a glossary into a lexicon pack, and mount it.

    FILE is CSV, xlsx or JSON with the columns term and definition, and optionally domains, forms and source.
    """
    out.result(ledger.pack_import(file, pack_id, source=source, mount=not no_mount, **vars(reading)), _print_import)


def _print_import(done: PackImport) -> None:
    verb = "Ratified" if done.new else "Already ratified:"
    say(f"{verb} lexicon pack {done.id}, revision {done.revision}, sha {done.sha[:12]}: {count(done.terms, 'term')}.")
    for overlap in done.overlaps:
        named = ", ".join(overlap.terms[:MAX_NAMED]) + (", ..." if overlap.terms[MAX_NAMED:] else "")
        winner = overlap.pack if overlap.wins else done.id
        say(f"{overlap.pack} also defines {len(overlap.terms):,} of them ({named}); {winner} answers for those.")
    if done.overlaps:
        say("While two mounted packs disagree about a term, its answer is hedged.")
    if any(overlap.wins for overlap in done.overlaps):
        say(f"To put yours first: onrecord pack reorder {done.id}")
    if done.mounted:
        say(f"It is mounted. Try: onrecord ask {shlex.quote(f'What is {done.example}?')}")
    else:
        say(f"To let it answer: onrecord pack mount {done.id}")


@click.command()
@packs_argument
@click.option("--first", is_flag=True, help="Search them before the other packs, not after.")
@ledger_command()
def mount(ledger: Ledger, out: Output, packs: tuple[str, ...], first: bool) -> None:
    """Let ratified lexicon packs answer questions."""
    out.result(ledger.pack_mount(*packs, first=first), _print_change)


@click.command()
@packs_argument
@ledger_command()
def unmount(ledger: Ledger, out: Output, packs: tuple[str, ...]) -> None:
    """Stop lexicon packs from answering questions."""
    out.result(ledger.pack_unmount(*packs), _print_change)


@click.command()
@packs_argument
@ledger_command()
def reorder(ledger: Ledger, out: Output, packs: tuple[str, ...]) -> None:
    """Search these mounted packs first, in this order."""
    out.result(ledger.pack_reorder(*packs), _print_change)


@click.command()
@ledger_command()
def mounts(ledger: Ledger, out: Output) -> None:
    """List the mounted lexicon packs, in search order."""
    out.result(ledger.pack_mounts(), _print_mounts)


def _print_change(result: Mounts) -> None:
    say("Recorded." if result.changed else "Nothing changed.")
    _print_mounts(result)


def _print_mounts(result: Mounts) -> None:
    say("The first pack that has a term answers for it:" if result.mounted else "No pack is mounted.")
    for place, pack in enumerate(result.mounted, 1):
        say(f"  {place}. {pack}")


PACK_COMMANDS: tuple[click.Command, ...] = (import_glossary, mount, unmount, reorder, mounts)
