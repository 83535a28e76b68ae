"""Amounts given by comparison, and the standard they are compared with."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Number, Part, Thing, Verb, states_amount

rule = Construction("comparatives")

_LARGE_FACTOR = 10
ALIKE, AT_ONCE = Part("mark", "alike"), Part("mark", "at once")
YEARS_ASKED = Part("mark", "years asked")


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


@rule(
    "Predicate -> Verb the same [age|height|length|width|depth|weight|distance|price|size]? Standard @",
    "is the same age as Bo",
)
def same_as(verb: Verb, attribute: Token | None, compared: Part, place: Place) -> Clause | None:
    thing = Thing(amount=Amount("scale", attribute=attribute.text if attribute else "", mass=True))
    return Clause(None, verb, (Part("object", thing=thing, place=place), compared)) if compared.word == "as" else None


@rule("Verb -> [is|are|was|were] equal|equivalent to", "is equal to")
def equal_to(word: Token) -> Verb:
    return Verb("be", "past" if word.is_a("past") else "present")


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


@rule("Clause -> Opener* Subject Verb at|for? the same Alike? Adjunct* @", "each hat sold for the same price", cost=1)
def all_alike(
    openers: tuple[Part, ...], who: Thing, verb: Verb, _: Token | None, parts: tuple[Part, ...], place: Place
) -> Clause | None:
    """A remark that each is like the others, which only a division can use."""
    said = Clause(who, verb, (*openers, *parts, ALIKE), place=place)
    each = who.determiner == "each" or "all" in who.marks or "all" in verb.marks
    each = each or any(part.role == "per" or (part.thing and part.thing.determiner == "each") for part in parts)
    return said if each and not verb.negated and not states_amount(said) and not who.members else None


@rule("Adjunct -> at|of the same Alike", "at the same price")
def alike(word: Token) -> Part:
    return AT_ONCE if word.text == "time" else ALIKE


@rule("Alike -> [price|size|length|weight|distance|time|value]", "price")
def alike_in(word: Token) -> Token:
    return word


@rule("Pair -> a Noun and a Noun", "a pen and a cup")
def pair(first: Thing, second: Thing) -> Thing:
    return Thing(kind="group", plural=True, members=tuple(replace(one, determiner="the") for one in (first, second)))


@rule("Standard -> [than|as] Compared @", "than Bo has")
@rule("Standard -> [compared] to|with Compared @", "compared to Bo")
def standard(word: Token, clause: Clause, place: Place) -> Part:
    return Part("standard", word.text, clause=clause, place=place)


@rule("Compared -> Phrase Adjunct* Standard?", "Bo on Monday")
@rule("Compared -> Quantity Adjunct* Standard?", "twice as many as Bo")
@rule("Compared -> Nominal Adjunct* Standard?", "the number of pens that Bo has")
def compared_thing(thing: Thing, parts: tuple[Part, ...], inner: Part | None) -> Clause | None:
    if len(set(thing.members)) < len(thing.members):
        return None
    return Clause(thing, None, (*parts, inner) if inner else parts)


@rule("Compared -> Agent? on|in|during? Earlier Together? @", "on the first two days combined", cost=-1)
def compared_earlier(agent: Clause | None, earlier: Thing, together: Token | None, place: Place) -> Clause | None:
    if earlier.amount and not together:
        return None
    return replace(agent or Clause(), parts=(Part("earlier", thing=earlier, place=place),))


@rule("Agent -> [he|she|they|it] Verb", "he did")
def agent(word: Token, verb: Verb) -> Clause:
    return Clause(Thing(word.text, kind="pronoun", plural=word.text == "they"), verb)


@rule("Earlier -> the previous|preceding|prior <time>", "the previous day")
@rule("Earlier -> the <time> before|prior", "the day before")
def period_before(period: Token) -> Thing | None:
    return None if period.plural else Thing(period.noun)


@rule("Earlier -> the first|previous|other <count> <time>", "the first two days")
def periods_before(number: Token, period: Token) -> Thing:
    return Thing(period.noun, plural=True, amount=Amount("number", number.number))


@rule("Together -> [combined|together|put_together|altogether]", "combined")
def together(word: Token) -> Token:
    return word


@rule("Compared -> that|those of Phrase", "that of Bo", cost=-1)
@rule("Compared -> that of Indefinite", "that of a cap", cost=-1)
@rule("Compared -> there is|are|was|were of Phrase", "there are of hens", cost=-1)
def compared_of(thing: Thing) -> Clause:
    return Clause(thing)


@rule("Predicate -> Verb Scale that of Phrase @", "is twice that of Bo", cost=-1)
@rule("Predicate -> Verb Scale that of Indefinite @", "is twice that of a cap", cost=-1)
def times_that_of(verb: Verb, number: Number, other: Thing, place: Place) -> Clause:
    thing = Part("object", thing=Thing(amount=Amount("scale", number)), place=place)
    return Clause(None, verb, (thing, Part("standard", "as", clause=Clause(other), place=place)))


@rule("Compared -> <base> <particle>? Adjunct* @", "give away", cost=3)
def compared_doing(verb: Token, particle: Token | None, parts: tuple[Part, ...], place: Place) -> Clause | None:
    """In "how many more did she pick than sell" the subject does both."""
    if verb.is_a("guessed") or verb.verb in ("be", "do", "have"):
        return None
    before = (Part("particle", particle.text, place=place),) if particle else ()
    return Clause(None, Verb(verb.verb), (*before, *parts))


@rule("Compared -> Adjunct+", "on Monday")
def compared_setting(parts: tuple[Part, ...]) -> Clause:
    return Clause(None, None, parts)


@rule("Compared -> Subject Verb Object? Adjunct*", "he did on Monday")
def compared_clause(subject: Thing, verb: Verb, thing: Part | None, parts: tuple[Part, ...]) -> Clause | None:
    if thing and thing.thing and thing.thing.amount:
        return None
    return Clause(subject, verb, (thing, *parts) if thing else parts)


@rule("Compared -> [does|did|do|has|is] Phrase", "does Bo")
def compared_inverted(_: Token, subject: Thing) -> Clause:
    return Clause(subject)


@rule("Compared -> those that|who Verb Adjunct*", "those that left")
def compared_relative(verb: Verb, parts: tuple[Part, ...]) -> Clause:
    return Clause(None, verb, parts)
