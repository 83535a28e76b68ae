"""Amounts given by comparison: "3 more", "twice as many", "20% less"."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Number, Part, Thing, Verb

rule = Construction("comparatives")

_LARGE_FACTOR = 10


@rule("More -> [more|fewer|less|lesser|greater]", "fewer")
def more(word: Token) -> Amount:
    return Amount(
        "number", direction=-1 if word.text in ("fewer", "less", "lesser") else 1, mass=word.text == "greater"
    )


@rule("More -> <comparative>", "older")
@rule("More -> [farther] away", "farther away")
def comparative(word: Token) -> Amount | None:
    return word.adjective and Amount("number", None, word.adjective.direction, word.adjective.attribute)


@rule("More -> [more|less] [expensive]", "more expensive")
def more_adjective(word: Token, _: Token) -> Amount:
    return replace(more(word), attribute="price")


@rule("Comparison -> <count> More Stuff?", "3 more apples")
def so_many_more(number: Token, amount: Amount, thing: Thing | None) -> Thing | None:
    if thing and amount.attribute:
        return None
    return replace(thing or Thing(), amount=replace(amount, number=number.number))


@rule("Comparison -> <count> More of Whole", "3 more of the apples")
def more_of(number: Token, amount: Amount, whole: Thing) -> Thing:
    return Thing(amount=replace(amount, number=number.number), whole=whole)


@rule("Comparison -> Measure More", "3 years older")
@rule("Comparison -> Indefinite More", "a year older")
def measure_more(thing: Thing, amount: Amount) -> Thing | None:
    if not thing.amount or not thing.head:
        return None
    return replace(thing, determiner="", amount=replace(amount, number=thing.amount.number))


@rule("Comparison -> Measure More Noun", "2 kg more fish", cost=1)
def measure_more_of(measure: Thing, amount: Amount, thing: Thing) -> Thing | None:
    if measure.content or amount.attribute or thing.words or (thing.head == "money") != (measure.head == "dollar"):
        return None
    return measure_more(measure if thing.head in ("money", "time") else replace(measure, content=thing), amount)


@rule("Factor -> <count>|<fraction> times", "3 times")
@rule("Factor -> <multiple>", "twice")
def factor(number: Token) -> Number | None:
    return number.number and replace(number.number, form="multiple")


@rule("Comparison -> <fraction> times? More Stuff?", "a third more apples")
def fraction_more(number: Token, amount: Amount, thing: Thing | None) -> Thing | None:
    if not number.number or number.number.value >= 1:
        return None
    return replace(thing or Thing(), amount=replace(amount, kind="scale", number=number.number))


@rule("Scale -> Factor", "twice")
def scale(number: Number) -> Number:
    return number


@rule("Scale -> <fraction>|<percent>", "half")
def fractional_scale(number: Token) -> Number | None:
    return number.number


@rule("Comparison -> Scale? as|that|this [many|much] Stuff?", "twice as many apples")
@rule("Comparison -> Scale? as [many|much] Content", "twice as many of them")
def times_as_many(number: Number | None, word: Token, thing: Thing | None) -> Thing | None:
    if thing and thing.words[-1:] in (("time",), ("money",)):
        return None
    return replace(thing or Thing(), amount=Amount("scale", number, mass=word.text == "much"))


@rule("Comparison -> Scale? as many times", "twice as many times")
@rule("Comparison -> Scale as often", "twice as often")
def times_as_often(number: Number | None) -> Thing:
    return Thing("occasion", plural=True, amount=Amount("scale", number))


@rule("Adjunct -> Scale as many times @", "twice as many times", cost=1)
@rule("Adjunct -> Scale as often @", "twice as often", cost=1)
def done_as_often(number: Number, place: Place) -> Part:
    return Part("phrase", "", times_as_often(number), place=place)


@rule("Comparison -> <count> More times", "3 more times")
def so_many_more_times(number: Token, amount: Amount) -> Thing | None:
    return so_many_more(number, amount, Thing("occasion", plural=True))


@rule("Comparison -> Scale? as|that <adjective>", "half as old")
def times_as(number: Number | None, word: Token) -> Thing | None:
    if not word.adjective or word.adjective.direction < 0:
        return None
    return Thing(amount=Amount("scale", number, attribute=word.adjective.attribute))


@rule("Comparison -> Factor More Stuff?", "3 times more apples")
def times_more(number: Number, amount: Amount, thing: Thing | None) -> Thing | None:
    """Of published problems, a tenth mean N + 1 times by "N times older" or by "more" after a large N."""
    if number.value < 2 or (amount.direction > 0 and (amount.attribute == "age" or number.value >= _LARGE_FACTOR)):
        return None
    return replace(thing or Thing(), amount=replace(amount, kind="scale", number=number))


@rule("Comparison -> <percent> More Stuff?", "20% more apples")
def percent_more(number: Token, amount: Amount, thing: Thing | None) -> Thing:
    return replace(thing or Thing(), amount=replace(amount, kind="scale", number=number.number))


@rule("Comparison -> Factor of? Whole", "3 times the number of apples")
def times_the(number: Number, whole: Thing) -> Thing | None:
    bare = whole.kind == "noun" and not (whole.determiner or whole.amount or whole.parts)
    if bare or whole.determiner == "each":
        return None
    return Thing(amount=Amount("scale", number), whole=whole)


@rule("Predicate -> Verb More than Phrase by Measure @", "is older than Bo by 3 years")
def more_by(verb: Verb, amount: Amount, other: Thing, measure: Thing, place: Place) -> Clause | None:
    thing = measure_more(measure, amount)
    compared = Part("standard", "than", clause=Clause(other), place=place)
    return thing and Clause(None, verb, (Part("object", thing=thing, place=place), compared))


@rule("Predicate -> Verb Scale that of Phrase @", "is twice that of Bo", cost=-1)
@rule("Predicate -> Verb Scale that of Indefinite @", "is twice that of a cap", cost=-1)
def times_that_of(verb: Verb, number: Number, other: Thing, place: Place) -> Clause:
    thing = Part("object", thing=Thing(amount=Amount("scale", number)), place=place)
    return Clause(None, verb, (thing, Part("standard", "as", clause=Clause(other), place=place)))
