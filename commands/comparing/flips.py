"""The items whose labels differ between two versions, with their texts."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from ...domain.classification.events import Label, Labels
from ...domain.statistics.changes import as_label
from ...domain.statistics.columns import Names, is_right
from ..store import Store
from .sides import COMPARED, PAIRED, Sides

PAGE = 100
Outcome = Literal["fixed", "broken", "both_right", "both_wrong"]
_LABELS = msgspec.json.Decoder(Labels)
_GOLD = msgspec.json.Decoder(dict[str, Names])
_SELECT = (
    "SELECT i.number, i.id, i.subject, t.text, i.gold, a.labels, b.labels, a.source, b.source, a.confidence, "
    f"b.confidence {PAIRED} CROSS JOIN texts AS t ON t.position = i.text_position AND t.name = 'text' "
    f"WHERE i.task = :task AND a.labels != b.labels AND {COMPARED}"
)


class Flip(msgspec.Struct, frozen=True):
    """One field of one item. `outcome` is None without gold."""

    id: str
    subject: str | None
    field: str
    a: Label
    b: Label
    confidence_a: float | None
    confidence_b: float | None
    gold: Names | None
    outcome: Outcome | None
    text: str


def read_flips(store: Store, a: str, b: str) -> Iterator[Flip]:
    store.head()
    return all_flips(store, Sides(store, a, b))


def all_flips(store: Store, sides: Sides) -> Iterator[Flip]:
    """In the order of recording, an item's fields together."""
    after = 0
    while page := _rows(store, sides, f"i.number > :value ORDER BY i.number LIMIT {PAGE}", after):
        yield from (flip for row in page for flip in _flips(sides, row))
        after = page[-1][0]


def flips_of_item(store: Store, sides: Sides, number: int) -> list[Flip]:
    return [flip for row in _rows(store, sides, "i.number = :value", number) for flip in _flips(sides, row)]


def flips_of_subject(store: Store, sides: Sides, subject: str, limit: int) -> list[Flip]:
    """Those of the latest items, which weigh most in a profile."""
    latest = f"i.subject = :value ORDER BY i.order_at DESC, +i.number DESC LIMIT {limit:d}"
    return [flip for row in _rows(store, sides, latest, subject) for flip in _flips(sides, row)]


def _rows(store: Store, sides: Sides, condition: str, value: object) -> list[Any]:
    with store.reading() as connection:
        return connection.execute(f"{_SELECT} AND {condition}", sides.parameters | {"value": value}).fetchall()


def _flips(sides: Sides, row: tuple[Any, ...]) -> Iterator[Flip]:
    _, item, subject, text, gold_json, labels_a, labels_b, source_a, source_b, *confidence = row
    before, after, golds = _LABELS.decode(labels_a), _LABELS.decode(labels_b), _GOLD.decode(gold_json or "{}")
    sure_a, sure_b = map(msgspec.json.decode, confidence)
    for field, many in sides.many.items():
        a = sides.names(field, before.get(field), imported=source_a == "imported")
        b = sides.names(field, after.get(field), imported=source_b == "imported")
        if a is None or b is None or a == b:
            continue
        gold = sides.gold(field, golds.get(field))
        outcome = _outcome(is_right(a, gold, many=many), is_right(b, gold, many=many)) if gold else None
        labels = as_label(a, many=many), as_label(b, many=many)
        yield Flip(item, subject, field, *labels, sure_a.get(field), sure_b.get(field), golds.get(field), outcome, text)


def _outcome(right_a: bool, right_b: bool) -> Outcome:
    if right_a == right_b:
        return "both_right" if right_a else "both_wrong"
    return "fixed" if right_b else "broken"
