"""CSV that is safe to open in a spreadsheet."""

import csv
import tempfile
from collections.abc import Callable, Iterable
from typing import Any, TextIO, cast

import msgspec

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


def defused(text: str) -> str:
    """A leading apostrophe makes a spreadsheet show a would-be formula as text."""
    bare = text.lstrip("'")  # So that a text that begins with an apostrophe also reads back as it was.
    return f"'{text}" if bare.startswith(FORMULA_STARTS) or bare.lstrip().startswith(FORMULA_STARTS) else text


def write_csv(stream: TextIO, rows: Iterable[object], escape: Callable[[str], str] = str) -> None:
    """A nested key becomes the column `outer.inner`, and a list of plain values is joined with `|`."""
    columns: dict[str, None] = {}
    # Any row may bring a new column, so rows wait on disk until the header is known.
    with tempfile.SpooledTemporaryFile(max_size=4_000_000) as waiting:
        for row in rows:
            cells = _flattened(msgspec.to_builtins(row), "")
            columns.update(dict.fromkeys(cells))
            waiting.write(msgspec.json.encode(cells) + b"\n")
        waiting.seek(0)
        writer = csv.writer(stream)
        if columns:
            writer.writerow([escape(defused(name)) for name in columns])
        for line in waiting:
            cells = msgspec.json.decode(line)
            writer.writerow([escape(cells.get(name, "")) for name in columns])


def _flattened(row: dict[str, Any], prefix: str) -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in row.items():
        if isinstance(value, dict) and key != "body":
            cells |= _flattened(cast(dict[str, Any], value), f"{prefix}{key}.")
        else:
            cells[f"{prefix}{key}"] = _cell(value)
    return cells


def _cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return defused(value or "")
    parts = list(cast(Iterable[object], value)) if isinstance(value, list | tuple) else None
    if parts is not None and all(isinstance(part, str) for part in parts):
        return defused("|".join(map(str, parts)))
    return msgspec.json.encode(value).decode()
