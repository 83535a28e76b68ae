"""When things hold and happen: which changes come after a stated amount, and which amounts come after changes."""

from collections.abc import Sequence
from itertools import pairwise

from ...refusals import RefusedError, ambiguous
from ..keys import CHANGES, END, GAINS, START, Fact, Key
from ..story import Story
from ..written import asked_words, word_before, words_of
from .matching import overlaps, within

_PAST = frozenset(("yesterday", "last", "previous"))


def happens(story: Story, fact: Fact, asked: Key, states: Sequence[Fact]) -> bool:
    """Whether the fact takes place between the stated amounts and the time that is asked about."""
    key = fact.key
    remainder, ahead = "remaining" in asked.marks, asked.tense == "future" or bool(asked.mood)
    if key.negated:
        return remainder and fact.has("part")
    if key.mood and not fact.is_state and not (remainder or ahead):
        return False
    if key.role not in CHANGES:
        return True
    _require_one_exact_event(story, fact)
    if _is_to_come(key):
        return ahead or (key.role not in GAINS and bool(asked.marks & {"left", "remaining"}))
    return not any(_allows_for(state, fact, asked) for state in states)


def _require_one_exact_event(story: Story, fact: Fact) -> None:
    """To eat 4 "usually", or to eat "over 4", is to eat an amount that is not known."""
    if not fact.parents and not {"usually", "often", "sometimes"}.isdisjoint(words_of(story, fact)):
        reason = "This happens again and again, and the problem does not say how often."
        raise ambiguous("habit counted once", reason, fact.place)
    if ("would", "have") in pairwise(words_of(story, fact)):
        raise ambiguous("plan counted as done", "This did not happen, or may not have.", fact.place)
    if word_before(story, fact) in ("between", "over", "under") and "hand" not in fact.key.verb:
        reason = "This gives a bound, and not the amount itself."
        raise RefusedError("not_stated", "bound taken as exact", reason, fact.place)


def is_opening_meant(key: Key, base: Sequence[Fact], changes: Sequence[Fact]) -> bool:
    """Whether the question is about "last Friday", when the amount was stated, and every change is dated otherwise."""
    times = _times(key)
    stated_then = bool(times and base) and all(_times(fact.key) == times for fact in base)
    return stated_then and all(_times(one.key) and times.isdisjoint(_times(one.key)) for one in changes)


def require_clear_moment(story: Story, key: Key, base: Sequence[Fact], changes: Sequence[Fact]) -> None:
    """Refuses where the amount after all the changes may not be the one for the time that is meant."""
    if not base or key.marks & {"start", "remaining"}:
        return
    if changes and any(_is_an_aim(story, fact) for fact in base):
        raise ambiguous("plan counted as done", "This amount is only aimed at.", base[0].place)
    if not changes and key.tense == "present" and not _times(key) and all(map(_is_long_past, base)):
        raise ambiguous("stock of another time", "This held at an earlier time, and may hold no longer.", base[0].place)
    if changes and "question" in key.marks and _may_look_back(story, key, base, changes):
        reason = "The question does not make clear that it asks about the amount after all the changes."
        raise ambiguous("question about the opening stock", reason, story.question)


def _is_an_aim(story: Story, state: Fact) -> bool:
    """ "Until she has 90", or "to make sure that she has 9"."""
    start = story.text.rfind(".", 0, state.place[0])
    return any(token.text in ("until", "sure") for token in story.tokens if start < token.start < state.place[1])


def _is_long_past(state: Fact) -> bool:
    dated = bool(_times(state.key) & _PAST) or state.key.shift is not None
    return state.key.tense == "past" and dated and bool(state.key.person) and not state.parents


def _may_look_back(story: Story, key: Key, base: Sequence[Fact], changes: Sequence[Fact]) -> bool:
    """ "How many did he have?", "already", "extra", or "on Monday" when more happened on Tuesday."""
    times = _times(key) - {"after"}
    if key.marks & {"already", "further"} or "extra" in asked_words(story):
        return key.tense == "past" or "already" not in key.marks
    if times and any(times <= _times(one.key) for one in changes) and _times(changes[-1].key).isdisjoint(times):
        return bool(_times(changes[-1].key))
    if times & _times(base[0].key) and "after" not in _times(key):
        return any(_times(change.key) and not _times(change.key) & times for change in changes)
    marked = key.marks & {"left", "now", "then", "total"} or {"after", "then"} & set(asked_words(story))
    had = (key.verb, key.tense, key.owner_family) == ("have", "past", "person") and base[0].key.tense == "past"
    return had and not (marked or key.tags or len(story.wanted) > 1)


