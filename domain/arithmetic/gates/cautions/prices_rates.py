"""Cautions about what a rate covers, and about dividing."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from . import prices_reading as read
from .answered import Answered, Caution
from .prices_reading import Words, refusal, says

_TIME_UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
_SIZES = ("small", "medium", "large", "big")
_SHARING = read.word_set(
    "share split divide distribute put place pack give cut arrange group organize sort separate store fill pour "
    "serve hand cost pay spend buy sell earn make need use take require weigh hold contain"
)


def _rates_applied(answered: Answered) -> Iterator[tuple[Words, Words]]:
    """The words of each count, and of the rate that it is multiplied by."""
    for step, _, _ in read.worked(answered, "rate times count"):
        quoted = [read.within(answered, quote) for quote in step.quotes]
        if len(quoted) == 2 and all(quoted):
            yield quoted[0], quoted[1]


def _is_timed(words: Words) -> bool:
    return any(token.noun in _TIME_UNITS for token in words)


def rate_of_another_kind(answered: Answered) -> None:
    """When one count names what the rate is about and another names something else, the rate is for the first."""
    for (count, rate), (other, same) in permutations(_rates_applied(answered), 2):
        if rate == same and not says([*count, *other], "how", "what"):
            about, ours, theirs = read.things(rate), read.things(count), read.things(other)
            same_measure = theirs & ours or _is_timed(other)
            if same_measure and ours & about > theirs & about and theirs - about - ours:
                reason = "The rate is given for another kind of thing than this."
                raise refusal("not_stated", "rate of another kind", reason, other)


def working_at_once(answered: Answered) -> None:
    """Times do not add up when the work is done side by side."""
    unit = (answered.certificate.unit or "").removesuffix("s")
    words = read.tokens(answered)
    at_once = [token for token in words if token.text in ("together", "simultaneously")]
    if unit in _TIME_UNITS and at_once and any(read.worked(answered, "rate from a sample")):
        reason = "Work that is done together takes less time, and the derivation adds the times."
        raise refusal("unsupported_meaning", "working together", reason, at_once[:1])


def capacity_taken_for_contents(answered: Answered) -> None:
    words = read.tokens(answered)
    is_full = says(words, "full", "fully", "capacity") or "fill" in read.verbs(words)
    asked = read.asking(answered)
    if is_full or read.verbs(asked) or any(token.is_a("modal") for token in asked):
        return
    for _, rate in _rates_applied(answered):
        if says(rate, "can") and read.verbs(rate) & {"hold", "seat", "fit", "carry", "accommodate"}:
            raise refusal("not_stated", "capacity", "This says how many fit, and not how many there are.", rate)


def posts_and_gaps(answered: Answered) -> None:
    """A row has one more post than it has gaps."""
    for sentence in answered.sentences:
        spaced = any(
            one.text == "every" and two.number and three.noun in ("meter", "foot", "yard", "inch", "centimeter")
            for one, two, three in zip(sentence, sentence[1:], sentence[2:], strict=False)
        )
        if spaced or says(sentence, "apart"):
            reason = "The count of things spaced along a line depends on its ends, which are not described."
            raise refusal("ambiguous", "things spaced along a line", reason, sentence)


def division_without_sharing(answered: Answered) -> None:
    words = read.tokens(answered)
    if not any(read.worked(answered, "equal shares", "total over rate", "whole things")):
        return
    owned = [clause for clause in read.clauses(answered) if any(map(answered.uses, clause))]
    merely_held = all(read.verbs(clause) <= {"have", "cost"} for clause in owned)
    cued = any(token.value in ("equally", "total") for token in words) or says(words, "same", "equal", "in", "into")
    each_is_told = says(read.telling(answered), "each", "every", "per") and not any(t.is_a("money") for t in words)
    if not merely_held or read.verbs(read.asking(answered)) != {"have"} or cued or each_is_told:
        return
    if not (read.verbs(words) - {"cost"}) & _SHARING:
        reason = "The derivation divides, but nothing is said to be shared out or spent."
        raise refusal("not_stated", "division without sharing", reason, read.asking(answered))


def fraction_from_whole_numbers(answered: Answered) -> None:
    """An answer with no end to its decimals, where no fraction is asked for, needs a rounding that is not given."""
    asked = read.asking(answered)
    if "/" not in (answered.certificate.answer or "") or "/" in answered.question:
        return
    if not says(asked, "fraction", "percent", "percentage", "average", "ratio", "part"):
        reason = "The division does not come out even, and the problem does not say how to round."
        raise refusal("ambiguous", "uneven division", reason, asked)


def price_of_another_kind(answered: Answered) -> None:
    """The price of small cups is not that of large ones, nor is a pound of apples a pound of pears."""
    for count, rate in _rates_applied(answered):
        if not any(token.is_a("money") for token in rate) or count[0] in rate:
            continue
        ours, theirs = (
            {token.text for token in words if token.text in _SIZES or token.is_a("contrast")} for words in (count, rate)
        )
        measured = {
            three.noun
            for one, two, three in zip(count, count[1:], count[2:], strict=False)
            if one.is_a("unit") and two.text == "of" and not one.is_a("time")
        }
        priced = {two.noun for one, two in pairwise(rate) if one.text in ("for", "of") and read.is_thing(two)}
        other_goods = measured and priced and not read.things(count) & read.things(rate)
        if other_goods or (ours and theirs and not ours & theirs):
            raise refusal("not_stated", "price of another kind", "The price is given for another kind of thing.", count)


def count_of_another_person(answered: Answered) -> None:
    """What "his sister" does is not paid for or earned by him, unless the problem says so."""
    asked = read.asking(answered)
    about_one = any(token.is_a("name") or token.text in ("he", "she") for token in asked) and not says(asked, "and")
    counts = [count for count, _ in _rates_applied(answered)]
    for count in counts if about_one and len(counts) > 1 else ():
        relative = count[1] if len(count) > 1 and count[0].text in ("his", "her") else None
        is_person = relative and any(map(relative.is_a, ("male", "female", "role")))
        if relative and is_person and not says(asked, relative.text):
            reason = "This is another person's amount, and the question asks about one person."
            raise refusal("ambiguous", "count of another person", reason, count)


CAUTIONS: tuple[Caution, ...] = (
    rate_of_another_kind,
    working_at_once,
    capacity_taken_for_contents,
    posts_and_gaps,
    division_without_sharing,
    fraction_from_whole_numbers,
    price_of_another_kind,
    count_of_another_person,
)
