"""Excel workbooks."""

import re
import tempfile
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, BinaryIO

from ...domain.classification.items import BadRow
from ...domain.errors import InputError, excerpt
from .cells import Row
from .columns import Columns
from .limits import MAX_COMPRESSION, MAX_SHEET_BYTES, MAX_SHEET_ROWS, MAX_TITLE_ROWS, MAX_WORKBOOK_SETTINGS_BYTES
from .options import ReadOptions
from .shared_strings import open_workbook
from .tables import Header, Line, find_header, table_rows

_SMALL_PART_BYTES = 10_000_000
_STREAMED_PART = re.compile(r"/worksheets/|/sharedStrings")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F)_")
"""How Excel writes a control character, and an underscore that could be taken for the start of one."""


def workbook_rows(stream: BinaryIO, name: str, options: ReadOptions, columns: Columns) -> Iterator[Row | BadRow]:
    with tempfile.TemporaryFile() as scratch:
        with _reading(name):
            _check_size(stream, name)
            book = open_workbook(stream, scratch)
        sheet, header = _find_table(list(book.worksheets), name, options, columns)
        prefix = f'{name}, sheet "{sheet.title}", row' if len(book.worksheets) > 1 else f"{name}, row"
        yield from table_rows(_lines(sheet, name, header.number + 1), header, columns, prefix, delimited=False)


@contextmanager
def _reading(name: str) -> Generator[None]:
    """openpyxl warns of features it drops, and has no error type of its own for a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        cause = excerpt(str(error) or type(error).__name__)
        raise InputError(f"{name}: this is not a readable xlsx workbook ({cause}). Save it as xlsx or CSV.") from None


def _check_size(stream: BinaryIO, name: str) -> None:
    """zipfile reads no more than a part declares, so the declared sizes bound the work."""
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
    if not any(part.filename == "[Content_Types].xml" for part in parts):
        raise InputError(f"{name}: this is a zip archive but no xlsx workbook. Unpack it, or save it as xlsx or CSV.")
    streamed = sum(part.file_size for part in parts if _STREAMED_PART.search(part.filename))
    settings = (part for part in parts if part.filename.endswith(".xml") and not _STREAMED_PART.search(part.filename))
    loaded = sum(part.file_size for part in settings)
    swollen = any(part.file_size > max(_SMALL_PART_BYTES, MAX_COMPRESSION * part.compress_size) for part in parts)
    if swollen or streamed > MAX_SHEET_BYTES or loaded > MAX_WORKBOOK_SETTINGS_BYTES:
        megabytes = sum(part.file_size for part in parts) // 1_000_000
        raise InputError(f"{name}: this workbook unpacks to {megabytes:,} MB, which is past a limit. Save it as CSV.")


def _find_table(sheets: list[Any], name: str, options: ReadOptions, columns: Columns) -> tuple[Any, Header]:
    """The one sheet that has the required columns."""
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    tables: list[tuple[Any, Header]] = []
    for sheet in visible if options.sheet is None else [_named_sheet(sheets, name, str(options.sheet))]:
        with closing(_lines(sheet, name, options.header_row or 1)) as lines:
            if header := find_header(islice(lines, MAX_TITLE_ROWS + 1), columns, options.header_row):
                tables.append((sheet, header))
    if not tables:
        raise InputError(f"{name}: there are no column names. Check that it is not empty, or pass --header-row.")
    fitting = [table for table in tables if table[1].has_required]
    if len(fitting) > 1:
        titles = _titles([sheet for sheet, _ in fitting])
        raise InputError(f"{name}: the sheets {titles} could each be the one to read. Choose one with --sheet.")
    return max(fitting or tables, key=lambda table: table[1].merit)


def _named_sheet(sheets: list[Any], name: str, wanted: str) -> Any:
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name = {sheet.title.strip().casefold(): sheet for sheet in sheets}
    sheet = (by_number | by_name).get(wanted.strip().casefold())
    if sheet is None:
        raise InputError(f"{name}: there is no sheet {excerpt(wanted)!r}. Give --sheet one of {_titles(sheets)}.")
    return sheet


def _titles(sheets: list[Any]) -> str:
    return ", ".join(f'"{excerpt(sheet.title)}"' for sheet in sheets[:20])


def _lines(sheet: Any, name: str, first: int) -> Generator[Line]:
    # Some programs declare a smaller range than they fill.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(min_row=first)
    for number in range(first, MAX_SHEET_ROWS + 2):
        with _reading(name):
            row = next(rows, None)
            values = [_shown(cell) for cell in row or ()]
        if row is None:
            return
        yield number, values
    raise InputError(f"{name}: a sheet may have {MAX_SHEET_ROWS:,} rows. Save it as CSV.")


def _shown(cell: Any) -> object:
    """The value, with the leading zeros that a format such as 000 shows."""
    value: object = cell.value
    if isinstance(value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
    if type(value) is int and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return value
