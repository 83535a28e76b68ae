"""Two amounts and how far apart they are. The question is that gap, or one of the two."""

from collections.abc import Sequence
from typing import NamedTuple

from ...algebra import Expr
from ..amounts import Amount, Words
from ..chunks import Chunk
from ..outline import Outline
from ..people import UNCLEAR
from ..verbs import Verb, main_verb
from .matching import counts, is_scenery, same_doing
from .remarks import gaps
from .stocks import is_held

_OF_COMPARING = frozenset(
    ("number", "amount", "cost", "price", "money", "height", "weight", "length", "it", "they", "")
)
_EARLY, _LATE = frozenset(("before", "start")), frozenset(("after", "left", "now"))


class Side(NamedTuple):
    """One side of a comparison, as it is worded. `when` holds its words for before and after."""

    words: Words
    verb: Verb | None
    when: Words


def read_difference(outline: Outline) -> Expr:
    asked = outline.asked
    outline.allow("than")
    outline.require(len(outline.amounts) == 2 and not (asked.is_negated or asked.per or asked.verb.mood))
    one, other = outline.amounts
    for amount in outline.amounts:
        outline.require(amount.is_alone and not (amount.per or amount.verb.mood or amount.is_negated))
        outline.require(
            not (amount.direction or amount.is_part or amount.clause.says("than")) and UNCLEAR not in amount.words
        )
    outline.require(not other.noun or one.noun == other.noun or not (one.dimension or other.dimension))
    outline.require(_is_of_the_measure(outline, one))
    first, second = _compared(outline)
    noun = first.noun or second.noun
    larger, smaller = (
        outline.stated(amount, noun) for amount in ((second, first) if asked.direction < 0 else (first, second))
    )
    value = larger - smaller if asked.direction else Expr("abs", (larger - smaller,))
    return outline.derive("the difference", noun, value, "compare_additive", "difference")


def _is_of_the_measure(outline: Outline, told: Amount) -> bool:
    """ "How much taller" needs a height, "how many inches" inches, and "how many pens" no boxes of them."""
    asked = outline.asked
    if any(token.adjective for token in asked.chunk.tokens):
        return counts(outline, told, asked) and told.attributes <= asked.attributes
    named = {word for side in _sides(outline) for word in side.words}
    held = [
        token.noun for one in outline.amounts for token in one.chunk.content if one.noun not in named and token.plural
    ]
    return (not asked.dimension or asked.noun == told.noun) and (bool(told.dimension) or named.isdisjoint(held))


def _compared(outline: Outline) -> tuple[Amount, Amount]:
    """With no second side, as in "how many more did Max get", it is the other amount."""
    one, other = outline.amounts
    sides = _sides(outline)
    if (any(side.when for side in sides) and is_held(other) and other.marked("left", "now")) or any(
        side.when & _EARLY for side in sides
    ):
        found = [_meant_in_time(outline, side) for side in sides]
    else:
        outline.require(one.is_state == other.is_state and one.marks | other.marks <= {"then", "total"})
        outline.require(not (other.is_further or outline.asked.marks or gaps(outline, one.noun, stock=one.is_state)))
        found = [_meant(outline, side) for side in sides]
    if len(found) == 1:
        outline.require(
            one.verb.lemma == other.verb.lemma
            and counts(outline, one, outline.asked)
            and counts(outline, other, outline.asked)
        )
        found.append(other if found[0] is one else one)
    outline.require(found[0] is not found[1])
    return found[0], found[1]


def _sides(outline: Outline) -> list[Side]:
    asked = outline.asked
    chunks = [
        chunk
        for clause in outline.clauses
        for chunk in clause.chunks
        if chunk.tokens[0].start >= asked.chunk.tokens[0].start
    ]
    outline.require(all(chunk.kind != "amount" for chunk in chunks))
    if not asked.chunk.says("difference"):
        splits = [at for at, chunk in enumerate(chunks) if chunk.word == "than"]
        outline.require(asked.direction and len(splits) < 2 and asked.clause is outline.clauses[-1])
        runs = [chunks[: splits[0]], chunks[splits[0] + 1 :]] if splits else [chunks]
    else:
        joints = [token.start for token in outline.story.tokens_in(outline.story.question) if token.text == "and"]
        outline.require(len(joints) == 1)
        runs = [[chunk for chunk in chunks if (chunk.tokens[0].start < joints[0]) == first] for first in (True, False)]
    outline.require(all(runs))
    sides = [side_of(outline, run) for run in runs]
    return [side._replace(verb=side.verb or sides[0].verb) for side in sides]


