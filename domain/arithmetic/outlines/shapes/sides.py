"""The two sides of a comparison, and which amount each of them means."""

from collections.abc import Sequence
from typing import NamedTuple

from ...meaning.keys import GAINS, LOSSES
from ..amounts import Amount, Words
from ..chunks import Chunk
from ..outline import Outline
from ..people import THEY, UNCLEAR
from ..verbs import Verb, main_verb
from .matching import is_scenery, same_doing
from .stocks import is_held

EARLY, LATE = frozenset(("before", "start")), frozenset(("after", "left", "now"))
_IDLE = frozenset(("number", "amount", "cost", "price", "money", "height", "weight", "length", "it", "they", ""))


class Side(NamedTuple):
    """`when` holds its words for before and after."""

    words: Words
    verb: Verb | None
    when: Words


def side_of(outline: Outline, chunks: Sequence[Chunk]) -> Side:
    people = outline.people
    words = {word for chunk in chunks for word in (*chunk.lemmas, people.owner(chunk))}
    words |= {people.meet(chunk) for chunk in chunks if chunk.is_someone}
    words |= {chunk.word for chunk in chunks if any(map(chunk.is_a, ("day", "noun", "ordinal")))}
    when = {token.value or token.text for chunk in chunks for token in chunk.tokens} & (EARLY | LATE)
    verb = main_verb(chunks, outline.lexicon)
    return Side(frozenset(words) - _IDLE, None if verb and verb.lemma == "do" else verb, frozenset(when))


def sides_asked(outline: Outline) -> list[Side]:
    """They stand around "than", or around the "and" of "the difference between". The second may be left out."""
    asked = outline.asked
    joint = "and" if asked.chunk.says("difference") else "than"
    start = asked.chunk.tokens[0].start
    chunks = [chunk for clause in outline.clauses for chunk in clause.chunks if chunk.tokens[0].start >= start]
    joints = [token.start for token in outline.story.tokens if token.start > start and token.text == joint]
    outline.require(all(chunk.kind != "amount" for chunk in chunks) and len(joints) < 2)
    outline.require(joints if joint == "and" else asked.direction and asked.clause is outline.clauses[-1])
    first = [chunk for chunk in chunks if not joints or chunk.tokens[0].start < joints[0]]
    runs = [run for run in (first, [chunk for chunk in chunks[len(first) :] if chunk.word != joint]) if run]
    outline.require(len(runs) == len(joints) + 1)
    sides = [side_of(outline, run) for run in runs]
    return [side._replace(verb=side.verb or sides[0].verb) for side in sides]


def meant_by_words(outline: Outline, side: Side) -> Amount:
    """The one amount that has this side's verb, and every word of it that any of them has."""
    told = frozenset[str]().union(*(amount.words for amount in outline.amounts))
    words = side.words | (side.when & {"before", "after"})
    found = [one for one in outline.amounts if words & told <= one.words and _has_the_verb(outline, side, one)]
    outline.require(len(found) == 1 and UNCLEAR not in words)
    outline.require(all(_only_sets_the_scene(outline, word) for word in words - told))
    return found[0]


def _has_the_verb(outline: Outline, side: Side, amount: Amount) -> bool:
    if side.verb is None:
        return len({one.verb.lemma for one in outline.amounts}) == 1
    measuring = side.verb.lemma == "be" and (amount.verb.role == "cost" or amount.verb.plain in ("weigh", "stand"))
    return measuring or same_doing(side.verb, amount.verb, outline.lexicon)


def _only_sets_the_scene(outline: Outline, word: str) -> bool:
    """A plural that the story has, but not with either number, names some third amount."""
    plural = any(token.noun == word and token.plural for token in outline.story.tokens)
    return is_scenery(outline, word) and not (plural and all(one.noun for one in outline.amounts))


def meant_in_time(outline: Outline, side: Side) -> Amount:
    """ "Before" is the opening amount, "left" the last, and a verb its own, where the story tells of just one stock."""
    first, last = outline.amounts
    outline.require(last.noun in ("", first.noun) and last.kind <= first.kind and last.who <= first.who | {THEY})
    outline.require(side.words <= outline.told and not (side.when & EARLY and side.when & LATE))
    if side.when & LATE:
        outline.require(is_held(last) and (last.marked("left", "now") or "after" in last.setting))
        return last
    if side.when:
        outline.require(is_held(first) or (first.verb.role in GAINS and last.verb.role in LOSSES))
        return first
    deeds = [one for one in outline.amounts if side.verb and not is_held(one) and side.verb.plain == one.verb.plain]
    outline.require(len(deeds) == 1)
    return deeds[0]
