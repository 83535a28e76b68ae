"""An amount that goes up or down: "the price rose by 10%", "she got a 5% raise", "the herd doubled"."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb

rule = Construction("revisions")

Parts = tuple[Part, ...]
REVISED = Verb("go up or down")


@rule("Moved -> [increase|increases|increased|raised|raises|rose|rises|risen]", "increased")
@rule("Moved -> go|goes|went|gone [up]", "went up")
def moved_up(_: Token) -> int:
    return 1


@rule("Moved -> [decrease|decreases|decreased|reduce|reduces|reduced|lowered|lowers]", "reduced")
@rule("Moved -> go|goes|went|gone [down]", "went down")
def moved_down(_: Token) -> int:
    return -1


@rule("Step -> by? <percent>", "by 10%")
def step_by_percent(number: Token) -> Thing:
    return Thing(amount=Amount("scale", number.number))


@rule("Step -> by Measure", "by $5")
def step_by_measure(thing: Thing) -> Thing:
    return thing


@rule("Predicate -> is|was|has|have|had|will? be|been? then? Moved Step Adjunct* @", "increased by 10%", cost=-1)
def revised(direction: int, step: Thing, parts: Parts, place: Place) -> Clause | None:
    if step.amount is None:
        return None
    step = replace(step, amount=replace(step.amount, direction=direction))
    return Clause(None, REVISED, (Part("object", thing=step, place=place), *parts))


@rule("Clause -> Opener* Single Moved Single Step Adjunct* @", "the shop raised the price by 10%", cost=-1)
def revised_by_someone(
    openers: Parts, _: Thing, direction: int, thing: Thing, step: Thing, parts: Parts, place: Place
) -> Clause | None:
    said = revised(direction, step, (*openers, *parts), place)
    return said and replace(said, subject=thing, place=place)


@rule("Predicate -> get|gets|got|receives|received a <percent> pay? raise Adjunct* @", "gets a 5% raise", cost=-1)
@rule("Predicate -> get|gets|got|receives|received a pay? raise of <percent> Adjunct* @", "got a raise of 5%", cost=-1)
def pay_rise(number: Token, parts: Parts, place: Place) -> Clause | None:
    said = revised(1, step_by_percent(number), parts, place)
    return said and replace(said, verb=replace(REVISED, marks=frozenset(("pay",))))