def _times(key: Key) -> set[str]:
    return {word for tag in key.tagged("time") for word in tag.words}


def _is_to_come(key: Key) -> bool:
    times = _times(key)
    return key.tense == "future" or "tomorrow" in times or ("next" in times and key.tense != "past")


def _allows_for(state: Fact, change: Fact, asked: Key) -> bool:
    """Whether the stated amount may already include the change: "she has 9 hats; she bought 3 last week"."""
    if state.moment > change.moment or state.marked("start") or change.has("unstated"):
        return False
    if change.marked("already") and not asked.marks & {"left", "remaining"}:
        return state.key.tense == "present" or not state.key.tagged("time")
    if state.key.tense != "present" or change.key.tense != "past":
        return state.key.tense == "present" and bool(_times(change.key) & _PAST)
    if any(tag.words & _PAST for tag in change.key.tags):
        return True
    if change.key.role not in GAINS or change.marked("further", "then") or change.has("part"):
        return False
    follows = bool(asked.marks & {"now", "total", "left", "remaining"}) and "this" not in _times(change.key)
    return state.key.verb == "own" or not follows


def is_later(story: Story, state: Fact, states: Sequence[Fact], changes: Sequence[Fact]) -> bool:
    """Whether a state reports the outcome of changes, and so is not where the stock starts."""
    if state.has("part") and not state.marked("left") and state.key.verb != "keep":
        return False
    if state.has("agents") and state.key.tagged("for") and not state.is_outcome:
        return False
    earlier = [fact for fact in (*states, *changes) if fact.moment < state.moment]
    earlier = [fact for fact in earlier if overlaps(fact.key.sort, state.key.sort, story.lexicon)]
    if any(not fact.is_state for fact in earlier):
        return True
    ahead = state.key.tense == "future"
    same = [fact for fact in earlier if ahead or not fact.marked("left", "now")]
    same = [fact for fact in same if state.key.person in (fact.key.person, "")]
    same = [fact for fact in same if within(fact.key.sort, state.key.sort, story.lexicon) or state.marked("left")]
    return any(state.marked("left", "then") or _is_updated(fact, state) for fact in same)


def _is_updated(first: Fact, state: Fact) -> bool:
    """Whether the same stock is stated again for a later time: "there are now 9", "it had 8 and has 7"."""
    one, other = first.key, state.key
    places = [{tag.words for tag in key.tagged("place")} for key in (one, other)]
    same = (one.owner, one.sort, places[0]) == (other.owner, other.sort, places[1])
    if state.is_outcome and not places[1] and (one.owner, one.sort) == (other.owner, other.sort) and state.number:
        return not state.amount.direction
    if state.number is None or state.amount.direction:
        return state.marked("now") and one.tense == "past"
    if state.marked("now"):
        return same or one.tense == "past"
    return same and (state.is_outcome or (one.tense, other.tense) in (("past", "present"), ("present", "future")))


def place_states(story: Story) -> None:
    """Moves what was held "at first" to the start, and tries both ways where the wording leaves the time open."""
    for fact in story.facts:
        if not fact.is_state or fact.key.pers or fact.has("part", "merged"):
            continue
        near = [
            other for other in story.facts if other.key.role in CHANGES and other.key.person in (fact.key.person, "")
        ]
        near = [other for other in near if overlaps(other.key.sort, fact.key.sort, story.lexicon)]
        before = any(other.moment < fact.moment for other in near)
        if fact.marked("start", "before") or (before and fact.marked("already")):
            fact.moment = START
        elif before and any(tag.words & {"evening", "night"} for tag in fact.key.tagged("time")):
            continue
        elif before and not fact.is_outcome and (fact.key.tense == "past" or fact.key.is_money):
            fact.moment = story.choose([fact.moment, START], ["after the changes", "before the changes"], fact.place)
        elif not before and fact.marked("left", "now") and fact.key.tense == "present":
            fact.moment = END - 1 if any(other.key.tense == "past" for other in near) else fact.moment
