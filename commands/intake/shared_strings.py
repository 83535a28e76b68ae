"""Opens a workbook without holding its texts in memory."""

from array import array
from typing import IO, Any, BinaryIO

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.workbook import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

_STRING, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "r", "t"))


class _StringsOnDisk:
    """Excel keeps every distinct text in one table, which cells refer to by number."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets = array("Q", [0])

    def fill(self, table: IO[bytes]) -> None:
        events = iterparse(table, events=("start", "end"))
        _, root = next(events)
        for event, node in events:
            if event == "end" and node.tag == _STRING:
                parts = [node, *node.findall(_RUN)]
                text = "".join(part.findtext(_TEXT) or "" for part in parts)
                self._offsets.append(self._offsets[-1] + self._file.write(text.encode()))
                root.clear()

    def __getitem__(self, index: int) -> str:
        start, end = self._offsets[index], self._offsets[index + 1]
        self._file.seek(start)
        return self._file.read(end - start).decode()


class _Reader(ExcelReader):
    def __init__(self, stream: BinaryIO, scratch: IO[bytes]) -> None:
        super().__init__(stream, read_only=True, data_only=True, keep_links=False)
        self.shared_strings: Any = _StringsOnDisk(scratch)

    def read_strings(self) -> None:
        manifest: Any = self.package
        if (part := manifest.find(SHARED_STRINGS)) is not None:
            with self.archive.open(part.PartName[1:]) as table:
                self.shared_strings.fill(table)


def open_workbook(stream: BinaryIO, scratch: IO[bytes]) -> Workbook:
    """Read-only, with formulas as their saved results. The texts wait in `scratch`."""
    reader = _Reader(stream, scratch)
    reader.read()
    return reader.wb
