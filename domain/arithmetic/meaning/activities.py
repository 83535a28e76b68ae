"""What a rate is a rate of doing. A walking speed says nothing about swimming."""

from collections.abc import Iterable

from ..lexicon import Lexicon
from .keys import NO_WORDS, Key, Words

_ANY_DOING = frozenset(("do", "finish", "complete", "work", "travel", "cover", "go"))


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

    def alike(one: str, other: str) -> bool:
        return (
            one == other or one in lexicon.broader.get(other, NO_WORDS) or other in lexicon.broader.get(one, NO_WORDS)
        )

    return not theirs or all(any(alike(one, other) for other in theirs) for one in ours)
