"""Sets aside the numbers that no shape needs: those that repeat or count others, and those about other things."""

from collections.abc import Sequence
from dataclasses import replace

from .amounts import Amount
from .outline import Outline

TALLIES = ("point", "calorie")
"""Things of all sorts may be worth some of these."""
_HOLDING = ("container", "portion", "heap", "world", "general", "collective")


def pruned(outline: Outline) -> Outline:
    amounts = list(outline.amounts)
    for amount in outline.amounts:
        others = [one for one in amounts if one is not amount]
        if len(others) < 2 or amount.per or amount.direction:
            continue
        if _repeats(amount, others) or _counts_them(outline, amount, others):
            outline.story.confirm(amount.number)
            amounts = others
        elif _is_about_other_things(outline, amount, others):
            amounts = others
    return replace(outline, amounts=amounts, idle=[one for one in outline.amounts if one not in amounts])


def _is_definite(amount: Amount) -> bool:
    chunks = amount.clause.chunks
    return any(one.word in ("the", "all", "these", "those") for one in chunks[: chunks.index(amount.chunk)][-1:])


def _repeats(amount: Amount, others: Sequence[Amount]) -> bool:
    """ "The 5 boxes", after "5 boxes"."""
    alike = [one for one in others if one.noun == amount.noun and one.clause.place < amount.clause.place]
    same = len(alike) == 1 and amount.number and alike[0].number and alike[0].number.value == amount.number.value
    return bool(same) and _is_definite(amount) and amount.clause.amounts != [amount.chunk]


def _counts_them(outline: Outline, amount: Amount, others: Sequence[Amount]) -> bool:
    """ "Two chapters", where the first and the second each have an amount, and "the two days" in the question."""
    if amount.number is None or amount.number.value != len(others) or any(one.per for one in others):
        return False
    named = all(amount.noun in one.words - {one.noun} for one in others) and (amount.is_state or bool(amount.lead))
    asking = amount.clause is outline.asked.clause and _is_definite(amount) and bool(amount.lead)
    apart = len({one.setting | one.who for one in others}) == len(others)
    return apart and (named or (asking and amount.noun != outline.asked.noun))


def _is_about_other_things(outline: Outline, amount: Amount, others: Sequence[Amount]) -> bool:
    """The question counts one named kind of thing. These are another, merely held or listed, and named nowhere else."""
    lexicon, asked = outline.lexicon, outline.asked
    listed = [one for one in others if one.clause.main is amount.clause.main and one.clause is not amount.clause]
    if not (amount.noun and amount.is_alone and (amount.is_state or listed)) or amount.lead or amount.dimension:
        return False
    if not (asked.noun and asked.chunk.says("many")) or asked.dimension or asked.noun in TALLIES:
        return False
    if any(one.dimension == "time" for one in others):
        return False  # Each of the things may be at work for the whole time.
    grouping = {one.per.noun for one in others if one.per}
    beside_groups = any(one.noun in grouping or lexicon.is_kind_of(one.noun, "person") for one in listed)
    holding = any(lexicon.is_a(noun, name) for noun in (amount.noun, asked.noun) for name in _HOLDING)
    return not (beside_groups or holding or amount.chunk.content or _may_be_meant(outline, amount, others))


def _may_be_meant(outline: Outline, amount: Amount, others: Sequence[Amount]) -> bool:
    """By a later "them" or "each", or by a noun that is, or may be, wider than its own."""
    lexicon, asked = outline.lexicon, outline.asked
    later = [one for one in (*others, asked) if one.clause.place > amount.clause.place]
    pointed_at = any(one.is_part or not one.noun or (one.per and not one.per.noun) for one in later)
    nouns = {token.noun for token in outline.story.tokens if token not in amount.chunk.tokens and token.is_a("noun")}
    kinds = lexicon.kinds.get(amount.noun, frozenset()) | {amount.noun}
    akin = amount.noun not in lexicon.kinds or not kinds.isdisjoint(lexicon.kinds.get(asked.noun, ()))
    return pointed_at or "person" in kinds or not kinds.isdisjoint(nouns) or (asked.noun in lexicon.categories and akin)
