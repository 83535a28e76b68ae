"""How often predictions came true."""

from msgspec import Struct

from ..store import Store
from ..versions import find_classifier

_SCORES = """SELECT subject, task, version, predictor, n, correct, accuracy FROM sync_scores
WHERE coalesce(subject = ?, 1) AND coalesce(version = ?, 1) AND coalesce(task = ?, 1) ORDER BY 1, 3, 4"""
_BY_ITEM = """SELECT i.number, p.ensemble_correct FROM predictions AS p
JOIN items AS i ON i.id = p.item AND i.task = p.task
WHERE p.status = 'scored' AND p.version = ? AND p.ensemble_correct NOT NULL"""


class SyncScore(Struct, frozen=True):
    subject: str
    task: str
    version: str
    predictor: str
    n: int
    correct: int
    accuracy: float


def sync_scores(store: Store, subject: str | None, prompt: str | None, task: str | None) -> list[SyncScore]:
    """Under every version, unless one is named."""
    if prompt or task:
        find_classifier(store, prompt, task)
    return [SyncScore(*row) for row in store.query(_SCORES, (subject, prompt, task))]


def outcomes_by_item(store: Store, version: str) -> dict[int, int]:
    """1 or 0 for each item that the ensemble predicted, by the item's number in the order of recording."""
    return dict(store.query(_BY_ITEM, (version,)))
