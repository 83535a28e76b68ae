"""CSV and its kin: any delimiter, any line ends."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from typing import TextIO

from ...domain.classification.items import BadRow
from ...domain.errors import InputError, excerpt
from .cells import Row
from .columns import Columns
from .limits import MAX_ROW_CHARACTERS, MAX_TITLE_ROWS, ROW_TOO_LONG
from .options import ReadOptions
from .tables import Header, Line, find_header, table_rows

_DELIMITERS = ",;\t|"
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_NO_DELIMITER = "\udc00"
"""Decoding never gives this character, so a table of one column keeps its commas."""
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*[\r\n]*', re.IGNORECASE)
_MAX_HEADER_CHARACTERS = 200_000
_MAX_REREAD_CHARACTERS = 5 * MAX_ROW_CHARACTERS
_QUOTE_ADVICE = 'Close the quote, and write a quote inside a quoted cell twice ("").'


def delimited_rows(text: TextIO, name: str, options: ReadOptions, columns: Columns) -> Iterator[Row | BadRow]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS + 1))
    header, delimiter, last_line = _layout(_Lines(text, name), name, options, columns)
    text.seek(0)
    lines = _Lines(text, name)
    lines.skip(last_line)
    records = _records(lines, header, delimiter, to_the_letter=options.format is not None)
    yield from table_rows(records, header, columns, f"{name}, line", delimited=True)


class _Lines:
    """A file's lines, which remembers those of the current row so that they can be read again."""

    def __init__(self, text: TextIO, name: str) -> None:
        self._text, self._name = text, name
        self._put_back: deque[str] = deque()
        self._size = self._reread = 0
        self.row: list[str] = []
        self.number = 1

    @property
    def place(self) -> str:
        return f"{self._name}, line {self.number}"

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = self._put_back.popleft() if self._put_back else self._text.readline(MAX_ROW_CHARACTERS + 1)
        if line in ("", "\x1a"):  # DOS programs end a file with Ctrl-Z
            raise StopIteration
        self.row.append(line)
        self._size += len(line)
        if self._size > MAX_ROW_CHARACTERS:
            advice = "Look for a quote that is never closed." if len(self.row) > 1 else "Shorten it."
            raise InputError(f"{self.place}: {ROW_TOO_LONG} {advice}")
        return line

    def start_row(self) -> None:
        self.number += len(self.row)
        self.row, self._size = [], 0

    def skip(self, count: int) -> None:
        while self.number <= count and next(self, None):
            self.start_row()

    def keep_first_line(self) -> None:
        """A stray quote spoils one line: those it swallowed are read again as rows."""
        self._reread += self._size - len(self.row[0])
        if self._reread > _MAX_REREAD_CHARACTERS:
            raise InputError(f"{self.place}: too many quotes are never closed. {_QUOTE_ADVICE}")
        self._put_back.extendleft(reversed(self.row[1:]))
        del self.row[1:]


def _layout(lines: _Lines, name: str, options: ReadOptions, columns: Columns) -> tuple[Header, str, int]:
    """The header, the delimiter that gives the best one, and the header's last line."""
    lines.skip((options.header_row or 1) - 1)
    first, head = lines.number, list[str]()
    while len(head) < MAX_TITLE_ROWS + 1 and (line := next(lines, None)):
        head.append(line[:_MAX_HEADER_CHARACTERS])
        lines.start_row()
    delimiters = "\t" if options.format == "tsv" else _DELIMITERS
    if head and (declared := _DECLARED.fullmatch(head[0])):
        delimiters, head[0] = declared[1], "\n"
    if options.delimiter is not None:
        delimiters = _chosen_delimiter(options.delimiter)
    layouts: list[tuple[Header, str, int]] = []
    for delimiter in delimiters:
        rows = list(_first_rows(head, first, delimiter))
        if header := find_header([row for row, _ in rows], columns, options.header_row):
            layouts.append((header, delimiter, next(last for row, last in rows if row[0] == header.number)))
    if not layouts and options.header_row:
        raise InputError(f"{name}, line {options.header_row}: there are no column names here. Check --header-row.")
    if not layouts:
        raise InputError(f"{name}: there are no column names in the first {MAX_TITLE_ROWS} lines. Pass --header-row.")
    header, delimiter, last_line = max(layouts, key=lambda layout: (layout[0].merit, len(layout[0].names)))
    return header, _NO_DELIMITER if len(header.names) == 1 and len(delimiters) > 1 else delimiter, last_line


