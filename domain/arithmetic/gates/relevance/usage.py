"""What a derivation makes use of, in the terms that decide whether anything else could matter."""

from collections.abc import Iterable
from functools import cached_property

from ...meaning.keys import Fact, Sort
from ...meaning.sums.matching import overlaps
from ...refusals import Place
from ..derivation import Derivation

_NAMING_RULES = frozenset(("stated amount", "same amount", "one of them", "unit conversion", "comparison")) | {
    "difference",
    "complement",
    "total over rate",
    "equal shares",
    "whole things",
}


class Usage:
    """`stated` are the facts in use that the story gives outright, and `steps` all of them with the answer."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.story, self.lexicon = derivation.story, derivation.story.lexicon
        self.asked, self.used, self.wanted = derivation.asked, derivation.used, derivation.story.wanted
        self.stated = [fact for fact in self.used if not fact.parents]
        self.steps = (self.asked, *self.used)
        self.rules = {relation.rule for relation in derivation.relations}

    @cached_property
    def sorts(self) -> list[Sort]:
        keys = [fact.key for fact in self.steps] + self.wanted
        return [sort for key in keys for sort in (key.sort, *key.pers) if sort.head or sort.dimension]

    @cached_property
    def question(self) -> set[str]:
        return self.words_within([self.story.question])

    @property
    def is_firm(self) -> bool:
        """Whether no amount was taken on a guess at what a general verb stands for."""
        return not any(fact.has("loose") for fact in self.used)

    @property
    def is_closed(self) -> bool:
        """Whether each amount was called for by name. A sum, a stock or a bill may always have one more member."""
        return self.rules <= _NAMING_RULES and len(self.rules) > 1

    @property
    def is_stock(self) -> bool:
        return any(fact.has("stock") for fact in self.steps)

    @property
    def divides(self) -> bool:
        return any(relation.operation == "divide" for relation in self.derivation.relations)

    @property
    def only_adds(self) -> bool:
        return not any(fact.key.pers or fact.has("quotient") for fact in self.steps)

    @property
    def is_tally(self) -> bool:
        """Whether all sorts of things yield what is asked for, as they do points or legs."""
        head = self.asked.key.sort.head
        counted_out = self.only_adds and self.is_stock
        return head in ("point", "calorie") or (self.lexicon.is_a(head, "world") and not counted_out)

    @property
    def is_measured(self) -> bool:
        """Whether anything at all may add to what is asked for, as it may to money or time."""
        return (bool(self.asked.key.sort.dimension) and not self.asked.key.attribute) or self.is_tally

    def is_alike(self, one: Sort, other: Sort) -> bool:
        return overlaps(one, other, self.lexicon) or one.head == other.head or "" != one.dimension == other.dimension

    def is_of_other_things(self, fact: Fact) -> bool:
        """The answer neither counts such things, nor is at a rate per them."""
        sort = fact.key.sort
        return bool(sort.head or sort.dimension) and not any(self.is_alike(sort, other) for other in self.sorts)

    def shares_a_clause(self, fact: Fact) -> bool:
        return any(other in self.used for other in fact.siblings)

    def words_before(self, fact: Fact) -> list[str]:
        """The two words ahead of the fact's number, leaving out articles and possessives."""
        number = fact.amount.number
        tokens = [token for token in self.story.tokens if number and token.end <= number.start]
        words = [token.noun or token.text for token in tokens]
        return ["", "", *(word for word in words if word not in ("the", "his", "her", "their", "its"))][-2:]

    def words_within(self, places: Iterable[Place]) -> set[str]:
        return self._words(list(places), inside=True)

    def words_outside(self, places: Iterable[Place]) -> set[str]:
        return self._words(list(places), inside=False)

    def _words(self, places: list[Place], *, inside: bool) -> set[str]:
        tokens = [one for one in self.story.tokens if any(start <= one.start < end for start, end in places) == inside]
        return {word for token in tokens for word in (token.text, token.noun)} - {""}
