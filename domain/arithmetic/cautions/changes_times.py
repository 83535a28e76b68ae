"""Cautions about when something holds, and whether it happens at all."""

from itertools import combinations, pairwise

from ..refusals import RefusedError, ambiguous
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
    planned = [clause for clause in outline.counted if _is_unrealised(clause)]
    summed = [term.clause for total in (*outline.stocks, *outline.totals) for term in total.terms]
    factual = question.is_past or bool(question.words & _NOW)
    for clause in planned:
        if len(planned) < len(outline.counted) and (clause in summed or factual) and "to" not in question.words:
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
            perfect = present and verbs[:1] in (["has"], ["have"]) and len(verbs) > 1 and "to" not in term.clause.words
            told_first = term.number.start < first.number.start and term.clause.is_past and present
            if (dated and term.clause.is_past and (present or anterior)) or told_first or (perfect and term.sign > 0):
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


def question_about_one_moment(outline: Outline) -> None:
    """What was eaten "later" or "at first" is not all that was eaten."""
    dated = outline.asks("start") or outline.question.words & {"later", "afterward", "afterwards", "earlier"}
    for total in outline.totals if dated else ():
        if (
            total.is_answer
            and outline.question.verb not in STATES | {"start", "begin"}
            and outline.only_adds_and_compares
        ):
            reason = "The question asks about one moment, and the answer would add up several."
            raise ambiguous("question about one moment", reason, outline.question.place)


def stock_of_another_time(outline: Outline) -> None:
    """What someone had last year does not tell what they have."""
    question = outline.question
    if question.verb != "have" or question.is_past or outline.stocks or question.words & _EARLIER:
        return
    for clause in outline.counted:
        dated = clause.words & {"yesterday", "ago"} or any(
            one.text == "last" and two.is_a("time") for one, two in pairwise(clause.tokens)
        )
        compared = any(
            other.words & clause.words & _EARLIER or other.words & _NOW | other.words & {"this"}
            for other in outline.counted
            if other is not clause
        )
        if clause.verb == "have" and clause.is_past and dated and not compared:
            reason = "This held at an earlier time, and may hold no longer."
            raise ambiguous("stock of another time", reason, clause.place)


def running_total_added_again(outline: Outline) -> None:
    """What was scored "by the end" includes what was scored before."""
    for total in (*outline.totals, *outline.stocks):
        for earlier, term in pairwise(total.terms):
            words = [token.text for token in term.clause.tokens]
            running = words[0].split()[0] == "by" or "so far" in words
            if (
                running
                and term.sign == earlier.sign
                and term.clause.verb == earlier.clause.verb
                and term.clause is not earlier.clause
            ):
                reason = "This may be a running total that includes the amount before it."
                raise ambiguous("running total added again", reason, term.clause.place)


def cause_counted_again(outline: Outline) -> None:
    """Someone who has 12 pens "because" or "after" they bought 5 has 12."""
    for stock in outline.stocks:
        for term in stock.changes:
            if stock.first is None or term.clause.tokens[0].text not in ("because", "since", "after"):
                continue
            if any(
                stock.first.number in sentence and term.number in sentence for sentence in outline.answered.sentences
            ):
                reason = "The amount that is stated may already allow for this."
                raise ambiguous("change before the stock", reason, term.clause.place)


def past_stock_without_a_time(outline: Outline) -> None:
    """After a change, "how many did Dan have?" can ask about before it or after it."""
    question = outline.question
    marked = any(
        token.is_a("mark") or token.is_a("time") or token.text in ("after", "before") for token in outline.asked
    )
    if question.verb == "have" and question.is_past and not marked:
        for stock in outline.stocks:
            if stock.is_answer and stock.first and stock.first.clause.verb == "have" and stock.first.clause.is_past:
                reason = "The question does not say whether it asks about before the change or after it."
                raise ambiguous("past stock without a time", reason, question.place)


def question_about_the_opening_stock(outline: Outline) -> None:
    """What Kit "already" had, or had on the day that the story opens, is not what he has after the changes."""
    asked = _times(outline.question)
    looks_back = outline.question.is_past and (outline.asks("already") or outline.asks("start"))
    for stock in outline.stocks:
        if stock.is_answer and stock.first and stock.first.clause.verb in STATES:
            opening = asked & _times(stock.first.clause)
            later = any(_times(term.clause) and not _times(term.clause) & asked for term in stock.changes)
            if looks_back or (opening and later) or "extra" in outline.question.words:
                reason = "The question may not ask about the amount after all the changes."
                raise ambiguous("question about the opening stock", reason, outline.question.place)


def wish_in_the_question(outline: Outline) -> None:
    """What was done does not tell what was wanted or planned."""
    wishes = [token for token in outline.question.verbs if token.verb in _INTENDING]
    if wishes and outline.only_adds_and_compares and not any(map(_is_unrealised, outline.statements)):
        reason = "The question asks about a wish or a plan, and the problem tells of none."
        raise RefusedError("not_stated", "wish in the question", reason, (wishes[0].start, wishes[0].end))


CHECKS = (
    plan_counted_as_done,
    change_before_the_stock,
    one_stock_at_two_times,
    habit_counted_once,
    question_about_one_moment,
    stock_of_another_time,
    running_total_added_again,
    cause_counted_again,
    past_stock_without_a_time,
    question_about_the_opening_stock,
    wish_in_the_question,
)
