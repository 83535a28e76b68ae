"""Replays eval runs: judges each case again from the event it rests on, and adds the run up again.

A run that kept only totals has nothing to add up, so only its report hash is checked.
"""

from collections.abc import Iterator

from ...domain.arithmetic.events import ProblemSolved
from ...domain.classification.events import Classified
from ...domain.errors import excerpt
from ...domain.evaluation.events import CaseResult, CasesScored, RunRecorded
from ...domain.evaluation.labels import LabelTally, judge_labels, labels_in
from ...domain.evaluation.report import Tally, signed
from ...domain.evaluation.word_problems import MathTally, Problem, judge
from ...domain.events import Event, Record
from .base import IDENTICAL, Check, Finding, Past, compare


def _page(past: Past, record: Record, page: CasesScored) -> Finding:
    for result in page.results:
        try:
            same = result.basis is None or _judged_again(past, result, result.basis) == result
        except ValueError:  # Its `expected` is not what was written.
            same = False
        if not same:
            return Finding("mismatched", f'the case "{excerpt(result.id)}" does not follow from event {result.basis}')
    return IDENTICAL


def _judged_again(past: Past, result: CaseResult, basis: int) -> CaseResult:
    if result.field is None:
        solve = past.event(basis, ProblemSolved)
        return judge(_problem(result, solve), solve, basis)
    labelled = past.event(basis, Classified)
    gold = labels_in(result.expected)
    return judge_labels(labelled.item, result.field, gold, labelled.labels, basis, many=result.many)


def _run(past: Past, record: Record, run: RunRecorded) -> Finding:
    if run.totals_only or run.score is None:
        return compare(run, signed(run))
    try:
        return _added_up(past, run)
    except (ValueError, KeyError):
        return Finding("mismatched", "the cases that it adds up cannot be read")


def _added_up(past: Past, run: RunRecorded) -> Finding:
    results = (result for page in run.pages for result in past.event(page, CasesScored).results)
    if run.kind == "math":
        return compare(run, _math_totals(past, run, results))
    if run.kind == "prompt":
        tally = LabelTally()
        tally.add(results)
        return compare(run, tally.close(run))
    finding = compare(run, Tally(results).close(run))
    return _lane_again(past, run) if finding == IDENTICAL else finding


def _math_totals(past: Past, run: RunRecorded, results: Iterator[CaseResult]) -> RunRecorded:
    tally = MathTally()
    for result in results:
        solve = past.event(result.basis or 0, ProblemSolved)
        tally.add(_problem(result, solve), solve, result.basis)
    return tally.close(run)


def _problem(result: CaseResult, solve: ProblemSolved) -> Problem:
    return Problem(solve.id or "", solve.question, result.expected, result.must, result.erratum)


def _lane_again(past: Past, run: RunRecorded) -> Finding:
    """A built-in lane whose cases rest on no event is run again, as this release ships it."""
    from ...evals.registry import LANES

    if (lane := LANES.get(run.lane)) is None:
        return Finding("engine_changed", f'this release has no lane "{excerpt(run.lane)}"')
    if ("lane", lane.name) not in past.cache:
        past.cache["lane", lane.name] = lane.summary(lane.run())
    now: RunRecorded = past.cache["lane", lane.name]
    change = f"{lane.name} scored {run.score}, and scores {now.score} under {now.engine}"
    if (now.engine, now.packs, now.cases_sha) == (run.engine, run.packs, run.cases_sha):
        return IDENTICAL if now.report_sha == run.report_sha else Finding("mismatched", f"{change}, in another report")
    return IDENTICAL if now.score == run.score else Finding("engine_changed", change)


CHECKS: dict[type[Event], Check] = {CasesScored: _page, RunRecorded: _run}
