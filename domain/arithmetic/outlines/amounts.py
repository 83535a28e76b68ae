"""An amount as its clause tells it: what it counts, who does what with it, and every other word around it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..lexicon import Lexicon
from ..syntax import Number
from .chunks import MEASURED, Chunk
from .clauses import Clause
from .verbs import Verb

Words = frozenset[str]
_NO_VERB = Verb("be", "have", 0, 0)
"""For a question that has none: "How many in all?"."""


class Per(NamedTuple):
    """The noun that a rate is per, with its modifiers. An empty `noun` is a bare "each"."""

    noun: str
    kind: Words = frozenset()


@dataclass(eq=False)
class Amount:
    """`noun` is empty where it is left out. `kind` says which sort: "red", or the "flour" of "cups of flour".

    With a `factor`, the chunk counts groups and the amount is all that they hold: 3 boxes times 5 pens in each.
    """

    chunk: Chunk
    clause: Clause
    number: Number | None
    noun: str
    kind: Words
    dimension: str
    per: Per | None = None
    factor: "Amount | None" = None

    @property
    def verb(self) -> Verb:
        return self.clause.verb or _NO_VERB

    @property
    def who(self) -> Words:
        return self.clause.who

    @property
    def receivers(self) -> Words:
        return frozenset((self.clause.receiver,))

    @property
    def setting(self) -> Words:
        return self.clause.setting

    @property
    def marks(self) -> Words:
        return self.clause.marks

    @cached_property
    def lead(self) -> str:
        return self.clause.lead(self.chunk)

    @property
    def is_subject(self) -> bool:
        return self.chunk in self.clause.subject

    @property
    def is_state(self) -> bool:
        return self.verb.role == "have" and not self.verb.passive

    @property
    def is_negated(self) -> bool:
        return self.clause.main.says("not")

    @property
    def is_part(self) -> bool:
        """ "3 of them", "3 of the pens"."""
        words = [token.text for token in self.chunk.tokens if not token.number and not token.is_a("quantifier")]
        return words[:1] == ["of"] or words[:2] == ["how", "of"] or words[:2] == ["some", "of"]

    @property
    def is_alone(self) -> bool:
        """Whether its clause has no other amount, but for its own factor."""
        return all(one is self.chunk or (self.factor and one is self.factor.chunk) for one in self.clause.amounts)

    @property
    def is_a_fact(self) -> bool:
        """Whether it is simply said to be so: it is no rate, plan or denial, and has its clause to itself."""
        return self.is_alone and not (self.per or self.verb.mood or self.is_negated)

    @property
    def is_earlier(self) -> bool:
        """Whether it is dated before the story's own time."""
        return any(token.text in ("yesterday", "last", "ago", "earlier", "previously") for token in self.clause.tokens)

    @property
    def is_further(self) -> bool:
        return self.chunk.says("more", "another", "extra", "additional", "other", "remaining")

    @property
    def direction(self) -> int:
        """1 for "more" or "taller", and -1 for "fewer" or "shorter"."""
        compared = [token.adjective for token in self.chunk.tokens if token.is_a("comparative") and token.adjective]
        return compared[0].direction if compared else self.chunk.says("more") - self.chunk.says("fewer", "less")

    @property
    def attributes(self) -> set[str]:
        """What the clause measures, by its adjectives: "long", "wider"."""
        tokens = [token for chunk in self.clause.chunks if len(chunk.nouns) < 2 for token in chunk.tokens]
        return {token.adjective.attribute for token in tokens if token.adjective}

    @property
    def words(self) -> Words:
        """Everything that could tell it from another amount, but for its verb."""
        subjects = (chunk.lemmas for chunk in self.clause.subject if chunk.kind == "thing")
        return self.kind.union(self.setting, self.who, {self.noun} - {""}, *subjects)

    def marked(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)


def amount_of(chunk: Chunk, clause: Clause, lexicon: Lexicon) -> Amount:
    numeral = next((token for token in chunk.tokens if token.number), None)
    number = numeral.number if numeral else None
    noun = numeral.value if numeral and numeral.is_a("money") else _noun(chunk, number)
    kind = chunk.lemmas - {noun, "remaining", *MEASURED}
    return Amount(chunk, clause, number, noun, kind, lexicon.dimension(noun))


def _noun(chunk: Chunk, number: Number | None) -> str:
    """The last word of "2 chocolate" or "2 red ones" only says which kind."""
    if not chunk.nouns or chunk.says("ones"):
        return ""
    head = chunk.head
    if chunk.kind == "asked" and head.text in MEASURED:
        return MEASURED[head.text]
    several = number is not None and number.value != 1 and not chunk.says("of")
    return "" if several and not head.plural and not head.is_a("unit") else head.noun or head.text
