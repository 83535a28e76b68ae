"""A division needs something to use up or to reach, and a divisor that measures it out."""

from ..meaning.keys import Fact, Key
from ..refusals import ambiguous
from .derivation import Derivation, untold

_ADDING = frozenset(("sum of parts", "change of state", "shortfall"))
_SPACINGS = ("meter", "foot", "yard", "inch", "centimeter")


def require_divisible(derivation: Derivation) -> None:
    if "total over rate" in derivation.rules and _lacks_a_pool(derivation):
        raise untold(derivation, "Nothing says how much there is to use up, or to reach.")
    if "equal shares" in derivation.rules and _spreads_over_a_schedule(derivation):
        raise untold(derivation, "No amount is given for each of the days.")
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
    if len(rates) != 1:
        return len(rates) == 2 and _is_for_other_things(asked, pool, *rates)
    rate = rates[0]
    if rate.number and rate.number.value == 1 and asked.tagged("doing") and not rate.key.sort.dimension:
        return True  # One at a time "to find the winner" may stop short of the last.
    return _is_already_got(pool, rate) if _is_foreseen(asked) else pool.marked("left") and pool.moment > rate.moment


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
