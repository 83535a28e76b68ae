"""A whole is put into equal groups, with nothing over. The question is how many groups, or how many in each."""

from collections.abc import Sequence

from ...algebra import Expr
from ...meaning.keys import LOSSES
from ..amounts import Amount
from ..outline import Outline
from ..rates import says_equal
from .changes import held_at_the_end, stock_of
from .matching import common_noun, counts, same_doing
from .rated import (
    LIGHT,
    goes_at_the_rate,
    is_a_count,
    is_the_doing_asked,
    require_equal_groups,
    require_nothing_untold,
    sum_of_like,
)

_DIVIDING = ("share", "divide", "split", "distribute", "organize", "separate")


def read_groups(outline: Outline) -> Expr:
    asked = outline.asked
    sizes = [amount for amount in outline.amounts if amount.per]
    wholes = [amount for amount in outline.amounts if not amount.per]
    outline.require(len(sizes) == 1 and wholes and not asked.per and is_a_count(outline, asked, sizes[0]))
    require_equal_groups(outline)
    size, noun = sizes[0], sizes[0].noun or wholes[0].noun
    outline.require(noun and asked.noun != noun and asked.kind <= outline.told)
    bare = [
        chunk
        for one in outline.remarks
        for lead, chunk in one.phrases
        if lead and chunk.nouns and chunk.lemmas <= {asked.noun}
    ]
    outline.require(not (bare and any(outline.lexicon.is_a(word, "contrast") for word in asked.kind)))
    for whole in wholes:
        outline.require(
            counts(outline, whole, size) and (whole.noun in ("", noun) or (size.noun and not whole.dimension))
        )
        outline.require(
            goes_at_the_rate(outline, whole, size) and (whole.verb.mood != "can" or whole.clause is asked.clause)
        )
    require_nothing_untold(outline, noun)
    outline.require(not any(one.marked("left") and one.clause.place > size.clause.place for one in wholes))
    able = asked.verb.mood == "can" and asked.verb.role not in LOSSES
    unspent = outline.lexicon.dimension(noun) == "money" and wholes[0].is_state
    outline.require(
        able
        or (
            not unspent
            and (asked.verb.plain in (*LIGHT, "buy") or asked.verb.mood == "need" or is_the_doing_asked(outline))
        )
    )
    value = _divided(outline, wholes, size, noun) / outline.stated(size, noun)
    return _whole_number(
        outline, outline.derive("the number of groups", asked.noun, value, "divide", "total over rate")
    )


def _whole_number(outline: Outline, variable: Expr) -> Expr:
    """Whether a part of a day or of a liter is rounded, and which way, is more than an outline can tell."""
    outline.story.set_whole(variable, whole=True)
    return variable


def _divided(outline: Outline, amounts: Sequence[Amount], divisor: Amount, noun: str) -> Expr:
    """One amount, the total of several, or what remains after some changes."""
    asked, first = outline.asked, amounts[0]
    of_the_rest = any(one.chunk.kind == "rest" for one in outline.vague)
    if len({one.verb.lemma for one in amounts}) == 1:
        outline.require(not (of_the_rest or first.direction or first.is_part or first.is_negated))
        return sum_of_like(outline, amounts, noun, asked.kind | asked.setting | divisor.words | {asked.noun})
    afterwards = all(one.clause.place < divisor.clause.place for one in amounts)
    remaining = of_the_rest or asked.verb.mood == "can" or (divisor.verb.role == "share" and afterwards)
    outline.require(remaining and not any(one.kind & (asked.kind | asked.setting) - first.kind for one in amounts))
    return held_at_the_end(stock_of(outline, amounts), noun)


def read_share(outline: Outline) -> Expr:
    """To ask how many are in each takes the shares to be equal, but some word must say that things are shared out."""
    asked = outline.asked
    outline.require(asked.per and not any(amount.per for amount in outline.amounts))
    require_equal_groups(outline)
    groups = [one for one in outline.amounts if _receives(outline, one)]
    wholes = [one for one in outline.amounts if one not in groups]
    outline.require(
        len(groups) == 1 and wholes and not (groups[0].is_further or groups[0].is_part or groups[0].is_negated)
    )
    verbs = [clause.verb for clause in outline.clauses if clause.verb and clause is not asked.clause]
    shared = any(map(says_equal, outline.clauses)) or any(verb.plain in _DIVIDING for verb in verbs)
    handed = asked.verb.role in ("share", "transfer") or asked.verb.plain in ("get", "go")
    outline.require(shared or (handed and asked.verb.mood))
    told = asked.verb.plain in outline.told or any(same_doing(asked.verb, verb, outline.lexicon) for verb in verbs)
    outline.require(handed or asked.is_state or told)
    unspent = wholes[0].dimension == "money" and wholes[0].is_state
    outline.require(not unspent or any(verb.role in ("share", "transfer", "pay") for verb in verbs) or handed)
    sized = asked.chunk.says("big", "large") and not wholes[0].dimension
    noun = wholes[0].noun if sized else common_noun(outline, wholes)
    require_nothing_untold(outline, noun)
    value = _divided(outline, wholes, groups[0], noun) / outline.stated(groups[0])
    share = outline.derive("each share", noun, value, "divide", "equal shares")
    return share if outline.lexicon.dimension(noun) == "money" else _whole_number(outline, share)


def _receives(outline: Outline, amount: Amount) -> bool:
    """Whether the amount counts the groups. With a bare "each", those are people, or what things go into."""
    asked = outline.asked
    if asked.per and asked.per.noun:
        return is_a_count(outline, amount, asked)
    agents = amount.is_subject and not amount.is_state and not amount.verb.passive
    people = outline.lexicon.is_kind_of(amount.noun, "person") or agents
    return amount.noun != asked.noun and (people or amount.lead in ("into", "among", "between"))
