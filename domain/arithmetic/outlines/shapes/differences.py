"""Two amounts and how far apart they are. The question is that gap, or one of the two."""

from collections.abc import Sequence

from ...algebra import Expr
from ..amounts import Amount
from ..outline import Outline
from ..people import UNCLEAR
from .matching import counts, same_doing
from .remarks import gaps
from .sides import EARLY, Side, meant_by_words, meant_in_time, side_of, sides_asked


def read_difference(outline: Outline) -> Expr:
    asked = outline.asked
    outline.require(
        len(outline.amounts) == 2 and asked.is_a_fact and (asked.direction or asked.chunk.says("difference"))
    )
    outline.allow("than")
    one, other = outline.amounts
    for amount in outline.amounts:
        outline.require(amount.is_a_fact and not (amount.direction or amount.is_part or UNCLEAR in amount.words))
    outline.require(other.noun in ("", one.noun) or not (one.dimension or other.dimension))
    sides = sides_asked(outline)
    outline.require(_is_of_the_measure(outline, sides))
    first, second = _compared(outline, sides)
    noun = first.noun or second.noun
    values = outline.stated(first, noun), outline.stated(second, noun)
    gap = values[1] - values[0] if asked.direction < 0 else values[0] - values[1]
    value = gap if asked.direction else Expr("abs", (gap,))
    return outline.derive("the difference", noun, value, "compare_additive", "difference")


def _is_of_the_measure(outline: Outline, sides: Sequence[Side]) -> bool:
    """ "How much taller" needs a height, "how many inches" inches, and "how many pens" no boxes of them."""
    asked, told = outline.asked, outline.amounts[0]
    if any(token.adjective for token in asked.chunk.tokens):
        return counts(outline, told, asked) and told.attributes <= asked.attributes
    if told.dimension or asked.dimension:
        return not asked.dimension or asked.noun == told.noun
    named = {word for side in sides for word in side.words}
    unnamed = [amount for amount in outline.amounts if amount.noun not in named]
    return not any(token.plural and token.noun in named for amount in unnamed for token in amount.chunk.content)


def _compared(outline: Outline, sides: Sequence[Side]) -> tuple[Amount, Amount]:
    """With no second side, as in "how many more did Max get", it is the other amount."""
    asked, (one, other) = outline.asked, outline.amounts
    if any(side.when & EARLY or (side.when and other.marked("left", "now")) for side in sides):
        found = [meant_in_time(outline, side) for side in sides]
    else:
        outline.require(one.is_state == other.is_state and one.marks | other.marks <= {"then", "total"})
        outline.require(not (other.is_further or asked.marks or gaps(outline, one.noun, stock=one.is_state)))
        found = [meant_by_words(outline, side) for side in sides]
    if len(found) == 1:
        outline.require(
            one.verb.lemma == other.verb.lemma and counts(outline, one, asked) and counts(outline, other, asked)
        )
        found.append(other if found[0] is one else one)
    outline.require(found[0] is not found[1])
    return found[0], found[1]


def read_comparison(outline: Outline) -> Expr:
    """ "Al has 3 more than Bo", with one of the two given and the other asked for."""
    asked = outline.asked
    comparing = [amount for amount in outline.amounts if amount.direction and amount.clause.says("than")]
    outline.require(len(outline.amounts) == 2 and len(comparing) == 1)
    outline.allow("than")
    gap, given = comparing[0], next(amount for amount in outline.amounts if amount not in comparing)
    noun = given.noun or gap.noun
    for amount in (asked, gap, given):
        outline.require(amount.is_a_fact and not (amount.lead or amount.is_part or amount.marks))
        outline.require(same_doing(asked.verb, amount.verb, outline.lexicon) and amount.kind <= given.kind)
        outline.require(len(amount.who) == 1 and UNCLEAR not in amount.who)
    outline.require(counts(outline, gap, asked) and counts(outline, given, asked))
    outline.require(not (asked.direction or given.direction or gaps(outline, noun, stock=asked.is_state)))
    than = next(chunk for chunk in gap.clause.chunks if chunk.word == "than")
    outline.require(gap.clause.after(than))
    standard = side_of(outline, gap.clause.after(than))
    outline.require(standard.verb is None or same_doing(standard.verb, gap.verb, outline.lexicon))
    outline.require({gap.who, standard.words} == {given.who, asked.who} and given.who != asked.who)
    outline.require(asked.setting | (gap.setting - standard.words) <= given.setting)
    known, extra = outline.stated(given, noun), outline.stated(gap, noun)
    value = known + extra if (gap.direction > 0) == (gap.who == asked.who) else known - extra
    return outline.derive("the amount compared with it", noun, value, "compare_additive", "comparison")
