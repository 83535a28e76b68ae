"""A clause: a run of chunks with at most one main verb. Each member of a list of amounts is a clause of its own."""

from dataclasses import dataclass, field
from functools import cached_property

from ..lexer import Token
from ..refusals import Place
from .chunks import Chunk
from .verbs import Verb

RELATIVE = frozenset(("that", "which", "who"))
AMOUNTS = ("amount", "vague", "asked", "rest")
_OWNING = ("the", "his", "her", "their", "its", "my", "our", "your", "all")


@dataclass(eq=False)
class Clause:
    """`links` are the words that open it. `head` is the clause whose verb a member of a list takes.

    `subject` are the noun phrases of its subject, whether its own or taken over, and `who` the people or things meant.
    `setting` are the plain forms of its other words, and `receiver` is whoever something goes to.
    """

    links: frozenset[str]
    chunks: list[Chunk]
    sentence: int
    verb: Verb | None = None
    head: "Clause | None" = None
    subject: list[Chunk] = field(default_factory=list[Chunk])
    who: frozenset[str] = frozenset()
    setting: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()
    receiver: str = ""

    @property
    def place(self) -> Place:
        return self.chunks[0].tokens[0].start, self.chunks[-1].tokens[-1].end

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for chunk in self.chunks for token in chunk.tokens]

    @property
    def amounts(self) -> list[Chunk]:
        return [chunk for chunk in self.chunks if chunk.kind in AMOUNTS]

    @property
    def is_relative(self) -> bool:
        return not self.links.isdisjoint(RELATIVE)

    @property
    def main(self) -> "Clause":
        """The clause that has the verb: this one, or the head of its list."""
        return self.head or self

    @property
    def opening(self) -> list[Chunk]:
        """What comes before the verb, and so holds for a whole list."""
        return self.main.chunks[: self.verb.at] if self.verb else []

    @cached_property
    def phrases(self) -> list[tuple[str, Chunk]]:
        """The noun phrases with no amount, other than the subject, each with its preposition."""
        return [(self.lead(one), one) for one in self.chunks if one.kind == "thing" and one not in self.subject]

    def says(self, *words: str) -> bool:
        return any(chunk.word in words for chunk in self.chunks)

    def after(self, chunk: Chunk) -> list[Chunk]:
        return self.chunks[self.chunks.index(chunk) + 1 :]

    def lead(self, chunk: Chunk) -> str:
        """The preposition that governs a chunk, if any does. A verb's particle does not."""
        before = [one for one in self.chunks[: self.chunks.index(chunk)] if not _is_passed_over(one)]
        if chunk.kind == "amount" and len(before) > 1 and before[-1].word == "of" and _only_gathers(before[-2]):
            del before[-3 if before[-2].word else -2 :]
        if [one.word for one in before[-2:]] in (["out", "of"], ["off", "of"]):
            return "from"
        if not before or not (before[-1].is_a("preposition") or before[-1].word == "of"):
            return ""
        word, verb = before[-1].word, None if self.head else self.verb
        particle = verb and (
            word == verb.lemma.partition(" ")[2] or (verb.particle, word) in (("rid", "of"), ("with", "with"))
        )
        return "" if particle else word


def _only_gathers(chunk: Chunk) -> bool:
    """ "A total of 9" and "a group of 9" are just 9."""
    if chunk.kind != "thing":
        return chunk.word == "total"
    return chunk.says("a") and (chunk.head.is_a("heap") or chunk.head.is_a("container") or chunk.says("distance"))


def _is_passed_over(chunk: Chunk) -> bool:
    return (chunk.says(*_OWNING) and len(chunk.tokens) == 1) or chunk.is_a("harmless")
