"""The number of groups and their size are told, and the question is the whole."""

from collections.abc import Sequence
from dataclasses import replace

from ...algebra import Expr
from ..amounts import Amount
from ..outline import Outline
from ..people import THEY
from .matching import common_noun, same_doing
from .rated import (
    goes_at_the_rate,
    is_a_count,
    is_the_doing_asked,
    require_equal_groups,
    require_nothing_untold,
    sum_of_like,
)

_LIST_PRICE = ("regular", "original", "normal", "usual")


def read_product(outline: Outline) -> Expr:
    asked = outline.asked
    sizes = [amount for amount in outline.amounts if amount.per]
    groups = [amount for amount in outline.amounts if not amount.per]
    outline.require(
        groups and len({size.per for size in sizes}) == 1 and 1 in (len(groups), len(sizes)) and not asked.per
    )
    outline.require(all(_multiplies(outline, count, size) for count in groups for size in sizes))
    require_equal_groups(outline)
    noun, size = common_noun(outline, sizes), sizes[0]
    spent_before = any(one.verb.plain == asked.verb.plain == "spend" for one in outline.vague)
    outline.require(not (spent_before and any(count.marked("then") for count in groups)))
    require_nothing_untold(outline, noun)
    outline.require(
        all(_is_paid(outline, one, size) for one in groups)
        if size.dimension == "money"
        else is_the_doing_asked(outline)
    )
    outline.require(size.verb.mood != "can" or asked.verb.mood or asked.verb.tense == "future")
    measured = size.attributes or size.verb.plain == "weigh"
    outline.require(not measured or not any(map(outline.people.is_someone, asked.who - {THEY})))
    picking = asked.kind | asked.setting
    count = sum_of_like(outline, groups, "", picking | size.words)
    return outline.derive(
        "the amount in all the groups",
        noun,
        count * sum_of_like(outline, sizes, noun, picking),
        "multiply",
        "rate times count",
    )


def _multiplies(outline: Outline, count: Amount, size: Amount) -> bool:
    """The hours of several people may be spent side by side, and do not add up."""
    if not is_a_count(outline, count, size) or not goes_at_the_rate(outline, count, size):
        return False
    side_by_side = size.dimension == "time" and (count.is_subject or outline.lexicon.is_kind_of(count.noun, "person"))
    partial = not count.noun or count.is_part or count.is_negated or count.is_further or count.marked("left", "start")
    partial = partial or (any(token.verb in ("start", "begin") for token in count.clause.tokens) and count.lead == "in")
    return not (side_by_side or partial or count.noun == size.noun)


def _is_paid(outline: Outline, groups: Amount, price: Amount) -> bool:
    """What is bought is paid for, and what is sold earns."""
    asked, roles = outline.asked.verb, {groups.verb.role, price.verb.role}
    priced = _is_a_price(price) and not _has_an_extra(groups)
    if asked.role in ("pay", "cost", "need"):
        wanted = (
            groups.verb.role in ("buy", "need") or groups.verb.plain == "get" or groups.clause is outline.asked.clause
        )
        return (priced and wanted and "sell" not in roles) or asked.role == price.verb.role == "pay"
    if asked.role in ("gain", "make") and asked.plain != "save":
        earning = price.verb.role in ("gain", "make") and price.verb.plain != "save"
        return earning or (priced and "sell" in roles and "buy" not in roles)
    return same_doing(asked, price.verb, outline.lexicon) and price.verb.lemma != "be"


def _is_a_price(price: Amount) -> bool:
    selling = price.verb.role in ("cost", "buy", "sell", "pay") or price.verb.lemma == "be"
    return selling and price.words.isdisjoint(_LIST_PRICE)


def _has_an_extra(groups: Amount) -> bool:
    """ "Along with a pad"."""
    return any(
        lead in ("with", "") and (chunk.says("a") or chunk.tokens[0].is_a("vague"))
        for lead, chunk in groups.clause.phrases
    )


def multiplied_out(outline: Outline) -> Outline | None:
    """The outline with each count of groups standing for what they hold, so that it can be added to other amounts."""
    sizes = [amount for amount in outline.amounts if amount.per]
    counts = [[one for one in outline.amounts if not one.per and _holds(outline, one, size)] for size in sizes]
    paired = {found[0]: size for found, size in zip(counts, sizes, strict=True) if len(found) == 1}
    if not sizes or len(paired) < len(sizes) or len(outline.amounts) < 3 or outline.asked.per:
        return None
    loose = [one for one in outline.amounts if not one.per and one not in paired]
    if any(not one.noun or _follows_in_a_list(one, sizes) for one in loose):
        return None
    amounts: Sequence[Amount] = [
        _product(one, paired[one]) if one in paired else one for one in outline.amounts if not one.per
    ]
    return replace(outline, amounts=list(amounts))


def _follows_in_a_list(amount: Amount, sizes: Sequence[Amount]) -> bool:
    """In "3 boxes of 5 pens and 2 pencils" the pencils may be in each box too."""
    told = [size.clause for size in sizes if size.clause.sentence == amount.clause.sentence]
    return (
        any(clause.place < amount.clause.place and amount.clause.who in (clause.who, frozenset()) for clause in told)
        and amount.dimension != "money"
    )


def _holds(outline: Outline, count: Amount, size: Amount) -> bool:
    """Whether the size tells what these groups hold or cost, and no deed of its own."""
    together = size.clause is count.clause
    told = (together and not count.is_subject) or size.is_state or size.verb.role == "cost"
    plain = not (size.direction or size.is_negated or size.is_part or size.verb.mood or (size.marks and not together))
    priced = size.dimension != "money" or (_is_a_price(size) and not _has_an_extra(count))
    return told and plain and priced and _multiplies(outline, count, size)


def _product(count: Amount, size: Amount) -> Amount:
    kind = size.kind | {count.noun, *count.kind} - {size.noun}
    return replace(count, noun=size.noun, kind=kind, dimension=size.dimension, factor=size)
