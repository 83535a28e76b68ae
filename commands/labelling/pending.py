"""Finds what a version still has to label, and the replies that it can reuse."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from ...domain.classification.classifier import Classifier, Target
from ...domain.classification.events import Call, Classified
from ...domain.hashing import salted_digest
from ...providers.base import Reply
from ..store import Store

PAGE = 100


class Job(Struct, frozen=True):
    """An item to label. `reply` is one that another version already got for the same request, at `reused`."""

    target: Target
    reply: Reply | None = None
    reused: int | None = None
    corrects: bool = False
    """Whether the reply replaces a label that stands, as only imported labels do."""


def task_items(store: Store, task: str) -> Iterator[str]:
    """The ids of the task's items as of now, in the order of recording."""
    [(last,)] = store.query("SELECT max(number) FROM items WHERE task = ?", (task,))
    sql = "SELECT id, number FROM items WHERE task = ? AND number > ? AND number <= ? ORDER BY number LIMIT 1000"
    after = 0
    while page := store.query(sql, (task, after, last)):
        yield from (item for item, _ in page)
        after = page[-1][1]


def pending(store: Store, classifier: Classifier, ids: Iterable[str]) -> Iterator[Job | None]:
    """For each id, its job, or None when the version already has its label. A fallback is not a label."""
    remaining = iter(ids)
    while page := list(islice(remaining, PAGE)):
        with store.reading():
            jobs = _jobs(store, classifier, page)
        yield from (jobs.get(item) for item in page)


def failed_before(store: Store, version: str, item: str, reason: str) -> bool:
    """Whether the item's standing fallback was recorded for this reason. A failure comes right before its fallback."""
    sql = (
        "SELECT 1 FROM classifications AS c JOIN classification_failures AS f ON f.position = c.position - 1 "
        "WHERE c.item = ? AND c.version = ? AND NOT c.stale AND f.reason = ?"
    )
    return bool(store.query(sql, (item, version, reason)))


def _jobs(store: Store, classifier: Classifier, ids: list[str]) -> dict[str, Job]:
    rows = store.query(
        "SELECT i.id, i.subject, i.text_position, t.salt, t.text FROM items AS i "
        "JOIN texts AS t ON t.position = i.text_position AND t.name = 'text' "
        f"WHERE i.id IN ({', '.join('?' * len(ids))}) AND +i.task = ? AND t.text IS NOT NULL AND NOT EXISTS ("
        "SELECT 1 FROM classifications AS c "
        "WHERE c.item = i.id AND c.version = ? AND NOT c.stale AND c.source != 'keyword_fallback')",
        (*ids, classifier.task, classifier.version),
    )
    if not rows:
        return {}
    sql = (
        f"SELECT request, position FROM classifications WHERE item IN ({', '.join('?' * len(ids))}) AND request NOTNULL"
    )
    answered: dict[str, int] = dict(store.query(sql, ids))
    jobs: dict[str, Job] = {}
    for item, subject, text_position, salt, text in rows:
        target = Target(item, subject, text, text_position, salted_digest(salt, text))
        position = answered.get(classifier.request_key(target)) if answered else None
        jobs[item] = Job(target) if position is None else Job(target, _reply_at(store, position), position)
    return jobs


def _reply_at(store: Store, position: int) -> Reply:
    """A recorded reply as a free one: it keeps the model that answered, and none of the cost."""
    call = store.event(position, Classified).call or Call()
    return Reply(text=store.log.texts(position)["reply"], call=Call(answered_by=call.answered_by, stop=call.stop))
