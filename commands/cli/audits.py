"""`diff`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Literal

import click

from .diff_text import print_diff, print_warnings
from .options import ledger_command
from .output import Output

if TYPE_CHECKING:
    from ..api.ledger import Ledger


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--fail-on", type=click.Choice(["worse", "changed"]), help="Exit with 1 on this verdict, for CI.")
@ledger_command()
def diff(ledger: Ledger, out: Output, a: str, b: str, fail_on: Literal["worse", "changed"] | None) -> None:
    """Compare two prompt versions: is B better than A, what flipped, and whose profile moved."""
    result = ledger.diff(a, b)
    out.result(result, print_diff)
    print_warnings(result)
    sys.exit(1 if fail_on and result.fails(fail_on) else 0)


COMMANDS: tuple[click.Command, ...] = (diff,)
