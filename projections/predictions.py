"""Each prediction with its outcome, and accuracy by subject, predictor and prompt version."""

from collections.abc import Sequence

import msgspec

from ..domain.erasure import TextsErased
from ..domain.events import Record
from ..domain.extractions.events import Predicted, PredictionScored, cost_of
from ..domain.extractions.scenes import Scene, round_key
from .base import Projection, Table, Tables, View

PREDICTIONS = Table(
    "predictions",
    "Each prediction. `status` is open, scored, replaced (by a later one), void (the choice was none of its options) "
    "or late (the choice was known). Options count from 0.",
    {
        "position": int,
        "task": str,
        "version": str,
        "subject": str,
        "item": str,
        "round_key": str,
        "by_rule": int,
        "by_model": int,
        "by_ensemble": int,
        "confidence": float,
        "failure": str,
        "cost_usd": float,
        "recorded_at": str,
        "status": str,
        "chosen": int,
        "rule_correct": int,
        "model_correct": int,
        "ensemble_correct": int,
        "scored_position": int,
    },
    key=("position",),
    indexes=(("status", "task", "item"), ("subject", "status", "round_key")),
)
SYNC_SCORES = View(
    "sync_scores",
    "How often each predictor was right, by subject and prompt version. The ensemble's accuracy is the sync score.",
    """SELECT task, version, subject, predictor, count(*) AS n, sum(hit) AS correct, round(avg(hit), 6) AS accuracy
FROM (SELECT task, version, subject, 'rule' AS predictor, rule_correct AS hit FROM predictions
  UNION ALL SELECT task, version, subject, 'model', model_correct FROM predictions
  UNION ALL SELECT task, version, subject, 'ensemble', ensemble_correct FROM predictions)
WHERE hit NOT NULL GROUP BY task, version, subject, predictor""",
    key=("version", "subject", "predictor"),
)
_SCORE = (
    "UPDATE {predictions} SET item = ?, status = ?, chosen = ?, rule_correct = ?, model_correct = ?, "
    "ensemble_correct = ?, scored_position = ? WHERE position = ?"
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        event = record.event
        if isinstance(event, Predicted):
            tables.put(PREDICTIONS, _row(tables, record, event))
        elif isinstance(event, PredictionScored):
            outcome = (event.item, "void" if event.chosen is None else "scored", event.chosen)
            correct = (event.correct.get(name) for name in ("rule", "model", "ensemble"))
            tables.run(_SCORE, (*outcome, *correct, record.position, event.prediction))
            tables.run_many("UPDATE {predictions} SET status = 'replaced' WHERE position = ?", zip(event.replaces))
        elif isinstance(event, TextsErased):
            tables.run_many("DELETE FROM {predictions} WHERE position = ?", zip(event.positions))


def _row(tables: Tables, record: Record, event: Predicted) -> tuple[object, ...]:
    scenes = tables.peek("SELECT text FROM texts WHERE position = ? AND name = 'scene'", (record.position,))
    key = next((round_key(msgspec.json.decode(text, type=Scene).options) for (text,) in scenes if text), None)
    about = (record.position, event.task, event.version, event.subject, event.item, key)
    picks = (pick.option if pick else None for pick in (event.by_rule, event.by_model, event.by_ensemble))
    confidence = event.by_ensemble.confidence if event.by_ensemble else None
    status = "late" if event.late else "open"
    return (*about, *picks, confidence, event.failure, cost_of(event.asked), record.recorded_at, status, *[None] * 5)


PROJECTION = Projection(
    "predictions",
    2,
    tables=(PREDICTIONS,),
    views=(SYNC_SCORES,),
    handles=(Predicted, PredictionScored, TextsErased),
    fold=fold,
)
