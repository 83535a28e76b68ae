"""The table of pack kinds. A kind's module is imported when first needed, since pydantic is slow to load."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ..errors import InputError, excerpt, suggest
from .events import Gate

KINDS = {
    "prompt": "..classification.ratification",
    "identity": "..answers.identity_kind",
    "lexicon": "..answers.lexicon_kind",
    "grammar": "..arithmetic.grammar_kind",
}
"""Each module has a `KIND`."""


@dataclass(frozen=True)
class Checked:
    """A valid pack: its id, its canonical body (plain JSON values) and the gates it passed."""

    id: str
    body: dict[str, Any]
    gates: tuple[Gate, ...]


@dataclass(frozen=True)
class PackKind:
    engine: str
    """Changes whenever `check` could give another body or gate report for the same pack."""
    check: Callable[[Mapping[str, Any]], Checked]
    """Raises `InvalidPackError` with every problem at once. Checking a canonical body gives the same body."""
    template: Callable[[str], str]
    """A commented pack in TOML with the given id, which ratifies as it stands."""


class InvalidPackError(InputError):
    """`problems` each begin with the key at fault."""

    def __init__(self, problems: list[str], place: str = "The pack") -> None:
        super().__init__(f"{place} cannot be ratified. Correct these and try again; nothing was recorded.", problems)


def kind_named(name: object) -> PackKind:
    if not isinstance(name, str) or name not in KINDS:
        given = "it is missing" if name is None else f'"{excerpt(str(name))}" is not a kind of pack'
        raise InvalidPackError([f"kind: {given}. Use one of {', '.join(KINDS)}.{suggest(str(name), KINDS)}"])
    return import_module(KINDS[name], __package__).KIND
