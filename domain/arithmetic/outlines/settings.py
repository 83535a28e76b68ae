"""Works out, clause by clause, who acts, who receives, and the set of other words that say where, when and why."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .chunks import Chunk
from .clauses import Clause
from .people import People
from .verbs import is_verb

_CONTENT = ("noun", "verbal-noun", "verb", "guessed", "ordinal", "day", "adjective", "time")
_HELPERS = ("be", "do", "have")


def settle(clauses: Sequence[Clause], people: People) -> None:
    for clause in clauses:
        _settle_people(clause, people)
        chunks = [*_inherited(clause), *clause.chunks]
        clause.setting = frozenset(word for chunk in chunks for word in _words(chunk, clause, people)) - {
            "",
            "it",
            "they",
        }
        clause.marks = _marks(clause, chunks)
    for clause, following in reversed(list(pairwise(clauses))):
        if clause.main is following.main and clause.chunks[-1].kind == "amount":
            # In "3 pens and 4 cups on Monday" the day holds for both.
            clause.setting |= following.setting
            clause.marks |= following.marks & {"left", "now", "start"}


def _settle_people(clause: Clause, people: People) -> None:
    """Someone who only hands things to another is not the "she" of the next sentence."""
    for chunk in (
        clause.chunks[: clause.chunks.index(clause.subject[0])]
        if clause.subject[:1] and clause.subject[0] in clause.chunks
        else ()
    ):
        if chunk.kind == "thing":
            people.meet(chunk)
    clause.who = frozenset(people.meet_as_subject(chunk) for chunk in clause.subject if chunk.kind == "thing")
    named = {chunk: people.meet(chunk, clause.who) for _, chunk in clause.phrases}
    clause.receiver = next((who for chunk, who in named.items() if _receives(chunk, clause)), "")
    giving = clause.verb is not None and clause.verb.role == "transfer" and clause.receiver in people.actors
    described = clause.verb is not None and clause.verb.lemma == "be" and not clause.amounts
    described = described and not any(people.genders.get(who) for who in clause.who)
    people.actors += [] if giving or described else sorted(clause.who.intersection(people.genders))


def _receives(chunk: Chunk, clause: Clause) -> bool:
    """ "To Bo", or the Bo of "gave Bo 3" and of "how many did he give Bo"."""
    after, verb = clause.after(chunk)[:1], clause.verb
    first = verb is not None and clause.head is None and clause.chunks.index(chunk) == verb.at + 1
    asking = chunk.is_someone and any(one.kind == "asked" for one in clause.amounts)
    return clause.lead(chunk) == "to" or (first and (asking or any(one.kind in ("amount", "vague") for one in after)))


def _inherited(clause: Clause) -> list[Chunk]:
    """A member of a list has the list's opening words, but for a time where it names its own."""
    if clause.head is None:
        return []
    dated = any(token.is_a("time") for token in clause.tokens)
    opening = [chunk for chunk in clause.opening if chunk.kind != "amount" and chunk not in clause.head.subject]
    return [chunk for chunk in opening if not (dated and chunk.head.is_a("time"))]


def _words(chunk: Chunk, clause: Clause, people: People) -> Iterator[str]:
    if chunk not in clause.subject or not people.is_a_role(chunk.head):
        yield people.owner(chunk)
    if chunk.kind == "thing" and chunk not in clause.subject:
        yield from (people.meet(chunk),) if chunk.is_someone else chunk.lemmas
    elif chunk.word in ("before", "after", "home"):
        yield chunk.word
    elif (
        any(map(chunk.is_a, _CONTENT))
        and not (chunk.is_a("mark") or chunk.word == "able")
        and not _is_of_the_main_verb(chunk, clause)
    ):
        token = chunk.tokens[0]
        yield "" if token.verb in _HELPERS else token.verb if is_verb([chunk], 0) else token.noun or token.text


def _is_of_the_main_verb(chunk: Chunk, clause: Clause) -> bool:
    verb = clause.verb
    return verb is not None and (chunk in clause.main.chunks[verb.first : verb.at + 1] or chunk.word == verb.particle)


def _marks(clause: Clause, chunks: Sequence[Chunk]) -> frozenset[str]:
    """ "3 left" and "3 remain" are marked alike, and "3 people left" is not marked."""
    marks = {token.value for chunk in chunks for token in chunk.tokens if token.is_a("mark")}
    if clause.verb and clause.verb.plain == "leave":
        marks.discard("left")
    if clause.verb and clause.verb.lemma == "remain":
        marks.add("left")
    if clause.verb and clause.verb.particle == "with":
        marks.add("now" if clause.says("up") else "start")
    return frozenset(marks)
