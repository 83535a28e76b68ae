"""Record a scored run, and report on it."""

from collections.abc import Sequence

from msgspec import Struct

from ...domain.evaluation.events import CaseResult, CasesScored, RefusalAudit, RunRecorded, Score
from ...projections.eval_scoreboard import CHANGED
from ..store import Store
from .scoreboard import record_run

PAGE = 500
MAX_LISTED = 100


class ListedCase(Struct, frozen=True):
    id: str
    field: str | None
    expected: str | None
    """After errata. None where the case must be refused."""
    got: str | None
    question: str | None
    reason: str | None


class Blocker(Struct, frozen=True):
    """A kind of wording, how many problems it stopped, and the id of the first."""

    construction: str
    refused: int
    example: str


class Evaluation(Struct, frozen=True, kw_only=True):
    """`correct`, `refused` and `wrong` are after errata, and `raw` is before.

    Each list holds at most a hundred entries, and none when only totals were kept. `eval_cases` has them all.
    """

    lane: str
    kind: str
    engine: str
    version: str | None
    cases: int
    correct: int
    refused: int
    wrong: int
    raw: Score
    after_errata: Score
    metrics: dict[str, float]
    refusals: RefusalAudit | None
    previous: int | None
    gained: int | None
    lost: int | None
    change: int | None
    cost_usd: float | None
    totals_only: bool
    file_sha: str | None
    report_sha: str
    position: int
    wrong_cases: list[ListedCase]
    missed_cases: list[ListedCase]
    """Refused, although marked `must: solve`."""
    gained_ids: list[str]
    lost_ids: list[str]
    blockers: list[Blocker]


_CASES = "FROM eval_cases c LEFT JOIN math_solves s ON s.position = c.basis WHERE c.run = ?"


def record_pages(store: Store, lane: str, results: Sequence[CaseResult]) -> list[int]:
    pages = [CasesScored(lane=lane, results=tuple(results[at : at + PAGE])) for at in range(0, len(results), PAGE)]
    return [record.position for record in store.append([("evals", page) for page in pages])]


def conclude(store: Store, run: RunRecorded) -> Evaluation:
    """Put a run whose pages are recorded on the scoreboard."""
    row = record_run(store, run)
    score = run.score or Score(0, 0, 0)
    return Evaluation(
        lane=run.lane,
        kind=run.kind,
        engine=run.engine,
        version=run.version,
        cases=run.cases,
        correct=score.correct,
        refused=score.refused,
        wrong=score.wrong,
        raw=run.raw or score,
        after_errata=score,
        metrics=run.metrics,
        refusals=run.refusals,
        previous=row.previous,
        gained=row.gained,
        lost=row.lost,
        change=row.change,
        cost_usd=run.cost_usd,
        totals_only=run.totals_only,
        file_sha=run.file_sha,
        report_sha=run.report_sha,
        position=row.position,
        wrong_cases=_listed(store, row.position, "c.outcome = 'wrong'"),
        missed_cases=_listed(store, row.position, "c.outcome = 'refused' AND c.must = 'solve'"),
        gained_ids=_newly_correct(store, row.position, row.previous),
        lost_ids=_newly_correct(store, row.previous, row.position),
        blockers=_blockers(store, row.position),
    )


def _listed(store: Store, run: int, condition: str) -> list[ListedCase]:
    columns = "c.id, c.field, coalesce(c.erratum, c.expected), c.got, s.question, s.reason"
    sql = f"SELECT {columns} {_CASES} AND {condition} ORDER BY c.page, c.number LIMIT {MAX_LISTED}"
    return [ListedCase(*row) for row in store.query(sql, (run,))]


def _newly_correct(store: Store, run: int | None, other: int | None) -> list[str]:
    changed = CHANGED.format(eval_cases="eval_cases")
    sql = f"SELECT DISTINCT now.id {changed} AND now.outcome = 'correct' ORDER BY now.id LIMIT {MAX_LISTED}"
    return [case for (case,) in store.query(sql, (run, other))]


def _blockers(store: Store, run: int) -> list[Blocker]:
    # With min(), SQLite takes the bare column `c.id` from the row that holds the minimum.
    sql = f"""
        SELECT s.construction, count(*), c.id, min(c.basis) {_CASES} AND s.construction IS NOT NULL
        GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {MAX_LISTED}
    """
    return [Blocker(*row[:3]) for row in store.query(sql, (run,))]
