"""Whether an amount with no number of its own ("some", "a hat", "the rest") is missing from the answer."""

from ...meaning.keys import CHANGES, Fact
from ...meaning.sums.matching import overlaps, within
from .usage import Usage

_TIMES_OF_DAY = frozenset(("morning", "noon", "afternoon", "evening", "night", "breakfast", "lunch", "dinner"))


def is_missed(usage: Usage, fact: Fact) -> bool:
    if fact.parents or fact.has("unstated"):
        return _is_left_out(usage, fact)
    if fact.has("implied"):
        return _single_matters(usage, fact)
    if fact.amount.kind == "rest":
        followed = any(other.moment > fact.moment and not other.has("asked") for other in usage.used)
        return followed or bool(usage.asked.key.pers) or (fact.key.role in CHANGES and usage.asked.key.role == "have")
    return fact.amount.kind != "vague" or bool(fact.key.pers) or _some_matter(usage, fact)


def _some_matter(usage: Usage, fact: Fact) -> bool:
    """ "Some pens" may open a story that then gives their number, but may not come among its amounts."""
    key, asked = fact.key, usage.asked.key
    if asked.is_money and fact.is_state and key.sort.head in ("saving", "cash", "fund", "allowance"):
        return not any(other.is_state and other.key.is_money and other.key.person == key.person for other in usage.used)
    if (
        asked.is_money
        and key.role in CHANGES
        and any(usage.lexicon.is_a(key.sort.head, one) for one in ("windfall", "expense"))
    ):
        return True
    first = all(other.moment > fact.moment for other in usage.used if not other.has("unstated"))
    priced = any(sort.dimension == "money" for sort in usage.sorts)
    traded = key.role in ("buy", "sell") and asked.is_money
    traded = traded or (fact.has("listed") and asked.is_money and not (key.is_money or usage.shares_a_clause(fact)))
    if fact.has("receiver", "listed") and any(
        one.has("sample") and usage.story.adjoins(one, fact) for one in usage.stated
    ):
        return True
    if (priced and (traded or key.sort.head == "change") and not first) or _is_mixed_in(usage, fact):
        return True
    related = any(overlaps(key.sort, sort, usage.lexicon) for sort in usage.sorts)
    divided = any(other.has("quotient") and overlaps(other.key.sort, key.sort, usage.lexicon) for other in usage.used)
    summed = any(fact in members for _, members in usage.story.sums)
    return related and not divided and (summed or not first or (fact.is_state and "left" in asked.marks))


def _is_mixed_in(usage: Usage, fact: Fact) -> bool:
    """In "500 ml of juice and some cream" the cream adds to the milliliters."""
    return any(
        other.key.sort.dimension and other.key.verb == fact.key.verb and abs(other.moment - fact.moment) == 1
        for other in usage.used
        if (other.has("listed") or fact.has("listed")) and not fact.key.sort.dimension and not other.key.is_money
    )


def _is_left_out(usage: Usage, fact: Fact) -> bool:
    """A derived amount of the kind asked for, which the answer neither uses nor has a reason to pass over."""
    asked = usage.asked
    if fact.key.pers or fact.has("mirror", "sample", "quotient") or not asked.has("sum", "stock", "product"):
        return False
    if any(parent.has("implied") or parent.amount.kind == "vague" for parent in fact.parents):
        return False
    elsewhere = any(one.has("asked") for one in asked.basis) != fact.has("asked")
    same_doing = fact.key.role == asked.key.role or asked.key.role == "have"
    return within(fact.key.sort, asked.key.sort, usage.lexicon) and same_doing and not elsewhere


def _fill_one_day(usage: Usage) -> bool:
    """ "14 in the morning and 14 at night" are what is done "in a day"."""
    amounts = [fact for fact in usage.stated if not fact.has("asked")]
    times = [{word for tag in fact.key.tagged("time") for word in tag.words} for fact in amounts]
    return len(amounts) > 1 and all(words and words <= _TIMES_OF_DAY for words in times)


def _single_matters(usage: Usage, fact: Fact) -> bool:
    asked, used, key = usage.asked, usage.used, fact.key
    if asked.key.is_money and usage.lexicon.is_a(key.sort.head, "expense") and key.role == "add":
        return True
    if any(other in used for other in fact.siblings) and not fact.has("asked"):
        return False
    if fact.has("asked") and key.sort.head == "day" and _fill_one_day(usage):
        return False
    if fact.has("asked"):
        return bool(key.sort.dimension) and not any(
            per.head == key.sort.head for one in (asked, *used) for per in one.key.pers
        )
    if key.sort.dimension or key.pers:
        return True
    wanted = key.role == "need" and any(one.mood == "need" for one in usage.wanted)
    if wanted and any("-" in word for word in key.sort.words):
        return True
    spent = asked.key.is_money or any(other.key.is_money and other.is_state for other in used)
    unpriced = spent and key.role in ("buy", "sell") and not any(key.sort.head in other.said() for other in used)
    return unpriced or (overlaps(key.sort, asked.key.sort, usage.lexicon) and not asked.key.sort.dimension)
