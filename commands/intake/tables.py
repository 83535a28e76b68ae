"""What CSV and workbooks share: finding the header, and naming the cells under it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...domain.classification.items import BadRow
from ...domain.errors import InputError, excerpt
from .cells import Row, RowError, as_text, is_blank, undefused
from .columns import Columns, normalised

Line = tuple[int, Sequence[object]]
"""A row's number in its file, and its cells."""
_OUR_RESULTS = re.compile(r"(labels|confidence|keywords)\..+|version|source|verbal_style|answered_by|position")
"""Columns of our own output that describe a classification. Read back, they would amend every item."""
_UNNAMED = re.compile(r"(unnamed:_\d+)?")


@dataclass(frozen=True)
class Header:
    number: int
    names: list[str]
    has_required: bool
    recognised: int

    @property
    def width(self) -> int:
        return sum(1 for name in self.names if name.strip())

    @property
    def merit(self) -> tuple[bool, int, int, int]:
        return self.has_required, self.recognised, self.width, -self.number


def find_header(lines: Iterable[Line], columns: Columns, number: int | None) -> Header | None:
    """The header among a table's first rows. Where none has the required columns, the likeliest, for the message."""
    rows = [_as_header(line, columns) for line in lines if number in (None, line[0])]
    rows = [row for row in rows if row.width]
    headers = [row for index, row in enumerate(rows) if row.has_required and _can_follow(row, rows[:index])]
    if headers:
        # A title can be the word "Text", but then the row that names more fields is also wider.
        better = (row for row in headers if row.recognised > 1 and row.width > headers[0].width)
        return next(better, headers[0])
    others = [row for row in rows if not row.has_required]
    widths = Counter(row.width for row in others)
    return max(others, key=lambda row: (widths[row.width], -row.number), default=None)


def _can_follow(row: Header, above: Sequence[Header]) -> bool:
    """Whether the rows above are titles. If not, `row` is data that happens to hold a word such as "text"."""
    if all(title.width < row.width for title in above):
        return True
    after_gap = above[-1].number < row.number - 1
    if row.recognised == row.width:
        return after_gap or row.width > 1
    return row.recognised > 1 and (after_gap or all(title.width != row.width for title in above))


def _as_header(line: Line, columns: Columns) -> Header:
    number, cells = line
    names = [as_text(cell) for cell in cells]
    return Header(number, names, columns.has_required(names), len(columns.recognised(names)))


def table_rows(
    lines: Iterable[Line | BadRow], header: Header, columns: Columns, prefix: str, *, delimited: bool
) -> Iterator[Row | BadRow]:
    """The rows under `header`. A row's place is `prefix` and its number."""
    table = _Table(header, columns, f"{prefix} {header.number}", delimited)
    for line in lines:
        if isinstance(line, BadRow):
            yield line
        elif table.is_data(line[1]):
            place = f"{prefix} {line[0]}"
            try:
                yield Row(place, table.cells(line[1]))
            except RowError as error:
                yield BadRow(place, str(error))


class _Table:
    def __init__(self, header: Header, columns: Columns, place: str, delimited: bool) -> None:
        if problem := columns.missing(_numbered(header.names) if columns.has_required(header.names) else header.names):
            hint = "" if header.has_required else " If the column names are on another row, pass --header-row."
            raise InputError(f"{place}: {problem}{hint}")
        named = [index for index, name in enumerate(header.names) if not _UNNAMED.fullmatch(normalised(name))] or [0]
        self._first_named, self._width = named[0], named[-1] + 1
        self._names, self._columns, self._delimited = header.names, columns, delimited
        try:
            self._fields = columns.resolve(_numbered(header.names[: self._width]))
        except RowError as error:
            raise InputError(f"{place}: {error}") from None
        self._is_our_output = delimited and any(name.startswith("labels.") for name in header.names)
        if self._is_our_output:
            self._fields = [None if field and _OUR_RESULTS.fullmatch(field) else field for field in self._fields]

    def is_data(self, values: Sequence[object]) -> bool:
        """Files that were joined end to end repeat their header."""
        if all(map(is_blank, values)):
            return False
        repeats = self._width > 1 and list(values[1:]) == self._names[1:]
        return not (repeats and as_text(values[0]).lstrip("\ufeff") == self._names[0])

    def cells(self, values: Sequence[object]) -> dict[str, object]:
        fields, values = self._fields, list(values)
        beyond = [index for index in range(self._width, len(values)) if not is_blank(values[index])]
        if beyond and self._delimited:
            extra = excerpt(as_text(values[beyond[0]])).encode(errors="replace").decode()
            raise RowError(
                f'the extra cell "{extra}" has no column: the row has {beyond[-1] + 1} cells and the header '
                f"{self._width}. Put double quotes round a text that holds the delimiter, or name the column."
            )
        if beyond:
            fields = [*fields, *(f"column_{index + 1}" for index in range(self._width, len(values)))]
        for index, value in enumerate(values[: self._first_named]):
            if as_text(value).strip().isdecimal():
                values[index] = None  # the row numbers that pandas and R write
        if self._is_our_output:
            values = [undefused(as_text(value)) for value in values]
        return self._columns.cells(fields, values)


def _numbered(names: Sequence[str]) -> list[str]:
    return [f"column_{n}" if _UNNAMED.fullmatch(normalised(name)) else name for n, name in enumerate(names, 1)]
