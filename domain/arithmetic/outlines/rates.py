"""Finds which amounts are said of each of something: "5 in each box", "each has 5", "$5 a day", "rows of 5"."""

from collections.abc import Sequence

from ..refusals import unsupported
from .amounts import Amount, Per
from .chunks import Chunk
from .clauses import Clause


def mark_rates(amounts: Sequence[Amount]) -> None:
    """Sets `per` on each amount that is a rate."""
    for clause in dict.fromkeys(amount.clause for amount in amounts):
        _read_markers(clause, [amount for amount in amounts if amount.clause is clause])
    for amount in amounts:
        amount.per = amount.per or _of_the_list(amount, amounts) or _unmarked(amount, amounts)


def says_equal(clause: Clause) -> bool:
    return any(token.value == "equally" or token.text in ("same", "equal") for token in clause.tokens)


def _per(chunk: Chunk) -> Per:
    if not chunk.nouns:
        return Per(chunk.tokens[0].value if chunk.is_a("period") else "")
    owners = {token.noun for token in chunk.owner if token.is_a("noun")}
    return Per(chunk.head.noun, chunk.lemmas - {chunk.head.noun} | owners)


def _read_markers(clause: Clause, own: list[Amount]) -> None:
    """An "each" goes with the last amount before it, unless that is the subject and another follows."""
    markers = [chunk for chunk in clause.chunks if chunk.kind == "each" or chunk.is_a("period")]
    if not markers or (says_equal(clause) and all(amount.number for amount in own)):
        return
    marker, later = markers[0], clause.after(markers[0])
    before = [amount for amount in own if amount.chunk not in later]
    after = [amount for amount in own if amount.chunk in later]
    if len(markers) > 1 or len(own) > 2:
        raise unsupported("outline", clause.place)
    if later and later[0].word == "of":
        others = [*before, *after[1:]]
        if not after or len(others) != 1:
            raise unsupported("outline", clause.place)
        others[0].per = _per(after[0].chunk)
    elif after and (len(before) == len(own) - 1 == 1 or all(amount.is_subject for amount in before)):
        takes_the_later = all(one.is_subject or one.noun in (_per(marker).noun or one.noun,) for one in before)
        (after[0] if takes_the_later else before[-1]).per = _per(marker)
    else:
        before[-1].per = _per(marker)


def _of_the_list(amount: Amount, amounts: Sequence[Amount]) -> Per | None:
    """In "each has 3 pens and 4 cups", and in "3 pens and 4 cups in each box", both are rates."""
    clause = amount.clause
    for other in amounts:
        if other.per and other.clause.main is clause.main and other.clause is not clause and other.is_alone:
            opens = any(chunk.kind == "each" for chunk in clause.opening)
            closes = clause.chunks[-1] is amount.chunk and clause.place < other.clause.place
            if opens or (closes and other.per.noun and other.per.noun != amount.noun):
                return other.per
    return None


def _unmarked(amount: Amount, amounts: Sequence[Amount]) -> Per | None:
    """ "Rows of 5" and "5 a day" are rates. So are "5 on a tray" and "a box holds 5", if such things are counted."""
    clause, at = amount.clause, amount.clause.chunks.index(amount.chunk)
    if amount.lead == "of" and at > 1 and clause.chunks[at - 2].nouns and clause.chunks[at - 2].head.plural:
        return _per(clause.chunks[at - 2])
    counted = {other.noun for other in amounts if other.number or amount.number} - {amount.noun}
    any_ones = [chunk for chunk in clause.chunks if chunk.kind == "thing" and chunk.tokens[0].text in ("a", "one")]
    named = [chunk for chunk in any_ones if chunk.head.noun in counted]
    adjoining = [
        chunk for chunk in named if chunk in clause.after(amount.chunk)[:2] and clause.lead(chunk) in ("", "to")
    ]
    if (
        len(named) == 1
        and (amount.is_alone or adjoining)
        and (named[0] not in clause.subject or not amount.number or _is_a_rule(amount))
    ):
        return _per(named[0])
    later = clause.after(amount.chunk)
    timed = [one for one in any_ones if one in (later if amount.is_alone else later[:1]) and _is_a_period(one, clause)]
    return _per(timed[0]) if timed else None


def _is_a_period(chunk: Chunk, clause: Clause) -> bool:
    return chunk.says("time") or (chunk.head.is_a("time") and clause.lead(chunk) in ("", "in"))


def _is_a_rule(amount: Amount) -> bool:
    """ "A box holds 5" is true of any box, and "a girl ate 5" of one girl."""
    verb = amount.verb
    general = verb.role in ("have", "cost", "need") or verb.plain in ("take", "make", "use") or verb.mood == "can"
    return general and (verb.tense != "past" or verb.role == "cost" or verb.mood == "can")
