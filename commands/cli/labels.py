"""`labels`, `disagreements` and `explain`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from ...domain.errors import excerpt
from .options import ledger_command, prompt_option, task_option
from .output import Output, as_json, cell, percent, say, table
from .profiles import profile

if TYPE_CHECKING:
    from ..api.ledger import Ledger
    from ..disagreements import Disagreements
    from ..explain import Explanation, Step
    from ..labels import LabelRow


@click.command()
@prompt_option
@task_option
@click.option("--subject", metavar="S", help="Only this subject's items.")
@ledger_command(rows=True)
def labels(ledger: Ledger, out: Output, prompt: str | None, task: str | None, subject: str | None) -> None:
    """List each item's labels under a version."""
    out.rows(ledger.iter_labels(prompt=prompt, task=task, subject=subject), _print_labels)


def _print_labels(rows: Iterable[LabelRow]) -> None:
    remaining = iter(rows)
    first = next(remaining, None)
    if first is None:
        say("No labels here. `onrecord prompt list` shows what each version has labelled.")
        return
    say(f"Labels under {first.version}")
    table(
        ("id", "subject", *first.labels, "source", "text"),
        (
            (
                row.id,
                row.subject,
                *(_with(row.labels[f], row.confidence[f]) for f in first.labels),
                row.source,
                excerpt(row.text),
            )
            for row in chain([first], remaining)
        ),
    )


def _with(label: object, confidence: float | None) -> str:
    return f"{cell(label)} {confidence:.0%}" if label and confidence is not None else cell(label)


@click.command()
@prompt_option
@task_option
@click.option("--examples", type=click.IntRange(0, 10**6), default=5, metavar="N", help="For each field. Default: 5.")
@ledger_command(rows=True)
def disagreements(ledger: Ledger, out: Output, prompt: str | None, task: str | None, examples: int) -> None:
    """Show where the model and the keyword detector differ.

    --csv and --nl list every disagreement.
    """
    if out.format in ("csv", "nl"):
        out.rows(ledger.iter_disagreements(prompt=prompt, task=task), lambda rows: None)
    else:
        out.result(ledger.disagreements(prompt=prompt, task=task, examples=examples), _print_disagreements)


def _print_disagreements(result: Disagreements) -> None:
    if not result.compared:
        why = "no item has a label from both the model and the pack's `keywords`"
        if result.model == "keyword":
            why = "its model is the keyword detector"
        say(f"{result.version}: nothing to compare, as {why}.")
        return
    say(
        f"{result.version}: the model and the keywords differ on {result.disagreements:,} of the {result.compared:,} "
        f"labels that both gave ({percent(result.rate)}). Neither is known to be right.\n"
    )
    rows = ((name, field.compared, field.disagreements, percent(field.rate)) for name, field in result.fields.items())
    table(("field", "both labelled", "differ", "rate"), rows)
    if result.examples:
        say("\nWhere the model was surest:")
        table(
            ("id", "field", "model", "keywords", "text"),
            (
                (e.id, e.field, _with(e.model_label, e.confidence), e.keyword_label, excerpt(e.text, 90))
                for e in result.examples
            ),
        )


@click.command()
@click.argument("item", metavar="ITEM_ID")
@task_option
@ledger_command()
def explain(ledger: Ledger, out: Output, item: str, task: str | None) -> None:
    """Show an item's whole history, and what produced each label."""
    out.result(ledger.explain(item, task=task), _print_explanation)


def _print_explanation(result: Explanation) -> None:
    whose = f", subject {cell(result.subject)}" if result.subject else ""
    say(f"Item {cell(result.id)} of the task {result.task}{whose}, revision {result.revision}")
    say(f'  "{excerpt(result.text or "", 400)}"')
    for label in result.labels:
        say(f"  {label.version}{' (active)' if label.version == result.active else ''}: {_pairs(label.labels)}")
    for step in result.history:
        say(f"\nEvent {step.position}  {step.recorded_at}  {step.type}")
        for name, value in _details(step):
            if value not in (None, ""):
                say(f"  {name + ':':<13}{cell(value)}")


def _details(step: Step) -> Iterator[tuple[str, object]]:
    body = step.body
    yield from ((key, body.get(key)) for key in ("revision", "version", "pack", "model", "source", "reason"))
    call: dict[str, Any] = body.get("call", {})
    yield "answered by", call.get("answered_by")
    yield "call", _pairs({key: value for key, value in call.items() if key != "answered_by"})
    yield "facts", _pairs(body.get("facts", {}))
    if "weight" in body:
        yield "adds", _pairs({key: body[key] for key in ("driver", "basis", "triggers", "weight") if key in body})
    else:
        sure = body.get("confidence", {})
        yield (
            "labels",
            _pairs({field: _with(label, sure.get(field)) for field, label in body.get("labels", {}).items()}),
        )
    yield "keywords", _pairs(body.get("keywords", {}))
    yield "style", body.get("verbal_style")
    yield from ((name, "(erased)" if text is None else excerpt(text, 400)) for name, text in step.texts.items())
    yield from ((key, f"event {body[key]}") for key in ("reused", "supersedes") if key in body)
    yield "trace_hash", body.get("trace_hash")


def _pairs(values: dict[str, Any]) -> str:
    return "; ".join(
        f"{key} = {as_json(value) if key in ('gold', 'parameters') else cell(value)}" for key, value in values.items()
    )


COMMANDS: tuple[click.Command, ...] = (labels, profile, explain, disagreements)
