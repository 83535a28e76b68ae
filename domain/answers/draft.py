"""What a composer makes: a sentence, and everything that it rests on."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from .conversation import Turn
from .lexicon import Chain, Entry, Procedure
from .resolver import Piece

Grounding = Literal["pack", "session", "solver", "none"]
Fact = Entry | Chain | Procedure


class Draft(Struct, frozen=True, kw_only=True):
    text: str
    grounding: Grounding = "pack"
    entries: tuple[Entry, ...] = ()
    """The terms that it names, its topic first."""
    asserts: tuple[Fact, ...] = ()
    """What it says is so. Only this is scored, and only this can be corrected."""
    covered: int = 1
    uncovered: tuple[str, ...] = ()
    """How many parts of the question it speaks to, and those that it does not."""
    turns: tuple[Turn, ...] = ()
    nearest: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def tag(facts: Iterable[Fact]) -> str:
    return f"pack-grounded ({' × '.join(dict.fromkeys(fact.pack for fact in facts))})"


def domains(entry: Entry, most: int) -> str:
    return "; ".join(entry.domains[:most])


def left_out(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple(piece.text for piece in pieces if not piece.light)
