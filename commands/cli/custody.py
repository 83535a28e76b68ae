"""`forget`, `readmit` and `copy`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from ...domain.errors import InputError
from .options import ledger_command
from .output import Output, cell, count, safe, say, warn

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..copy import Copy
    from ..forget import Erasure
    from ..readmit import Readmission

_task_option = click.option("--task", metavar="TASK", help="The item's task, where several have its id.")


@click.command()
@click.argument("subject", required=False)
@click.option(
    "--item", metavar="ID", help="Erase one item, and its subject's prose and predictions made without an id."
)
@_task_option
@click.option("--yes", is_flag=True, help="Do not ask. An erasure cannot be undone.")
@click.option("--dry-run", is_flag=True, help="Say what would go and what would remain, and erase nothing.")
@ledger_command()
def forget(
    ledger: Ledger, out: Output, subject: str | None, item: str | None, task: str | None, yes: bool, dry_run: bool
) -> None:
    """Erase a subject's words and profiles, or one item's, for good."""
    if not yes and not dry_run:
        _confirm(ledger.forget(subject, item=item, task=task, dry_run=True))
    result = ledger.forget(subject, item=item, task=task, dry_run=dry_run)
    out.result(result, _print_erasure)
    if not dry_run and not result.scrubbed:
        warn(
            "Not finished: another program is reading the ledger or holds an older transaction on its server, which "
            "keeps the old bytes on disk. Close it and run the same command again."
        )
        sys.exit(1)


def _confirm(plan: Erasure) -> None:
    if not plan.new:
        return
    warning = f"This erases {_extent(plan)}, and cannot be undone."
    if not sys.stdin.isatty():
        raise InputError(f"{warning} Pass --yes to go ahead. Nothing was erased.")
    if not click.confirm(safe(f"{warning} Go ahead?"), err=True):
        raise InputError("Nothing was erased.")


def _named(result: Erasure | Readmission) -> str:
    return f'the item "{cell(result.item)}"' if result.subject is None else f'the subject "{cell(result.subject)}"'


def _extent(result: Erasure) -> str:
    return f"{_named(result)}: {count(result.items, 'item')}, with the words of {count(result.events, 'event')}"


def _print_erasure(result: Erasure) -> None:
    if result.position is None:
        say(f"{'Would erase' if result.new else 'Already erased'} {_extent(result)}. Nothing was changed.")
    else:
        say(f"{'Erased' if result.new else 'Already erased'} {_extent(result)}.")
        say(f"The erasure is recorded at position {result.position}. `onrecord readmit` lifts its tombstone.")
    if result.scrubbed:
        say("The ledger's tables and free pages were rewritten without those words.")
    say("\nWhat remains:")
    for line in result.remains:
        say(f"  - {line}")


@click.command()
@click.argument("subject", required=False)
@click.option("--item", metavar="ID", help="Lift one item's tombstone.")
@_task_option
@ledger_command()
def readmit(ledger: Ledger, out: Output, subject: str | None, item: str | None, task: str | None) -> None:
    """Lift a tombstone, so that a forgotten subject's rows can be recorded again."""
    out.result(ledger.readmit(subject, item=item, task=task), _print_readmission)


def _print_readmission(result: Readmission) -> None:
    say(f"Rows of {_named(result)} will be recorded when they are next read. What was erased stays erased.")


@click.command()
@click.argument("destination", type=click.Path(readable=False))
@ledger_command()
def copy(ledger: Ledger, out: Output, destination: str) -> None:
    """Make a verified copy of a live ledger, in a new file or at a postgresql:// URL."""
    out.result(ledger.copy(destination), _print_copy)


def _print_copy(result: Copy) -> None:
    say(f"Copied {count(result.events, 'event')} to {result.destination}, and verified them there.")
    say(f"Head: {result.head}")
    say("A later `forget` does not reach the copy: run it there too.")


COMMANDS: tuple[click.Command, ...] = (forget, readmit, copy)
