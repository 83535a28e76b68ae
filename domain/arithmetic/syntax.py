"""What the rules build. A clause is flat: a subject, a verb and a row of parts, in the order they were written."""

from fractions import Fraction

from msgspec import Struct

MEASURE_NOUNS = frozenset(
    ("number", "amount", "total", "sum", "quantity", "count", "time", "population", "score", "area", "perimeter")
) | {"age", "height", "length", "width", "depth", "distance", "weight", "price", "cost", "value", "size"}
"""Nouns that name an amount, as in "the number of pens" and "her age"."""


class Number(Struct, frozen=True):
    """`form` is count, fraction, percent, multiple, or implied for the 1 in "a pen"."""

    value: Fraction
    start: int
    end: int
    form: str = "count"


class Amount(Struct, frozen=True):
    """How much of a thing there is.

    `kind` is number ("3"), vague ("some"), scale ("twice as many", "half of"), rest, even ("the same number of") or
    asked ("how many"). `direction` is 1 with "more" and -1 with "fewer". `attribute` comes from "older" or "as tall".
    """

    kind: str
    number: Number | None = None
    direction: int = 0
    attribute: str = ""
    mass: bool = False
    divisor: Number | None = None
    """The 7 of "the ratio is 5:7"."""


class Thing(Struct, frozen=True, cache_hash=True):
    """A noun phrase. `kind` is noun, name, pronoun or group, and an empty `head` is a noun left out.

    `content` is the pens of "a box of pens", `whole` the pens of "half of the pens" and `size` the pages of "a
    20-page book". `marks` are modifiers that operate, such as "remaining".
    """

    head: str = ""
    words: tuple[str, ...] = ()
    kind: str = "noun"
    plural: bool = False
    determiner: str = ""
    marks: frozenset[str] = frozenset()
    amount: Amount | None = None
    possessor: "Thing | None" = None
    content: "Thing | None" = None
    whole: "Thing | None" = None
    size: "Thing | None" = None
    alias: "Thing | None" = None
    members: "tuple[Thing, ...]" = ()
    parts: "tuple[Part, ...]" = ()


class Verb(Struct, frozen=True):
    """`tense` is present, past or future. `mood` is empty for what happens, else can, need or wish."""

    lemma: str
    tense: str = "present"
    mood: str = ""
    passive: bool = False
    negated: bool = False
    marks: frozenset[str] = frozenset()


class Part(Struct, frozen=True, cache_hash=True):
    """Anything in a clause besides its subject and verb.

    `role` is object, phrase (`word` is its preposition), per, mark, particle, doing ("to bake a cake"), relative
    ("that he bought"), standard ("than Bo has") or aside (words without any quantity).
    """

    role: str
    word: str = ""
    thing: Thing | None = None
    clause: "Clause | None" = None
    place: tuple[int, int] = (0, 0)


class Clause(Struct, frozen=True, cache_hash=True):
    """`form` is full, question, relative, fragment or aside. A subject or verb that was left out is None."""

    subject: Thing | None = None
    verb: Verb | None = None
    parts: tuple[Part, ...] = ()
    form: str = "full"
    link: str = ""
    place: tuple[int, int] = (0, 0)
