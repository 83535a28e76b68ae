"""What coins are worth, where the question is about money."""

from fractions import Fraction

from msgspec.structs import replace

from ...numerals import exact
from ...refusals import RefusedError, ambiguous, unsupported
from ..keys import Fact, Key, Sort, Tag
from ..story import Story

CENTS = {"penny": 1, "nickel": 5, "dime": 10, "quarter": 25}


def value_coins(story: Story, asked: Key) -> None:
    """Each count of coins is also an amount of money, of the same owner and by the same verb."""
    coins = [fact for fact in story.facts if fact.key.sort.head in CENTS and not fact.has("merged")]
    if not asked.is_money or not coins:
        return
    if {token.noun for token in story.tokens if token.noun in CENTS} != {fact.key.sort.head for fact in coins}:
        raise unsupported("coins without a count", story.question)
    if asked.sort.head not in ("cent", "dollar") and any(token.noun == "cent" for token in story.tokens):
        reason = "The answer could be in cents or in dollars."
        raise RefusedError("unit_mismatch", "unit of the answer", reason, story.question)
    holdings = {(fact.key.owner, fact.key.verb) for fact in coins}
    for fact in story.facts:
        beside = (fact.key.owner, fact.key.verb) in holdings and not (fact.key.is_money or fact.has("implied"))
        if beside and fact not in coins and not any(fact in coin.basis for coin in coins):
            raise unsupported("coins beside other things", fact.place)
    for fact in coins:
        if fact.key.sort.words or fact.key.sort.content or fact.key.role in ("buy", "sell", "cost", "other"):
            raise ambiguous("coins", "These need not be coins that count at their face value.", fact.place)
        if not fact.key.pers:
            story.add(_worth(story, fact, "cent" if asked.sort.head == "cent" else "dollar"))


def _worth(story: Story, fact: Fact, unit: str) -> Fact:
    coin, plural = fact.key.sort.head, story.lexicon.plural
    each = Fraction(CENTS[coin], 1 if unit == "cent" else 100)
    label = Tag("what", frozenset((coin,)), f"in {plural(coin)}")
    key = replace(fact.key, sort=Sort(unit, dimension="money"), tags=(*fact.key.tags, label))
    worth = fact.value * story.defined(each, f"1 {coin} = {exact(each)} {unit if each == 1 else plural(unit)}")
    value = story.derive(key, worth, "multiply", "unit conversion", fact.place)
    return Fact(key, value, fact.moment, fact.place, parents=(fact,), flags=fact.flags & {"listed", "mirror"})
