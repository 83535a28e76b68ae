"""Every eval and audit run, with what it gained and lost on the run before it."""

from collections.abc import Sequence

from ..domain.evaluation.events import CasesScored, RunRecorded, Score
from ..domain.events import Record
from .base import Projection, Table, Tables, as_json

SCOREBOARD = Table(
    "eval_scoreboard",
    "Each eval or audit run. `gained` and `lost` count the cases that became, or stopped being, correct since the "
    "lane's run at `previous`; they are null when either run kept only totals. `raw_*` are the scores before errata.",
    {
        "position": int,
        "lane": str,
        "kind": str,
        "engine": str,
        "version": str,
        "cases": int,
        "correct": int,
        "refused": int,
        "wrong": int,
        "raw_correct": int,
        "raw_refused": int,
        "raw_wrong": int,
        "metrics": str,
        "previous": int,
        "gained": int,
        "lost": int,
        "totals_only": int,
        "file_sha": str,
        "cases_sha": str,
        "report_sha": str,
        "recorded_at": str,
    },
    key=("position",),
    indexes=(("lane",),),
)
CASES = Table(
    "eval_cases",
    "How each case went in each run. `run` is a position in eval_scoreboard, or null if the run was cut short.",
    {
        "page": int,
        "number": int,
        "run": int,
        "id": str,
        "field": str,
        "outcome": str,
        "must": str,
        "expected": str,
        "erratum": str,
        "got": str,
        "fingerprint": str,
        "basis": int,
    },
    key=("page", "number"),
    indexes=(("run", "id"),),
)
CHANGED = """
    FROM {eval_cases} now CROSS JOIN {eval_cases} was
    WHERE now.run = ? AND was.run = ? AND was.id = now.id AND was.field IS now.field
      AND was.fingerprint IS now.fingerprint AND (now.outcome = 'correct') != (was.outcome = 'correct')
"""
"""The cases that are correct in just one of two runs."""


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        if isinstance(record.event, CasesScored):
            for number, case in enumerate(record.event.results):
                result = (case.outcome, case.must, case.expected, case.erratum, case.got, case.fingerprint, case.basis)
                tables.put(CASES, (record.position, number, None, case.id, case.field, *result))
        elif isinstance(record.event, RunRecorded):
            _fold_run(tables, record, record.event)


def _fold_run(tables: Tables, record: Record, run: RunRecorded) -> None:
    tables.run_many("UPDATE {eval_cases} SET run = ? WHERE page = ?", [(record.position, page) for page in run.pages])
    ((previous,),) = tables.run(
        "SELECT max(position) FROM {eval_scoreboard} WHERE lane = ? AND kind = ?", (run.lane, run.kind)
    )
    gained = lost = None
    if run.pages and tables.run("SELECT 1 FROM {eval_cases} WHERE run = ? LIMIT 1", (previous,)):
        counts = (
            "SELECT count(*) FILTER (WHERE now.outcome = 'correct'), count(*) FILTER (WHERE was.outcome = 'correct')"
        )
        ((gained, lost),) = tables.run(counts + CHANGED, (record.position, previous))
    scored = (record.position, run.lane, run.kind, run.engine, run.version, run.cases)
    found = (*_counts(run.score), *_counts(run.raw or run.score), as_json(run.metrics), previous, gained, lost)
    hashes = (run.file_sha, run.cases_sha, run.report_sha)
    tables.put(SCOREBOARD, (*scored, *found, run.totals_only, *hashes, record.recorded_at))


def _counts(score: Score | None) -> tuple[int | None, ...]:
    return (None, None, None) if score is None else (score.correct, score.refused, score.wrong)


PROJECTION = Projection("eval_scoreboard", 2, tables=(SCOREBOARD, CASES), handles=(CasesScored, RunRecorded), fold=fold)
