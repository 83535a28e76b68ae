"""Separates how sure a speaker sounds from what they say.

A text is cut into clauses. Those that only take a stance go whole; the others lose their stance adverbs and the
frames that introduce them. What is left is written one way, so that a rewording and its original come out the same.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

from . import style_phrases as phrases
from .style import Style
from .style_boosters import BOOSTERS
from .style_clauses import MAX_CLAUSE_CHARACTERS, Tone, is_claim, stance_before_that, stance_of, tone_of
from .style_hedges import HEDGE_IDIOMS, HEDGES
from .style_words import FINITE_VERBS, SUBJECTS

MAX_PASSES = 3
"""Removing one phrase can uncover another."""
LOOK_BEHIND = 40

_BREAK = re.compile(
    r"((?: ?(?:[;!?…()\[\]—–]|[,:](?!\d)|(?<!\d)[,:]|\.(?![^\W_])|\.{2}|--|(?<= )-(?= )))+ ?"
    r"|(?<!\bas) (?=(?:but|though|although|and(?! (?:for all|forth|clear|dried|shut)\b)|yet) ))",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[!?]|(?<!\.)\.(?!\.)")
_CONJUNCTION = re.compile(r"(?:and|but|yet|so|though|although|because|since) ", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r"(?:al)?though |(?:and|but|or) (?:that|this|there|nothing|nobody|no one)\b", re.IGNORECASE)
_LINK = re.compile(
    r"(?:(?:is|would be) that(?= \w+ \w)|but|yet|though|however|still|and|then again|nevertheless|even so)(?: |$)",
    re.IGNORECASE,
)
_THAT = re.compile(rf"that (?!(?:{'|'.join(sorted(FINITE_VERBS))}|way)\b)", re.IGNORECASE)
_THAT_INSIDE = re.compile(rf" {_THAT.pattern}", re.IGNORECASE)
_CONSEQUENCE = re.compile(r"so (?:i|we|he|she|they)\b", re.IGNORECASE)
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_SPACE_BEFORE_MARK = re.compile(r" (?=[.;:!?)])")
_EDGE_MARKS = " .,;:!?…—–"


@dataclass(slots=True)
class _Clause:
    text: str
    after: str
    """The punctuation up to the next clause."""
    stance: Tone | None


def normalize(text: str) -> tuple[str, Style]:
    """`text` without its hedges and boosters, and the style that they gave it.

    Commas and closing punctuation go too, and sentences get a capital: a rewording changes all three.
    A text that is nothing but stance keeps its words.
    """
    tones: set[Tone] = set()
    plain = " ".join(text.replace("’", "'").split())
    plain, tags = phrases.QUESTION_TAG.subn(".", phrases.STACKED_ADVERB.sub(r"\1 ", plain))
    if tags:
        tones.add("hedged")
    for _ in range(MAX_PASSES):
        shorter = _without_stance(plain, tones)
        if shorter == plain or not any(map(str.isalnum, shorter)):
            break
        plain = shorter
    return _written_one_way(plain) or text, _style(tones)


def _style(tones: set[Tone]) -> Style:
    if "hedged" in tones:
        return "mixed" if "decisive" in tones else "hedged"
    return "decisive" if "decisive" in tones else "neutral"


def _written_one_way(text: str) -> str:
    text = _SPACE_BEFORE_MARK.sub("", " ".join(_COMMA.sub(" ", text).split())).rstrip(_EDGE_MARKS).lstrip()
    return re.sub(r"(?:^|(?<=[.!?] ))\w", lambda first: first[0].upper(), text)


def _without_stance(text: str, tones: set[Tone]) -> str:
    kept: list[_Clause] = []
    opened_by_stance = False
    for clause in _clauses(text, tones):
        starts_sentence = not kept or bool(_SENTENCE_END.search(kept[-1].after))
        if clause.stance is not None:
            tones.add(clause.stance)
            opened_by_stance = starts_sentence
            if not starts_sentence:
                _close_gap(kept[-1], clause)
            elif kept:
                kept[-1].after = kept[-1].after.rstrip(" ([-—–") + " "
            continue
        if opened_by_stance and (link := _LINK.match(clause.text) or _THAT.match(clause.text)):
            clause.text = clause.text[link.end() :]
        if clause.text or not opened_by_stance:
            kept.append(clause)
            opened_by_stance = False
    return "".join(clause.text + clause.after for clause in kept).strip()


def _clauses(text: str, tones: set[Tone]) -> list[_Clause]:
    parts = _BREAK.split(text)
    clauses: list[_Clause] = []
    read = cache(partial(_read, tones))
    for words, after, next_words in zip(parts[::2], [*parts[1::2], ""], [*parts[2::2], ""], strict=True):
        set_apart = ":" in after or next_words.lower().startswith("but ") or bool(_AFTERTHOUGHT.match(words))
        rest, stance = read(words, set_apart)
        clauses.append(_Clause(rest, after, stance))
    for clause, following in pairwise(clauses):
        # In "I wasn't sure, so I asked", the doubt is the reason.
        if clause.stance == "hedged" and following.stance is None and _CONSEQUENCE.match(following.text):
            clause.stance = None
    return clauses


def _read(tones: set[Tone], clause: str, set_apart: bool) -> tuple[str, Tone | None]:
    """The clause and its tone if it is all stance, else what is left of it."""
    stance = stance_of(clause, set_apart=set_apart)
    if stance is not None or not clause:
        return clause, stance
    rest = _trimmed(clause, tones)
    return rest, None if rest else "neutral"


def _close_gap(before: _Clause, removed: _Clause) -> None:
    """Join the clauses on either side of a removed one."""
    opening, closing = before.after.strip(), removed.after.strip()
    if closing.startswith((")", "]")) and opening.endswith(("(", "[")):
        before.after = f"{opening[:-1]}{closing[1:]} "
    elif _SENTENCE_END.search(closing) or ")" in closing:
        before.after = f"{')' * opening.count(')')}{closing} "
    elif closing == "," and removed.text.lower().startswith(("and ", "but ")) and opening in ("", ","):
        interrupts = before.text.lower().rpartition(" ")[2] in FINITE_VERBS
        before.after = " " if interrupts else f" {removed.text[:3]} "
    elif opening in ("and", "but") and closing != ",":
        before.after = removed.after
    elif opening == closing or opening in ("", ","):
        before.after = " " if closing in (opening, ",") else removed.after


def _trimmed(clause: str, tones: set[Tone]) -> str:
    """A clause that gives a reason, without the stance inside it."""
    conjunction = found[0] if (found := _CONJUNCTION.match(clause)) else ""
    text = _before_closing(_after_opening(clause[len(conjunction) :], tones), tones)
    text = _without_frames(text, phrases.FRAMES, lambda rest: not phrases.NOT_A_CLAIM.match(rest), tones)
    text = _without_frames(
        text, phrases.AMBIGUOUS_FRAMES, lambda rest: bool(_THAT.match(rest)) or is_claim(rest), tones
    )
    text = _without(text, HEDGES, "hedged", tones)
    text = _without(text, BOOSTERS, "decisive", tones, unless_after=phrases.VERDICT_BEFORE)
    text = _without(text, phrases.EMPHASIS, "neutral", tones)
    text = _without(text, phrases.KIND_OF, "hedged", tones, unless_after=phrases.NOUN_BEFORE)
    text = _without(text, phrases.CLEARLY, "decisive", tones, unless_after=phrases.MANNER_BEFORE)
    return (conjunction + text).strip()


def _after_opening(text: str, tones: set[Tone]) -> str:
    """What follows an opening such as "there is no doubt in my mind that"."""
    for that in _THAT_INSIDE.finditer(text[:MAX_CLAUSE_CHARACTERS]):
        if " " in text[that.end() :] and (tone := stance_before_that(text[: that.start()])):
            tones.add(tone)
            return text[that.end() :]
    if (frame := phrases.FRAMES.match(text)) and not _THAT.match(text, frame.end() + 1):
        return text
    for taker in phrases.CLAIM_TAKER.finditer(text[:MAX_CLAUSE_CHARACTERS]):
        rest = text[taker.end() + 1 :]
        is_copula = taker[0].lower() in ("is", "be")
        fits = rest.lower().partition(" ")[0] in SUBJECTS if is_copula else not phrases.NOT_A_CLAIM.match(rest)
        if fits and is_claim(rest[:MAX_CLAUSE_CHARACTERS]) and (tone := stance_before_that(text[: taker.end()])):
            tones.add(tone)
            return rest
    return text


def _before_closing(text: str, tones: set[Tone]) -> str:
    """What precedes a closing that no comma sets off, such as "unless I have misunderstood"."""
    for space in phrases.TRAILING_CONDITION.finditer(text, max(0, len(text) - MAX_CLAUSE_CHARACTERS)):
        closing = text[space.end() :]
        if HEDGE_IDIOMS.search(closing.lower()) and stance_of(closing):
            tones.add("hedged")
            return text[: space.start()]
    return text


def _without_frames(text: str, frames: re.Pattern[str], introduces: Callable[[str], bool], tones: set[Tone]) -> str:
    kept: list[str] = []
    position = 0
    for frame in frames.finditer(text):
        rest = text[frame.end() + 1 : frame.end() + MAX_CLAUSE_CHARACTERS]
        is_tag = not rest and frame[0].lower().endswith(("think", "guess", "suppose", "reckon", "believe", "say"))
        if (is_tag or (rest and introduces(rest))) and not _comes_after(phrases.EMBEDDING_BEFORE, frame):
            tones.add(tone_of(frame[0]))
            kept.append(text[position : frame.start()])
            position = frame.end() + 1 + (len("that ") if _THAT.match(rest) else 0)
    return "".join([*kept, text[position:]]).strip()


def _without(
    text: str, phrase: re.Pattern[str], tone: Tone, tones: set[Tone], unless_after: re.Pattern[str] | None = None
) -> str:
    def replacement(found: re.Match[str]) -> str:
        if unless_after and _comes_after(unless_after, found):
            return found[0]
        tones.add(tone)
        return ""

    return " ".join(phrase.sub(replacement, text).split())


def _comes_after(context: re.Pattern[str], found: re.Match[str]) -> bool:
    return bool(context.search(found.string, max(0, found.start() - LOOK_BEHIND), found.start()))
