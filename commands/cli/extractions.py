"""`predict`, `sync`, `backtest`, `tag`, the commands that write prose, and `audit extractions`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from . import extraction_text as text
from .limits import limit_options
from .options import ledger_command, prompt_option, task_option
from .output import Output, Result
from .reading import read_options

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..intake.options import ReadOptions
    from ..labelling.limits import Limits

_LISTS = ("csv", "nl")


@click.command()
@click.argument("subject")
@click.option("--option", "options", metavar="TEXT", multiple=True, help="One of the round's options. Repeatable.")
@click.option("--item", metavar="ID", help="The id that the round will have, or has, as an item.")
@click.option("--scenario", metavar="TEXT", help="The situation. With the options, it finds what `tag` recorded.")
@click.option("--category", metavar="NAME", help="The round's category.")
@click.option("--trigger", "triggers", metavar="LABEL", multiple=True, help="A tag for the scenario. Repeatable.")
@click.option(
    "--option-driver", "drivers", metavar="LABEL", multiple=True, help="Each option's tag, in order; '' for none."
)
@prompt_option
@task_option
@limit_options
@ledger_command()
def predict(
    ledger: Ledger, out: Output, triggers: tuple[str, ...], drivers: tuple[str, ...], limits: Limits, **given: Any
) -> None:
    """Predict which option a subject will choose.

    The prediction is recorded, and scored when the item arrives with its choice. Without --item it waits for the
    subject's next round with the same options. `onrecord sync` shows the scores.
    """
    result = ledger.predict(**given, triggers=triggers or None, option_drivers=drivers or None, **vars(limits))
    out.result(result, text.print_prediction)


@click.command()
@click.argument("subject", required=False)
@click.option("--prompt", metavar="VERSION", help="Only this prompt version. Default: all.")
@task_option
@ledger_command(rows=True)
def sync(ledger: Ledger, out: Output, subject: str | None, prompt: str | None, task: str | None) -> None:
    """Show how often predictions came true, by subject, predictor and version."""
    out.rows(ledger.sync(subject, prompt=prompt, task=task), text.print_sync)


@click.command()
@click.argument("subject", required=False)
@prompt_option
@task_option
@click.option("--rounds", is_flag=True, help="List each round's picks, in place of the totals.")
@ledger_command(rows=True)
def backtest(
    ledger: Ledger, out: Output, subject: str | None, prompt: str | None, task: str | None, rounds: bool
) -> None:
    """Predict each recorded round from the earlier ones, beside two baselines.

    It calls no hosted model and records nothing. --csv and --nl list the rounds.
    """
    if rounds or out.format in _LISTS:
        out.rows(ledger.backtest_rounds(subject, prompt=prompt, task=task), text.print_tested_rounds)
    else:
        out.result(ledger.backtest(subject, prompt=prompt, task=task), text.print_backtest)


@click.command()
@click.argument("file", type=click.Path(allow_dash=True))
@prompt_option
@task_option
@read_options
@limit_options
@ledger_command(rows=True)
def tag(
    ledger: Ledger, out: Output, file: str, prompt: str | None, task: str | None, reading: ReadOptions, limits: Limits
) -> None:
    """Tag each scenario's triggers and each option's driver.

    Rows need `scenario` or `options`, and no text. The tags reach every item with the same scenario and options,
    now or when it is recorded. A tag that the author gave wins, and in doubt there is none.
    """
    result = ledger.tag(file, prompt=prompt, task=task, **vars(reading), **vars(limits))
    _print_with_list(out, result, result.rows, text.print_tagging)
    sys.exit(1 if result.failed else 0)


def _prose_command(name: str, about: str) -> click.Command:
    @click.command(name, help=f"{about}\n\nThe text is recorded, and changes no profile.")
    @click.argument("subject")
    @prompt_option
    @task_option
    @click.option("--identity", metavar="ID", help="The identity pack that hedges its sentences.")
    @limit_options
    @ledger_command()
    def command(ledger: Ledger, out: Output, limits: Limits, **given: Any) -> None:
        out.result(getattr(ledger, name.replace("-", "_"))(**given, **vars(limits)), text.print_prose)

    return command


@click.command()
@click.option("--prompt", metavar="VERSION", help="Also show which signals a bump to, or from, this version moves.")
@click.option("--task", metavar="TASK", help="Only this task. Default: all.")
@click.option("--mermaid", is_flag=True, help="Print only the graph, as a Mermaid flowchart.")
@ledger_command(rows=True)
def extractions(ledger: Ledger, out: Output, prompt: str | None, task: str | None, mermaid: bool) -> None:
    """List each extraction with its fallback, its live rates and all that depends on it."""
    result = ledger.audit_extractions(prompt, task=task)
    _print_with_list(out, result, result.extractions, text.print_mermaid if mermaid else text.print_audit)


def _print_with_list(out: Output, result: Result, rows: Iterable[object], as_text: Callable[[Result], None]) -> None:
    """--csv and --nl give the result's list alone."""
    if out.format in _LISTS:
        out.rows(rows, lambda _: as_text(result))
    else:
        out.result(result, as_text)


COMMANDS: tuple[click.Command, ...] = (
    predict,
    sync,
    backtest,
    tag,
    _prose_command("summarize", "Put a profile in a few lines for another program's prompt."),
    _prose_command("insights", "Give the few things that stand out in a profile."),
    _prose_command("learning-note", "Say what a subject's last round changed."),
)
AUDIT_COMMANDS: tuple[click.Command, ...] = (extractions,)
