"""`classify`, `backfill` and `import`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, NoReturn

import click

from .limits import limit_options
from .options import Handler, ledger_command, prompt_option, task_option
from .output import Output, count, percent, say, table
from .reading import read_options

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..classify import SingleRun
    from ..intake.options import ReadOptions
    from ..labelling.estimate import Estimate
    from ..labelling.limits import Limits
    from ..labelling.run import Run


def _run_options(handler: Handler) -> Handler:
    options = (
        click.option("--dry-run", is_flag=True, help="Estimate calls, tokens and cost. Call and record nothing."),
        click.option("--sample", type=int, metavar="N", help="Label only a seeded sample, to diff before the rest."),
        click.option("--seed", type=int, default=0, metavar="N", help="Picks another sample. Default: 0."),
        limit_options,
    )
    for option in reversed(options):
        handler = option(handler)
    return handler


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True))
@click.option("--text", help="Classify this one text instead of a file.")
@click.option("--subject", metavar="S", help="With --text: whose words they are.")
@click.option("--id", "item", metavar="ID", help="With --text: the item's id. Default: derived from the item.")
@prompt_option
@task_option
@_run_options
@read_options
@ledger_command()
def classify(
    ledger: Ledger,
    out: Output,
    file: str | None,
    text: str | None,
    subject: str | None,
    item: str | None,
    dry_run: bool,
    sample: int | None,
    seed: int,
    limits: Limits,
    reading: ReadOptions,
    **version: Any,
) -> None:
    """Record items and label them.

    FILE is CSV, TSV, JSON, JSON Lines or xlsx with a `text` column, or - for standard input.
    """
    if (text is None) == (file is None) or (file is not None and (subject, item) != (None, None)):
        raise click.UsageError("Pass either a FILE, or --text TEXT with or without --subject and --id.")
    options = {"sample": sample, "seed": seed, **version, **vars(limits), **vars(reading)}
    source = [{"text": text, "subject": subject, "id": item}] if file is None else file
    if dry_run:
        out.result(ledger.classify(source, dry_run=True, **options), _print_estimate)
    elif text is not None:
        single = ledger.classify_text(text, subject=subject, id=item, **version, **vars(limits))
        out.result(single, _print_single)
        _exit(single)
    else:
        run = ledger.classify(source, dry_run=False, **options)
        out.result(run, print_run)
        _exit(run)


@click.command()
@prompt_option
@task_option
@_run_options
@ledger_command()
def backfill(ledger: Ledger, out: Output, prompt: str | None, dry_run: bool, limits: Limits, **options: Any) -> None:
    """Label the recorded items that a version lacks.

    It tries failed items again, and goes on where an earlier run stopped.
    """
    if dry_run:
        out.result(ledger.backfill(prompt, dry_run=True, **options, **vars(limits)), _print_estimate)
        return
    run = ledger.backfill(prompt, dry_run=False, **options, **vars(limits))
    out.result(run, print_run)
    _exit(run)


@click.command("import")
@click.argument("file", type=click.Path(allow_dash=True))
@prompt_option
@task_option
@read_options
@ledger_command()
def import_labels(
    ledger: Ledger, out: Output, file: str, prompt: str | None, task: str | None, reading: ReadOptions
) -> None:
    """Record labels that you already have, to diff against.

    FILE holds items as for `classify`, with a `label_<field>` column for each field. The version's model must be
    `external`.
    """
    out.result(
        ledger.import_labels(file, prompt=prompt, task=task, **vars(reading)), lambda run: print_run(run, "imported")
    )


def _exit(run: Run) -> NoReturn:
    sys.exit(1 if run.failed or run.stopped else 0)


def dollars(cost_usd: float | None) -> str:
    if cost_usd is None:
        return "unknown"
    places = 2 if cost_usd >= 1 else 6 if 0 < cost_usd < 0.001 else 4
    return f"${cost_usd:,.{places}f}"


def print_run(run: Run, verb: str = "classified") -> None:
    say(
        f"{run.version}: {count(run.items, 'item')}. {run.classified:,} {verb}, {run.cached:,} cached, "
        f"{run.failed:,} failed, {run.rejected:,} rejected. Cost: {dollars(run.cost_usd)}."
    )
    notes = {
        "reused a reply given to another version": run.reused,
        "had new text, recorded as a revision": run.revised,
        "had new gold or other columns, recorded as an amendment": run.amended,
        "skipped, because the subject or item was erased": run.erased,
        "had no label, so only the item was recorded": 0 if run.stopped else run.remaining,
    }
    for note, number in notes.items():
        if number:
            say(f"  {number:,} {note}.")
    for reason, number in sorted(run.reasons.items()):
        say(f"  {number:,} failed as {reason}: {run.errors[reason]}")
    if run.failed:
        say(f"  Keywords stand in for failures. `onrecord backfill --prompt {run.version}` tries them again.")
    if run.stopped:
        made_calls = run.classified or run.failed
        way_on = "The same command goes on from here, with a fresh budget." if made_calls else "Raise it."
        say(
            f"Stopped at the budget with {count(run.remaining, 'item')} left: at its highest cost, one more call would "
            f"pass --max-cost. {way_on}"
        )


def _print_estimate(estimate: Estimate) -> None:
    say(
        f"Dry run of {estimate.version} ({estimate.model}): {count(estimate.items, 'item')}. {estimate.calls:,} to "
        f"classify, {estimate.cached:,} cached, {estimate.rejected:,} rejected."
    )
    if estimate.tokens_in:
        say(f"  Tokens: about {estimate.tokens_in:,} in and {estimate.tokens_out:,} out.")
    if estimate.cost_usd is None:
        say("  Estimated cost: unknown. Give the price with --price IN,OUT, in dollars for a million tokens.")
    elif estimate.cost_usd_with_cache != estimate.cost_usd:
        with_cache = dollars(estimate.cost_usd_with_cache)
        say(f"  Estimated cost: {dollars(estimate.cost_usd)}, or {with_cache} if the provider caches the prompt.")
    else:
        say(f"  Estimated cost: {dollars(estimate.cost_usd)}.")
    say("No call was made and nothing was recorded.")


def _print_single(run: SingleRun) -> None:
    label = run.label
    if run.stopped:
        say("Recorded but not labelled: the call could have passed the budget set by --max-cost.")
        return
    if label is None:
        say("Not recorded: this subject or item was erased.")
        return
    say(f"Item {label.id} under {label.version} (source: {label.source}{', cached' if run.cached else ''})")
    rows = [(field, given, percent(label.confidence[field])) for field, given in label.labels.items()]
    table(("field", "label", "confidence"), rows)
    if label.verbal_style:
        say(f"Verbal style: {label.verbal_style}")
    if run.cost_usd != 0:
        say(f"Cost: {dollars(run.cost_usd)}")
    for reason, error in run.errors.items():
        say(f"The model failed ({reason}), so the keyword fallback stands in. `onrecord backfill` tries again.")
        if reason != "unavailable":  # That one came as a warning.
            say(f"  {error}")


COMMANDS: tuple[click.Command, ...] = (classify, backfill, import_labels)
