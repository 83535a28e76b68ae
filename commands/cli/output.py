"""Printing. Users' text stays text: it cannot steer a terminal or run in a spreadsheet."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TypeVar, cast

Result = TypeVar("Result")
TERMINAL_ROWS = 2000
"""A table is measured on this many rows, so that a longer one streams."""
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def safe(text: str) -> str:
    """Show control and direction-changing characters as escapes."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(text: str = "") -> None:
    sys.stdout.write(safe(text) + "\n")


def warn(text: str) -> None:
    sys.stderr.write(safe(text) + "\n")


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def cell(value: object) -> str:
    """A value on one line."""
    if isinstance(value, tuple | list):
        return ", ".join(map(cell, cast(Sequence[object], value))) or "-"
    return "-" if value is None else safe(" ".join(str(value).split()))


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 0) -> None:
    """A rich table on a terminal; elsewhere, and when very long, plain columns that nothing cuts short."""
    lines = ([cell(value) for value in row] for row in rows)
    first = list(islice(lines, TERMINAL_ROWS))
    if sys.stdout.isatty() and len(first) < TERMINAL_ROWS:
        _rich_table(headers, first, indent)
        return
    widths = [min(60, max(map(len, column))) for column in zip(headers, *first, strict=True)]
    for line in chain([[safe(header) for header in headers]], first, lines):
        padded = "  ".join(text.ljust(width) for text, width in zip(line, widths, strict=True))
        sys.stdout.write(" " * indent + padded.rstrip() + "\n")


def _rich_table(headers: Sequence[str], lines: list[list[str]], indent: int) -> None:
    from rich import box
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        drawn.add_column(Text(safe(header)), overflow="fold")
    for line in lines:
        drawn.add_row(*map(Text, line))
    Console().print(Padding.indent(drawn, indent))


def as_json(value: object, indent: int = -1) -> str:
    import msgspec

    text = msgspec.json.format(msgspec.json.encode(value), indent=indent).decode()
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@dataclass(frozen=True)
class Output:
    """The format that the user chose: text, json, nl or csv."""

    format: str

    def result(self, value: Result, as_text: Callable[[Result], None]) -> None:
        if self.format == "text":
            as_text(value)
        else:
            sys.stdout.write(as_json(value, indent=2) + "\n")

    def rows(self, rows: Iterable[Result], as_text: Callable[[Iterable[Result]], None]) -> None:
        """Print a list, a row at a time."""
        if self.format == "text":
            as_text(rows)
        elif self.format == "csv":
            from ..spreadsheet import write_csv

            write_csv(sys.stdout, rows, safe if sys.stdout.isatty() else str)
        elif self.format == "nl":
            sys.stdout.writelines(as_json(row) + "\n" for row in rows)
        else:
            sys.stdout.writelines(_json_array(iter(rows)))


def _json_array(rows: Iterator[Any]) -> Iterator[str]:
    opening = "[\n"
    for row in rows:
        yield opening + as_json(row)
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"
