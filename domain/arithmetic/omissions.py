"""Things of a kind that is being counted may not turn up without a number: "he sold 3 to Al, and pens to Bo"."""

from collections.abc import Sequence

from .gates import Derivation
from .lexer import Token
from .meaning.keys import CHANGES
from .refusals import RefusedError


def require_numbered(derivation: Derivation, sentences: Sequence[Sequence[Token]]) -> None:
    story = derivation.story
    stated = [fact for fact in derivation.used if not fact.parents and fact.amount.number and not fact.has("implied")]
    counted = {sort.head for fact in stated for sort in (fact.key.sort, *fact.key.pers) if not sort.dimension}
    for sentence in sentences:
        for at, token in enumerate(sentence):
            told = token.plural and token.noun in counted and token.end <= story.question[0]
            if told and _lacks_a_number(derivation, _without_modifiers(sentence[:at]), sentence[at + 1 :]):
                reason = "These seem to count too, but the problem does not say how many there are."
                raise RefusedError("not_stated", "amount without a number", reason, (token.start, token.end))


def _without_modifiers(before: Sequence[Token]) -> Sequence[Token]:
    while before and not before[-1].plural and (before[-1].is_a("noun") or before[-1].is_a("adjective")):
        before = before[:-1]
    return before


def _lacks_a_number(derivation: Derivation, before: Sequence[Token], after: Sequence[Token]) -> bool:
    numbered = any(token.number for token in (*before, *after))
    if not before:
        return numbered and len(after) > 1 and after[0].verb == "be" and after[1].is_a("contrast")
    if before[-1].text in (",", "and", "another"):
        starts_a_clause = bool(after) and after[0].is_a("verb") and not after[0].is_a("ing")
        return not starts_a_clause and _last_member_has_a_number(before[:-1])
    doers = {fact.key.person for fact in derivation.used if fact.key.verb == before[-1].verb}
    if len(before) < 2 or derivation.story.lexicon.verb_class.get(before[-1].verb) not in (*CHANGES, "have", "need"):
        return False
    people = {fact.key.person for fact in derivation.used}
    subject, priced = before[-2], bool(after) and after[0].text in ("for", "at", "in")
    another_doer = subject.is_a("name") and any(doers) and not any(subject.text in one for one in people)
    listed = doers and not priced and any(one.text == "," and other.number for one, other in _near_pairs(after))
    asks_start = any("start" in key.marks for key in derivation.story.wanted)
    uncounted_change = asks_start and before[-1].is_a("past") and before[-1].verb != "have" and not doers
    return bool(another_doer or listed or uncounted_change or any(token.value == "already" for token in after))


def _near_pairs(tokens: Sequence[Token]) -> list[tuple[Token, Token]]:
    return [(one, other) for at, one in enumerate(tokens) for other in tokens[at + 1 : at + 5]]


def _last_member_has_a_number(before: Sequence[Token]) -> bool:
    """Not so in "9 pens and clips", where one number covers both, nor in "as many as pens and clips"."""
    numbers = [index for index, token in enumerate(before) if token.number]
    bare = bool(before) and before[-1].plural and not any(token.number for token in before[-3:])
    return bool(numbers) and not bare and any(not token.is_a("noun") for token in before[numbers[-1] + 1 :])
