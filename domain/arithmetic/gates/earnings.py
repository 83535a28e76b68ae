"""A rate of money is the one that is asked about: wages are not tips or outlays, and a price is not a fee."""

from itertools import pairwise

from ..meaning.keys import Fact, Key
from ..meaning.written import word_before
from ..refusals import ambiguous
from .derivation import Derivation, forms


def require_the_money_asked(derivation: Derivation) -> None:
    """Only where one rate of money is all there is. Among several, each is matched to its own count."""
    money = [fact for fact in derivation.stated if fact.key.is_money and (fact.key.pers or fact.has("sample"))]
    if len(money) != 1 or len(derivation.story.wanted) != 1 or not derivation.asked.key.is_money:
        return
    rate, key = money[0], derivation.story.wanted[0]
    counts = [fact for fact in derivation.stated if not fact.key.is_money]
    named = forms(derivation.asking).union(
        *(forms(derivation.story.tokens_in(one.place)) for one in counts if one.place != rate.place)
    )
    wages = key.verb == "earn" and derivation.asked.has("product") and _is_no_wage(derivation, rate, key, named)
    if wages or _is_no_price(derivation, rate, key, named) or _is_not_the_whole_bill(derivation, rate, key):
        raise ambiguous("rate for something else", "This may not be the money that is asked about.", rate.place)


def _is_no_wage(derivation: Derivation, rate: Fact, asked: Key, named: set[str]) -> bool:
    """What he wants to earn, saves, pays, gets in tips each hour or earned last year is not what he earns."""
    key, lexicon = rate.key, derivation.story.lexicon
    if key.verb == "save" or (key.role == "pay" and asked.person and key.person == asked.person):
        return True
    wished = key.mood == "wish" and not asked.mood and asked.tense != "future"
    extra = rate.marked("further") and named.isdisjoint(("extra", "more", "additional"))
    timed = any(per.dimension == "time" for per in key.pers)
    windfall = timed and any(lexicon.is_a(word, "windfall") for word in rate.said() - named - {"allowance", "paycheck"})
    elsewhere = any(tag.is_other or ("last" in tag.words - named and asked.tense != "past") for tag in key.tags)
    return wished or extra or windfall or elsewhere


def _is_no_price(derivation: Derivation, rate: Fact, asked: Key, named: set[str]) -> bool:
    """What it costs to ship, mend or refill a pen, or what the shop makes on it, is not what the pen costs."""
    bought = {fact.key.sort.head for fact in derivation.stated if fact.key.role == "buy" and not fact.key.is_money}
    if asked.role not in ("cost", "pay", "have") or bought.isdisjoint(forms(derivation.asking)):
        return False
    lexicon, key = derivation.story.lexicon, rate.key
    deeds = {tag.head for tag in key.tagged("doing") if lexicon.verb_class.get(tag.head) != "buy"}
    things = {tag.head for tag in (key.owner, *key.tagged("what")) if tag and tag.family != "person"}
    other = bool(things - named - {"price", "cost", ""}) and bought.isdisjoint(things)
    return key.verb == "earn" or bool(deeds - named) or (other and key.role == "cost")


def _is_not_the_whole_bill(derivation: Derivation, rate: Fact, asked: Key) -> bool:
    """A price "from $6", "an extra $6", the price of half of them, or a bill that someone else pays."""
    counts = [one.parents[0] for one in derivation.used if one.has("product") and one.parents[-1] is rate]
    if asked.role not in ("pay", "cost", "have") or rate.key.role != "cost" or len(counts) != 1:
        return False
    whole = counts[0].taken_of if counts[0].has("agents") else None
    some = whole is not None and whole.key.role == "buy" and asked.owner_family == "person" and not asked.tags
    extra = rate.marked("further") and forms(derivation.asking).isdisjoint(("extra", "more", "additional"))
    payers = {one.text for one, two in pairwise(derivation.telling) if one.is_a("name") and two.verb == "pay"}
    theirs = bool(asked.person and payers - {asked.person})
    return some or extra or theirs or word_before(derivation.story, rate) == "from"
