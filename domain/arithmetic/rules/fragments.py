"""Clauses that leave out their subject or their verb, as the later members of a list do."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import (
    Clause,
    Part,
    Thing,
    any_amount,
)
from .clauses import fronted, row
from .complements import is_miscompared
from .parts import Parts

rule = Construction("fragments")


@rule("Shortened -> Opener* Predicate @", "then ate 3", cost=1)
def without_subject(openers: Parts, said: Clause, place: Place) -> Clause:
    return Clause(None, said.verb, fronted(openers) + said.parts, place=place)


@rule("Shortened -> Opener* Quantity Adjunct* Standard? @", "4 pears on Monday", cost=1)
def fragment(openers: Parts, thing: Thing, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if is_miscompared(thing, parts):
        return None
    amount = Part("object", thing=thing, place=place)
    return Clause(None, None, row(fronted(openers), amount, parts, standard), "fragment", place=place)


@rule("Shortened -> Single ,? Quantity Adjunct* Standard? @", "Bo 4 pears", cost=4)
def gapped(who: Thing, thing: Thing, parts: Parts, standard: Part | None, place: Place) -> Clause | None:
    if who.kind == "noun" and not who.determiner:
        return None
    found = fragment((), thing, parts, standard, place)
    return found and replace(found, subject=who)


@rule("Shortened -> Opener* [for] Comparison Adjunct* @", "for 2 hours less", cost=3)
@rule("Shortened -> Opener* [for|at|in|by] Measure Adjunct* @", "for 3 hours on Monday", cost=2)
def fragment_phrase(openers: Parts, word: Token, thing: Thing, parts: Parts, place: Place) -> Clause | None:
    if any_amount(openers):
        return None
    amount = Part("phrase", word.text, thing, place=place)
    return Clause(None, None, row(fronted(openers), amount, parts), "fragment", place=place)


@rule("Shortened -> Single [for|at] Measure Adjunct* @", "shoes for $9", cost=4)
def fragment_with_object(goods: Thing, word: Token, thing: Thing, parts: Parts, place: Place) -> Clause | None:
    """A name stands for another subject, and a noun for another object."""
    own = (Part("phrase", word.text, thing, place=place), *parts)
    if goods.kind == "name":
        return Clause(goods, None, own, "fragment", place=place)
    bought = Part("object", thing=goods, place=place)
    return Clause(None, None, (bought, *own), "fragment", place=place) if goods.kind == "noun" else None


@rule("Shortened -> Object? Occasions Adjunct* @", "the slide 5 times", cost=1)
def fragment_how_often(thing: Part | None, often: Part, parts: Parts, place: Place) -> Clause | None:
    named = thing is None or (thing.thing is not None and thing.thing.determiner == "the" and not thing.thing.amount)
    rated = any(part.role == "per" for part in parts)
    return Clause(None, None, row(thing, often, parts), "fragment", place=place) if named and not rated else None


@rule("Shortened -> Share Noun @", "the rest cats", cost=3)
def without_copula(some: Thing, kind: Thing, place: Place) -> Clause | None:
    pointing = some.whole is None or some.whole.kind == "pronoun"
    parts = (Part("object", thing=some, place=place), Part("object", thing=kind, place=place))
    return Clause(None, None, parts, "fragment", place=place) if pointing else None
