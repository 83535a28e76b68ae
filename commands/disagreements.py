"""Where the model and the keyword detector differ. A rise after a prompt change is worth a look; it is not accuracy."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ..domain.classification.classifier import Classifier
from ..domain.classification.events import Label
from .store import Store
from .versions import find_classifier

_COLUMNS = "item, subject, version, field, model_label, keyword_label, confidence, text"


class Disagreement(msgspec.Struct, frozen=True):
    id: str
    subject: str | None
    version: str
    field: str
    model_label: Label
    keyword_label: Label
    confidence: float | None
    text: str


class FieldDisagreement(msgspec.Struct, frozen=True):
    compared: int
    """Items for which both gave a label."""
    disagreements: int
    rate: float | None


class Disagreements(FieldDisagreement, frozen=True):
    """The totals count each field of each item."""

    version: str
    model: str
    fields: dict[str, FieldDisagreement]
    examples: list[Disagreement]
    """For each field, those where the model was surest."""


def disagreements(store: Store, prompt: str | None, task: str | None, examples: int = 5) -> Disagreements:
    with store.reading():
        classifier = find_classifier(store, prompt, task)
        counts = store.query(
            "SELECT field, count(*), sum(model_label != keyword_label) FROM classifier_opinions "
            "WHERE version = ? GROUP BY field ORDER BY field",
            (classifier.version,),
        )
        sql = (
            f"SELECT {_COLUMNS} FROM classifier_disagreements WHERE version = ? AND field = ? "
            "ORDER BY confidence DESC, position LIMIT ?"
        )
        rows = [row for field, _, _ in counts for row in store.query(sql, (classifier.version, field, examples))]
    total = _rate(sum(row[1] for row in counts), sum(row[2] for row in counts))
    fields = {field: _rate(compared, differing) for field, compared, differing in counts}
    shown = [_disagreement(classifier, row) for row in rows]
    return Disagreements(
        total.compared, total.disagreements, total.rate, classifier.version, classifier.pack.model, fields, shown
    )


def disagreement_rows(store: Store, prompt: str | None, task: str | None) -> Iterator[Disagreement]:
    store.head()
    return _pages(store, find_classifier(store, prompt, task))


def _pages(store: Store, classifier: Classifier) -> Iterator[Disagreement]:
    sql = (
        f"SELECT {_COLUMNS} FROM classifier_disagreements WHERE version = ?1 AND item >= ?2 "
        "AND (item, field) > (?2, ?3) ORDER BY item, field LIMIT 500"
    )
    after = ("", "")
    while page := store.query(sql, (classifier.version, *after)):
        yield from (_disagreement(classifier, row) for row in page)
        after = (page[-1][0], page[-1][3])


def _rate(compared: int, differing: int) -> FieldDisagreement:
    return FieldDisagreement(compared, differing, round(differing / compared, 6) if compared else None)


def _disagreement(classifier: Classifier, row: tuple[Any, ...]) -> Disagreement:
    item, subject, version, field, model, keyword, confidence, text = row
    if classifier.pack.fields[field].many:
        model, keyword = (tuple(msgspec.json.decode(labels)) for labels in (model, keyword))
    return Disagreement(item, subject, version, field, model, keyword, confidence, text)
