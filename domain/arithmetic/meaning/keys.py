"""What an amount is an amount of. A fact has a key, and a reference or a question is a key to look up."""

from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from ..algebra import Expr
from ..refusals import Place
from ..syntax import Amount, Number, Part, Thing

Words = frozenset[str]
NO_WORDS: Words = frozenset()
GAINS = ("gain", "take", "buy", "make", "add", "arrive")
LOSSES = ("lose", "transfer", "sell", "pay", "depart")
GROWING = ("gain", "increase", "rise")
"""Verbs that take an earlier amount for granted."""
SHARING = ("share", "split", "divide", "distribute")
FORMERLY = frozenset(("originally", "previously", "formerly"))
CLOCK = ("second", "minute", "hour")
CHANGES = (*GAINS, *LOSSES)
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
    text: str = ""


class Tag(Struct, frozen=True, cache_hash=True):
    """Who, where, when or what for. Two tags of one `family` with different words exclude each other."""

    family: str
    words: Words
    text: str = ""
    head: str = ""
    possessor: str = ""
    plural: bool = False
    members: "tuple[Tag, ...]" = ()

    @property
    def is_other(self) -> bool:
        """Whether it is "the other" one, or "another"."""
        return any(word.startswith("other ") for word in self.words)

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
    def is_money(self) -> bool:
        return self.sort.dimension == "money"

    @property
    def owner_family(self) -> str:
        return self.owner.family if self.owner else ""

    def tagged(self, *families: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.family in families]

    @property
    def person(self) -> str:
        """Whose amount this is, if a person's: "Tom's box has 3" is Tom's."""
        if self.owner is None:
            return ""
        return self.owner.head if self.owner.family == "person" else self.owner.possessor


@dataclass(eq=False)
class Fact:
    """An amount that the story states, or that follows from stated ones (its `parents`).

    Flags for how it was written: implied (the 1 of "a pen"), definite ("the 3 boys"), agents (the subject), any one
    ("a hat costs"), receiver ("to 3 friends"), company ("with 3 friends"), listed (a later member of a list), shared
    (one price for a whole list), restated ("which is 3 more than"), part (taken out of a whole), asked (given in the
    question, or following from that).

    Flags for what became of it: sample (stands for any one of its kind), merged (restates its `twin`), loose (matched
    by a general verb only), applied (a rate already used on what remains), split (a total whose last part is asked).

    Flags for how it was derived: mirror (the other side of a transfer), unstated (only referred to), product,
    quotient, sum and stock.
    """

    key: Key
    value: Expr
    moment: float
    place: Place
    thing: Thing | None = None
    parents: "tuple[Fact, ...]" = ()
    flags: set[str] = field(default_factory=set[str])
    standard: Part | None = None
    siblings: "list[Fact]" = field(default_factory=list["Fact"])
    """The other amounts of the same clause."""
    bound: "Fact | None" = None
    """For a rate, the count it was stated of: the boxes in "3 boxes of 5 pens"."""
    maybe_per: tuple[Sort, ...] = ()
    """What it would be a rate of, were that counted anywhere: the box in "a box holds 5 pens"."""
    whole: Key | None = None
    """For a part, what it is a part of."""
    taken_of: "Fact | None" = None
    """For a fraction or "the rest", the amount that it was found to be taken of."""
    twin: "Fact | None" = None

    @cached_property
    def basis(self) -> "frozenset[Fact]":
        """The stated facts behind this one."""
        return frozenset[Fact]().union(*(parent.basis for parent in self.parents)) or frozenset((self,))

    @property
    def amount(self) -> Amount:
        return (self.thing.amount if self.thing else None) or Amount("derived")

    @property
    def number(self) -> Number | None:
        """The number written for it, unless that only compares it with something."""
        amount = self.amount
        return amount.number if amount.kind == "number" and not (amount.direction and self.standard) else None

    @property
    def is_state(self) -> bool:
        return self.key.role == "have" and not self.key.negated

    @property
    def is_outcome(self) -> bool:
        """Whether the wording puts what is held after something else: "left", "now", "then", "after dinner"."""
        after = any("after" in tag.words for tag in self.key.tagged("time"))
        return self.is_state and (after or self.marked("left", "now", "then"))

    def has(self, *flags: str) -> bool:
        return not self.flags.isdisjoint(flags)

    def marked(self, *marks: str) -> bool:
        return not self.key.marks.isdisjoint(marks)

    def said(self) -> set[str]:
        """Every word that tells this amount from others."""
        sorts = (self.key.sort, *self.key.pers)
        words = {word for sort in sorts for word in (sort.head, *sort.words, *sort.content, *sort.also)}
        return words.union(*(tag.words for tag in self.key.labels), (self.key.person,)) - {""}
