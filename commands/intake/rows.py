"""The rows of a file in any format, one at a time."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import BinaryIO, TextIO, cast

from ...domain.classification.items import BadRow
from ...domain.errors import InputError, excerpt
from .cells import Row
from .columns import Columns
from .decoding import decoded
from .delimited import delimited_rows
from .json_files import JsonDocument, has_record_lines, json_lines
from .limits import MAX_ROW_CHARACTERS
from .options import ReadOptions, Source
from .records import record_rows

__all__ = ["Row", "read_rows"]

_ZIP = b"PK\x03\x04"
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password. Save it as xlsx or CSV, without a password",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"%PDF-": "a PDF. Save the table as CSV, JSON or xlsx",
    b"PAR1": "a Parquet file. Save it as CSV or JSON Lines",
    b"SQLite format 3\x00": "a SQLite database. Export its rows as CSV or JSON",
}
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[{\[\]])')


def read_rows(
    source: Source,
    options: ReadOptions,
    *,
    required: Sequence[str],
    aliases: Mapping[str, Sequence[str]] = MappingProxyType({}),
    keep_blank: Sequence[str] = (),
) -> Iterator[Row | BadRow]:
    """Every `Row` has the `required` cells. `aliases` gives other column names for a field.

    Blank cells are left out, except for the fields in `keep_blank`, which may be blank even if required.

    A problem of the whole file raises InputError, perhaps after some rows: act on none until the last is read.
    """
    columns = Columns(required, aliases, options.map, keep_blank)
    if isinstance(source, str | os.PathLike):
        return _file_rows(os.fsdecode(source), options, columns)
    _check_is_rows(source)
    return record_rows(((f"row {number}", row) for number, row in enumerate(source, 1)), "the rows", columns)


def _check_is_rows(source: object) -> None:
    kind = type(source).__name__
    if kind == "DataFrame":
        raise InputError('Cannot read a data frame as it is. Give its rows: frame.to_dict("records").')
    if not hasattr(source, "__iter__") or isinstance(source, Mapping | bytes | io.IOBase):
        raise InputError(f"Cannot read rows from a {kind}. Give a path, or a list of dicts.")


def _file_rows(path: str, options: ReadOptions, columns: Columns) -> Iterator[Row | BadRow]:
    name = "standard input" if path == "-" else path.encode(errors="replace").decode()
    if not path or "\x00" in path:
        raise InputError(f"{name!r} is not a path. Name a file, or - for standard input.")
    try:
        with _opened(path) as stream:
            yield from _stream_rows(stream, name, options, columns)
    except FileNotFoundError:
        raise InputError(f"{excerpt(name, 300)}: there is no such file. Check the path.") from None
    except IsADirectoryError:
        raise InputError(f"{name}: this is a folder. Name a file in it.") from None
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror or error}).") from None


@contextmanager
def _opened(path: str) -> Generator[BinaryIO]:
    """A stream that can be read twice: what comes down a pipe waits in a temporary file."""
    with ExitStack() as stack:
        stream = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
        if path == "-" or not stream.seekable():
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            stream = cast(BinaryIO, copy)
        yield stream


def _stream_rows(stream: BinaryIO, name: str, options: ReadOptions, columns: Columns) -> Iterator[Row | BadRow]:
    start = stream.read(16)
    for signature, what in _UNREADABLE.items():
        if start.startswith(signature):
            raise InputError(f"{name}: this is {what}.")
    if options.format == "xlsx" or start.startswith(_ZIP):
        from .workbook import workbook_rows

        yield from workbook_rows(stream, name, options, columns)
        return
    with decoded(stream, name, options.encoding) as text:
        detected = _text_format(text, name, columns)
        text.seek(0)
        match options.format or detected:
            case "jsonl":
                yield from record_rows(json_lines(text, name), name, columns)
            case "json":
                yield from record_rows(JsonDocument(text, name, columns.has_required).records(), name, columns)
            case _:
                yield from delimited_rows(text, name, options, columns)


def _text_format(text: TextIO, name: str, columns: Columns) -> str:
    """Content counts for more than the file's name, which is often wrong and which a pipe does not have."""
    head = text.read(MAX_ROW_CHARACTERS // 8).strip()
    if not head:
        raise InputError(f"{name}: this is empty. Check the path, or the step that wrote it.")
    suffix = Path(name).suffix.lower()
    if not _JSON_START.match(head) and suffix not in (".json", ".jsonl", ".ndjson"):
        return "csv"
    if re.match(r"\[|\{\s*[\r\n]", head):
        return "json"
    return "jsonl" if suffix in (".jsonl", ".ndjson") or has_record_lines(head, columns.has_required) else "json"
