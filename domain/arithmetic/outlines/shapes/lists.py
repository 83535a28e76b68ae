"""Lists with a hole in them: a member that the story names, and gives no amount for."""

from collections.abc import Sequence
from itertools import pairwise

from ...meaning.facts.periods import TURNS
from ..amounts import Amount, Words
from ..chunks import Chunk
from ..clauses import Clause
from ..outline import Outline


def require_closed_lists(outline: Outline) -> None:
    """No list may name, beside something that has an amount, something that has none: "on Monday and Friday"."""
    numbered = frozenset[str]().union(*(amount.words for amount in outline.amounts))
    for clause in outline.clauses:
        outline.require(not _ends_without_an_amount(clause))
        for members in lists_in(clause):
            outline.require(members[0].kind != "amount" or all(chunk.kind == "amount" for chunk in members))
            # People who do something else together matter only to a question about "them".
            company = clause in outline.remarks and members[0].is_someone and members[0] in clause.subject
            outline.require(company or len({bool(own & numbered) for own in _telling_words(outline, members)}) == 1)


def _telling_words(outline: Outline, members: Sequence[Chunk]) -> list[Words]:
    """What sets each member apart. The "pens" of "red and blue pens" is said of both."""
    words = [frozenset((outline.people.meet(chunk),)) if chunk.is_someone else chunk.lemmas for chunk in members]
    shared = words[0].intersection(*words) | ({members[-1].head.noun} if len(words[-1]) > 1 else set[str]())
    return [own - shared for own in words]


def lists_in(clause: Clause) -> list[list[Chunk]]:
    """Noun phrases joined by commas and a last "and". A preposition may be repeated."""
    found: list[list[Chunk]] = []
    run: list[Chunk] = []
    joints: list[str] = []
    for chunk in clause.chunks:
        if chunk.word in (",", "and"):
            joints.append(chunk.word)
        elif not chunk.word:
            run = [*run, chunk] if joints else [chunk]
            found += [run] if "and" in joints and len(run) > 1 else []
            joints = []
        elif not (joints and chunk.is_a("preposition")):
            run, joints = [], []
    return found


def _ends_without_an_amount(clause: Clause) -> bool:
    """ "60 from one tree and a basketful from another" goes on, where "5 for Al and Bo" does not."""
    counted = False
    for before, chunk in pairwise(clause.chunks):
        counted = counted or before.kind == "amount"
        opens = (
            before.word in ("and", ",", "then", "other")
            and chunk.kind == "thing"
            and not (chunk.is_someone or chunk.owner)
        )
        if counted and opens and (chunk.says("a", "another", "some") or chunk.head.plural):
            return True
    return False


def turns_are_complete(outline: Outline, amounts: Sequence[Amount]) -> bool:
    """A first and a third game leave a second untold, as does a third that the story only mentions."""
    told = {token.text for token in outline.story.tokens if token.text in TURNS}
    numbered = told.intersection(frozenset[str]().union(*(amount.words for amount in amounts)))
    return len(numbered) < 2 or told == numbered == set(TURNS[: len(told)])
