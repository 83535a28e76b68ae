"""Cautions about a question or comparison that concerns something other than what was worked out."""

from itertools import pairwise

from ..lexer import Token
from ..refusals import RefusedError, ambiguous
from .changes_clauses import STATES, Outline, noun_phrase

_GENERAL_VERBS = STATES | {"cost", "do", "earn", "get", "make", "need", "pay", "spend", "take", "use"}


def _narrows(token: Token) -> bool:
    return any(map(token.is_a, ("calendar", "day", "contrast", "name", "label"))) or token.text in (
        "morning",
        "afternoon",
        "evening",
    )


def question_about_something_new(outline: Outline) -> None:
    """Nothing that the story states can fix what was spent "on shoes" if it never mentions shoes."""
    told = [token for token in outline.tokens if token not in outline.question.tokens]
    known = {word for token in told for word in (token.text, token.noun, token.verb)} - {""}
    assumed = " ".join(outline.certificate.assumptions).lower()
    asked = outline.question.tokens
    if outline.counts(asked) or outline.steps("pattern"):
        return
    for index, token in enumerate(asked):
        phrase = noun_phrase(asked[index + 1 :]) if token.text in ("on", "to", "from", "for") else []
        bare = bool(phrase) and asked[index + 1] is phrase[0] and not phrase[0].verb and not phrase[-1].is_a("time")
        measured = token.adjective or outline.steps("the rest", "complement") or token.verb
        words = [token] if _narrows(token) and not measured else phrase if bare else []
        if words and not any({word.text, word.noun} & known or word.text in assumed for word in words):
            reason = "The question asks about this, and the problem says nothing of it."
            raise RefusedError("not_stated", "question about something new", reason, (words[0].start, words[-1].end))


def total_of_other_deeds(outline: Outline) -> None:
    """When the story uses the question's own verb, amounts told with another verb may be no part of the total."""
    verb = outline.question.verb
    for total in outline.totals:
        alike = [term for term in total.terms if verb in {token.verb for token in term.clause.verbs}]
        others = [term for term in total.terms if term not in alike and term.clause.verb not in STATES]
        if total.is_answer and verb not in _GENERAL_VERBS and alike and others:
            reason = "The question asks about one deed, and this amount belongs to another."
            raise ambiguous("total of other deeds", reason, others[0].clause.place)


def total_beyond_the_question(outline: Outline) -> None:
    """A question that names a day or a colour leaves out the amounts of other days and colours."""
    for word_class in ("calendar", "day", "contrast", "ordinal"):
        asked = {token.text for token in outline.asked if token.is_a(word_class)}
        for term in (term for total in outline.totals if total.is_answer and asked for term in total.terms):
            stated = {token.text for token in term.clause.tokens if token.is_a(word_class)}
            if stated and not stated & asked and not outline.question.words & {"through", "to", "by", "after"}:
                reason = "The question does not ask about this amount, yet the answer would include it."
                raise ambiguous("total beyond the question", reason, term.clause.place)


def overlap(outline: Outline) -> None:
    """Those who do "both" things are not the sum of those who do each, and what goes "to both" may go twice."""
    for clause in outline.clauses:
        for before, token in pairwise(clause.tokens):
            if token.text != "both" or not any(other.text == "and" for other in clause.after(token)):
                continue
            if clause is outline.question:
                unsafe = before in clause.verbs and before.verb not in ("do", "be", "have") and _asks_who(outline)
            else:
                unsafe = before.is_a("preposition") or before in clause.verbs
            if unsafe:
                reason = '"Both" may mean an overlap, a sum, or the same amount twice.'
                raise ambiguous("both", reason, (token.start, clause.place[1]))


def _asks_who(outline: Outline) -> bool:
    return "many" in outline.question.words and not outline.question.words & {"do", "does", "did", "will"}


def comparison_across_deeds(outline: Outline) -> None:
    """ "Zoe sold twice as many as Mia" is about what Mia sold, and not about what she has."""
    for clause in outline.statements:
        if len(clause.tokens) < 2 or clause.tokens[-2].text not in ("as", "than") or not clause.tokens[-1].is_a("name"):
            continue
        standard = clause.tokens[-1].text
        told = [
            other
            for other in outline.statements
            if outline.counts(other.tokens) and any(token.text == standard for token in outline.subject_of(other))
        ]
        held = {other.verb in STATES for other in told}
        if held == {True} and clause.verb not in STATES and all(other.verb == "have" for other in told):
            reason = "This compares two deeds, and the problem says only what the other person has."
            raise RefusedError("not_stated", "comparison across deeds", reason, clause.place)


CHECKS = (
    question_about_something_new,
    total_of_other_deeds,
    total_beyond_the_question,
    overlap,
    comparison_across_deeds,
)
