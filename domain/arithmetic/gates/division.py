"""A division needs something to use up or to reach, and a divisor that measures it out."""

from itertools import pairwise

from ..meaning.keys import Fact, Key
from ..refusals import ambiguous
from .derivation import Derivation, forms, untold

_ADDING = frozenset(("sum of parts", "change of state", "shortfall"))
_SPACINGS = ("meter", "foot", "yard", "inch", "centimeter")


def require_divisible(derivation: Derivation) -> None:
    if "total over rate" in derivation.rules and _lacks_a_pool(derivation):
        raise untold(derivation, "Nothing says how much there is to use up, or to reach.")
    if "equal shares" in derivation.rules and _spreads_over_a_schedule(derivation):
        raise untold(derivation, "No amount is given for each of the days.")
    if _divides_the_rest_of_nothing(derivation):
        raise untold(derivation, "This divides what is left, and nothing says how many there were.")
    if _takes_a_cost_for_a_gain(derivation):
        raise untold(derivation, "The problem says what is paid, and not what is earned or saved.")
    if _is_for_all_and_asked_of_each(derivation):
        raise untold(derivation, "This asks about each one, and the derivation is for them all.")
    _require_no_posts(derivation)


def _lacks_a_pool(derivation: Derivation) -> bool:
    """Whether the one amount that is divided is not what the rate uses up or builds up."""
    rates = [fact for fact in derivation.stated if fact.key.pers or fact.has("sample")]
    amounts = [fact for fact in derivation.stated if fact not in rates]
    if len(amounts) != 1 or derivation.rules & _ADDING:
        return False
    asked, pool = derivation.story.wanted[0], amounts[0]
    if pool.key.verb == "owe" and asked.role == "buy":
        return True
    if _is_beside_the_rate(derivation, pool, rates):
        return True
    if len(rates) != 1:
        return len(rates) == 2 and _is_for_other_things(asked, pool, *rates)
    rate = rates[0]
    if rate.number and rate.number.value == 1 and asked.tagged("doing") and not rate.key.sort.dimension:
        return True  # One at a time "to find the winner" may stop short of the last.
    return _is_already_got(pool, rate) if _is_foreseen(asked) else pool.marked("left") and pool.moment > rate.moment


def _is_beside_the_rate(derivation: Derivation, pool: Fact, rates: list[Fact]) -> bool:
    """A starting fee is not used up by the fee for each mile, tips are no wages, and what is stored takes up room."""
    fee = pool.key.role == "cost" and any(one.has("listed") and one.key.verb == pool.key.verb for one in rates)
    named = forms(derivation.asking).union(*(rate.said() for rate in rates))
    extra = any(derivation.story.lexicon.is_a(word, "windfall") for word in pool.said() - named)
    earned = pool.key.role == "gain" and all(rate.key.role == "gain" for rate in rates)
    stored = pool.marked("already") and _is_foreseen(derivation.story.wanted[0])
    return fee or (extra and earned) or stored


def _divides_the_rest_of_nothing(derivation: Derivation) -> bool:
    """ "The other slices" are not the 5 that were put aside."""
    if not derivation.divides or not derivation.rules <= {"stated amount", "equal shares", "total over rate"}:
        return False
    tokens = derivation.story.tokens
    others = {
        noun.noun
        for lead, word, noun in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if lead.text == "the" and word.text in ("other", "remaining") and noun.plural
    }
    return any(fact.key.sort.head in others and not (fact.key.pers or fact.is_state) for fact in derivation.stated)


def _takes_a_cost_for_a_gain(derivation: Derivation) -> bool:
    """What the corn cost to grow does not fix its price, nor what an egg costs what can be saved on it."""
    roles = {fact.key.role for fact in derivation.stated if fact.key.is_money}
    asked = {(key.verb, key.mood) for key in derivation.story.wanted}
    priced = roles == {"pay"} and any(verb in ("sell", "charge") for verb, _ in asked)
    saved = roles == {"cost"} and any(verb == "save" and mood != "need" for verb, mood in asked)
    return "equal shares" in derivation.rules and (priced or saved)


def _is_for_all_and_asked_of_each(derivation: Derivation) -> bool:
    """What 4 children use together is not what "each child" uses."""
    each = {two.noun for one, two in pairwise(derivation.asking) if one.text == "each"}
    counts = [fact.parents[0] for fact in derivation.used if fact.has("product") and not fact.has("asked")]
    multiplied = any(count.key.sort.head in each and count.number and not count.key.pers for count in counts)
    return multiplied and derivation.asked.has("quotient") and not derivation.asked.key.pers


def _is_foreseen(asked: Key) -> bool:
    return bool(asked.mood) or asked.tense == "future"


def _is_already_got(pool: Fact, rate: Fact) -> bool:
    """The $48 that he has, or the pages that he read, are no goal for what he earns or reads each week."""
    if pool.key.mood or pool.has("asked") or not pool.key.person or not any(per.dimension for per in rate.key.pers):
        return False
    held = pool.is_state and rate.key.role in ("gain", "buy") and not pool.key.tagged("doing")
    return held or (pool.key.verb == rate.key.verb and bool(pool.key.tagged("time")))


def _is_for_other_things(asked: Key, count: Fact, one: Fact, other: Fact) -> bool:
    """The sauce that the sandwiches take is not there for burgers, nor do the jars she sold say how many tins."""
    if (one.key.sort.head, one.key.role) != (other.key.sort.head, other.key.role):
        return False
    if not _is_foreseen(asked):
        return asked.verb == count.key.verb != "have" and not asked.sort.dimension
    convertible = one.key.sort.dimension in ("money", "time") or one.has("asked") or other.has("asked")
    return one.key.role in ("have", "need") and not convertible


def _spreads_over_a_schedule(derivation: Derivation) -> bool:
    """ "5 days a week" says how often a thing is done, and is no time over which a weekly amount is spread."""
    periods = {per.head for key in (derivation.asked.key, *derivation.story.wanted) for per in key.pers}
    days = [fact.key for fact in derivation.stated if fact.key.sort.head == "day"]
    return any(per.head in periods for key in days for per in key.pers)


def _require_no_posts(derivation: Derivation) -> None:
    """A row has one more post than it has gaps: "every 5 feet", "5 feet apart"."""
    tokens = derivation.story.tokens
    for first, second, third in zip(tokens, tokens[1:], tokens[2:], strict=False):
        every = first.text == "every" and second.number and third.noun in _SPACINGS
        apart = second.noun in _SPACINGS and third.text in ("apart", "between") and derivation.divides
        if every or apart:
            reason = "The count of things spaced along a line depends on its ends, which are not described."
            raise ambiguous("things spaced along a line", reason, (first.start, third.end))
