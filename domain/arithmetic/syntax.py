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
    """The 7 of "5 out of 7"."""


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

    `role` is object, phrase (`word` is its preposition), member (a later amount of the phrase before it), per, mark,
    particle, doing ("to bake a cake"), relative ("that he bought") or standard ("than Bo has"). A premise is a clause
    that holds before this one ("Bo, who has 9 pens, ..."), and a sequel one that holds after it ("all but 3").
    """

    role: str
    word: str = ""
    thing: Thing | None = None
    clause: "Clause | None" = None
    place: tuple[int, int] = (0, 0)


class Clause(Struct, frozen=True, cache_hash=True):
    """`form` is full, question, relative, participle, fragment, continued or aside.

    A subject or verb that was left out is None. `speaker` is the Tom of "Tom saw that 3 were left".
    """

    subject: Thing | None = None
    verb: Verb | None = None
    parts: tuple[Part, ...] = ()
    form: str = "full"
    link: str = ""
    place: tuple[int, int] = (0, 0)
    speaker: Thing | None = None


FRONTED = Part("mark", "fronted")
"""Stands after the parts that open a clause, since they bear on all of it."""

RESPECTIVELY = Part("mark", "respectively")


def has_amount(thing: Thing | None) -> bool:
    """Whether it gives an amount in so many words, which "a pen" does not."""
    amount = thing.amount if thing else None
    return amount is not None and not (amount.number and amount.number.form == "implied" and not amount.direction)


def any_amount(parts: tuple[Part, ...]) -> bool:
    return any(has_amount(part.thing) for part in parts)


def states_amount(clause: Clause) -> bool:
    return has_amount(clause.subject) or any_amount(clause.parts)


def after_opening(clause: Clause) -> int:
    """Where the parts that follow the verb begin."""
    return clause.parts.index(FRONTED) + 1 if FRONTED in clause.parts else 0


def is_counted(part: Part) -> bool:
    """Whether the part has an amount of any kind, even the 1 of "a pen"."""
    return part.thing is not None and part.thing.amount is not None
