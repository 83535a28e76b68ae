"""`eval run`, `eval scoreboard`, `eval verify` and `eval list`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from ...domain.errors import excerpt
from .limits import limit_options
from .options import ledger_command
from .output import Output, cell, count, percent, say, table, warn
from .reading import read_options
from .solving import jobs_option, starting_over

if TYPE_CHECKING:
    from ...domain.evaluation.events import RefusalAudit
    from ..api.ledger import Ledger
    from ..evaluation.lanes import LaneEntry, PinCheck
    from ..evaluation.results import Evaluation, ListedCase
    from ..evaluation.scoreboard import ScoreboardRow
    from ..intake.options import ReadOptions
    from ..labelling.limits import Limits

SHOWN = 10


@click.group("eval")
def evaluate() -> None:
    """Score the solver or a prompt version, and keep a scoreboard."""


@evaluate.command()
@click.argument("source", metavar="(LANE | FILE)", type=click.Path(allow_dash=True))
@click.option("--prompt", metavar="VERSION", help="Score this prompt version on the file's gold labels.")
@click.option("--errata", type=click.Path(), metavar="FILE", help="Corrected answers: `id`, `answer` and `solution`.")
@click.option("--totals-only", is_flag=True, help="Store and show no question, text or single result.")
@click.option("--lane", metavar="NAME", help="The file's name on the scoreboard. Default: its own.")
@click.option("--min-accuracy", type=click.FloatRange(0, 1), metavar="SHARE", help="With --prompt: exit 1 below this.")
@jobs_option
@read_options
@limit_options
@ledger_command()
def run(
    ledger: Ledger,
    out: Output,
    source: str,
    min_accuracy: float | None,
    reading: ReadOptions,
    limits: Limits,
    **options: Any,
) -> None:
    """Score a built-in lane or a file, and record the run.

    A file of word problems has `question` and `answer`, and any wrong answer exits 1. With --prompt, the file has
    `text` and `gold_<field>`, and an item that the model failed on exits 1.
    """
    if min_accuracy is not None and options["prompt"] is None:
        raise click.UsageError("--min-accuracy goes with --prompt. For word problems, any wrong answer exits 1.")
    resumes = options["prompt"] and not options["totals_only"]
    with nullcontext() if resumes else starting_over():
        result = ledger.eval_run(source, **options, **vars(reading), **vars(limits))
    out.result(result, _print_evaluation)
    if result.kind != "prompt":
        sys.exit(1 if result.wrong else 0)
    if min_accuracy is not None and not result.metrics["accuracy"] >= min_accuracy:
        warn(f"Accuracy is {percent(result.metrics['accuracy'])}, below the {percent(min_accuracy)} asked for.")
        sys.exit(1)
    sys.exit(1 if "failed" in result.metrics else 0)


def _print_evaluation(result: Evaluation) -> None:
    refused = "unlabelled" if result.kind == "prompt" else "refused"
    rate = f" ({percent(result.refused / result.cases)})" if result.refused else ""
    say(
        f"{result.lane} under {result.version or result.engine}: {result.correct:,} correct, "
        f"{result.refused:,} {refused}{rate}, {result.wrong:,} wrong, of {count(result.cases, 'case')}."
    )
    if errata := int(result.metrics.get("errata", 0)):
        say(f"Raw {result.raw}; after {count(errata, 'erratum', 'errata')} {result.after_errata}.")
    if result.kind != "math" and result.metrics:
        say(_metrics(result.metrics))
    if result.cost_usd != 0:
        say("The model's price is unknown." if result.cost_usd is None else f"Cost: ${result.cost_usd:,.4f}.")
    say(_since_last_run(result))
    for title, ids, total in (("Gained", result.gained_ids, result.gained), ("Lost", result.lost_ids, result.lost)):
        if ids:
            say(f"  {title}: {cell(ids[:SHOWN])}{', ...' if (total or 0) > SHOWN else ''}")
    _print_cases("Wrong", result.wrong_cases, result.wrong)
    _print_cases("Refused, but marked as one to solve", result.missed_cases, int(result.metrics.get("missed", 0)))
    if result.refusals and result.refused:
        _print_refusals(result.refusals, result.refused)
    if result.blockers:
        say("\nWhat blocks the most:")
        rows = [(each.construction, each.refused, each.example) for each in result.blockers[:SHOWN]]
        table(("construction", "refused", "first in"), rows, indent=2)
    say(f"\nRecorded as event {result.position}, report {result.report_sha[:16]}.")


def _since_last_run(result: Evaluation) -> str:
    if result.previous is None:
        return "This is the lane's first run."
    since = f"Since the run at event {result.previous}"
    if result.gained is not None:
        return f"{since}: {result.gained:,} gained, {result.lost:,} lost."
    if result.change is not None:
        return f"{since}: {result.change:+,} correct."
    return f"The run at event {result.previous} scored other cases, so it is not compared."


def _print_cases(title: str, cases: Sequence[ListedCase], total: int) -> None:
    if not cases:
        return
    say(f"\n{title}:")
    for case in cases[:SHOWN]:
        got, expected = (_labels(text) if case.field else text for text in (case.got, case.expected))
        found = case.reason or f"gave {got}, expected {expected or 'a refusal'}"
        say(f"  {cell(case.id)}{f' ({case.field})' if case.field else ''}: {cell(found)}")
        if case.question:
            say(f"    {excerpt(case.question, 400)}")
    if total > SHOWN:
        say(f"  ... and {total - SHOWN:,} more, in the table eval_cases.")


def _labels(as_json: str | None) -> str:
    return "|".join(json.loads(as_json or "[]"))


def _print_refusals(audit: RefusalAudit, refused: int) -> None:
    from ...domain.arithmetic.certificate import R_CLASSES

    stages = [("no branch built" if name == "no_branch" else name, number) for name, number in audit.stages]
    classes = [(f"{name} {R_CLASSES.get(name, '')}", number) for name, number in audit.classes]
    for title, counts in (("stage", stages), ("class", classes), ("code", audit.codes[:SHOWN])):
        say(f"\nRefusals by {title}:")
        table((title, "refused", "share"), [(name, n, percent(n / refused)) for name, n in counts], indent=2)


def _metrics(metrics: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {f'{value:,.4f}'.rstrip('0').rstrip('.')}" for name, value in metrics.items())


@evaluate.command()
@click.argument("lane", required=False)
@click.option("--all", "every_run", is_flag=True, help="Every run, not just the last under each engine or version.")
@ledger_command(rows=True)
def scoreboard(ledger: Ledger, out: Output, lane: str | None, every_run: bool) -> None:
    """Show each lane's score by engine or prompt version, and what it gained and lost."""
    out.rows(ledger.eval_scoreboard(lane, every_run=every_run), _print_scoreboard)


