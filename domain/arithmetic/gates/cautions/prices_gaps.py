"""Cautions about amounts that a problem names and does not give."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from ...lexer import Token
from . import prices_reading as read
from .answered import Answered, Caution
from .prices_reading import Words, refusal, says

_UNSTATED_PARTS = ("portion", "part", "majority", "minority", "proportion")


def part_of_unstated_size(answered: Answered) -> None:
    words = read.telling(answered)
    for lead, article, token, after in zip(words, words[1:], words[2:], words[3:], strict=False):
        is_part = article.text in ("a", "the") and token.text in _UNSTATED_PARTS and lead.verb != "be"
        if is_part and (after.text == "of" or after.verb):
            raise refusal(
                "not_stated", "part of unstated size", "The size of this part is not given.", [article, token]
            )


def measure_without_a_number(answered: Answered) -> None:
    """A unit with nothing or "some" before it, or a plural after "every", is an amount that is not given."""
    for sentence in answered.sentences:
        for before, token in pairwise(sentence):
            if not token.plural or token.text == token.noun or token in read.asking(answered):
                continue
            bare = before.text in ("and", "for") or before.is_a("verb")
            bare = bare or (before.is_a("vague") and not read.is_quoted(answered, before))
            if before.text in ("every", "per") or (bare and token.is_a("unit")):
                raise refusal("not_stated", "measure without a number", "This amount is not given.", [before, token])


def _is_member(token: Token) -> bool:
    return any(map(token.is_a, ("noun", "name", "contrast"))) and not token.number


def _lists(sentence: Words) -> Iterator[list[list[Token]]]:
    """The members of each list that is joined by "and" or "or"."""
    for at, joint in enumerate(sentence):
        if joint.text not in ("and", "or"):
            continue
        start, end = at, at + 1
        while start and (_is_member(sentence[start - 1]) or sentence[start - 1].text in (",", "a", "the", "some")):
            start -= 1
        while end < len(sentence) and (_is_member(sentence[end]) or sentence[end].text in ("a", "the", "some")):
            end += 1
        members: list[list[Token]] = [[]]
        for token in sentence[start:end]:
            if _is_member(token):
                members[-1].append(token)
            elif token.text in (",", "and", "or"):
                members.append([])
        members = [member for member in members if member]
        if (
            len(members) > 1
            and sentence[at + 1 : end]
            and not any(token.number for token in sentence[start - 1 : start])
        ):
            yield members


def listed_without_an_amount(answered: Answered) -> None:
    """When some members of a list are given amounts and another is never heard of again, a total is not known."""
    asked = {token.noun for token in read.asking(answered)}
    for sentence in answered.sentences:
        elsewhere = [token for token in read.telling(answered) if token not in sentence]
        mentioned = {token.noun for token in elsewhere}
        measured = {token.noun for token in elsewhere if read.is_quoted(answered, token)}
        for members in _lists(sentence):
            if any(map(answered.uses, sentence)) or members[0][0] in read.asking(answered):
                continue
            heads = [{token.noun for token in member} for member in members]
            shared = heads[-1] - {members[-1][0].noun} if members[0][-1].is_a("contrast") else set[str]()
            given = [words - shared for words in heads if (words - shared) & measured]
            missing = [words - shared for words in heads if not (words - shared) & mentioned]
            only_given_asked = any(words & asked for words in given) and not any(words & asked for words in missing)
            solved_for = not read.is_direct(answered) and any(words & asked for words in missing)
            if given and missing and not (only_given_asked or solved_for):
                reason = "The problem lists more members than it gives amounts for."
                raise refusal("open_sum", "sum with a missing member", reason, [members[0][0], members[-1][-1]])


def listed_and_left_out(answered: Answered) -> None:
    """Of two amounts listed side by side, one is dropped although the question does not pick the other."""
    asked = {token.noun for token in read.asking(answered)} - {""}
    for clause in read.clauses(answered):
        counts = [
            (token, {word.noun for word in clause[at + 1 : at + 4] if word.noun})
            for at, token in enumerate(clause)
            if token.number and not token.is_a("money") and clause[at + 1 : at + 2] and read.is_thing(clause[at + 1])
        ]
        kept = [nouns for token, nouns in counts if answered.uses(token)]
        unused = {span.start for span in answered.certificate.unused}
        dropped = [token for token, _ in counts if token.start in unused and not answered.uses(token)]
        if not (kept and dropped and says(clause, "and")) or any(nouns & asked for nouns in kept):
            continue
        if (
            any(read.worked(answered, "rate times count"))
            and read.is_direct(answered)
            and not any(read.worked(answered, "total over rate"))
        ):
            reason = "The question may cover these too, and no rate is given for them."
            raise refusal("open_sum", "member without a rate", reason, dropped[:1])


def _subject(sentence: Words) -> Words:
    """What a sentence is about: its opening name or noun phrase, or the place where "there are" some things."""
    if len(sentence) < 3 or sentence[1].number:
        return ()
    if sentence[0].is_a("name") and sentence[1].verb:
        keeps_apart = sentence[1].verb in ("have", "own", "want") or any(token.is_a("money") for token in sentence)
        return sentence[:1] if keeps_apart else ()
    if sentence[0].text == "there" and says(sentence[-3:-2], "in", "at", "on") and sentence[-2].text == "a":
        return sentence[-1:]
    if sentence[0].text not in ("a", "the", "another", "other", "his", "her"):
        return ()
    return [sentence[1], *takewhile(lambda token: token.is_a("noun") and not token.verb, sentence[2:])]


def _has_a_peer(answered: Answered, sentence: Words, numbers: set[Token]) -> bool:
    """Whether the sum takes another named person's amount from a sentence of the same form."""
    others = (other for other in answered.sentences if other != sentence and numbers.intersection(other))
    alike = [other for other in others if other[0].is_a("name") and read.verbs(other) & read.verbs(sentence)]
    return sentence[0].is_a("name") and any(not says(other, "as", "than") for other in alike)


