"""Flips as CSV, with empty columns for gold labels. `onrecord gold` reads it back."""

import csv
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TextIO

from ..spreadsheet import defused
from ..store import Store
from .flips import all_flips
from .outputs import output_file
from .sides import Sides
from .wording import label


def flip_rows(store: Store, a: str, b: str) -> Iterator[list[str]]:
    """The header, then a row for each item. Only the fields that flipped are filled in."""
    sides = Sides(store, a, b)
    # Columns named `labels.…` tell the file reader that this is our own CSV, whose apostrophes it takes off again.
    columns = [(f"labels.{name}.a", f"labels.{name}.b", f"gold_{name}") for name in sides.fields]
    yield ["id", "subject", "text", *(column for group in columns for column in group)]
    for item, flips in groupby(all_flips(store, sides), key=lambda flip: flip.id):
        by_field = {flip.field: flip for flip in flips}
        first = next(iter(by_field.values()))
        cells = [item, first.subject or "", first.text]
        for flip in map(by_field.get, sides.fields):
            cells += (label(flip.a), label(flip.b), "|".join(flip.gold or ())) if flip else ("", "", "")
        yield [defused(cell) for cell in cells]


def print_flips(stream: TextIO, store: Store, a: str, b: str, escape: Callable[[str], str] = str) -> None:
    csv.writer(stream).writerows(map(escape, row) for row in flip_rows(store, a, b))


def write_flips(store: Store, a: str, b: str, path: str | os.PathLike[str], *, force: bool = False) -> int:
    """Gives the number of items written. A file that is already there may hold someone's gold, so it stays."""
    items, plain = -1, True
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as waiting, store.reading():
        writer = csv.writer(waiting)
        for row in flip_rows(store, a, b):
            writer.writerow(row)
            items += 1
            plain = plain and all(map(str.isascii, row))
        waiting.seek(0)
        with output_file(path, replace=force) as stream:
            stream.write("" if plain else "\ufeff")  # Excel reads UTF-8 only after this mark.
            shutil.copyfileobj(waiting, stream)
    return items
