"""What is taken off a price or added to it: discounts, coupons, tax and tips."""

from msgspec.structs import replace

from ..chart import Construction
from ..lexer import Token
from ..refusals import Place
from ..syntax import Amount, Clause, Part, Thing, Verb

rule = Construction("discounts, tax and tips")

_BILLS = ("total", "purchase", "order", "bill", "price", "cost")
_KINDS = {"coupon": "discount", "taxes": "tax", "gratuity": "tip"}


@rule("Adjusting -> [discount|coupon|tip|gratuity]", "discount")
@rule("Adjusting -> [discount] coupon", "discount coupon")
@rule("Adjusting -> sales? [tax|taxes]", "sales tax")
def kind(word: Token) -> Thing:
    return Thing(_KINDS.get(word.text, word.text), marks=frozenset(("adjustment",)))


@rule("Adjustment -> a? <percent>|<money> Adjusting", "a 10% discount")
@rule("Adjustment -> <percent>|<money> in|as Adjusting", "10% in tax")
@rule("Adjustment -> his|her|their <percent>|<money> Adjusting", "his $4 coupon")
def sized(number: Token, thing: Thing) -> Thing | None:
    """A "$5 tip" is a payment like any other, and needs no rule."""
    if (thing.head == "tip" and not number.is_a("percent")) or (number.is_a("money") and number.value != "dollar"):
        return None
    return replace(thing, amount=Amount("number", number.number))


@rule("Adjustment -> a Adjusting of|for <percent>|<money>", "a discount of 10%")
@rule("Adjustment -> a Adjusting of|for <percent>|<money> off", "a coupon for $2 off")
@rule("Adjustment -> a Adjusting of|for <count> dollars", "a discount of 5 dollars")
def sized_after(thing: Thing, number: Token) -> Thing | None:
    return sized(number, thing)


@rule("Adjustment -> <percent>|<money> off", "25% off")
@rule("Adjustment -> a <percent>|<money> off coupon|discount", "a $5 off coupon")
def off(number: Token) -> Thing | None:
    return sized(number, Thing("discount", marks=frozenset(("adjustment",))))


@rule("Quantity -> Adjustment", "25% off", cost=-1)
def quantity(thing: Thing) -> Thing:
    return thing


@rule("Quantity -> a? coupon|discount? for|of? <percent>|<money> off of? Single @", "25% off the total", cost=-1)
def off_goods(number: Token, goods: Thing, place: Place) -> Thing | None:
    thing = off(number) if number.is_a("percent") or goods.head in _BILLS else None
    return thing and replace(thing, parts=(Part("phrase", "on", goods, place=place),))


@rule("Adjunct -> ,? plus Adjustment @", "plus 10% tax")
def plus(thing: Thing, place: Place) -> Part | None:
    return None if thing.head == "discount" else Part("phrase", "plus", thing, place=place)


@rule("Clause -> the? Adjusting rate? is|was <percent>|<money> @", "the sales tax is 8%", cost=-1)
def stated(thing: Thing, number: Token, place: Place) -> Clause | None:
    found = sized(number, thing)
    there = Thing("there", kind="pronoun")
    return found and Clause(there, Verb("be"), (Part("object", thing=found, place=place),), place=place)


@rule("Adjunct -> after|with|including the? Adjusting @", "after tax", cost=-1)
def included(_: Thing, place: Place) -> Part:
    return Part("mark", "discounted", place=place)


@rule("Modifier -> [discounted]", "discounted")
def discounted(word: Token) -> Token:
    return word


@rule("Query -> how much is|was the Adjusting", "how much is the tax", cost=-1)
@rule("Query -> what is|was the Adjusting amount", "what is the discount amount", cost=-1)
def asked(thing: Thing) -> Clause:
    wanted = replace(thing, amount=Amount("asked", mass=True))
    return Clause(Thing("there", kind="pronoun"), Verb("be"), (Part("object", thing=wanted),))
