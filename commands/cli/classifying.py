"""`classify` and `backfill`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from .options import ledger_command, prompt_option, task_option
from .output import Output, count, percent, say, table
from .reading import read_options

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..classify import SingleRun
    from ..intake.options import ReadOptions
    from ..labelling.run import Run


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True))
@click.option("--text", help="Classify this one text instead of a file.")
@click.option("--subject", metavar="S", help="With --text: whose words they are.")
@click.option("--id", "item", metavar="ID", help="With --text: the item's id. Default: derived from the item.")
@prompt_option
@task_option
@read_options
@ledger_command()
def classify(
    ledger: Ledger,
    out: Output,
    file: str | None,
    text: str | None,
    subject: str | None,
    item: str | None,
    prompt: str | None,
    task: str | None,
    reading: ReadOptions,
) -> None:
    """Record items and label them.

    FILE is CSV, TSV, JSON, JSON Lines or xlsx with a `text` column, or - for standard input.
    """
    if text is not None and file is None:
        run = ledger.classify_text(text, subject=subject, id=item, prompt=prompt, task=task)
        out.result(run, _print_single)
    elif file is not None and (text, subject, item) == (None, None, None):
        run = ledger.classify(file, prompt=prompt, task=task, **vars(reading))
        out.result(run, print_run)
    else:
        raise click.UsageError("Pass either a FILE, or --text TEXT with or without --subject and --id.")
    sys.exit(1 if run.failed else 0)


@click.command()
@prompt_option
@task_option
@ledger_command()
def backfill(ledger: Ledger, out: Output, prompt: str | None, task: str | None) -> None:
    """Label the recorded items that a version lacks."""
    run = ledger.backfill(prompt, task=task)
    out.result(run, print_run)
    sys.exit(1 if run.failed else 0)


def print_run(run: Run) -> None:
    cost = "unknown" if run.cost_usd is None else f"${run.cost_usd:,.4f}"
    say(
        f"{run.version}: {count(run.items, 'item')}. {run.classified:,} classified, {run.cached:,} cached, "
        f"{run.failed:,} failed, {run.rejected:,} rejected. Cost: {cost}."
    )
    notes = {
        "reused a reply given to another version": run.reused,
        "had new text, recorded as a revision": run.revised,
        "had new gold or other columns, recorded as an amendment": run.amended,
        "skipped, because the subject or item was erased": run.erased,
    }
    for note, number in notes.items():
        if number:
            say(f"  {number:,} {note}.")
    if run.failed:
        reasons = ", ".join(f"{number:,} {reason}" for reason, number in sorted(run.reasons.items()))
        say(f"  Keywords stand in for failures ({reasons}). `onrecord backfill --prompt {run.version}` retries them.")


def _print_single(run: SingleRun) -> None:
    label = run.label
    if label is None:
        say("Not recorded: this subject or item was erased.")
        return
    say(f"Item {label.id} under {label.version} (source: {label.source}{', cached' if run.cached else ''})")
    rows = [(field, given, percent(label.confidence[field])) for field, given in label.labels.items()]
    table(("field", "label", "confidence"), rows)
    if label.verbal_style:
        say(f"Verbal style: {label.verbal_style}")
    if run.failed:
        say(f"The model failed ({', '.join(run.reasons)}), so keywords stand in. `onrecord backfill` tries again.")


COMMANDS: tuple[click.Command, ...] = (classify, backfill)
