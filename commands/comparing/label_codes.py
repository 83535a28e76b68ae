"""Turns a column of labels, stored as JSON, into a column of codes for each field."""

from collections.abc import Sequence

import msgspec

from ...domain.classification.events import Labels
from ...domain.statistics.columns import Codes, Integers, Names
from .sides import Sides

_LABELS = msgspec.json.Decoder(list[Labels])


class LabelCodes:
    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.codes = {name: Codes[Names]() for name in sides.fields}

    def split(self, column: Sequence[str | None]) -> dict[str, Integers]:
        """Each distinct object is decoded once, and each distinct label is spelled once. A null is `ABSENT`."""
        distinct = Codes[str]()
        where = distinct.of(column)
        objects = _LABELS.decode(f"[{','.join(each or '{}' for each in distinct)}]")
        coded: dict[str, Integers] = {}
        for name, codes in self.codes.items():
            written = Codes[str | Names]()
            labels = written.of([each.get(name) for each in objects])
            coded[name] = codes.of([self.sides.names(name, label, imported=True) for label in written])[labels][where]
        return coded
