"""`diff` and `gold`."""

from __future__ import annotations

import shlex
import sys
from typing import TYPE_CHECKING, Literal

import click

from .diff_text import print_diff, print_warnings
from .options import ledger_command, task_option
from .output import Output, count, safe, say, warn
from .reading import table_options

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..comparing.gold import GoldRecorded
    from ..intake.options import ReadOptions

_FILE = click.Path(dir_okay=False, readable=False)
_GOLD_ON_FLIPS = "Gold on flips alone gives the paired test, not overall accuracy."


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--html", type=_FILE, metavar="FILE", help="Also write a report: one page that needs no network.")
@click.option("--flips", type=_FILE, metavar="FILE", help="Also write the flips as CSV, with columns for gold labels.")
@click.option("--force", is_flag=True, help="Let --flips replace a file.")
@click.option(
    "--fail-on",
    type=click.Choice(["worse", "changed"]),
    help="Exit with 1 if B is worse, or if any field changed beyond noise.",
)
@click.option("--top", type=int, metavar="N", help="How many examples and profiles to list. Default: 10, or 5 as text.")
@click.option("--seed", type=int, default=0, metavar="N", help="For the intervals. No verdict depends on it.")
@ledger_command(rows=True)
def diff(
    ledger: Ledger,
    out: Output,
    a: str,
    b: str,
    html: str | None,
    flips: str | None,
    force: bool,
    fail_on: Literal["worse", "changed"] | None,
    top: int | None,
    seed: int,
) -> None:
    """Say whether version B is better than A, what flipped and whose profile moved.

    With gold labels the verdict is better, worse or inconclusive. Without, it is identical, changed or, after
    `audit noise`, within_noise. --csv and --nl print the flips instead.
    """
    result = ledger.diff(a, b, top=10 if top is None else top, seed=seed)
    written = None if flips is None else ledger.write_flips(a, b, flips, force=force)
    if html is not None:
        ledger.write_report(result, html)
    if out.format == "csv":
        from ..comparing.flips_file import print_flips

        print_flips(sys.stdout, ledger.store, a, b, safe if sys.stdout.isatty() else str)
    elif out.format == "nl":
        out.rows(ledger.flips(a, b), lambda _: None)
    else:
        out.result(result, lambda found: print_diff(found, 5 if top is None else top))
    sys.stdout.flush()
    print_warnings(result)
    if html is not None:
        warn(f"Wrote {html}.")
    if flips is not None and written is not None:
        read_back = shlex.join(["onrecord", "gold", flips, "--task", result.task])
        warn(f"Wrote {count(written, 'item')} to {flips}. Fill in the gold columns, then run: {read_back}")
        warn(_GOLD_ON_FLIPS)
    if fail_on == "worse" and not any(field.gold for field in result.fields.values()):
        warn("Warning: no compared item has a gold label, so no version can be found worse. Try --fail-on changed.")
    sys.exit(1 if fail_on and result.fails(fail_on) else 0)


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@task_option
@table_options
@ledger_command()
def gold(ledger: Ledger, out: Output, file: str, task: str | None, reading: ReadOptions) -> None:
    """Record gold labels for known items, without classifying again.

    FILE has the columns id and gold_<field>, as the one from `diff --flips` does. Empty cells change nothing.
    """
    out.result(ledger.gold(file, task=task, **vars(reading)), _print_gold)


def _print_gold(result: GoldRecorded) -> None:
    others = {
        "already had it": result.unchanged,
        "left empty": result.blank,
        "erased": result.erased,
        "rejected": result.rejected,
    }
    say(
        "; ".join(
            [
                f"Recorded gold for {count(result.recorded, 'item')}",
                *(f"{n:,} {what}" for what, n in others.items() if n),
            ]
        )
        + "."
    )
    say(f"Run `onrecord diff` again for the verdict. {_GOLD_ON_FLIPS}")
