"""Which option a round's choice names."""

import re
from collections.abc import Sequence

_POSITION = re.compile(r"(?:option|choice)?[ _#]*\(?([a-z]|\d{1,3})(?:\.0|[.)])?")
_HEADING = re.compile(r"\(?(.{1,40}?)(?::|\)|\. | - )")


def named_option(choice: str, options: Sequence[str]) -> int | None:
    """The index of the one option that has this text, this heading (`Lottery A: ...`) or this letter."""
    if choice in options:
        return options.index(choice)
    wanted, texts = _plain(choice), [_plain(option) for option in options]
    headings = [match[1] if (match := _HEADING.match(text)) else "" for text in texts]
    position = match[1] if (match := _POSITION.fullmatch(wanted)) else None
    marks = [heading.rpartition(" ")[2] for heading in headings]
    for name, names in ((wanted, texts), (wanted, headings), (position, texts), (position, marks)):
        if name is not None and names.count(name) == 1:
            return names.index(name)
    if position and position.isalpha() and not any(len(text) == 1 for text in texts):
        index = ord(position) - ord("a")
        return index if index < len(options) else None
    return None


def option_number(choice: str, options: Sequence[str]) -> int | None:
    """The number in a choice such as `2`, which may count from 0 or from 1."""
    match = _POSITION.fullmatch(_plain(choice))
    if not match or not match[1].isdecimal() or all(option.isdecimal() for option in options):
        return None
    return int(match[1]) if int(match[1]) <= len(options) else None


class Numbering:
    """Works out from all of a file's numbered choices whether they count from 0 or from 1."""

    def __init__(self) -> None:
        self._starts: set[int] = set()

    def see(self, number: int, options: int) -> None:
        if number in (0, options):
            self._starts.add(min(number, 1))

    def index(self, number: int) -> int | None:
        """None where the file shows neither way of counting, or both."""
        return number - next(iter(self._starts)) if len(self._starts) == 1 else None


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
