"""Read the labels that a version gave."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ..domain.classification.events import Labels, Source
from .store import Store
from .versions import find_classifier

PAGE = 200
_LABELS = msgspec.json.Decoder(Labels)
_SELECT = (
    "SELECT i.number, i.id, i.subject, t.text, c.version, c.source, c.labels, c.confidence, c.keywords, "
    "c.verbal_style, c.answered_by, c.position FROM items AS i "
    "CROSS JOIN classifications AS c ON c.item = i.id AND c.version = ? AND c.task = i.task AND NOT c.stale "
    "CROSS JOIN texts AS t ON t.position = i.text_position AND t.name = 'text' "
)


class LabelRow(msgspec.Struct, frozen=True):
    id: str
    subject: str | None
    text: str
    version: str
    source: Source
    labels: Labels
    confidence: dict[str, float | None]
    """None where the source gave none."""
    keywords: Labels
    verbal_style: str | None
    answered_by: str | None
    position: int


def read_labels(store: Store, prompt: str | None, task: str | None, subject: str | None) -> Iterator[LabelRow]:
    """In the order of recording. An item whose text was revised since the version labelled it is left out."""
    store.head()
    classifier = find_classifier(store, prompt, task)
    return _rows(store, classifier.version, classifier.task, subject)


def label_of(store: Store, version: str, item: str) -> LabelRow | None:
    return next(map(_label_row, store.query(f"{_SELECT} WHERE i.id = ?", (version, item))), None)


def _rows(store: Store, version: str, task: str, subject: str | None) -> Iterator[LabelRow]:
    # The plus sign steers SQLite to the index by subject.
    where = "i.task = ? AND i.number > ?" if subject is None else "i.subject = ? AND i.task = ? AND +i.number > ?"
    sql = f"{_SELECT} WHERE {where} ORDER BY {'' if subject is None else '+'}i.number LIMIT {PAGE}"
    after = 0
    while page := store.query(sql, (version, *([] if subject is None else [subject]), task, after)):
        yield from map(_label_row, page)
        after = page[-1][0]


def _label_row(row: tuple[Any, ...]) -> LabelRow:
    _, item, subject, text, version, source, labels, confidence, keywords, style, answered_by, position = row
    given = _LABELS.decode(labels)
    sure = dict.fromkeys(given) | msgspec.json.decode(confidence)
    return LabelRow(
        item, subject, text, version, source, given, sure, _LABELS.decode(keywords), style, answered_by, position
    )
