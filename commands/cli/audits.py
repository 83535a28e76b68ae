"""The `audit` group, and the table of the commands that stand beside it."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from .audit_text import print_drift, print_stability
from .browse import browse
from .diff import diff, gold
from .extractions import AUDIT_COMMANDS
from .limits import limit_options
from .options import ledger_command, prompt_option, task_option
from .output import Output

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..comparing.stability import Stability
    from ..labelling.limits import Limits

_sample_option = click.option("--sample", type=int, default=200, metavar="N", help="How many items. Default: 200.")
_seed_option = click.option("--seed", type=int, default=0, metavar="N", help="Another seed draws another sample.")


@click.command()
@prompt_option
@task_option
@_sample_option
@_seed_option
@limit_options
@ledger_command()
def noise(
    ledger: Ledger, out: Output, prompt: str | None, task: str | None, sample: int, seed: int, limits: Limits
) -> None:
    """Label a sample again, and record how often labels flip with no change at all.

    From then on, `diff` can tell a change from this noise floor.
    """
    _finish(out, ledger.audit_noise(prompt, task=task, sample=sample, seed=seed, **vars(limits)))


@click.command()
@prompt_option
@task_option
@_sample_option
@_seed_option
@limit_options
@ledger_command()
def style(
    ledger: Ledger, out: Output, prompt: str | None, task: str | None, sample: int, seed: int, limits: Limits
) -> None:
    """Reword a sample as hedged and as decisive, and see whether labels or confidence follow."""
    _finish(out, ledger.audit_style(prompt, task=task, sample=sample, seed=seed, **vars(limits)))


def _finish(out: Output, result: Stability) -> None:
    out.result(result, print_stability)
    sys.exit(1 if result.failed or result.stopped else 0)


@click.command()
@prompt_option
@task_option
@click.option(
    "--by",
    type=click.Choice(["day", "week", "month", "quarter", "year", "items"]),
    help="The windows. Default: the shortest that gives a dozen or fewer.",
)
@click.option("--check", is_flag=True, help="Exit with 1 if signal is missing or contaminated, for a scheduled job.")
@ledger_command()
def drift(ledger: Ledger, out: Output, prompt: str | None, task: str | None, by: str | None, check: bool) -> None:
    """Show a version's rates over time, and flag real shifts. Calls no model."""
    result = ledger.audit_drift(prompt, task=task, by=by)
    out.result(result, print_drift)
    sys.exit(1 if check and result.verdict in ("missing", "contaminated") else 0)


@click.group(commands=[noise, style, drift, *AUDIT_COMMANDS])
def audit() -> None:
    """Check a classifier for noise, for bias by verbal style, and for drift.

    Each audit is recorded and goes on the scoreboard. None changes a label or a profile.
    """


COMMANDS: tuple[click.Command, ...] = (diff, gold, audit, browse)
