"""The answer takes its amounts from the time that the question names, and from no other."""

from itertools import pairwise

from ..meaning.facts.distribution import DAILY
from ..meaning.keys import Fact
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms, lineage


def require_timely(derivation: Derivation) -> None:
    asked = forms(derivation.asking)
    _require_the_time_that_owns(derivation, asked)
    _require_one_era(derivation)
    _require_standards_of_one_time(derivation)
    if "than" in asked:
        _require_sides_of_one_time(derivation, asked)


def _untimely(fact: Fact) -> RefusedError:
    return ambiguous("amount of another time", "The question may not be about the time of this amount.", fact.place)


def _require_the_time_that_owns(derivation: Derivation, asked: set[str]) -> None:
    """What was made last year is none of "this year's"."""
    owning = any(one.is_a("time") and two.text == "'s" for one, two in pairwise(derivation.asking))
    for whole in (fact for fact in lineage(derivation.asked) if owning and fact.has("sum", "stock")):
        for fact in whole.parents:
            if any(not tag.words <= asked for tag in fact.key.tagged("time")):
                raise _untimely(fact)


def _require_one_era(derivation: Derivation) -> None:
    """What Eli could do "last year" and what he can do "now" are added only if the question asks for a total."""
    members = derivation.asked.parents if derivation.asked.has("sum") else ()
    past = [one for one in members if any("last" in tag.words for tag in one.key.tagged("time"))]
    present = all(key.tense != "past" and "total" not in key.marks and not key.tags for key in derivation.story.wanted)
    if present and past and any(one.marked("now") or one.standard for one in members if one not in past):
        raise _untimely(past[0])


def _require_standards_of_one_time(derivation: Derivation) -> None:
    """ "In the morning Al planted 5 and Bo twice as many" does not compare with Al's afternoon too."""
    for fact, standard in derivation.story.standards.items():
        parts = [one for one in standard.parents if not one.parents] if standard.has("sum") else []
        later = {one.place[0] > derivation.sentence_at(fact.place[0])[-1].start for one in parts}
        if fact in derivation.used and len(later) > 1 and len({(one.key.owner, one.key.sort) for one in parts}) == 1:
            raise ambiguous("standard of several times", "This may compare with one time only.", fact.place)


def _require_sides_of_one_time(derivation: Derivation, asked: set[str]) -> None:
    """In "how many more joined than left in summer" the summer goes with both sides."""
    sides = derivation.asked.parents
    for side in (side for side in sides if side.has("sum")):
        times = [[tag.words <= asked for tag in member.key.tagged("time")] for member in side.parents]
        if all(times) and len(set(map(any, times))) > 1:
            raise _untimely(side.parents[-1])
    named = {token.text for token in derivation.asking if token.is_a("calendar") or token.text in DAILY}
    if len(named) != 1 or len({(side.key.verb, side.key.sort) for side in sides}) < 2:
        return
    for fact in (fact for side in sides if not side.is_state for fact in side.basis):
        own = _times_of(derivation, fact)
        if (own and own.isdisjoint(named)) or (fact.key.sort.head == "day" and not fact.has("implied")):
            raise _untimely(fact)


def _times_of(derivation: Derivation, fact: Fact) -> set[str]:
    """Its own times, else those of its sentence."""
    tagged = {word for tag in fact.key.tagged("time") for word in tag.words}
    sentence = derivation.sentence_at(fact.place[0])
    return tagged or {token.text for token in sentence if token.is_a("calendar") or token.text in DAILY}