def _print_scoreboard(runs: Iterable[ScoreboardRow]) -> None:
    rows = [
        (
            *(run.lane, run.version or run.engine, run.cases, run.correct, run.refused, run.wrong),
            f"{run.raw_correct}/{run.raw_refused}/{run.raw_wrong}" if "errata" in run.metrics else None,
            f"+{run.gained} -{run.lost}" if run.gained is not None else _net(run.change),
            run.position,
            _metrics(run.metrics),
        )
        for run in runs
    ]
    if not rows:
        say("No run is on the scoreboard yet. Try `onrecord eval run traps`; `onrecord eval list` shows the lanes.")
        return
    table(("lane", "under", "cases", "correct", "refused", "wrong", "raw", "gained, lost", "event", "metrics"), rows)


def _net(change: int | None) -> str | None:
    return None if change is None else f"{change:+} net"


@evaluate.command()
@click.argument("lanes", nargs=-1, metavar="[LANE]...")
@ledger_command()
def verify(ledger: Ledger, out: Output, lanes: tuple[str, ...]) -> None:
    """Hold each built-in lane to its pinned report. Needs no ledger, and records nothing."""
    result = ledger.eval_verify(*lanes)
    out.result(result, _print_pin_check)
    sys.exit(0 if result.ok else 1)


def _print_pin_check(result: PinCheck) -> None:
    rows = [
        (each.lane, each.engine, each.score, each.report_sha[:16], "ok" if each.ok else "FAILED")
        for each in result.lanes
    ]
    table(("lane", "engine", "correct/refused/wrong", "report", "pin"), rows)
    say()
    for each in result.lanes:
        if each.problem:
            say(f"{each.lane}: {each.problem}")
    if result.ok:
        say(f"OK: {count(len(rows), 'lane')} as pinned. Built-in lanes are tests, not a measure of coverage.")


@evaluate.command("list")
@ledger_command(rows=True)
def list_lanes(ledger: Ledger, out: Output) -> None:
    """List the built-in lanes."""
    out.rows(ledger.eval_list(), _print_lanes)


def _print_lanes(lanes: Iterable[LaneEntry]) -> None:
    table(("lane", "kind", "about"), [(lane.lane, lane.kind, lane.about) for lane in lanes])


COMMANDS: tuple[click.Command, ...] = (evaluate,)
