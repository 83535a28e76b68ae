"""Cautions about when something holds, and whether it happens at all."""

from itertools import combinations, pairwise

from ..refusals import ambiguous
from .changes_clauses import STATES, Clause, Outline, names_in

_INTENDING = frozenset(("aim", "expect", "hope", "intend", "plan", "promise", "try", "want", "wish"))
_EARLIER = frozenset(("yesterday", "last", "earlier", "ago", "previously", "before", "previous"))
_PERIODS = frozenset(("week", "weeks", "weekly"))
_NOW = frozenset(("now", "right now", "currently", "today", "so far", "already", "at present", "at the moment"))


def _is_unrealised(clause: Clause) -> bool:
    counted = next((token.start for token in clause.tokens if token.number), clause.place[1])
    pairs = {(one.text, two.text) for one, two in pairwise(clause.tokens)}
    later = any(one.text == "next" and two.is_a("time") and two.text != "day" for one, two in pairwise(clause.tokens))
    return (
        any(token.is_a("modal") and token.text in ("will", "would", "shall") for token in clause.tokens)
        or "tomorrow" in clause.words
        or (later and not clause.is_past and "the" not in clause.words)
        or bool(pairs & {("going", "to"), ("about", "to")})
        or any(token.verb in _INTENDING and token.start < counted for token in clause.verbs)
    )


def plan_counted_as_done(outline: Outline) -> None:
    """What will happen, or is only hoped for, is no part of what is so or what was done."""
    question = outline.question
    if any(token.is_a("modal") or token.verb == "need" for token in outline.asked) or _is_unrealised(question):
        return
    if outline.steps("age at another time", "shortfall") or question.words & {"old", "age"}:
        return
    counted = [clause for clause in outline.statements if outline.counts(clause.tokens)]
    planned = [clause for clause in counted if _is_unrealised(clause)]
    summed = [term.clause for total in (*outline.stocks, *outline.totals) for term in total.terms]
    factual = question.is_past or bool(question.words & _NOW)
    for clause in planned:
        if len(planned) < len(counted) and (clause in summed or factual) and "to" not in question.words:
            reason = "This has not happened yet, and the question does not ask about the time after it."
            raise ambiguous("plan counted as done", reason, clause.place)


def change_before_the_stock(outline: Outline) -> None:
    """What Jack has today already allows for what he lost yesterday."""
    for stock in outline.stocks:
        first = stock.first
        if first is None or first.clause.verb not in STATES:
            continue
        for term in stock.changes:
            dated = bool(term.clause.words & _EARLIER) and not first.clause.words & _EARLIER
            verbs = [token.text for token in term.clause.verbs]
            present = not first.clause.is_past
            anterior = term.clause.words & {"earlier", "previously"} or (verbs[:1] == ["had"] and len(verbs) > 1)
            told_first = term.number.start < first.number.start and term.clause.is_past and present
            if (dated and term.clause.is_past and (present or anterior)) or told_first:
                reason = "This happened before the amount was stated, which may already allow for it."
                raise ambiguous("change before the stock", reason, term.clause.place)


def one_stock_at_two_times(outline: Outline) -> None:
    """What someone had and what they have are not two parts of a total."""
    for total in outline.totals:
        for one, two in combinations(total.terms, 2):
            held = one.clause.verb in STATES and two.clause.verb in STATES and one.unit == two.unit
            same = names_in(outline.subject_of(two.clause)) <= names_in(outline.subject_of(one.clause))
            if held and same and one.clause.is_past and not two.clause.is_past and not outline.question.is_past:
                reason = "This may be the same amount at a later time, and not a further amount."
                raise ambiguous("one stock at two times", reason, two.clause.place)


def time_within_a_time(outline: Outline) -> None:
    """Monday morning is a part of Monday."""
    for total in outline.totals:
        for one, two in combinations(total.terms, 2):
            wide, narrow = sorted((_times(one.clause), _times(two.clause)), key=len)
            dated = any(token.is_a("calendar") and token.text in wide for token in one.clause.tokens)
            if dated and wide < narrow and narrow - wide <= {"morning", "afternoon", "evening", "night"}:
                reason = "One of these times lies within the other, so an amount may be counted twice."
                raise ambiguous("time within a time", reason, two.clause.place)


def _times(clause: Clause) -> frozenset[str]:
    return frozenset(token.text for token in clause.tokens if token.is_a("time"))


def habit_counted_once(outline: Outline) -> None:
    """What is bought "on Mondays" is bought an unknown number of times."""
    for clause in outline.statements if outline.stocks else ():
        for one, two in pairwise(clause.tokens):
            recurs = one.text == "on" and two.text.endswith("days")
            if (recurs or one.text in ("usually", "often", "sometimes")) and not outline.question.words & _PERIODS:
                reason = "This happens again and again, and the problem does not say how often."
                raise ambiguous("habit counted once", reason, clause.place)


CHECKS = (plan_counted_as_done, change_before_the_stock, one_stock_at_two_times, time_within_a_time, habit_counted_once)
