"""A time that is multiplied by a rate is time spent at that rate, and not just any time that the story gives."""

from ..meaning.keys import CLOCK, Fact
from ..meaning.sums.matching import is_way_of
from ..refusals import ambiguous
from .derivation import Derivation, forms


def require_time_at_the_rate(derivation: Derivation) -> None:
    for product in (fact for fact in derivation.used if fact.has("product") and len(fact.parents) == 2):
        count, rate = product.parents
        if count.key.sort.head not in CLOCK or count.has("asked") or rate.key.is_money:
            continue
        for time in (one for one in count.basis if one.key.sort.dimension == "time"):
            if _is_a_pause(derivation, time, rate) or _is_not_on_the_way(derivation, time, rate):
                raise ambiguous(
                    "deed that is not told", "This time may not be spent at the rate that is given.", time.place
                )


def _is_a_pause(derivation: Derivation, time: Fact, rate: Fact) -> bool:
    """A break, a wait or a delay, unless the rate is for just that."""
    story = derivation.story
    words = {time.key.verb, *time.said()} - forms(story.tokens_in(rate.place)) - forms(derivation.asking)
    return any(story.lexicon.is_a(word, "pause") for word in words)


def _is_not_on_the_way(derivation: Derivation, time: Fact, rate: Fact) -> bool:
    """A speed goes with the time of the same deed or of a journey, and not with that of a show or a day's work."""
    key, lexicon = time.key, derivation.story.lexicon
    if rate.key.sort.dimension != "length" or rate.key.role != "progress":
        return False
    if any(tag.head in ("wind", "current") for tag in rate.key.tags):
        return True
    if is_way_of(key.verb, rate.key.verb, lexicon) or is_way_of(rate.key.verb, key.verb, lexicon):
        return False
    words = forms(derivation.story.tokens_in(time.place))
    if key.verb in ("have", "spend", "take"):
        things = {
            tag.head
            for tag in key.labels
            if tag.family in ("thing", "what", "doing") or (tag.family == "place" and key.verb == "spend")
        }
        others = {head for head in things if head != rate.key.verb and not lexicon.is_a(head, "journey")}
        return time.marked("left") or "spare" in words or (bool(others) and rate.key.verb not in words)
    return not lexicon.is_a(key.verb, "journey")
