"""Two amounts and how far apart they are. The question is that gap, or one of the two."""

from collections.abc import Sequence

from ...algebra import Expr
from ..amounts import Amount
from ..outline import Outline
from ..people import UNCLEAR
from ..pruning import TALLIES
from .matching import counts, same_doing
from .members import require_members
from .remarks import gaps
from .sides import EARLY, Side, meant_by_words, meant_in_time, side_of, sides_asked


def read_difference(outline: Outline) -> Expr:
    asked = outline.asked
    outline.require(asked.is_a_fact and (asked.direction or asked.chunk.says("difference")))
    outline.allow("than")
    for amount in outline.amounts:
        outline.require(amount.is_a_fact and not (amount.direction or amount.is_part or UNCLEAR in amount.words))
    outline.require(
        len({one.noun for one in outline.amounts} - {""}) < 2 or not any(one.dimension for one in outline.amounts)
    )
    first, second = _unnamed_sides(outline) or _compared(outline, sides_asked(outline))
    noun = first.noun or second.noun or outline.amounts[0].noun
    named = {word for token in asked.clause.tokens for word in (token.noun, *outline.lexicon.kinds.get(token.noun, ()))}
    unlike = {first.noun, second.noun} - {""}
    outline.require(len(unlike) < 2 or asked.noun not in unlike or unlike <= named)
    outline.require(
        not any(one.clause.main in (first.clause.main, second.clause.main) for one in outline.vague)
        and not any(token.is_a("vague") for one in (first, second) for token in one.clause.tokens)
    )
    values = outline.stated(first, noun), outline.stated(second, noun)
    gap = values[1] - values[0] if asked.direction < 0 else values[0] - values[1]
    value = gap if asked.direction else Expr("abs", (gap,))
    return outline.derive("the difference", noun, value, "compare_additive", "difference")


def _unnamed_sides(outline: Outline) -> tuple[Amount, Amount] | None:
    """ "The difference in their heights", where the story has just two of them."""
    asked, lexicon = outline.asked, outline.lexicon
    after = asked.clause.after(asked.chunk)
    if len(after) != 1 or len(outline.amounts) != 2 or not (asked.chunk.says("difference") and after[0].says("their")):
        return None
    one, other = outline.amounts
    attribute = lexicon.attribute_nouns.get(after[0].head.noun, "")
    measured = one.dimension == (
        lexicon.dimensions.get(attribute) or "length"
    ) and one.attributes | other.attributes <= {attribute}
    outline.require(
        (attribute and measured) or (after[0].head.noun == "score" and one.verb.plain == other.verb.plain == "score")
    )
    outline.require(one.who and other.who and one.who.isdisjoint(other.who) and not gaps(outline, one.noun))
    return one, other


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
    asked, amounts = outline.asked, outline.amounts
    outline.require(_is_of_the_measure(outline, sides))
    if any(side.when & EARLY or (side.when and amounts[-1].marked("left", "now")) for side in sides):
        outline.require(len(amounts) == 2)
        found = [meant_in_time(outline, side) for side in sides]
    else:
        outline.require(len({one.is_state for one in amounts}) == 1 and not asked.marks)
        outline.require(not any(one.is_further or one.marks - {"then", "total"} for one in amounts))
        outline.require(not gaps(outline, amounts[0].noun, stock=amounts[0].is_state))
        found = [meant_by_words(outline, side) for side in sides]
    others = [amount for amount in amounts if amount not in found]
    if len(found) == 1:
        outline.require(
            len({one.verb.lemma for one in amounts}) == 1 and all(counts(outline, one, asked) for one in amounts)
        )
        found += others
    else:
        _pass_over(outline, others, found)
    outline.require(len(set(found)) == len(found) == 2)
    return found[0], found[1]


def _pass_over(outline: Outline, others: Sequence[Amount], compared: Sequence[Amount]) -> None:
    """The rest of a list may go unused, if no member of it can be of a kind that the question names."""
    for amount in others:
        outline.require(all(amount.clause.main is one.clause.main for one in compared))
        unplaced = amount.noun not in outline.lexicon.kinds and any(
            one.noun != amount.noun and one.noun in outline.lexicon.categories for one in compared
        )
        outline.require(not (unplaced or any(one.dimension or one.noun in TALLIES for one in compared)))
        outline.story.confirm(amount.number)
    if others:
        require_members(outline, outline.amounts)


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
