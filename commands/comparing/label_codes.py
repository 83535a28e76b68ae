"""Turns a column of JSON objects, keyed by field, into a column for each field."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from types import GenericAlias
from typing import Any

import msgspec

from ...domain.classification.events import Label
from ...domain.statistics.columns import Codes, Integers, Names
from .sides import Sides


class FieldReader:
    """Decodes into structs, which is several times faster than into dicts."""

    def __init__(self, fields: Sequence[str], kind: Any) -> None:
        row = msgspec.defstruct("Row", [(name, kind, None) for name in fields], gc=False)
        self._decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(GenericAlias(list, row))
        self._fields = fields

    def columns(self, objects: Iterable[str]) -> dict[str, list[Any]]:
        """None where an object lacks the field."""
        rows: list[Any] = self._decoder.decode(f"[{','.join(objects)}]")
        return {name: list(map(attrgetter(name), rows)) for name in self._fields}


class LabelCodes:
    def __init__(self, sides: Sides) -> None:
        self.codes = {name: Codes[Names]() for name in sides.fields}
        self._sides = sides
        self._reader = FieldReader(sides.fields, Label)

    def split(self, column: Sequence[str | None]) -> dict[str, Integers]:
        """Each distinct object is decoded once, and each distinct label is spelled once. A null is `ABSENT`."""
        distinct = Codes[str]()
        where = distinct.of(column)
        coded: dict[str, Integers] = {}
        for name, labels in self._reader.columns(each or "{}" for each in distinct).items():
            written = Codes[str | Names]()
            as_written = written.of(labels)
            spelled = self.codes[name].of([self._sides.names(name, label, imported=True) for label in written])
            coded[name] = spelled[as_written][where]
        return coded