def _is_stranger(answered: Answered, sentence: Words) -> bool:
    """Whether a sentence gives one amount, for a subject that is mentioned nowhere else, and refers to nothing."""
    subject = _subject(sentence)
    is_tied = says(sentence[1:], "as", "than", "of", "him", "her", "them", "it", "more")
    compared = (quote for step, _, _ in read.worked(answered, "comparison") for quote in step.quotes)
    is_tied = is_tied or any(sentence[0].start <= quote.start < sentence[-1].end for quote in compared)
    is_tied = is_tied or any(token.is_a("name") for token in sentence[1:])
    if not subject or is_tied or sum(bool(token.number) for token in sentence) > 1:
        return False
    elsewhere = {token.noun for token in read.tokens(answered) if token not in sentence} - {""}
    is_relative = says(sentence[:1], "his", "her") and not any(token.verb in ("be", "take") for token in sentence)
    return not is_relative and not any(token.noun in elsewhere for token in subject)


def stranger_in_a_sum(answered: Answered) -> None:
    """A sentence about something that the story never mentions again is an aside, unless others are told alike."""
    strangers = [sentence for sentence in answered.sentences if _is_stranger(answered, sentence)]
    for terms in read.summands(answered):
        behind = [set(read.numbers_behind(answered, term)) for term in terms]
        in_one_term = {
            number for numbers in behind for number in numbers if sum(number in other for other in behind) == 1
        }
        added = [sentence for sentence in strangers if in_one_term.intersection(sentence)]
        for sentence in added:
            is_alone = sum(read.verbs(other) == read.verbs(sentence) for other in added) == 1
            if is_alone and sentence != answered.sentences[0] and not _has_a_peer(answered, sentence, in_one_term):
                reason = "Nothing ties this amount to the ones that it is added to or taken from."
                raise refusal("ambiguous", "stranger in a sum", reason, sentence)


CAUTIONS: tuple[Caution, ...] = (
    part_of_unstated_size,
    measure_without_a_number,
    listed_without_an_amount,
    listed_and_left_out,
    stranger_in_a_sum,
)
