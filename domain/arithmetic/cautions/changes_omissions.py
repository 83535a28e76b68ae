"""Cautions about words and numbers that the derivation leaves out."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ..lexer import Token
from ..refusals import RefusedError
from .changes_clauses import PRONOUNS, STATES, Clause, Outline, is_thing, names_in, noun_phrase, things_in

_DISTINCT_DEEDS = frozenset(("buy", "eat", "find", "give", "lose", "make", "read", "sell", "throw", "watch"))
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


def number_dismissed_without_proof(outline: Outline) -> None:
    """An unused number must plainly count other things, another person's things, or the parts of the story."""
    if outline.steps("pattern"):
        return
    for span in outline.certificate.unused:
        for number in outline.within(span):
            if number.number and not outline.answered.uses(number) and not _is_beside_the_point(outline, number):
                reason = "The answer would not use this number, and it may bear on what is asked."
                raise RefusedError("unused_quantity", "number dismissed", reason, (number.start, number.end))


def _is_beside_the_point(outline: Outline, number: Token) -> bool:
    clause = outline.clause_of(number)
    if number.text in ("one", "1") or number in outline.asked or _is_repeated(outline, number):
        return True
    counted = _counted(clause, number)
    used = [token for token in outline.tokens if token.number and outline.answered.uses(token)]
    tracked = [_counted(outline.clause_of(token), token) for token in used]
    bare = any(not kind and token.start > number.start for kind, token in zip(tracked, used, strict=True))
    if counted and not any(counted & kind for kind in tracked):
        return not (bare and outline.stocks)
    return (
        _is_another_persons(outline, clause, outline.subject_of(clause))
        or _is_another_deed(outline, clause, number)
        or _is_set_apart(outline, clause, number)
    )


def _is_another_deed(outline: Outline, clause: Clause, number: Token) -> bool:
    """Eating is not giving, though handing is, and what one person buys another sells."""
    asked = outline.question.verb
    if asked in STATES:
        opening = any(token.value == "start" for token in outline.asked)
        return opening and clause.verb not in STATES and not outline.stocks
    if outline.stocks or clause.verb in STATES:
        return not outline.stocks and (number.start < _first_number(outline) or asked in ("pay", "spend"))
    strangers = names_in(outline.subject_of(clause)) - outline.question.names
    return clause.verb != asked and {clause.verb, asked} <= _DISTINCT_DEEDS and not strangers and not number.value


def _is_set_apart(outline: Outline, clause: Clause, number: Token) -> bool:
    """The number has a time, a receiver or a kind of its own, and the question names a rival one."""
    own = list(takewhile(lambda token: not token.number and token.text not in ("and", ","), clause.after(number)))
    asked = {token.text for token in outline.asked}
    for word_class in ("time", "contrast"):
        stated = {token.text for token in own if token.is_a(word_class)}
        if stated and not stated & asked and any(token.is_a(word_class) for token in outline.asked):
            return True
    links = {token.text for token in own if token.text in ("for", "from", "of", "to", "with")}
    if links & asked and not outline.stocks:
        start = next(index for index, token in enumerate(own) if token.text in links & asked)
        return not things_in(own[start:]) <= things_in(outline.asked)
    return {"before", "after"} <= asked | {token.text for token in own}


def _is_repeated(outline: Outline, number: Token) -> bool:
    return any(token.text == number.text and outline.answered.uses(token) for token in outline.tokens)


def _counted(clause: Clause, number: Token) -> frozenset[str]:
    if number.is_a("money"):
        return frozenset((number.value,))
    following = [token for token in clause.after(number) if token.text not in ("fewer", "less")]
    return frozenset(token.noun for token in noun_phrase(following)[-1:])


def _is_another_persons(outline: Outline, clause: Clause, subject: Sequence[Token]) -> bool:
    """Only a bare name counts: "the red box" and "Class B" are told from their like too easily."""
    named = [token for token in subject if is_thing(token)]
    if "than" in clause.words and named and not things_in(named) & things_in(outline.asked):
        return True
    if not named or not all(token.is_a("name") for token in named) or not outline.question.names:
        return False
    if names_in(named) & outline.question.names:
        return False
    if "as" in clause.words:
        return True
    involves = clause.names & outline.question.names or clause.words & PRONOUNS
    return not involves and (clause.verb in STATES or not outline.stocks)


CHECKS = (
    remark_among_the_facts,
    deed_without_a_number,
    member_without_an_amount,
    person_left_out,
    number_dismissed_without_proof,
)
