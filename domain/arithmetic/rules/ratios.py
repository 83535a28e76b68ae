"""Ratios. Each is a comparison: where cats are to dogs as 2 to 3, there are 2/3 as many cats as dogs."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import FRONTED, MEASURE_NOUNS, Amount, Clause, Number, Part, Thing, Verb

rule = Construction("ratios")

Parts = tuple[Part, ...]
Ratio = tuple[Number, ...]


@rule("Ratio -> <count> Against+", "2:3")
def ratio(first: Token, others: tuple[Token, ...]) -> Ratio:
    return tuple(token.number for token in (first, *others) if token.number)


@rule("Against -> :|to <count>", ":3")
def against(number: Token) -> Token:
    return number


@rule("Sides -> the|a ratio of Side to Side Setting*", "the ratio of cats to dogs in a shop")
@rule("Sides -> the ratio between Side and Side Setting*", "the ratio between cats and dogs")
def sides(first: Thing, second: Thing, setting: Parts) -> Clause | None:
    if setting and second.head in MEASURE_NOUNS:
        return None
    first = replace(first, parts=first.parts or second.parts) if _is_done_to(second) else first
    return Clause(as_number(first), Verb("be"), (*setting, Part("object", thing=Thing(whole=as_number(second)))))


@rule("Clause -> Opener* Sides is|was Ratio @", "the ratio of cats to dogs is 2:3")
def stated_ratio(openers: Parts, said: Clause, terms: Ratio, place: Place) -> Clause | None:
    *setting, compared = said.parts
    if len(terms) != 2 or compared.thing is None:
        return None
    compared = replace(compared, thing=replace(compared.thing, amount=scale_between(*terms)))
    opening = (*openers, *setting, FRONTED) if openers or setting else ()
    return replace(said, parts=(*opening, compared), place=place)


@rule(
    "Clause -> a|the Noun has|had|calls|called for? Sides to? be|of Ratio @",
    "a recipe calls for the ratio of oil to salt to be 2:3",
)
def prescribed_ratio(_: Thing, said: Clause, terms: Ratio, place: Place) -> Clause | None:
    return stated_ratio((), said, terms, place)


@rule("Side -> Single Relative?", "songs he kept")
def side(thing: Thing, relative: Part | None) -> Thing:
    return replace(thing, parts=(*thing.parts, relative)) if relative else thing


@rule("Side -> Single <participle> @", "meals sold", cost=-1)
def side_done_to(thing: Thing, verb: Token, place: Place) -> Thing | None:
    done = Part("doing", clause=Clause(verb=Verb(verb.verb)), place=place)
    return None if verb.is_a("present") or thing.head in MEASURE_NOUNS else replace(thing, parts=(done,))


@rule("Setting -> [in|on|at] Single @", "in the shop")
@rule("Setting -> [in|on|at] Indefinite @", "in a shop")
def setting(word: Token, thing: Thing, place: Place) -> Part:
    return Part("phrase", word.text, thing, place=place)


@rule("Adjunct -> in the|a ratio of? Ratio respectively? @", "in the ratio 2:3", cost=-1)
@rule("Adjunct -> in a Ratio ratio respectively? @", "in a 2:3 ratio", cost=-1)
def in_the_ratio(terms: Ratio, place: Place) -> Part:
    members = tuple(Thing(amount=Amount("number", term)) for term in terms)
    return Part("ratio", thing=Thing(kind="group", members=members), place=place)


def scale_between(above: Number, below: Number) -> Amount:
    return Amount("scale", replace(above, form="multiple"), divisor=below)


def _is_done_to(thing: Thing) -> bool:
    return any(part.role == "doing" for part in thing.parts)


def as_number(thing: Thing) -> Thing:
    if thing.head in MEASURE_NOUNS:
        return thing
    return Thing("number", determiner="the", content=replace(thing, parts=()), parts=thing.parts)
