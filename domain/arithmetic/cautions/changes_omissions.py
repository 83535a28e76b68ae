"""Cautions about words and numbers that the derivation leaves out."""

from collections.abc import Iterator, Sequence

from ..lexer import Token
from ..refusals import RefusedError
from .changes_clauses import Clause, Outline, is_thing

_NEUTRAL = frozenset(
    ("be", "count", "decide", "do", "go", "keep", "know", "like", "look", "love", "notice", "see", "want")
)


def _first_number(outline: Outline) -> int:
    return next((token.start for token in outline.tokens if outline.answered.uses(token)), 0)


def _states_an_amount(tokens: Sequence[Token]) -> bool:
    return any(token.number or token.is_a("vague") for token in tokens)


def remark_among_the_facts(outline: Outline) -> None:
    """Once counting has begun, a sentence that no step rests on is there for a reason."""
    first = _first_number(outline)
    for sentence in outline.answered.sentences:
        among = sentence[0].start > first and outline.question.tokens[0] not in sentence
        if among and not _states_an_amount(sentence) and not outline.quotes(sentence):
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


def member_without_an_amount(outline: Outline) -> None:
    """A total is open while a list names a member that no step mentions."""
    if not outline.totals and not outline.steps("same amount"):
        return
    derived = " ".join(step.text for step in outline.certificate.steps).lower()
    for members in (members for clause in outline.statements for members in _lists(clause)):
        missing = [member for member in members if not any(_is_mentioned(token, derived) for token in member)]
        if missing and len(missing) < len(members):
            reason = "This is listed with the things that are added up, but has no amount."
            raise RefusedError(
                "open_sum", "member without an amount", reason, (missing[0][0].start, missing[0][-1].end)
            )


def _is_mentioned(token: Token, derived: str) -> bool:
    return token.noun in derived or token.text in derived


def _lists(clause: Clause) -> Iterator[list[list[Token]]]:
    """The runs of noun phrases that commas and "and" join. A head noun that several share is left off."""
    members: list[list[Token]] = [[]]
    joined = False
    for token in (*clause.tokens, None):
        if token and token.text in (",", "and"):
            joined |= token.text == "and" and any(members)
            members.append([])
        elif (
            token
            and not token.adjective
            and (is_thing(token) or (token is clause.tokens[-1] and token.is_a("verbal-noun")))
        ):
            members[-1].append(token)
        elif not (token and (token.number or token.text in ("a", "the", "some")) and not members[-1]):
            listed = [member for member in members if member]
            if joined and len(listed) > 1:
                yield [*listed[:-1], listed[-1][:1]] if listed[0][-1].is_a("contrast") else listed
            members, joined = [list[Token]()], False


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
    member_without_an_amount,
    person_left_out,
)
