"""Rates that are not said with a plain "each" or "per" after their amount."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb

rule = Construction("rates")


@rule("Qualifier -> a|each|every <time> @", "a day", cost=1)
def subject_per(unit: Token, place: Place) -> Part | None:
    """The rate of "5 puppies a day are adopted"."""
    return Part("per", thing=Thing(unit.noun), place=place) if unit.is_a("unit") and not unit.plural else None


@rule("Adjunct -> ,? with Quantities in|on|at each Stuff @", "with 2 pens and 3 cups in each box", cost=-1)
def several_in_each(held: Thing, holder: Thing, place: Place) -> Part | None:
    if not all(member.plural for member in held.members):
        return None
    per = Part("per", thing=replace(holder, determiner="each"), place=place)
    first, *others = (replace(member, parts=(per,)) for member in held.members)
    rest = tuple(Part("phrase", "with", other, place=place) for other in others)
    return Part("phrase", "with", replace(first, parts=(per, *rest)), place=place)


@rule("Adjunct -> at? <count> for <money> @", "2 for $5", cost=1)
def so_many_for(count: Token, price: Token, place: Place) -> Part:
    per = Part("per", thing=Thing(amount=Amount("number", count.number)), place=place)
    money = Thing(price.value, plural=True, amount=Amount("number", price.number), parts=(per,))
    return Part("phrase", "for", money, place=place)


@rule("Adjunct -> at this|that|these|those price|prices @", "at that price", cost=-1)
def at_that_price(place: Place) -> Part:
    return Part("mark", "steady", place=place)


@rule("Predicate -> [cost|costs|weigh|weighs|weighed] the same @", "costs the same")
def the_same(verb: Token, place: Place) -> Clause:
    amount = Part("object", thing=Thing(amount=Amount("even")), place=place)
    return Clause(None, Verb(verb.verb, "past" if verb.is_a("past") else "present"), (amount,))