def _chosen_delimiter(typed: str) -> str:
    delimiter = _NAMED.get(typed.lower(), typed)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"--delimiter: {excerpt(typed)!r} cannot part cells. Give one character, such as ';', or tab.")
    return delimiter


def _first_rows(head: list[str], first: int, delimiter: str) -> Iterator[tuple[Line, int]]:
    """Each row with its last line. A stray quote in a title does not hide the lines below it."""
    index = 0
    while index < len(head):
        reader = csv.reader(head[index:], delimiter=delimiter, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = head[index].rstrip("\r\n").split(delimiter), 1
        if any(cell.startswith(' "') for cell in cells):
            cells = [re.sub(r'^( +)"(.*)" *$', r"\1\2", cell) for cell in cells]
        yield (first + index, cells), first + index + taken - 1
        index += taken


def _records(lines: _Lines, header: Header, delimiter: str, *, to_the_letter: bool) -> Iterator[Line | BadRow]:
    width = len(header.names)
    spaced = width > 1 and all(name.startswith(" ") for name in header.names[1:])
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    above: list[str] = []
    while True:
        lines.start_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            lines.keep_first_line()
            yield _misquoted(lines, delimiter, width)
            continue
        previous, above = above, cells
        if _is_rest_of(previous, cells, width):
            yield BadRow(lines.place, "this looks like the rest of the row above. Quote a text that has a line break.")
        elif len(lines.row) == 1:
            yield lines.number, cells
        elif not to_the_letter and _swallows_rows(lines.row, delimiter, width):
            problem = f"a quote opens here and takes in the rows down to line {lines.number + len(lines.row) - 1}."
            lines.keep_first_line()
            yield BadRow(lines.place, f"{problem} Close it, or pass --format csv if they are one cell.")
        else:
            yield lines.number, _with_plain_line_ends(cells, lines.row[-1])


def _misquoted(lines: _Lines, delimiter: str, width: int) -> Line | BadRow:
    """Lists and tab-separated files are often written with no quoting, so there `"Great" service` is a text."""
    line = lines.row[0].rstrip("\r\n")
    cells = line.split(delimiter)
    if delimiter in ("\t", _NO_DELIMITER) and len(cells) == width and not any(cell.count('"') % 2 for cell in cells):
        return lines.number, cells
    return BadRow(lines.place, f"a quote opens a cell and is not closed at the cell's end. {_QUOTE_ADVICE}")


def _swallows_rows(row: list[str], delimiter: str, width: int) -> bool:
    """Two stray quotes make valid CSV. They show in that each line between is a whole row, numbered like the first."""
    lines = [line.split(delimiter) for line in row if line.strip()]
    shapes = {re.sub(r"\d+", "0", cells[0]) for cells in lines}
    return width > 1 and len(shapes) == 1 and "0" in shapes.pop() and all(len(cells) >= width for cells in lines)


def _is_rest_of(above: list[str], cells: list[str], width: int) -> bool:
    """An unquoted line break leaves two short rows that add up to one, and only the first starts with a number."""
    if not (0 < len(above) < width and len(above) + len(cells) == width + 1):
        return False
    return above[0][-1:].isdecimal() and bool(cells[0].strip()) and not cells[0][-1].isdecimal()


def _with_plain_line_ends(cells: list[str], last_line: str) -> list[str]:
    """Saving with other line ends changes those inside cells too, and must not make a text a new one."""
    if last_line.endswith("\n") and not last_line.endswith("\r\n"):
        return cells
    return [cell.replace("\r\n", "\n").replace("\r", "\n") for cell in cells]
