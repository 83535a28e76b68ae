"""Cautions about what a rate covers, and about dividing."""

from collections.abc import Iterator
from itertools import permutations

from . import prices_reading as read
from .answered import Answered, Caution
from .prices_reading import Words, refusal, says

_TIME_UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
_ANY_ACTIVITY = read.word_set("work spend take last have use go continue keep need want plan rent")
_TRAVEL = read.word_set("travel drive ride fly go move cover sail")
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


def rate_of_another_activity(answered: Answered) -> None:
    """A rate by the hour covers the hours of its own activity only."""
    for count, rate in _rates_applied(answered):
        if not (_is_timed(count) and _is_timed(rate)) or says(count, "how", "what"):
            continue
        doing = read.verbs(count) - _ANY_ACTIVITY
        earlier = [token for token in read.tokens(answered) if token.end <= read.sentence_of(answered, rate[0])[-1].end]
        rated = {token.verb for token in earlier if token not in count or token in rate}
        if rated & _TRAVEL or says(rate, "speed"):
            rated |= _TRAVEL
        if doing and not doing & rated:
            reason = "Nothing says that the rate holds for the time spent on this."
            raise refusal("not_stated", "rate of another activity", reason, count)


def rate_of_another_kind(answered: Answered) -> None:
    """When one count names what the rate is about and another names something else, the rate is for the first."""
    for (count, rate), (other, same) in permutations(_rates_applied(answered), 2):
        if rate == same and not says([*count, *other], "how", "what"):
            about, ours, theirs = read.things(rate), read.things(count), read.things(other)
            same_measure = theirs & ours or _is_timed(other)
            if same_measure and ours & about > theirs & about and theirs - about - ours:
                reason = "The rate is given for another kind of thing than this."
                raise refusal("not_stated", "rate of another kind", reason, other)


def counted_twice(answered: Answered) -> None:
    products = {left for _, left, _ in read.worked(answered, "rate times count")}
    compared = {left for _, left, _ in read.worked(answered, "comparison", "same amount")}
    plain = {product for product in products if not read.sources(answered, product) & compared}
    for terms in read.summands(answered):
        behind = [read.numbers_behind(answered, term) for term in terms if term in plain]
        for one, other in permutations(behind, 2):
            if len(set(one)) > 1 and set(one) <= set(other):
                reason = "The derivation adds two amounts that come from the same numbers, and may count one twice."
                raise refusal("ambiguous", "amount counted twice", reason, read.sentence_of(answered, one[0]))


def working_at_once(answered: Answered) -> None:
    """Times do not add up when the work is done side by side."""
    unit = (answered.certificate.unit or "").removesuffix("s")
    words = read.tokens(answered)
    at_once = [token for token in words if token.text in ("together", "simultaneously")]
    if unit in _TIME_UNITS and at_once and any(read.worked(answered, "rate from a sample")):
        reason = "Work that is done together takes less time, and the derivation adds the times."
        raise refusal("unsupported_meaning", "working together", reason, at_once[:1])


def one_taken_for_each(answered: Answered) -> None:
    for count, rate in _rates_applied(answered):
        singled_out = rate[0].text == "one" and rate[0].start > count[0].start and read.verbs(rate) == {"have"}
        if singled_out and says(count[:1], "there"):
            reason = "This may be about one of them only, and not about each."
            raise refusal("ambiguous", "one taken for each", reason, rate)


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


def sharer_left_out(answered: Answered) -> None:
    counted_in = any(read.worked(answered, "members of a group")) or any(
        "+" in equation.right for equation in answered.certificate.equations
    )
    for token in read.tokens(answered):
        if token.text in ("herself and", "himself and", "and herself", "and himself") and not counted_in:
            reason = "This counts one more person in, and the derivation does not."
            raise refusal("unread_quantity", "oneself and others", reason, [token])


def fraction_from_whole_numbers(answered: Answered) -> None:
    """An answer with no end to its decimals, where no fraction is asked for, needs a rounding that is not given."""
    asked = read.asking(answered)
    if "/" not in (answered.certificate.answer or "") or "/" in answered.question:
        return
    if not says(asked, "fraction", "percent", "percentage", "average", "ratio", "part"):
        reason = "The division does not come out even, and the problem does not say how to round."
        raise refusal("ambiguous", "uneven division", reason, asked)


CAUTIONS: tuple[Caution, ...] = (
    rate_of_another_activity,
    rate_of_another_kind,
    counted_twice,
    working_at_once,
    one_taken_for_each,
    capacity_taken_for_contents,
    posts_and_gaps,
    division_without_sharing,
    sharer_left_out,
    fraction_from_whole_numbers,
)
