"""The answer takes its amounts from the time that the question names, and from no other."""

from itertools import pairwise

from ..meaning.facts.distribution import DAILY
from ..meaning.keys import FORMERLY, Fact
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms, lineage, untold

_USUALLY = frozenset(("usually", "typically", "normally", "generally"))


def require_timely(derivation: Derivation) -> None:
    asked = forms(derivation.asking)
    _require_the_time_that_owns(derivation, asked)
    _require_one_era(derivation)
    _require_standards_of_one_time(derivation)
    _require_the_present(derivation, asked)
    _require_more_than_a_habit(derivation)
    _require_something_between(derivation)
    _require_every_period(derivation)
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


def _require_the_present(derivation: Derivation, asked: set[str]) -> None:
    """How much she read a day "before" does not say how much she reads "now"."""
    told = [fact for fact in derivation.stated if not fact.has("asked")]
    if asked.isdisjoint(("now", "currently")) or len(told) != 1 or not told[0].key.pers:
        return
    words = [token.text for token in derivation.sentence_at(told[0].place[0])]
    if "before" in words or not FORMERLY.isdisjoint(words) or ("used", "to") in pairwise(words):
        raise _untimely(told[0])


def _require_more_than_a_habit(derivation: Derivation) -> None:
    """What a job "usually" takes is not what was spent on it, unless something says how often it was done."""
    sentences = [derivation.sentence_at(fact.place[0]) for fact in derivation.stated]
    usual = all(not _USUALLY.isdisjoint(forms(sentence)) for sentence in sentences)
    habits = all(fact.key.tense == "present" and not fact.has("asked") for fact in derivation.stated)
    if sentences and usual and habits and all(key.tense == "past" for key in derivation.story.wanted):
        raise _untimely(derivation.stated[0])


def _require_something_between(derivation: Derivation) -> None:
    """What there is "in the end", or "after the purchase", differs from the start by some change."""
    told = [fact for fact in derivation.story.facts if not fact.parents and not fact.has("asked")]
    unchanged = all(fact.key.role in ("have", "cost") and not fact.is_outcome and not fact.standard for fact in told)
    held = [fact for fact in told if fact.is_state and not fact.key.pers and not fact.has("sample")]
    later = not forms(derivation.sentences[-1]).isdisjoint(("end", "purchase"))
    earlier = forms(token for sentence in derivation.sentences[:-1] for token in sentence)
    if later and unchanged and len(held) == 1 and earlier.isdisjoint(("buy", "end")):
        raise untold(derivation, "This asks about the end, and nothing is said to change.")


def _require_every_period(derivation: Derivation) -> None:
    """ "Every second day" skips days, "on both days" may double, and days "after resting" are not days of running."""
    for fact in derivation.stated:
        tokens = derivation.story.tokens_in(fact.place)
        for lead, word, noun in zip(tokens, tokens[1:], tokens[2:], strict=False):
            skipping = lead.text == "every" and word.is_a("ordinal") and noun.is_a("time")
            doubled = (
                (lead.text, word.text) == ("on", "both")
                and noun.is_a("time")
                and not fact.marked("total")
                and fact.number
                and not fact.key.pers
            )
            paused = (
                lead.text in ("after", "before")
                and word.is_a("ing")
                and word.verb != fact.key.verb
                and noun.text == "for"
                and fact.key.pers
            )
            if skipping or doubled or paused:
                raise ambiguous("amount of a narrower kind", "It is not clear for how long this holds.", fact.place)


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
