"""What a rate is a rate of doing. A walking speed says nothing about swimming."""

from collections.abc import Iterable

from ...lexicon import Lexicon
from ..keys import NO_WORDS, Fact, Key, Words
from ..story import Story

_ANY_DOING = frozenset(("do", "finish", "complete", "work", "travel", "cover", "go"))
_PASSING_TIME = frozenset(
    ("", "be", "continue", "do", "finish", "go", "have", "hire", "keep", "last", "need", "operate", "plan", "rent")
) | {"spend", "stay", "take", "use", "want", "work"}


def activities(keys: Iterable[Key], lexicon: Lexicon) -> Words:
    """The particular things that are done. Miles to the gallon are driven."""
    verbs: set[str] = set()
    for key in keys:
        verbs |= {key.verb, *(tag.head for tag in key.tagged("doing", "which"))}
        if key.sort.dimension == "length" and any(per.dimension == "volume" for per in key.pers):
            verbs.add("drive")
    return frozenset(verb for verb in verbs if lexicon.verb_class.get(verb) == "progress") - _ANY_DOING


def agree(ours: Words, theirs: Words, lexicon: Lexicon) -> bool:
    """Whether each of our activities is, or is a way of doing, one of theirs. To name none agrees with any."""
    return not theirs or all(any(_alike(one, other, lexicon) for other in theirs) for one in ours)


def _alike(one: str, other: str, lexicon: Lexicon) -> bool:
    return one == other or one in lexicon.broader.get(other, NO_WORDS) or other in lexicon.broader.get(one, NO_WORDS)


def is_spent_on(story: Story, time: Fact, rate: Fact) -> bool:
    """Whether a stretch of time is spent on what the rate is a rate of. Hours of sleep earn no wage."""
    lexicon = story.lexicon
    told = (fact for fact in time.basis if fact.number and not fact.has("asked"))
    keys = [fact.key for fact in told if fact.key.sort.dimension == "time"]
    doings = {verb for key in keys for verb in _verbs(key)} - _PASSING_TIME
    if any(key.owner_family == "thing" for key in keys):
        doings -= {"run"}
    if rate.key.verb in ("eat", "drink", "sleep") and any(key.verb == "work" for key in keys):
        return False
    rated = {word for fact in rate.basis for word in (*_verbs(fact.key), *fact.said())}
    if rate.key.sort.dimension == "length" and not activities((rate.key,), lexicon):
        rated |= {"travel"}
    if not doings or any(_alike(one, other, lexicon) for one in doings for other in rated):
        return True
    return _is_told_with(story, time, rate) or _is_the_only_pastime(story, doings, rate)


def _is_told_with(story: Story, time: Fact, rate: Fact) -> bool:
    """In "she trained for 9 days, running 8 miles each day" the rate goes on to say what those days were like."""
    between = story.text[time.place[1] : rate.place[0] + 2].strip(", ")
    first = next(token for token in story.tokens if token.start >= rate.place[0] and token.text != ",")
    return rate.moment == time.moment + 1 and first.is_a("ing") and "." not in between


def _verbs(key: Key) -> set[str]:
    """To "work out" is a way to work, but to "take off" a day is no way of taking time."""
    return {
        key.verb if key.verb.endswith(" off") else key.verb.partition(" ")[0],
        *(tag.head for tag in key.tagged("doing")),
    }


def _is_the_only_pastime(story: Story, doings: set[str], rate: Fact) -> bool:
    """What is used up or charged by the hour goes with the story's one pastime, and a wage with its one job."""
    lexicon, key = story.lexicon, rate.key
    timed = [fact for fact in story.facts if fact.key.sort.dimension == "time" and fact.number]
    pastimes = {verb for fact in timed if not fact.has("asked") for verb in _verbs(fact.key)} - _PASSING_TIME
    if pastimes != doings or activities((key,), lexicon):
        return False
    if key.role == "gain" and key.is_money:
        return doings <= lexicon.broader.get("work", NO_WORDS)
    told = {token.verb for token in story.tokens if lexicon.verb_class.get(token.verb) == "progress"}
    active = told <= doings | _PASSING_TIME and doings.isdisjoint(("sleep", "rest", "nap", "wait"))
    own = {fact.key.person for fact in story.facts} - {""} == {key.person}
    return own and active and (key.role in ("cost", "pay") or key.verb in ("use", "burn"))
