"""Phrases that name an amount: "the number of pens he has", "the difference between their ages"."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import MEASURE_NOUNS, Clause, Part, Thing, Verb
from .clauses import Parts
from .questions import detail_unit
from .verbs import Words

rule = Construction("phrases that name an amount")

_SUMS_OF_MONEY = ("money", "profit", "earning", "saving", "income", "revenue", "salary", "expense")


@rule("Nominal -> Single Particular*", "the number of pens that Tom has")
def nominal(thing: Thing, parts: Parts) -> Thing | None:
    if (
        thing.kind != "noun"
        or not thing.determiner
        or (thing.head not in (*MEASURE_NOUNS, *_SUMS_OF_MONEY, "speed") and not thing.possessor)
    ):
        return None
    if parts and (thing.determiner in ("this", "that") or (thing.plural and thing.head not in MEASURE_NOUNS)):
        return None
    return replace(thing, parts=thing.parts + parts) if parts else thing


@rule("Particular -> Adjunct", "on Monday")
@rule("Particular -> Relative", "that he has")
def particular(part: Part) -> Part:
    return part


@rule("Particular -> , in Noun ,? @", ", in feet,")
def particular_unit(unit: Thing, place: Place) -> Part:
    return detail_unit(unit, place)


@rule("Particular -> of Phrase @", "of the rope", cost=2)
@rule("Particular -> of Counted @", "of the 3 ropes")
def particular_of(thing: Thing, place: Place) -> Part:
    return Part("phrase", "of", thing, place=place)


@rule("Particular -> that? Single [has|have|had] left @", "she has left", cost=-1)
def particular_left(who: Thing, have: Token, place: Place) -> Part | None:
    verb = Verb("have", "past" if have.text == "had" else "present", marks=frozenset(("left",)))
    return (
        None if who.kind == "noun" and not who.determiner else Part("relative", clause=Clause(who, verb), place=place)
    )


@rule("Particular -> that? there is|are|were|was", "there are")
@rule("Particular -> present", "present", cost=-1)
def particular_there() -> Part:
    return Part("mark")


@rule("Subject -> Nominal", "the number of pens he has", cost=1)
def nominal_subject(thing: Thing) -> Thing:
    return thing


@rule("Head -> [total|sum|profit|area|perimeter|average]", "total", cost=2)
def measure_head(word: Token) -> Token:
    return word


@rule("Nominal -> what Subject Verb Adjunct* @", "what Tom has")
def free_relative(who: Thing, verb: Verb, parts: Parts, place: Place) -> Thing:
    return Thing("amount", determiner="the", parts=(Part("relative", clause=Clause(who, verb), place=place), *parts))


@rule("Nominal -> the difference between|of|in Term and Term", "the difference between Tom's age and Bo's age")
def difference(first: Thing, second: Thing) -> Thing:
    return Thing("difference", determiner="the", members=(first, second))


@rule("Nominal -> the difference between|of|in Nominal and Adjunct+", "the difference of the cost in May and in June")
def difference_of_settings(first: Thing, parts: Parts) -> Thing | None:
    settings = all(part.role in ("phrase", "mark") for part in parts)
    return difference(first, Thing(kind="setting", parts=parts)) if settings and first.parts else None


@rule("Nominal -> the difference in|of Property between Single and Single", "the difference in age between Al and Bo")
@rule("Nominal -> the Property difference between Single and Single", "the age difference between Al and Bo")
def difference_in(named: Thing, first: Thing, second: Thing) -> Thing:
    return difference(replace(named, possessor=first), replace(named, possessor=second))


@rule("Property -> the? Noun Content?", "the number of pens")
def measure_noun(named: Thing, content: Thing | None) -> Thing | None:
    if named.head not in MEASURE_NOUNS:
        return None if content or not named.plural else Thing("number", determiner="the", content=named)
    return replace(named, determiner="the", content=content)


@rule("Nominal -> the difference between|of|in Nominal", "the difference between their ages", cost=1)
def difference_within(both: Thing) -> Thing | None:
    shared = both.possessor is not None and (both.possessor.head == "their" or len(both.possessor.members) == 2)
    return Thing("difference", determiner="the", members=(both,)) if shared else None


@rule(
    "Nominal -> the difference between Nominal before <plain>* and the? after|left <plain>*",
    "the difference between the number of pens before the sale and after it",
    cost=3,
)
def difference_over_time(named: Thing, *_: Words) -> Thing:
    """The words that name the change can be passed over, as long as the story has only one."""
    before = replace(named, parts=(*named.parts, Part("phrase", "before", Thing("change"))))
    return difference(before, Thing(kind="setting", parts=(Part("mark", "now"),)))


@rule(
    "Nominal -> the difference between Nominal and the left", "the difference between the number at first and the left"
)
def difference_from_the_start(named: Thing) -> Thing | None:
    opening = any(part.word == "start" for part in named.parts)
    return difference(named, Thing(kind="setting", parts=(Part("mark", "now"),))) if opening else None


@rule("Term -> Nominal", "Tom's age")
@rule("Term -> Single", "the pens", cost=1)
@rule("Term -> Single sold", "pens sold", cost=1)
def term(thing: Thing) -> Thing:
    return thing
