"""A cell's value as text or as a list, whichever format it came from."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import cast

from ..spreadsheet import defused
from .limits import MAX_DEPTH, MAX_NAME_CHARACTERS, TOO_DEEP

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_MAX_PYTHON_LIST = 20 * MAX_NAME_CHARACTERS
_MAX_INTEGER_BITS = 10_000


@dataclass(frozen=True, slots=True)
class Row:
    """`cells` is keyed by normalised column names, and as a rule leaves out blank cells."""

    place: str
    cells: dict[str, object]


class RowError(Exception):
    """One row cannot be used. The message gives the cause and the way out; the catcher knows the place."""


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    # NaN and NaT, which mark a data frame's empty cells, differ from themselves.
    return value is None or (isinstance(value, float | datetime) and value != value) or type(value).__name__ == "NAType"


def checked(value: object, depth: int = 1) -> object:
    """`value` made of plain Python types, once it is known that JSON and SQLite can hold it."""
    if isinstance(value, str):
        if found := _UNSTORABLE.search(value):
            raise RowError(
                "holds a NUL character. Remove it."
                if found[0] == "\x00"
                else "holds a broken character. Retype it, or name the file's encoding with --encoding."
            )
        return str.__str__(value)
    if depth > MAX_DEPTH:
        raise RowError(TOO_DEEP.removeprefix("this "))
    if isinstance(value, bytes | bytearray):
        raise RowError("holds bytes. Decode them to text.")
    if isinstance(value, int) and value.bit_length() > _MAX_INTEGER_BITS:
        raise RowError("holds a number of thousands of digits. Write it as text.")
    if callable(to_plain := getattr(value, "tolist", None)):
        value = to_plain()
    if isinstance(value, Mapping):
        pairs = cast(Mapping[object, object], value).items()
        return {checked(str(key)): checked(part, depth + 1) for key, part in pairs}
    if isinstance(value, set | frozenset):
        value = sorted(cast(Iterable[object], value), key=str)
    if isinstance(value, list | tuple):
        return [checked(part, depth + 1) for part in cast(Iterable[object], value)]
    return None if is_blank(value) else value


def as_text(value: object) -> str:
    """The cell as a table would hold it: 7.0 is `7`, and a list of plain values is joined with `|`."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    if isinstance(value, datetime) and value.tzinfo is None and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, list) and not any(isinstance(part, list | dict) for part in cast(list[object], value)):
        return "|".join(map(as_text, cast(list[object], value)))
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def as_list(value: object) -> list[object]:
    """The parts of a list, of `a|b`, or of a list that JSON or Python wrote into a table's cell."""
    if isinstance(value, list):
        return cast(list[object], value)
    if not isinstance(value, str):
        return [] if value is None else [value]
    written = _written_list(value.strip())
    return list(value.split("|")) if written is None else written


def _written_list(text: str) -> list[object] | None:
    if not (text.startswith("[") and text.endswith("]")):
        return None
    for parse in (json.loads, _python_literal):
        try:
            parts: object = parse(text)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            continue
        if isinstance(parts, list):
            return cast(list[object], checked(cast(list[object], parts)))
    return None


def _python_literal(text: str) -> object:
    with warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text) if len(text) <= _MAX_PYTHON_LIST else None


def undefused(text: str) -> str:
    """Take off the apostrophe that our CSV output puts before a would-be formula."""
    return text[1:] if text.startswith("'") and defused(text[1:]) == text else text
