"""Tells a clause that only takes a stance ("though I can't be certain") from one that gives a reason."""

import re
from typing import Literal

from . import style_phrases as phrases
from . import style_words as classes
from .style_boosters import BOOSTER_IDIOMS
from .style_hedges import HEDGE_IDIOMS, HEDGES

Tone = Literal["hedged", "decisive", "neutral"]

MAX_CLAUSE_CHARACTERS = 160
MAX_OPEN_WORDS = 2
"""Idioms leave a few places open to any word: "as plain as the nose on your face"."""

_WORD = re.compile(r"[\w%]+(?:['-]\w+)*")
_NOT_NEGATING = re.compile(r"\b(?:(?:as|so) far as|a little)\b")
_EPISTEMIC = classes.CERTAINTY | classes.DOUBT | classes.OPINION | classes.ASSERTION
_EMPTY_SUBJECTS = frozenset(
    {"it", "it's", "one", "some", "there", "there's", "let", "no", "nobody", "you", "the", "any", "anyone"}
)
_TENTATIVE = frozenset(
    {"feel", "feeling", "sense", "i'd", "would", "tells", "gut", "impossible", "rule", "exclude", "looks"}
)
_SMALL = frozenset({"to", "be", "of", "at", "most", "or", "but", "though", "and"}) | classes.ADVERBS
_KNOWN_WORDS = classes.STANCE_WORDS.union(_WORD.findall(HEDGE_IDIOMS.pattern + BOOSTER_IDIOMS.pattern))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _may_be_stance(clause: str) -> bool:
    """A quick look that spares most reasons the slow search for idioms."""
    return len(clause) <= MAX_CLAUSE_CHARACTERS and len(set(words_of(clause)) - _KNOWN_WORDS) <= MAX_OPEN_WORDS


def stance_of(clause: str, *, set_apart: bool = False) -> Tone | None:
    """The tone of a clause made of nothing but stance. None when any word of it may be part of a reason.

    A clause that is `set_apart`, as before a colon or a "but", needs no speaker to count.
    """
    clause = clause.lower()
    if not _may_be_stance(clause):
        return None
    if phrases.CONNECTIVE.match(clause) or phrases.PREAMBLE.match(clause):
        return "neutral"
    rest, boosters = BOOSTER_IDIOMS.subn(" ", clause)
    rest, hedges = HEDGE_IDIOMS.subn(" ", rest)
    words = words_of(phrases.MODIFIER.sub(" ", rest))
    if not classes.STANCE_WORDS.issuperset(words) or phrases.NOT_STANCE.search(rest):
        return None
    if hedges or boosters:
        withheld = not {"wouldn't", "can't", "couldn't", "not"}.isdisjoint(words) and classes.DOUBT.isdisjoint(words)
        return "hedged" if hedges or withheld else "decisive"
    if _frames_a_claim(clause):
        return None
    spoken = (set_apart or not classes.SPEAKER.isdisjoint(words)) and not _EPISTEMIC.isdisjoint(words)
    aside = not classes.ASIDES.isdisjoint(words) and (classes.ASIDES | _SMALL).issuperset(words)
    return tone_of(clause) if spoken or aside or not classes.IMPERSONAL.isdisjoint(words) else None


def _frames_a_claim(clause: str) -> bool:
    """Whether a claim is left without the stance, as in "I think it is too much" or "I probably won't"."""
    frame = phrases.FRAMES.match(clause)
    core = HEDGES.sub("", clause[frame.end() if frame else 0 :]).strip().removeprefix("that ")
    return core != clause and is_claim(core) and _EPISTEMIC.isdisjoint(words_of(core))


def stance_before_that(opening: str) -> Tone | None:
    """The tone of words that put a claim forward. None for ones that deny it, like "I am not sure"."""
    opening = opening.lower()
    if not _may_be_stance(opening):
        return None
    words = words_of(HEDGE_IDIOMS.sub("perhaps", BOOSTER_IDIOMS.sub("certain", opening)))
    if _EPISTEMIC.isdisjoint(words):
        return None
    # "My hazy sense is" names the claim, whatever the adjective.
    names_claim = words[0] == "my" and words[-1] == "is"
    if not names_claim and (_denies(words) or (HEDGE_IDIOMS.search(opening) and _denies(words_of(opening)))):
        return None
    return stance_of(opening, set_apart=words[0] in _EMPTY_SUBJECTS)


def tone_of(phrase: str) -> Tone:
    words = words_of(phrase)
    if _is_unsure(words):
        return "hedged"
    if not (classes.FORCEFUL | classes.DOUBT).isdisjoint(words):
        return "decisive"
    if not (classes.SOFTENERS | classes.OPINION).isdisjoint(words):
        return "hedged"
    if not classes.CERTAINTY.isdisjoint(words) or "telling" in words:
        return "decisive"
    return "hedged" if _TENTATIVE.intersection(words) else "neutral"


def _is_unsure(words: list[str]) -> bool:
    if "if" in words or "unless" in words:
        return not classes.DOUBT.isdisjoint(words)
    return _denies(words) and not _EPISTEMIC.isdisjoint(words)


def _denies(words: list[str]) -> bool:
    """A doubt and a negation cancel: "I have no doubt" affirms, "I doubt" and "I can't say" do not."""
    negated = not classes.NEGATIONS.isdisjoint(_NOT_NEGATING.sub("", " ".join(words)).split())
    return negated != (not classes.DOUBT.isdisjoint(words))


def is_claim(text: str) -> bool:
    """Whether `text` begins with a subject and its verb."""
    words = words_of(text)
    if len(words) > 1 and words[0] in classes.SUBJECTS - {"this", "its"}:
        return words[1] not in classes.SUBORDINATORS
    for word in words[1:]:
        if word in classes.SUBORDINATORS or word in classes.SUBJECTS:
            return False
        if word in classes.FINITE_VERBS:
            return True
    return False
