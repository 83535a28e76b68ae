"""Things of a kind that is being counted may not turn up without a number: "he sold 3 to Al, and pens to Bo"."""

from collections.abc import Sequence
from itertools import takewhile

from ..lexer import Token
from ..meaning.keys import CHANGES
from ..refusals import RefusedError
from .derivation import Derivation


def require_numbered(derivation: Derivation, sentences: Sequence[Sequence[Token]]) -> None:
    story = derivation.story
    stated = [fact for fact in derivation.used if not fact.parents and fact.amount.number and not fact.has("implied")]
    counted = {sort.head for fact in stated for sort in (fact.key.sort, *fact.key.pers) if not sort.dimension}
    for sentence in sentences:
        for at, token in enumerate(sentence):
            told = token.plural and token.noun in counted and token.end <= story.question[0]
            bare = told and _lacks_a_number(derivation, _without_modifiers(sentence[:at]), sentence[at + 1 :])
            if bare or any(test(derivation, sentence, at) for test in (_opens_an_uncounted_member, _does_it_again)):
                reason = "These seem to count too, but the problem does not say how many there are."
                raise RefusedError("not_stated", "amount without a number", reason, (token.start, token.end))


def _opens_an_uncounted_member(derivation: Derivation, sentence: Sequence[Token], at: int) -> bool:
    """A list of amounts that the answer uses goes on without one: "20 to Al and a sackful to Bo"."""
    if at < 2 or sentence[at - 1].text != "and" or sentence[at].start >= derivation.story.question[0]:
        return False
    member = list(takewhile(lambda token: token.text not in (",", "and", "if", "how"), sentence[at:]))
    words = member[2:] if [token.text for token in member[:2]] in (["there", "are"], ["there", "were"]) else member
    nominal = bool(words) and (words[0].text in ("a", "another") or (words[0].plural and not words[0].is_a("name")))
    phrase = list(takewhile(lambda token: not token.is_a("preposition"), words))
    a_clause = any(token.is_a("verb") and not token.is_a("verbal-noun") for token in phrase)
    if not nominal or a_clause or _gives_a_number(derivation, member) or any(token.number for token in member):
        return False
    if any(tag.head == phrase[-1].noun for key in derivation.story.wanted for tag in key.labels if key.role == "cost"):
        return False
    stops = () if sentence[at - 2].text == "," else ("and", "than", "as")
    previous = list(takewhile(lambda token: token.text not in stops, sentence[at - 2 :: -1]))
    under_one_number = sentence[at - 2].plural and member[0].plural
    return _gives_a_number(derivation, previous) and not under_one_number


def _does_it_again(derivation: Derivation, sentence: Sequence[Token], at: int) -> bool:
    """The doing that is measured goes on without a number: "walked 2 miles, then walked home", "and did some more"."""
    token, rest = sentence[at], sentence[at + 1 :]
    if at == 0 or not token.verb or sentence[at - 1].text not in (",", "and", "then"):
        return False
    if token.start >= derivation.story.question[0] or not _gives_a_number(derivation, sentence[:at]):
        return False
    same_deed = any(fact.key.verb == token.verb and not fact.is_state for fact in derivation.used)
    some_other = len(rest) > 1 and rest[0].is_a("vague") and rest[1].text == "other"
    counted = any(one.number or one.is_a("operator") or one.is_a("vague") or one.text in ("a", "more") for one in rest)
    return some_other or (same_deed and not counted and token.is_a("verb") and not token.plural)


def _gives_a_number(derivation: Derivation, tokens: Sequence[Token]) -> bool:
    knowns = derivation.story.knowns
    starts = {place[0] for name in derivation.names if name in knowns and (place := knowns[name].place)}
    return any(token.start in starts for token in tokens)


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
