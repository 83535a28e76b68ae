"""Wordings that only ages and populations have."""

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb

rule = Construction("ages")

YEARS_ASKED = Part("mark", "years asked")


@rule("Quantity -> a [combined|total]? [age|population] of <count>", "a population of 500", cost=-1)
def named_count(combined: Token | None, named: Token, number: Token) -> Thing:
    head, attribute = ("year", "age") if named.text == "age" else ("person", "")
    amount = Amount("number", number.number, attribute=attribute)
    return Thing(head, plural=True, amount=amount, marks=frozenset(("total",) if combined else ()))


@rule(
    "Query -> in|after how many years will|would Subject be Object Standard?",
    "in how many years will Tom be twice as old as Bo",
    cost=-3,
)
def years_until(who: Thing, age: Part, compared: Part | None) -> Clause:
    return Clause(who, Verb("be", "future"), (age, YEARS_ASKED, *((compared,) if compared else ())))


@rule("Predicate -> [is|was|were] born @", "was born", cost=-2)
def born(_: Token, place: Place) -> Clause:
    newborn = Thing("year", amount=Amount("newborn", attribute="age"))
    return Clause(None, Verb("be", "past"), (Part("object", thing=newborn, place=place),))
