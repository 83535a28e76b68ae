"""`pack`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from .answering import PACK_COMMANDS
from .options import POSITION, ledger_command
from .output import Output, as_json, say, table

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..pack_lookup import PackDetail, PackEntry
    from ..ratify import Ratification


@click.group(commands=PACK_COMMANDS)
def pack() -> None:
    """Ratify, list and write packs."""


@pack.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@ledger_command(rows=True)
def ratify(ledger: Ledger, out: Output, paths: tuple[str, ...]) -> None:
    """Check packs and put them on the record."""
    out.rows(ledger.pack_ratify(*paths), _print_ratified)


def _print_ratified(results: Iterable[Ratification]) -> None:
    for result in results:
        verb = "Ratified" if result.new else "Already ratified:"
        say(f"{verb} {result.kind} pack {result.id}, revision {result.revision}, sha {result.sha[:12]}")
        for gate in result.gates if result.new else ():
            say(f"  {gate.name}: {gate.detail}")
        if result.new and result.kind == "lexicon":
            say(f"To let it answer: onrecord pack mount {result.id}")


@pack.command("list")
@ledger_command(rows=True)
def list_packs(ledger: Ledger, out: Output) -> None:
    """List the ratified and the built-in packs."""
    out.rows(ledger.pack_list(), _print_packs)


def _print_packs(packs: Iterable[PackEntry]) -> None:
    rows = ((p.id, p.kind, p.origin, p.revision, p.sha[:12], p.ratified_at or "on first use") for p in packs)
    table(("id", "kind", "origin", "revision", "sha", "ratified"), rows)


@pack.command()
@click.argument("pack_id", metavar="ID")
@click.option("--revision", type=POSITION, metavar="N", help="An earlier revision. Default: the latest.")
@ledger_command()
def show(ledger: Ledger, out: Output, pack_id: str, revision: int | None) -> None:
    """Print a pack's body and gate report."""
    out.result(ledger.pack_show(pack_id, revision=revision), _print_pack)


def _print_pack(shown: PackDetail) -> None:
    import tomli_w

    state = f"revision {shown.revision}, event {shown.position}" if shown.position else "built in, not used yet"
    say(f"# {shown.kind} pack {shown.id} ({state})\n# sha {shown.sha}")
    for gate in shown.gates:
        say(f"# {gate.name}: {' '.join(gate.detail.split())}")
    try:
        say(tomli_w.dumps(shown.body).rstrip())
    except TypeError:  # TOML has no null.
        say(as_json(shown.body, indent=2))


@pack.command()
@click.argument("kind")
@click.argument("pack_id", metavar="ID")
@click.option(
    "-o", "--output", type=click.Path(), metavar="FILE", help="Where to write it. Default: ID.toml; - prints it."
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@ledger_command()
def new(ledger: Ledger, out: Output, kind: str, pack_id: str, output: str | None, force: bool) -> None:
    """Write a commented pack to edit: prompt, identity, lexicon or grammar."""
    path = None if output == "-" else output or f"{pack_id}.toml"
    text = ledger.pack_new(kind, pack_id, output=path, force=force)
    message = f"Wrote {path}. Edit it, then run: onrecord pack ratify {path}" if path else text.rstrip()
    out.result({"id": pack_id, "kind": kind, "path": path, "text": text}, lambda _: say(message))


COMMANDS: tuple[click.Command, ...] = (pack,)
