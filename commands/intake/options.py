"""What to read, and the options that settle what a file leaves open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike

from ...domain.errors import InputError, excerpt

Source = str | PathLike[str] | Iterable[Mapping[str, object]]
"""A path, "-" for standard input, or rows from Python."""

DATE_ORDERS = ("dmy", "mdy", "ymd")
FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Whatever is left as None is worked out from the file."""

    map: Mapping[str, str] = field(default_factory=dict[str, str])
    """Column to field. The field `ignore` drops a column, and `extra` keeps it without a meaning."""
    dates: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    format: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    id_prefix: str | None = None
    skip_bad_rows: bool = False

    def __post_init__(self) -> None:
        for option, value, allowed in (("--dates", self.dates, DATE_ORDERS), ("--format", self.format, FORMATS)):
            if value is not None and value not in allowed:
                raise InputError(f'{option}: "{excerpt(str(value))}" is not one of {", ".join(allowed)}.')
        if self.header_row is not None and self.header_row < 1:
            raise InputError("--header-row: rows count from 1.")
