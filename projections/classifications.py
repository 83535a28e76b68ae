"""The latest labels of each item under each version, and every failed attempt."""

from collections.abc import Sequence

from ..domain.classification.events import ClassificationFailed, Classified, ItemAmended, ItemRecorded
from ..domain.erasure import TextsErased
from ..domain.events import Record
from .base import Projection, Table, Tables, as_json

CLASSIFICATIONS = Table(
    "classifications",
    "The latest labels of each item under each prompt version. `stale` is 1 when the text has been revised since.",
    {
        "item": str,
        "version": str,
        "task": str,
        "subject": str,
        "source": str,
        "labels": str,
        "confidence": str,
        "keywords": str,
        "verbal_style": str,
        "answered_by": str,
        "cost_usd": float,
        "request": str,
        "stale": int,
        "text_position": int,
        "position": int,
    },
    key=("item", "version"),
)
FAILURES = Table(
    "classification_failures",
    "Each time a model gave no usable label, with the reason and what the call cost.",
    {"position": int, "item": str, "version": str, "task": str, "reason": str, "cost_usd": float},
    key=("position",),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        event = record.event
        if isinstance(event, Classified):
            tables.put(CLASSIFICATIONS, _row(record.position, event))
        elif isinstance(event, ItemRecorded):
            if event.revision > 1:
                tables.run(
                    "UPDATE {classifications} SET stale = 1 WHERE item = ? AND task = ?", (event.item, event.task)
                )
        elif isinstance(event, ItemAmended):
            if event.subject is not None:
                sql = "UPDATE {classifications} SET subject = ? WHERE item = ? AND task = ? AND subject IS NULL"
                tables.run(sql, (event.subject, event.item, event.task))
        elif isinstance(event, ClassificationFailed):
            cost = event.call.cost_usd if event.call else 0.0
            tables.put(FAILURES, (record.position, event.item, event.version, event.task, event.reason, cost))
        elif isinstance(event, TextsErased):
            tables.run_many("DELETE FROM {classifications} WHERE task = ? AND item = ?", event.items)
            tables.run_many("DELETE FROM {classification_failures} WHERE position = ?", zip(event.positions))


def _row(position: int, event: Classified) -> tuple[object, ...]:
    call = event.call
    return (
        event.item,
        event.version,
        event.task,
        event.subject,
        event.source,
        as_json(event.labels),
        as_json(event.confidence),
        as_json(event.keywords),
        event.verbal_style,
        call.answered_by if call else None,
        call.cost_usd if call else 0.0,
        event.request,
        0,
        event.text_position,
        position,
    )


PROJECTION = Projection(
    "classifications",
    1,
    tables=(CLASSIFICATIONS, FAILURES),
    handles=(Classified, ClassificationFailed, ItemRecorded, ItemAmended, TextsErased),
    fold=fold,
)
