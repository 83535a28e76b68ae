"""What earlier turns contribute to an answer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from msgspec import Struct

from ..errors import excerpt
from .intent import Intent

MAX_QUOTED = 300


class Turn(Struct, frozen=True):
    """An earlier answer. The `claims` of a correction are those that it disputes."""

    position: int
    number: int
    intent: Intent
    question: str
    surface: str
    terms: tuple[str, ...]
    claims: tuple[str, ...]

    @property
    def quoted(self) -> str:
        # Only a pack's id may look like a tag.
        return '"' + excerpt(self.question, MAX_QUOTED).replace("pack-grounded", "pack grounded") + '"'


@dataclass(frozen=True)
class Conversation:
    """`name` is None for questions asked one at a time, which remember corrections and nothing else."""

    name: str | None = None
    turns: Sequence[Turn] = ()
    """Oldest first."""
    corrections: Sequence[Turn] = ()
    """Those that have not been withdrawn, oldest first."""

    @property
    def remembered(self) -> Sequence[Turn]:
        return self.turns if self.name is not None else ()

    def statements_about(self, lemmas: Collection[str]) -> list[Turn]:
        return [turn for turn in self.remembered if turn.intent == "statement" and set(turn.terms) & set(lemmas)]

    def corrections_of(self, claims: Collection[str]) -> list[Turn]:
        return [turn for turn in self.corrections if set(turn.claims) & set(claims)]
