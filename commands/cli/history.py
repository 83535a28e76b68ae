"""`log`, `verify`, `replay` and `rebuild`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import click

from ...domain.errors import excerpt
from .options import POSITION, ledger_command
from .output import Output, cell, count, say, table

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..log import LogEntry
    from ..rebuild import Rebuild
    from ..replay.run import Replay
    from ..verify import Verification

_TELLING_KEYS = ("id", "lane", "item", "subject", "version", "source", "reason", "question", "answer", "previous")
SHOWN = 20


@click.command()
@click.option("--type", "types", metavar="T", multiple=True, help="Only this type, or those that begin with it.")
@click.option("--since", type=POSITION, default=0, metavar="POSITION", help="Only the events after this position.")
@click.option("--follow", is_flag=True, help="Keep printing events as they are appended.")
@ledger_command(rows=True)
def log(ledger: Ledger, out: Output, types: tuple[str, ...], since: int, follow: bool) -> None:
    """Print the events in order."""
    if follow and out.format in ("json", "csv"):
        raise click.UsageError(f"--follow never ends, so it cannot print --{out.format}. Use --nl.")
    entries = ledger.log(type=types, since=since, follow=follow)
    out.rows(_flushing(entries) if follow else entries, _print_log)


def _flushing(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    for entry in entries:
        yield entry
        sys.stdout.flush()


def _print_log(entries: Iterable[LogEntry]) -> None:
    for entry in entries:
        about = [f"{key}={excerpt(cell(entry.body[key]))}" for key in _TELLING_KEYS if entry.body.get(key) is not None]
        say(f"{entry.position:>6}  {entry.recorded_at}  {entry.type:<27} {' '.join(about)}".rstrip())


@click.command()
@click.option("--head", metavar="HEAD", help="A head printed earlier. Shows a cut tail or a rewritten chain.")
@click.option("--projections", is_flag=True, help="Also compare every read model with what the events give.")
@ledger_command()
def verify(ledger: Ledger, out: Output, head: str | None, projections: bool) -> None:
    """Check the hash chain and every stored text."""
    result = ledger.verify(head=head, projections=projections)
    out.result(result, _print_verification)
    sys.exit(0 if result.ok else 1)


def _print_verification(result: Verification) -> None:
    if not result.ok:
        say(f"FAILED. {result.problem}")
        return
    erased = f", {result.erased:,} with their texts erased" if result.erased else ""
    say(f"OK: the chain holds over {count(result.events, 'event')}{erased}.")
    say(f"Head: {result.head}")
    say("Keep the head somewhere else. `onrecord verify --head HEAD` then proves that nothing up to it has changed.")


@click.command()
@ledger_command()
def replay(ledger: Ledger, out: Output) -> None:
    """Derive every event again and compare, calling no model."""
    result = ledger.replay()
    out.result(result, print_replay)
    sys.exit(0 if result.ok else 1)


def print_replay(result: Replay) -> None:
    say(
        f"{'OK' if result.ok else 'FAILED'}: {count(result.checked, 'event')} replayed. "
        f"{result.identical:,} identical, {result.mismatched:,} mismatched, "
        f"{result.engine_changed:,} changed by a newer engine, {result.erased:,} erased."
    )
    if any(result.solves.values()):
        say(f"Answers to word problems: {', '.join(f'{number:,} {shift}' for shift, number in result.solves.items())}.")
    if result.altered:
        say(f"History was altered, and replay stopped there. {result.altered}")
    gains_last = sorted(result.deltas, key=lambda delta: delta.detail.startswith("gained: "))
    for title, listed in (("Mismatched", result.mismatches), ("Changed by a newer engine", gains_last)):
        if listed:
            say(f"\n{title}:")
        for difference in listed[:SHOWN]:
            say(f"  Event {difference.position} ({cell(difference.type)}): {cell(difference.detail)}")
        if len(listed) > SHOWN:
            say("  ... --json lists more.")


@click.command()
@click.argument("projections", nargs=-1, metavar="[PROJECTION]...")
@ledger_command()
def rebuild(ledger: Ledger, out: Output, projections: tuple[str, ...]) -> None:
    """Make the read models again from the events."""
    out.result(ledger.rebuild(*projections), _print_rebuild)


def _print_rebuild(result: Rebuild) -> None:
    say(f"Rebuilt {count(len(result.projections), 'projection')} from {count(result.events, 'event')}.")
    table(("projection", "digest of its rows"), result.projections.items())


COMMANDS: tuple[click.Command, ...] = (log, verify, replay, rebuild)
