"""Matches a label as a model or a person wrote it to the label that a pack declares."""

import re
import unicodedata
from collections.abc import Iterable

_SEPARATORS = re.compile(r"[\s_-]+")


def label_key(label: str) -> str:
    """The same for spellings that differ only in case, Unicode form, spaces, dashes and underscores."""
    return _SEPARATORS.sub("_", unicodedata.normalize("NFKC", label).casefold().strip())


class Vocabulary:
    """The labels of one field."""

    def __init__(self, labels: Iterable[str]) -> None:
        self.labels = tuple(sorted(labels))
        self._known = {label_key(label): label for label in self.labels} | {label: label for label in self.labels}

    def find(self, written: str) -> str | None:
        return self._known.get(written) or self._known.get(label_key(written))
