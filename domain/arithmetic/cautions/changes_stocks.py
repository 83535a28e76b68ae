"""Cautions about an amount that is added to a stock or taken from it."""

from collections.abc import Iterator
from itertools import pairwise

from ..refusals import RefusedError, ambiguous
from .changes_clauses import Outline, Sum, Term, names_in, things_in

_GAINING = frozenset(("bake", "buy", "collect", "find", "get", "make", "order", "win"))
_REMOVING = frozenset(("away", "off", "out", "from", "rid"))
_CONTAINERS = frozenset(("bag", "basket", "box", "carton", "case", "crate", "jar", "pack", "set"))
_COLOURS = frozenset(
    ("black", "blue", "brown", "gold", "gray", "green", "orange", "pink", "purple", "red", "silver", "white", "yellow")
)


def _changes(outline: Outline) -> Iterator[tuple[Sum, Term]]:
    return ((stock, term) for stock in outline.stocks for term in stock.changes)


def means_counted_as_a_gain(outline: Outline) -> None:
    """The eggs that a cake is made "with" are used up, unlike those that a box comes with."""
    for clause in outline.statements if outline.stocks else ():
        for thing, word, number in zip(clause.tokens, clause.tokens[1:], clause.tokens[2:], strict=False):
            holds = thing.noun in _CONTAINERS or thing.plural
            if (
                clause.verb in _GAINING
                and word not in clause.subject
                and word.text == "with"
                and outline.answered.uses(number)
                and not holds
            ):
                reason = "This may be what is used up, and not what is gained."
                raise ambiguous("number after a preposition", reason, (word.start, number.end))


def change_that_may_be_none(outline: Outline) -> None:
    """Things that are picked, fed or described are still there, and things that are signed or baked in are not new."""
    for stock, term in _changes(outline):
        if stock.first is None or term.number.is_a("money") or outline.steps("the rest", "complement", "shortfall"):
            continue
        clause = term.clause
        following = clause.after(term.number)
        if term.sign < 0:
            own = "of" in clause.words and not clause.words & _REMOVING and stock.first.clause.verb == "have"
            same = things_in(outline.subject_of(clause)) <= things_in(stock.first.clause.tokens)
            unsafe = own and same and clause.verb in _GAINING | {"take", "choose", "bring"}
            unsafe |= clause.verb == "feed" and "to" not in clause.words and not clause.names - names_in(clause.subject)
        else:
            unsafe = clause.verb in _GAINING and "into" in clause.words
            unsafe |= clause.verb == "get" and any(token.is_a("participle") for token in following[:2])
            unsafe |= clause.verb == "get" and stock.first.clause.verb == "order"
        unsafe |= clause.verb == "order" and term.sign < 0
        unsafe |= outline.question.verb == "own" and clause.verb in ("borrow", "lend", "rent", "use")
        unsafe |= term.sign > 0 and clause.verb == "rent" and "to" in clause.words
        if unsafe:
            reason = "This may leave the amount as it was, or change it the other way."
            raise ambiguous("change that may be none", reason, clause.place)


def description_counted_as_a_loss(outline: Outline) -> None:
    """Chairs that are broken are still chairs, and tall flowers may be yellow ones too."""
    asked = outline.question.words
    for stock in outline.stocks:
        described = [term for term in stock.changes if term.sign < 0 and _description(term)]
        colours = {_description(term) in _COLOURS for term in described}
        plain = asked & {"there", "have"} and not any(
            token.is_a("mark") or token.is_a("contrast") for token in outline.asked
        )
        if len(colours) > 1 or (
            described and plain and not outline.steps("the rest", "complement") and stock.is_answer
        ):
            reason = "This describes some of the things, and need not set them apart from the others."
            raise ambiguous("description counted as a loss", reason, described[-1].clause.place)


def _description(term: Term) -> str:
    following = term.clause.after(term.number)
    pairs = pairwise(following)
    return next((two.text for one, two in pairs if one.verb == "be" and two.is_a("contrast")), "")


def stock_of_a_receiver(outline: Outline) -> None:
    """Someone who only gives or is given things may have others, so their stock cannot be compared or added."""
    if not outline.stocks or outline.question.verb != "have" or not outline.question.words & {"than", "they"}:
        return
    holders = [clause for clause in outline.statements if clause.verb not in ("give", "hand", "lend", "send")]
    for _, term in _changes(outline):
        strangers = term.clause.names.difference(*(clause.names for clause in holders))
        alone = len(frozenset[str]().union(*(clause.names for clause in holders))) < 2
        if strangers and (strangers & outline.question.names or ("they" in outline.question.words and alone)):
            reason = "The problem does not say how many this person had before."
            raise RefusedError("not_stated", "no starting amount", reason, term.clause.place)


def bound_taken_as_exact(outline: Outline) -> None:
    """To eat "over 2" or "between 2 and 3" is to eat an amount that is not known."""
    for _, term in _changes(outline):
        for word, number in pairwise(term.clause.tokens):
            bound = word.text in ("between", "over", "under") and number is term.number
            if bound and term.clause.verb != "hand":
                reason = "This gives a bound, and not the amount itself."
                raise RefusedError("not_stated", "bound taken as exact", reason, (word.start, number.end))


CHECKS = (
    means_counted_as_a_gain,
    change_that_may_be_none,
    description_counted_as_a_loss,
    stock_of_a_receiver,
    bound_taken_as_exact,
)
