"""Each item as it stands, and the tombstones that keep erased ones from coming back."""

from collections.abc import Sequence

from ..domain.classification.events import ItemAmended, ItemRecorded
from ..domain.classification.items import fingerprint, read_details
from ..domain.erasure import TextsErased, TombstoneLifted
from ..domain.events import Record
from .base import Projection, Table, Tables, as_json

ITEMS = Table(
    "items",
    "Each item as it stands. Its words are in `texts`, at `text_position` under the name 'text'.",
    {
        "id": str,
        "task": str,
        "revision": int,
        "text_position": int,
        "fingerprint": str,
        "position": int,
        "subject": str,
        "order_at": str,
        "number": int,
        "at": str,
        "category": str,
        "mode": str,
        "game_type": str,
        "gold": str,
    },
    key=("id", "task"),
    indexes=(("task", "number"), ("subject", "task", "order_at"), ("fingerprint",)),
)
TOMBSTONES = Table(
    "tombstones",
    "Erased subjects (with an empty task) and items. Their rows are skipped when a file is read again.",
    {"kind": str, "task": str, "name": str, "position": int},
    key=("kind", "task", "name"),
)
_AMEND = (
    "UPDATE {items} SET position = ?, subject = ?, order_at = ?, number = ?, at = ?, category = ?, mode = ?, "
    "game_type = ?, gold = ? WHERE id = ? AND task = ?"
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        event = record.event
        if isinstance(event, ItemRecorded):
            known_by = _fingerprint(tables, record.position, event)
            tables.put(
                ITEMS, (event.item, event.task, event.revision, record.position, known_by, *_state(record, event))
            )
        elif isinstance(event, ItemAmended):
            tables.run(_AMEND, (*_state(record, event), event.item, event.task))
        elif isinstance(event, TextsErased):
            tables.run_many("DELETE FROM {items} WHERE task = ? AND id = ?", event.items)
            for tombstone in _tombstones(event):
                tables.put(TOMBSTONES, (*tombstone, record.position))
        elif isinstance(event, TombstoneLifted):
            tables.run_many("DELETE FROM {tombstones} WHERE kind = ? AND task = ? AND name = ?", _tombstones(event))


def _state(record: Record, event: ItemRecorded | ItemAmended) -> tuple[object, ...]:
    facts = event.facts
    gold = as_json(facts.gold) if facts.gold else None
    return (record.position, event.subject, *event.order, facts.at, facts.category, facts.mode, facts.game_type, gold)


def _fingerprint(tables: Tables, position: int, event: ItemRecorded) -> str | None:
    if event.repeat is None:
        return None
    texts: dict[str, str | None] = dict(tables.peek("SELECT name, text FROM texts WHERE position = ?", (position,)))
    if (text := texts.get("text")) is None:
        return None
    scenario = read_details(texts.get("details")).scenario
    return fingerprint(event.subject, event.facts.at, scenario, text, event.repeat)


def _tombstones(event: TextsErased | TombstoneLifted) -> list[tuple[str, str, str]]:
    if event.subject is not None:
        return [("subject", "", event.subject)]
    return [("item", task, item) for task, item in event.items]


PROJECTION = Projection(
    "items", 1, tables=(ITEMS, TOMBSTONES), handles=(ItemRecorded, ItemAmended, TextsErased, TombstoneLifted), fold=fold
)
