"""Put runs on the scoreboard, and read it."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ...domain.errors import InputError, excerpt, suggest
from ...domain.evaluation.events import RunRecorded
from ...domain.evaluation.report import signed
from ..store import Store


class ScoreboardRow(Struct, frozen=True):
    """One run. The three counts are None where it only measures, and `version` where no prompt was scored."""

    position: int
    lane: str
    kind: str
    engine: str
    version: str | None
    cases: int
    correct: int | None
    refused: int | None
    wrong: int | None
    raw_correct: int | None
    raw_refused: int | None
    raw_wrong: int | None
    metrics: dict[str, float]
    previous: int | None
    """The position of the lane's run before this one."""
    gained: int | None
    lost: int | None
    """Cases that stopped being correct since `previous`. None, like `gained`, if either run kept only totals."""
    change: int | None
    """How many more are correct than at `previous`, when both scored the same cases."""
    totals_only: bool
    file_sha: str | None
    report_sha: str
    recorded_at: str


_ROWS = """
    SELECT now.*, CASE WHEN was.cases_sha = now.cases_sha THEN now.correct - was.correct END AS change
    FROM eval_scoreboard now LEFT JOIN eval_scoreboard was ON was.position = now.previous
"""


def record_measures(
    store: Store,
    lane: str,
    metrics: Mapping[str, float | None],
    *,
    engine: str,
    cases: int,
    version: str | None = None,
    packs: Sequence[str] = (),
    basis: int | None = None,
) -> ScoreboardRow:
    """Show an audit's figures on the scoreboard. `basis` is the position of the event that they come from."""
    known = {name: value for name, value in metrics.items() if value is not None}
    run = RunRecorded(
        lane=lane,
        kind="audit",
        engine=engine,
        version=version,
        packs=tuple(packs),
        cases=cases,
        metrics=known,
        basis=basis,
    )
    return record_run(store, signed(run))


def record_run(store: Store, run: RunRecorded) -> ScoreboardRow:
    with store.writing():
        (record,) = store.append([("evals", run)])
        return _rows(store, "now.position = ?", (record.position,))[0]


def scoreboard(store: Store, lane: str | None = None, *, every_run: bool = False) -> list[ScoreboardRow]:
    """The last run of each lane under each engine and prompt version, or every run."""
    last = "SELECT max(position) FROM eval_scoreboard GROUP BY lane, kind, engine, version"
    rows = _rows(store, f"coalesce(now.lane = ?, 1) AND (? OR now.position IN ({last}))", (lane, every_run))
    if lane is not None and not rows:
        known = [name for (name,) in store.query("SELECT DISTINCT lane FROM eval_scoreboard")]
        raise InputError(
            f'The scoreboard has no lane "{excerpt(lane)}".{suggest(lane, known)} Leave the name out to see them all.'
        )
    return rows


def _rows(store: Store, condition: str, parameters: Sequence[object]) -> list[ScoreboardRow]:
    with store.reading() as connection:
        cursor = connection.execute(f"{_ROWS} WHERE {condition} ORDER BY now.lane, now.position", parameters)
        names = [column[0] for column in cursor.description]
        rows: list[dict[str, Any]] = [dict(zip(names, row, strict=True)) for row in cursor]
    return [
        msgspec.convert(row | {"metrics": msgspec.json.decode(row["metrics"])}, ScoreboardRow, strict=False)
        for row in rows
    ]
