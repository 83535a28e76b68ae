"""Ratios. Each is a comparison: where cats are to dogs as 2 to 3, there are 2/3 as many cats as dogs."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import MEASURE_NOUNS, Amount, Clause, Part, Thing, Verb

rule = Construction("ratios")

Parts = tuple[Part, ...]


@rule("Ratio -> <count> :|to <count>", "2:3")
def ratio(above: Token, below: Token) -> Amount | None:
    return above.number and Amount("scale", replace(above.number, form="multiple"), divisor=below.number)


@rule(
    "Clause -> Opener* the ratio of Term to Term Setting+ is|was Ratio @",
    "the ratio of cats to dogs in the shop is 2:3",
)
@rule(
    "Clause -> Opener* the number? of? Term and Term Setting* is|are|was|were in the|a ratio of? Ratio @",
    "the cats and dogs are in the ratio 2:3",
)
def ratio_in_setting(
    openers: Parts, first: Thing, second: Thing, setting: Parts, amount: Amount, place: Place
) -> Clause | None:
    if second.head in MEASURE_NOUNS:
        return None
    first, second = (_as_number(one) for one in (first, second))
    compared = Part("object", thing=Thing(amount=amount, whole=second))
    return Clause(first, Verb("be"), (*openers, *setting, Part("mark", "fronted"), compared), place=place)


@rule("Setting -> [in|on|at] Single @", "in the shop")
@rule("Setting -> [in|on|at] Indefinite @", "in a shop")
def setting(word: Token, thing: Thing, place: Place) -> Part:
    return Part("phrase", word.text, thing, place=place)


def _as_number(thing: Thing) -> Thing:
    return thing if thing.head in MEASURE_NOUNS else Thing("number", determiner="the", content=thing)
