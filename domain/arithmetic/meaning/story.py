"""Everything one reading of a problem has found: its facts, variables and equations."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from ..algebra import Expr
from ..lexer import Token
from ..lexicon import Lexicon
from ..numerals import exact
from ..refusals import Place, RefusedError
from ..syntax import Number
from .keys import END, Fact, Key, Sort, Tag
from .wording import describe

MAX_FACTS = 80
Option = TypeVar("Option")


class Choice(NamedTuple):
    """A point at which the words can be read in several ways, and the way this reading took."""

    taken: int
    readings: tuple[str, ...]
    place: Place


class Known(NamedTuple):
    value: Fraction
    place: Place | None
    entry: str | None = None


class Unknown(NamedTuple):
    meaning: str
    unit: str
    whole: bool


class Relation(NamedTuple):
    left: Expr
    right: Expr
    operation: str
    rule: str
    places: tuple[Place, ...]
    assumption: str


class Discount(NamedTuple):
    """A discount, a tax or a tip. `goods` are the words for what it is on, and `person` who gets or pays it."""

    number: Number
    goods: frozenset[str]
    place: Place
    kind: str = "discount"
    person: str = ""
    apiece: bool = False


class Aside(NamedTuple):
    """Words without a quantity, kept for the `accounted` gate."""

    tokens: tuple[Token, ...]
    moment: float


@dataclass
class Story:
    """`script` fixes the option taken at each choice, so that running again with another gives another reading."""

    text: str
    tokens: Sequence[Token]
    lexicon: Lexicon
    script: Sequence[int] = ()
    choices: list[Choice] = field(default_factory=list[Choice])
    facts: list[Fact] = field(default_factory=list[Fact])
    asides: list[Aside] = field(default_factory=list[Aside])
    discounts: list[Discount] = field(default_factory=list[Discount])
    knowns: dict[str, Known] = field(default_factory=dict[str, Known])
    unknowns: dict[str, Unknown] = field(default_factory=dict[str, Unknown])
    relations: list[Relation] = field(default_factory=list[Relation])
    assumptions: list[str] = field(default_factory=list[str])
    checked: set[Place] = field(default_factory=set[Place])
    """Numbers that only repeat or count what is known otherwise, and were found to agree."""
    set_aside: set[Fact] = field(default_factory=set[Fact])
    """Facts that a look-up passed over because they name another owner, time, place or kind."""
    sums: list[tuple[Key, list[Fact]]] = field(default_factory=list[tuple[Key, list[Fact]]])
    usual: dict[str, Sort] = field(default_factory=dict[str, Sort])
    """What a bare noun stands for, where the story has only one kind of it."""
    standards: dict[Fact, Fact] = field(default_factory=dict[Fact, Fact])
    """What each comparison was found to be with."""
    alike: list[Place] = field(default_factory=list[Place])
    """Where the things are said to be all of the same price or size."""
    ages: dict[Tag, Expr] = field(default_factory=dict[Tag, Expr])
    question: Place = (0, 0)
    wanted: list[Key] = field(default_factory=list[Key])
    """The amounts that the question names, on both sides of any comparison."""

    def choose(self, options: Sequence[Option], readings: Sequence[str], place: Place) -> Option:
        if len(options) == 1:
            return options[0]
        taken = self.script[len(self.choices)] if len(self.choices) < len(self.script) else 0
        self.choices.append(Choice(taken, tuple(readings), place))
        return options[taken]

    def number(self, number: Number) -> Expr:
        return self._known(Known(number.value, (number.start, number.end)))

    def defined(self, value: Fraction, entry: str) -> Expr:
        """A number that comes from a definition and not from the text."""
        return self._known(Known(value, None, entry))

    def _known(self, known: Known) -> Expr:
        name = next((name for name, other in self.knowns.items() if other == known), f"n{len(self.knowns) + 1}")
        self.knowns[name] = known
        return Expr(name)

    def variable(self, key: Key, meaning: str = "", *, whole: bool | None = None) -> Expr:
        name = f"v{len(self.unknowns) + 1}"
        self.unknowns[name] = self.unknown(key, meaning, whole)
        return Expr(name)

    def unknown(self, key: Key, meaning: str = "", whole: bool | None = None) -> Unknown:
        unit = self.lexicon.plural(key.sort.head) if key.sort.head else ""
        unit += "".join(f" per {per.head}" for per in key.pers)
        counted = not (key.sort.dimension or key.pers or key.sort.mass)
        return Unknown(
            meaning or self.describe(key), unit.replace("occasions", "times"), counted if whole is None else whole
        )

    def relate(self, left: Expr, right: Expr, operation: str, rule: str, *places: Place, assumption: str = "") -> None:
        self.relations.append(Relation(left, right, operation, rule, places, assumption))

    def derive(self, key: Key, value: Expr, operation: str, rule: str, *places: Place, assumption: str = "") -> Expr:
        """A new variable for `key`, equal to `value`."""
        variable = self.variable(key)
        self.relate(variable, value, operation, rule, *places, assumption=assumption)
        return variable

    def add(self, fact: Fact) -> Fact:
        if len(self.facts) >= MAX_FACTS:
            reason = f"The problem holds or implies more than {MAX_FACTS} amounts. Split it up."
            raise RefusedError("too_complex", "too many amounts", reason, fact.place)
        self.facts.append(fact)
        return fact

    def convert(self, value: Expr, unit: str, wanted: str, place: Place) -> Expr:
        """`value` in another unit. Counts and amounts already in that unit stay as they are."""
        if unit == wanted or not (self.lexicon.dimension(unit) and self.lexicon.dimension(wanted)):
            return value
        ratio = self.lexicon.ratio(unit, wanted)
        if ratio is None:
            reason = f"No definition turns {self.lexicon.plural(unit)} into {self.lexicon.plural(wanted)}."
            calendar = self.lexicon.dimension(unit) == self.lexicon.dimension(wanted) == "time"
            raise RefusedError("world_knowledge" if calendar else "unit_mismatch", "unit conversion", reason, place)
        larger, smaller, size = (unit, wanted, ratio) if ratio >= 1 else (wanted, unit, 1 / ratio)
        factor = self.defined(size, f"1 {larger} = {exact(size)} {self.lexicon.plural(smaller)}")
        return value * factor if ratio >= 1 else value / factor

    def mentions(self, word: str, before: int) -> bool:
        """Whether the text has `word`, in any form, ahead of a position."""
        return any(word in (token.noun, token.verb, token.text) for token in self.tokens if token.end <= before)

    def tokens_in(self, place: Place) -> list[Token]:
        return [token for token in self.tokens if place[0] <= token.start < place[1]]

    def words_in(self, place: Place) -> set[str]:
        return {token.text for token in self.tokens_in(place)}

    def adjoins(self, first: Fact, second: Fact) -> bool:
        """Whether two facts are told in one sentence."""
        return ". " not in self.text[first.place[0] : second.place[0]]

    def describe(self, key: Key) -> str:
        return describe(key, self.lexicon)

    def assume(self, assumption: str) -> None:
        self.assumptions.append(assumption)

    def confirm(self, number: Number | None) -> None:
        """Note a number that only repeats or counts what is known otherwise."""
        if number is not None and number.form != "implied":
            self.checked.add((number.start, number.end))

    def set_whole(self, value: Expr, *, whole: bool) -> None:
        self.unknowns[value.op] = self.unknowns[value.op]._replace(whole=whole)

    def rekey(self, fact: Fact, key: Key) -> None:
        fact.key = key
        for mirror in (other for other in self.facts if other.has("mirror") and other.parents == (fact,)):
            mirror.key = replace(mirror.key, sort=key.sort, pers=key.pers)
        fractional = fact.number is not None and fact.number.value.denominator > 1
        self.unknowns[fact.value.op] = self.unknown(key, whole=False if fractional else None)

    def unstated(self, key: Key, moment: float, place: Place) -> Fact:
        """A fact for an amount that is spoken of but never stated."""
        return self.add(Fact(key, self.variable(key), moment, place, flags={"unstated"}))

    def result(self, key: Key, value: Expr, how: tuple[str, str], *parents: Fact, meaning: str = "") -> Fact:
        """An amount worked out for the question. `how` is the operation and the rule."""
        variable = self.variable(key, meaning)
        self.relate(variable, value, *how, self.question)
        return Fact(key, variable, END, self.question, parents=parents)
