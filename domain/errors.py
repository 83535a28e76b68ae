"""The errors a caller can expect. Each message names the place, the cause and the way out."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

MAX_LISTED = 50


class OnrecordError(Exception):
    """The base of every expected error. `exit_code` is what the command line returns."""

    exit_code = 1


class InputError(OnrecordError):
    """Bad usage or input. Nothing was recorded."""

    exit_code = 2

    def __init__(self, message: str, problems: Sequence[str] = ()) -> None:
        self.problems = tuple(problems)
        lines = [message, *(f"  {problem}" for problem in self.problems[:MAX_LISTED])]
        if len(self.problems) > MAX_LISTED:
            lines.append(f"  ... and {len(self.problems) - MAX_LISTED} more")
        super().__init__("\n".join(lines))


class StorageError(OnrecordError):
    """The ledger cannot be opened, read or written."""

    exit_code = 3


class ProviderError(OnrecordError):
    """A model cannot be used at all, whichever item it is given."""

    exit_code = 3


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing when none is near."""
    near = get_close_matches(name[:200], list(known), n=1)
    return f' Did you mean "{near[0]}"?' if near else ""


def excerpt(text: str, limit: int = 60) -> str:
    """`text` on one line, cut to fit a message."""
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit and len(text) <= limit * 4 else line[: limit - 1] + "…"
