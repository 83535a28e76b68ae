"""Rows that each bring their own column names: JSON objects, and mappings from Python."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import cast

from ...domain.classification.items import BadRow
from ...domain.errors import InputError
from .cells import Row, RowError, is_blank
from .columns import Columns
from .limits import MAX_COLUMNS

Record = tuple[str, object]
"""A place, and what was found there."""


def record_rows(records: Iterable[Record | BadRow], name: str, columns: Columns) -> Iterator[Row | BadRow]:
    """A column that one record lacks makes a bad row. One that every record lacks is a problem of the file."""
    seen: dict[str, None] = {}

    @functools.lru_cache(maxsize=64)
    def fields_of(names: tuple[str, ...]) -> list[str | None]:
        if len(seen) < MAX_COLUMNS:
            seen.update(dict.fromkeys(names))
        if problem := columns.missing_required(names):
            raise RowError(problem)
        return columns.resolve(names)

    for record in records:
        if isinstance(record, BadRow):
            yield record
            continue
        place, value = record
        try:
            cells = _mapping(value)
            if (cells and columns.keep_blank) or not _is_empty_row(cells):
                yield Row(place, columns.cells(fields_of(tuple(map(str, cells))), list(cells.values())))
        except RowError as error:
            yield BadRow(place, str(error))
    if seen and (problem := columns.missing(list(seen))):
        raise InputError(f"{name}: {problem}")


def _is_empty_row(cells: Mapping[object, object]) -> bool:
    """A table's empty row has nothing under any key. A lone key without a value is a mistake."""
    return len(cells) != 1 and all(map(is_blank, cells.values()))


def _mapping(value: object) -> Mapping[object, object]:
    if not isinstance(value, Mapping):
        raise RowError('this is not an object with named fields. Write it as {"name": "value", ...}.')
    return cast(Mapping[object, object], value)
