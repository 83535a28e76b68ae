"""What an amount is an amount of. A fact has a key, and a reference or a question is a key to look up."""

from dataclasses import dataclass, field

from msgspec import Struct

from ..algebra import Expr
from ..refusals import Place
from ..syntax import Part, Thing

Words = frozenset[str]
NO_WORDS: Words = frozenset()
START, END = -1.0, 1e6
"""Moments before and after everything in the story. Any other moment is a clause's number."""


class Sort(Struct, frozen=True, cache_hash=True):
    """What is counted or measured: "red apples", "pounds of flour". An empty `head` is left open.

    `also` are further nouns that these things fall under, as "students" for the boys in "10 of the students are
    boys". A `mass` sort ("how much flour") is in whatever unit the facts use.
    """

    head: str = ""
    words: Words = NO_WORDS
    content: Words = NO_WORDS
    dimension: str = ""
    also: Words = NO_WORDS
    mass: bool = False


class Tag(Struct, frozen=True, cache_hash=True):
    """Who, where, when or what for. Two tags of one `family` with different words exclude each other."""

    family: str
    words: Words
    text: str = ""
    head: str = ""
    possessor: str = ""
    members: "tuple[Tag, ...]" = ()

    def same(self, other: "Tag | None") -> bool:
        if other is None or self.words != other.words:
            return False
        return self.possessor == other.possessor or not (self.possessor and other.possessor)


class Key(Struct, frozen=True):
    """`role` is the verb's class. `pers` make the amount a rate. `shift` moves an age from the present."""

    sort: Sort
    verb: str = "have"
    role: str = "have"
    owner: Tag | None = None
    tags: tuple[Tag, ...] = ()
    pers: tuple[Sort, ...] = ()
    attribute: str = ""
    marks: Words = NO_WORDS
    tense: str = "present"
    mood: str = ""
    negated: bool = False
    shift: Expr | None = None

    @property
    def labels(self) -> tuple[Tag, ...]:
        return (self.owner, *self.tags) if self.owner else self.tags

    @property
    def person(self) -> str:
        """Whose amount this is, if a person's: "Tom's box has 3" is Tom's."""
        if self.owner is None:
            return ""
        return self.owner.head if self.owner.family == "person" else self.owner.possessor


@dataclass(eq=False)
class Fact:
    """An amount that the story states, or that follows from stated ones (its `parents`)."""

    key: Key
    value: Expr
    moment: float
    place: Place
    thing: Thing | None = None
    standard: Part | None = None
    siblings: "list[Fact]" = field(default_factory=list["Fact"])
    """The other amounts of the same clause."""
    parents: "tuple[Fact, ...]" = ()
    bound: "Fact | None" = None
    """For a rate, the count it was stated of: the boxes in "3 boxes of 5 pens"."""
    maybe_per: tuple[Sort, ...] = ()
    """What it would be a rate of, were that counted anywhere: the box in "a box holds 5 pens"."""
    twin: "Fact | None" = None
    wholesort: Sort | None = None
    whole_owner: Tag | None = None
    whole_tags: tuple[Words, ...] = ()
    flags: set[str] = field(default_factory=set[str])
    """asked: given in the question. implied: the 1 of "a pen". part: taken out of a whole. sample: stands for any one
    of its kind. mirror: the other side of a transfer. merged: restates another. quotient: found by dividing."""

    @property
    def basis(self) -> "frozenset[Fact]":
        """The stated facts behind this one."""
        return frozenset[Fact]().union(*(parent.basis for parent in self.parents)) or frozenset((self,))

    @property
    def is_state(self) -> bool:
        return self.key.role == "have" and not self.key.negated
