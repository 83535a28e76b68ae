"""Whether some amounts can be added: they are told alike, and none may be a part of another."""

from collections.abc import Sequence
from itertools import combinations

from ...lexicon import Lexicon
from ..amounts import Amount, Words
from ..chunks import Chunk
from ..outline import Outline
from ..people import THEY
from .lists import lists_in, turns_are_complete

_PERIODS = ("week", "month", "year", "weekend")


def require_members(outline: Outline, amounts: Sequence[Amount]) -> None:
    first = amounts[0]
    for amount in amounts if len(amounts) > 1 else ():
        outline.require(amount.marks <= {"then", "already", "total"} and amount.is_alone)
        outline.require(all(members[0] in amount.clause.subject for members in lists_in(amount.clause)))
        outline.require(not (amount.is_part or amount.is_negated or amount.per or amount.direction < 0))
        outline.require(not amount.direction or (amount.who == first.who and not amount.is_state))
        outline.require(
            (amount.verb.mood, amount.verb.tense == "future") == (first.verb.mood, first.verb.tense == "future")
        )
    outline.require(all(_are_distinct(outline, one, other) for one, other in combinations(amounts, 2)))
    outline.require(turns_are_complete(outline, amounts))


def _are_distinct(outline: Outline, one: Amount, other: Amount) -> bool:
    """They are of other kinds, or other people's, or else the same things in two settings."""
    mine, theirs = one.kind | {one.noun or other.noun}, other.kind | {other.noun or one.noun}
    lexicon = outline.lexicon
    if (_says_more(mine, theirs, lexicon) and _says_more(theirs, mine, lexicon)) or _are_others(outline, one, other):
        return True
    nested = mine != theirs and not one.kind > other.kind
    if nested or one.who != other.who or one.marked("total") or other.marked("total"):
        return False
    if other.chunk.says("other", "remaining"):
        return True
    rivals = _rival_settings(one, other)
    if one.is_state or (one.is_subject and one.verb.tense != "past" and not other.is_further):
        return one.is_state and one.verb.tense == other.verb.tense and "place" in rivals
    return other.is_further or other.marked("then") or bool(rivals)


def _says_more(words: Words, than: Words, lexicon: Lexicon) -> bool:
    return any(not any(lexicon.is_kind_of(own, word) for own in than) for word in words)


def _are_others(outline: Outline, one: Amount, other: Amount) -> bool:
    """Two people, or two things of one sort. Ona's cans may be among her team's."""
    names = one.who | other.who
    if not (one.who and other.who and one.who.isdisjoint(other.who) and names.isdisjoint((THEY, "we", "it"))):
        return False
    gathering = any(outline.lexicon.is_kind_of(name.split()[-1], "group") for name in names)
    alike = len({name.split()[-1] for name in names}) == 1
    return alike or not (gathering or len({outline.people.is_someone(name) for name in names}) > 1)


def _rival_settings(one: Amount, other: Amount) -> set[str]:
    """The questions, such as when or to whom, that both clauses answer, and with answers that exclude each other."""
    listed = one.clause.main is other.clause.main
    days = [{token.text for token in amount.clause.tokens if token.is_a("day")} for amount in (one, other)]
    found = {"time"} if all(days) and days[0] != days[1] else set[str]()
    for lead, mine in one.clause.phrases:
        for other_lead, theirs in other.clause.phrases:
            question = _question(lead, mine)
            alike = question == _question(other_lead, theirs) and lead != "by"
            if alike and ({lead, other_lead} == {"before", "after"} or _exclude(mine, theirs, listed=listed)):
                found.add(question)
    if other.clause.says("another") or (any(lead for lead, _ in one.clause.phrases) and other.clause.says("home")):
        found.add("place")
    return found


def _question(lead: str, chunk: Chunk) -> str:
    if chunk.head.is_a("time") or lead in ("during", "before", "after"):
        return chunk.head.noun if chunk.head.noun in _PERIODS else "time"
    return "place" if lead in ("in", "on", "at", "under", "inside") else lead


def _exclude(one: Chunk, other: Chunk, *, listed: bool) -> bool:
    """Two days, two people, or a first and a second box. Other places may lie one inside the other, unless listed."""
    mine, theirs = ({token.text for token in chunk.tokens} - {"the", "a"} for chunk in (one, other))
    gathering = one.head.plural and not other.head.plural and (other.is_someone or other.head.is_a("role"))
    if gathering or not (mine - theirs and theirs - mine):
        return False
    alike = one.head.noun == other.head.noun or any(
        one.head.is_a(name) and other.head.is_a(name) for name in ("time", "name")
    )
    return alike or listed or all(chunk.owner for chunk in (one, other))
