"""Cautions about words and numbers that the derivation leaves out."""

from collections.abc import Sequence

from ..lexer import Token
from ..refusals import RefusedError
from .changes_clauses import Outline

_NEUTRAL = frozenset(
    ("be", "count", "decide", "do", "go", "keep", "know", "like", "look", "love", "notice", "see", "want")
)


def _first_number(outline: Outline) -> int:
    return next((token.start for token in outline.tokens if outline.answered.uses(token)), 0)


def _states_an_amount(tokens: Sequence[Token]) -> bool:
    return any(token.number or token.is_a("vague") or token.text == "more" for token in tokens)


def remark_among_the_facts(outline: Outline) -> None:
    """Once counting has begun, a sentence that no step rests on is there for a reason."""
    first = _first_number(outline)
    gap = "Nothing else changed the amount." in outline.certificate.assumptions
    for sentence in outline.answered.sentences:
        among = sentence[0].start > first and outline.question.tokens[0] not in sentence
        if among and not gap and not _states_an_amount(sentence) and not outline.quotes(sentence):
            reason = "This may change an amount, and the answer would take no account of it."
            raise RefusedError(
                "unaccounted_event", "remark among the facts", reason, (sentence[0].start, sentence[-1].end)
            )


def deed_without_a_number(outline: Outline) -> None:
    """Someone who eats 3 eggs "and bakes muffins" has an unknown number of eggs left."""
    first = _first_number(outline)
    for clause in outline.statements if outline.stocks else ():
        joined = clause.tokens[0].text in ("and", "but", "then") and clause.place[0] > first
        silent = not _states_an_amount(clause.tokens) and not outline.counts(clause.tokens)
        if (
            joined
            and silent
            and clause.verbs
            and clause.verbs[0].verb not in _NEUTRAL
            and not outline.quotes(clause.tokens)
        ):
            reason = "This may change an amount, but gives no number."
            raise RefusedError("unaccounted_event", "event without a number", reason, clause.place)


def person_left_out(outline: Outline) -> None:
    """The word "they" covers everyone in the story, so each of them must have a part in the total."""
    if "they" not in outline.question.words or outline.question.names:
        return
    derived = " ".join(step.text for step in outline.certificate.steps).lower()
    summed = bool(outline.steps("sum of parts", "stated total"))
    for clause in outline.statements:
        for token in clause.subject:
            absent = token.text not in derived or ("all" in outline.question.words and not summed)
            if token.is_a("name") and absent and clause.verb == outline.question.verb:
                reason = "The question may cover this person, who has no part in the answer."
                raise RefusedError("open_sum", "person left out", reason, (token.start, token.end))


CHECKS = (
    remark_among_the_facts,
    deed_without_a_number,
    person_left_out,
)
