"""JSON Lines, and JSON: a list of objects, an object that wraps such a list, or objects one after another."""

import json
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from decimal import Decimal
from typing import Any, TextIO, cast

import ijson  # pyright: ignore[reportMissingTypeStubs]

from ...domain.classification.items import BadRow
from ...domain.errors import InputError, excerpt
from .cells import RowError
from .limits import MAX_DEPTH, MAX_ROW_CHARACTERS, ROW_TOO_LONG, TOO_DEEP
from .records import Record

_CHUNK = 1 << 18
_USUAL_WRAPPERS = ("data", "items", "records", "results", "rows")
_ijson: Any = ijson


def has_record_lines(head: str, has_required: Callable[[Sequence[str]], bool]) -> bool:
    """Whether a file that starts with `head` is JSON Lines, even if its first line is broken."""
    lines = [line.strip() for line in re.split(r"[\r\n]+", head, maxsplit=2)[:2]]
    if len(lines) == 1:
        keys = _keys(lines[0]) or []
        return has_required(keys) and not set(keys) & set(_USUAL_WRAPPERS)
    return not lines[0].endswith(("[", ",")) and any(_keys(line) is not None for line in lines)


def _keys(line: str) -> list[str] | None:
    try:
        value: object = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return list(cast(dict[str, object], value)) if isinstance(value, dict) else None


def json_lines(text: TextIO, name: str) -> Iterator[Record | BadRow]:
    decoder = json.JSONDecoder(object_pairs_hook=_object, strict=False)
    for number, line in enumerate(iter(lambda: text.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
        place = f"{name}, line {number}"
        if len(line) > MAX_ROW_CHARACTERS:
            raise InputError(f"{place}: {ROW_TOO_LONG} Shorten it.")
        if not line.strip("\ufeff\x1a \t\r\n"):
            continue
        try:
            yield place, decoder.decode(line.lstrip("\ufeff").rstrip().removesuffix(","))
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
            yield BadRow(place, f"this is not valid JSON ({cause}). Each line must hold one whole object.")
        except RecursionError:
            yield BadRow(place, TOO_DEEP)
        except ValueError:
            yield BadRow(place, "a number has thousands of digits. Write it as text.")
        except RowError as error:
            yield BadRow(place, str(error))


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value:
            raise RowError(f"the key {excerpt(key)!r} appears twice. Keep one.")
    return found


class JsonDocument:
    """Streams the records of a document. The parser is fed a line at a time, so that each record has a line."""

    def __init__(self, text: TextIO, name: str, has_required: Callable[[Sequence[str]], bool]) -> None:
        self._text, self._name, self._has_required = text, name, has_required
        self._line = 1
        self._unfinished = 0
        self._count = 0
        self._events = self._parse()

    def records(self) -> Iterator[Record | BadRow]:
        with closing(self._events):
            yield from self._outer_values()

    def _outer_values(self) -> Iterator[Record | BadRow]:
        for event, value in self._events:
            if event == "start_array":
                yield from self._list(next(self._events))
            elif event == "start_map":
                yield from self._outer_object()
            else:
                yield self._record_place(), value

    def _list(self, first: tuple[str, object]) -> Iterator[Record | BadRow]:
        event, value = first
        while event != "end_array":
            place, problems = self._record_place(), list[str]()
            record = self._value(event, value, 0, problems)
            yield BadRow(place, problems[0]) if problems else (place, record)
            event, value = next(self._events)

    def _outer_object(self) -> Iterator[Record | BadRow]:
        """A record, unless it has no required field of its own and wraps a list of objects."""
        place, problems = f"{self._name}, line {self._line}", list[str]()
        pairs: list[tuple[str, object]] = []
        wrapper: str | None = None
        while (entry := next(self._events))[0] != "end_map":
            key, (event, value) = str(entry[1]), next(self._events)
            is_record = key not in _USUAL_WRAPPERS and (key == "options" or self._has_required([k for k, _ in pairs]))
            if event != "start_array" or is_record:
                pairs.append((key, self._value(event, value, 1, problems)))
            elif (first := next(self._events))[0] != "start_map":
                pairs.append((key, self._elements(first, 1, problems)))
            elif wrapper is None:
                wrapper = key
                yield from self._list(first)
            else:
                lists = f"{excerpt(wrapper)!r} and {excerpt(key)!r}"
                raise self._error(f"{lists} each hold a list of objects. Save the one to read in a file of its own.")
        self._unfinished = 0
        if wrapper is None:
            record = _checked_object(pairs, problems)
            yield BadRow(place, problems[0]) if problems else (place, record)

    def _value(self, event: str, value: object, depth: int, problems: list[str]) -> object:
        if depth > MAX_DEPTH:
            raise self._error(TOO_DEEP)
        if event == "start_array":
            return self._elements(next(self._events), depth, problems)
        if event != "start_map":
            return float(value) if isinstance(value, Decimal) else value
        pairs: list[tuple[str, object]] = []
        while (entry := next(self._events))[0] != "end_map":
            pairs.append((str(entry[1]), self._value(*next(self._events), depth + 1, problems)))
        return _checked_object(pairs, problems)

    def _elements(self, first: tuple[str, object], depth: int, problems: list[str]) -> list[object]:
        elements: list[object] = []
        while first[0] != "end_array":
            elements.append(self._value(*first, depth + 1, problems))
            first = next(self._events)
        return elements

    def _record_place(self) -> str:
        """A line alone does not find a record in a document written on one line."""
        self._count, self._unfinished = self._count + 1, 0
        return f"{self._name}, line {self._line}, record {self._count}"

    def _parse(self) -> Generator[tuple[str, object]]:
        events = _ijson.sendable_list()
        # The C backends turn half a surrogate pair into "?" without a word.
        parser = _ijson.get_backend("python").basic_parse_coro(events, multiple_values=True)
        try:
            while chunk := self._text.readline(_CHUNK):
                self._unfinished += len(chunk)
                if self._unfinished > MAX_ROW_CHARACTERS + _CHUNK:
                    raise self._error(f"{ROW_TOO_LONG} Shorten it.")
                parser.send(chunk.encode())
                yield from cast(list[tuple[str, object]], events)
                events.clear()
                self._line += chunk.endswith(("\n", "\r"))
            parser.close()
            yield from cast(list[tuple[str, object]], events)
        except UnicodeEncodeError:
            raise self._error("there is a broken character. Retype it, or name the file's --encoding.") from None
        except (_ijson.JSONError, ValueError, ArithmeticError) as error:
            cause = excerpt(str(error).rpartition(" at ")[0] or str(error))
            advice = "Write null for NaN, None or Infinity." if cause.endswith(("'N'", "'I'")) else "Correct it."
            raise self._error(f"this is not valid JSON ({cause}). {advice}") from None
        finally:
            # Left to the garbage collector, a parser that was stopped midway prints a traceback.
            with suppress(_ijson.JSONError, ValueError, ArithmeticError):
                parser.close()

    def _error(self, problem: str) -> InputError:
        return InputError(f"{self._name}, line {self._line}: {problem}")


def _checked_object(pairs: list[tuple[str, object]], problems: list[str]) -> object:
    try:
        return _object(pairs)
    except RowError as error:
        problems.append(str(error))
        return None