def side_of(outline: Outline, chunks: Sequence[Chunk]) -> Side:
    people = outline.people
    words = {word for chunk in chunks for word in (*chunk.lemmas, people.owner(chunk))}
    words |= {people.meet(chunk) for chunk in chunks if chunk.is_someone}
    words |= {chunk.word for chunk in chunks if chunk.is_a("day") or chunk.is_a("noun") or chunk.is_a("ordinal")}
    when = {token.value or token.text for chunk in chunks for token in chunk.tokens} & (_EARLY | _LATE)
    verb = main_verb(chunks, outline.lexicon)
    return Side(frozenset(words) - _OF_COMPARING, None if verb and verb.lemma == "do" else verb, frozenset(when))


def _meant(outline: Outline, side: Side) -> Amount:
    """The amount that has a word or the verb of this side, where the other has none of its own."""
    one, other = outline.amounts
    words = side.words | (side.when & {"before", "after"})
    found = [
        amount
        for amount, rival in ((one, other), (other, one))
        if words & (amount.words - rival.words)
        or (_has_the_verb(outline, side, amount) and not _has_the_verb(outline, side, rival))
    ]
    outline.require(len(found) == 1 and _has_the_verb(outline, side, found[0]) and UNCLEAR not in words)
    outline.require(
        all(is_scenery(outline, word) and not _is_counted(outline, word) for word in words - one.words - other.words)
    )
    return found[0]


def _meant_in_time(outline: Outline, side: Side) -> Amount:
    """ "Before" is the opening amount and "left" the last, where the story tells of just one stock."""
    first, last = outline.amounts
    outline.require(last.noun in ("", first.noun) and last.kind <= first.kind and last.who in (first.who, frozenset()))
    outline.require(
        side.words <= outline.told and all(side.words & {name} <= first.words for name in outline.people.genders)
    )
    outline.require(is_held(last) and last.marked("left", "now") and not (side.when & _EARLY and side.when & _LATE))
    if side.when & _LATE:
        return last
    outline.require(is_held(first) if side.when else side.verb and same_doing(side.verb, first.verb, outline.lexicon))
    return first


def _is_counted(outline: Outline, word: str) -> bool:
    """A plural that the story has, but not with either number, names some third amount."""
    plural = any(token.noun == word and token.plural for token in outline.story.tokens)
    return plural and all(one.noun for one in outline.amounts)


def _has_the_verb(outline: Outline, side: Side, amount: Amount) -> bool:
    if side.verb is None:
        return len({one.verb.lemma for one in outline.amounts}) == 1
    priced = side.verb.lemma == "be" and amount.verb.role == "cost"
    return priced or same_doing(side.verb, amount.verb, outline.lexicon)


def read_comparison(outline: Outline) -> Expr:
    """ "Al has 3 more than Bo", with one of the two given and the other asked for."""
    asked = outline.asked
    outline.allow("than")
    gaps_told = [one for one in outline.amounts if one.direction and one.clause.says("than")]
    outline.require(len(outline.amounts) == 2 and len(gaps_told) == 1 and not (asked.direction or asked.marks))
    gap, given = gaps_told[0], next(one for one in outline.amounts if one not in gaps_told)
    noun = given.noun or gap.noun
    for amount in (asked, gap, given):
        outline.require(
            amount.is_alone
            and not (amount.per or amount.lead or amount.is_negated or amount.is_part or amount.verb.mood)
        )
        outline.require(
            same_doing(asked.verb, amount.verb, outline.lexicon) and len(amount.who) == 1 and UNCLEAR not in amount.who
        )
        outline.require(amount is asked or (counts(outline, amount, asked) and amount.kind <= given.kind))
    outline.require(not (given.direction or given.marks or gap.marks or gaps(outline, noun, stock=asked.is_state)))
    at = next(at for at, chunk in enumerate(gap.clause.chunks) if chunk.word == "than")
    standard = side_of(outline, gap.clause.chunks[at + 1 :])
    outline.require(standard.verb is None or same_doing(standard.verb, gap.verb, outline.lexicon))
    outline.require({gap.who, standard.words} == {given.who, asked.who} and given.who != asked.who)
    outline.require(asked.kind <= given.kind and asked.setting | (gap.setting - standard.words) <= given.setting)
    known, extra = outline.stated(given, noun), outline.stated(gap, noun)
    value = known + extra if (gap.direction > 0) == (gap.who == asked.who) else known - extra
    return outline.derive("the amount compared with it", noun, value, "compare_additive", "comparison")
