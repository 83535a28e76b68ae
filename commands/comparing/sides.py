"""The two versions of a comparison, and the one spelling that their labels and gold are compared in."""

from collections.abc import Iterable

from ...domain.classification.classifier import Classifier
from ...domain.classification.vocabulary import Vocabulary, label_key
from ...domain.errors import InputError
from ...domain.statistics.columns import Names
from ..store import Store
from ..versions import find_classifier

PAIRED = (
    "FROM items AS i "
    "CROSS JOIN classifications AS a ON a.item = i.id AND a.version = :a AND NOT a.stale "
    "CROSS JOIN classifications AS b ON b.item = i.id AND b.version = :b AND NOT b.stale "
)
COMPARED = "a.source != 'keyword_fallback' AND b.source != 'keyword_fallback'"


class Sides:
    def __init__(self, store: Store, a: str, b: str) -> None:
        if not (a and b):
            raise InputError("Name two prompt versions. `onrecord prompt list` shows them.")
        self.a, self.b = find_classifier(store, a), find_classifier(store, b)
        if self.a.task != self.b.task:
            raise InputError(
                f'{a} is a version of the task "{self.a.task}" and {b} of "{self.b.task}", so they share no items. '
                "`onrecord prompt list` shows each task's versions."
            )
        self.task = self.a.task
        self.parameters = {"a": self.a.version, "b": self.b.version, "task": self.task}
        self.fields = sorted(self.a.pack.fields.keys() & self.b.pack.fields.keys())
        """The fields that both have."""
        self.many = {name: self.a.pack.fields[name].many or self.b.pack.fields[name].many for name in self.fields}
        self._vocabularies = {name: self._vocabulary(name) for name in self.fields}
        self.respelled = {
            name
            for name in self.fields
            for label in self.a.pack.fields[name].labels
            if self.spelled(name, label) != label
        }
        """The fields in which the second version spells a label differently."""

    def spelled(self, field: str, label: str) -> str:
        """As the second version spells it, so that respelling a label flips nothing."""
        return self._vocabularies[field].find(label) or label_key(label)

    def names(self, field: str, label: str | Iterable[str] | None, *, imported: bool = False) -> Names | None:
        """None for a missing label. Keywords that match nothing have answered; an empty imported cell has not."""
        if label is None:
            return None if imported else ()
        if isinstance(label, str):
            return (self.spelled(field, label),)
        return tuple(sorted({self.spelled(field, each) for each in label}))

    def gold(self, field: str, labels: Iterable[str] | None) -> Names | None:
        return self.names(field, labels) or None

    def only_in(self, side: Classifier, field: str) -> list[str]:
        """The labels of `field` that the other version lacks."""
        other = (self.b if side is self.a else self.a).replies.vocabularies[field]
        return [label for label in side.replies.vocabularies[field].labels if other.find(label) is None]

    def _vocabulary(self, field: str) -> Vocabulary:
        return Vocabulary([*self.b.pack.fields[field].labels, *self.only_in(self.a, field)])
