"""Wholes that a share is taken of, and pairs with one price between them."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb

rule = Construction("wholes")


@rule("Share -> <fraction>|<percent> of a|the|his|her|their Noun of Measure", "half of a class of 30 students", cost=-1)
def share_of_lot(number: Token, lot: Thing, size: Thing) -> Thing | None:
    if lot.plural or lot.marks or not size.head:
        return None
    return Thing(amount=Amount("scale", number.number), whole=replace(size, determiner="the"))


@rule("Opener -> out? of Single Relative , @", "of the pupils who sing,", cost=-2)
def opening_qualified_whole(thing: Thing, relative: Part, place: Place) -> Part:
    return Part("phrase", "out of", replace(thing, parts=(*thing.parts, relative)), place=place)


@rule("Clause -> Pair together? cost|costs Measure <mark>? @", "a pen and a cup cost $5 in all", cost=-1)
def joint_cost(pair: Thing, price: Thing, mark: Token | None, place: Place) -> Clause | None:
    if mark and mark.value != "total":
        return None
    return Clause(pair, Verb("cost"), (Part("object", thing=price, place=place), Part("mark", "total")), place=place)


@rule("Clause -> the total|combined? cost|price of Pair is|was Measure @", "the cost of a pen and a cup is $5", cost=-3)
def joint_price(pair: Thing, price: Thing, place: Place) -> Clause | None:
    return joint_cost(pair, price, None, place)


@rule("Pair -> a Noun and a Noun", "a pen and a cup")
def pair(first: Thing, second: Thing) -> Thing:
    return Thing(kind="group", plural=True, members=tuple(replace(one, determiner="the") for one in (first, second)))
