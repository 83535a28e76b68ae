"""What the words without a number may hide: one more change, or one more member of a list."""

from collections.abc import Sequence
from itertools import pairwise

from ...meaning.facts.periods import TURNS
from ..amounts import Amount
from ..chunks import Chunk
from ..clauses import Clause
from ..outline import Outline
from ..people import THEY

_STANDING_IN = ("them", "it", "they", "these", "those", "ones")
_OF_DOING_LIKEWISE = ("not", "also", "too", "so", "as well")


def gaps(outline: Outline, noun: str, *, stock: bool = True) -> list[Clause]:
    """The remarks that may tell of one more amount.

    Almost any deed may change a `stock`. What was done, as against what is held, grows only by more of the same.
    """
    return [
        clause
        for clause in outline.remarks
        if (
            _tells_of_another(outline, clause, noun)
            if outline.is_opening(clause)
            else _may_count(outline, clause, noun, stock=stock)
        )
    ]


def touches(outline: Outline, clause: Clause, noun: str) -> bool:
    """Whether the clause names the things that are counted, or may stand in for them."""
    lexicon = outline.lexicon
    tracked = {noun, *(word for one in outline.amounts for word in (one.noun, *one.kind))} - {""}
    tracked |= {"money"} if lexicon.dimension(noun) == "money" else set[str]()
    named = any(lexicon.is_kind_of(token.noun, word) for token in clause.tokens for word in tracked)
    return (
        named
        or _is_vague(outline, clause)
        or clause.is_relative
        or any(one.text in _STANDING_IN for one in clause.tokens)
    )


def _is_vague(outline: Outline, clause: Clause) -> bool:
    return any(amount.clause is clause for amount in outline.vague)


def _tells_of_another(outline: Outline, clause: Clause, noun: str) -> bool:
    """An opening "Ada painted jugs" introduces the amounts. "Ada painted jugs in June", or "Bo had jugs", adds one."""
    verb, money = clause.verb, outline.lexicon.dimension(noun) == "money"
    if money and "after" in clause.links and verb and verb.role in ("buy", "pay") and outline.asked.verb.role == "pay":
        return True
    alike = (
        not any(one.clause is clause for one in outline.idle)
        and clause.verb is not None
        and any(clause.verb.plain == one.verb.plain for one in outline.amounts)
    )
    if not alike or not touches(outline, clause, noun) or (clause.verb and clause.verb.lemma == "be"):
        return False
    dated = any(token.is_a("calendar") or token.is_a("day") or token.is_a("ordinal") for token in clause.tokens)
    doers = frozenset[str]().union(*(one.who for one in outline.amounts))
    named = frozenset[str]().union(*(one.words for one in outline.amounts))
    to_another = (
        verb is not None and verb.role == "transfer" and any(not lead and chunk.owner for lead, chunk in clause.phrases)
    )
    return (
        dated
        or to_another
        or bool(clause.setting.intersection(outline.people.genders) - named)
        or not (clause.who <= doers or THEY in clause.who | doers)
    )


def _may_count(outline: Outline, clause: Clause, noun: str, *, stock: bool) -> bool:
    verb = clause.verb
    if any(one.clause is clause and (one.is_state or clause.head or not stock) for one in outline.idle):
        return False
    if verb is None or len(clause.chunks) == 1 or clause.says(*_OF_DOING_LIKEWISE) or verb.lemma == "do":
        return True
    if any(verb.plain == one.verb.plain and not one.is_state for one in outline.amounts):
        return not _retells(outline, clause)
    touching = touches(outline, clause, noun)
    if verb.lemma == "be":
        billed = any(token.is_a("expense") for token in clause.tokens)
        return billed or _is_vague(outline, clause) or (stock and touching and not clause.is_relative)
    if verb.role in ("have", "plain", "progress") and not (stock and _brings_in_another(outline, clause)):
        return touching and (verb.role == "have" or bool(verb.particle) or _is_vague(outline, clause))
    return (stock or touching or bool(outline.lexicon.dimension(noun))) and not _retells(outline, clause)


def _brings_in_another(outline: Outline, clause: Clause) -> bool:
    """ "A crow visits", in a sentence of its own, hints at more than it says."""
    apart = all(one.clause.sentence != clause.sentence for one in (*outline.amounts, outline.asked))
    return apart and all(one.who != clause.who for one in outline.amounts)


def _retells(outline: Outline, clause: Clause) -> bool:
    """ "After eating them, how many..." tells of no further eating."""
    asking = clause.sentence == outline.asked.clause.sentence and bool(clause.links & {"after", "before", "when"})
    earlier = {token.verb for token in outline.story.tokens if token.end <= clause.place[0]}
    return asking and not clause.amounts and clause.verb is not None and clause.verb.plain in earlier


def opens_with_some(outline: Outline, noun: str) -> bool:
    """Whether the story says that there were some before those that it counts."""
    first = outline.amounts[0]
    earlier = [one for one in outline.remarks if outline.is_opening(one) and touches(outline, one, noun)]
    others = [one for one in earlier if not (one.verb and one.verb.plain == first.verb.plain)]
    held = any(one.verb is None or one.verb.role == "have" or one.amounts for one in others)
    return held or first.is_further or "collection" in outline.told


def require_closed_lists(outline: Outline, also: frozenset[str] = frozenset()) -> None:
    """No list may name, beside something that has an amount, something that has none: "on Monday and Friday".

    A list of people who do something else together matters only to a question about "them"."""
    numbered = also.union(*(amount.words for amount in outline.amounts))
    for clause in outline.clauses:
        for members in lists_in(clause):
            outline.require(members[0].kind != "amount" or all(chunk.kind == "amount" for chunk in members))
            if clause in outline.remarks and members[0].is_someone and members[0] in clause.subject:
                continue
            words = [_naming(outline, chunk) for chunk in members]
            shared = words[0].intersection(*words) | ({members[-1].head.noun} if len(words[-1]) > 1 else set[str]())
            outline.require(len({bool((own - shared) & numbered) for own in words}) == 1)
        outline.require(not _ends_without_an_amount(clause))


def _naming(outline: Outline, chunk: Chunk) -> frozenset[str]:
    return frozenset((outline.people.meet(chunk),)) if chunk.is_someone else chunk.lemmas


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
        opens = before.word in ("and", ",") and chunk.kind == "thing" and not (chunk.is_someone or chunk.owner)
        if counted and opens and (chunk.says("a", "another", "some") or chunk.head.plural):
            return True
    return False


def turns_are_complete(amounts: Sequence[Amount], outline: Outline) -> bool:
    """A first and a third game leave a second untold, as does a third that the story only mentions."""
    told = {token.text for token in outline.story.tokens if token.text in TURNS}
    numbered = told.intersection(frozenset[str]().union(*(amount.words for amount in amounts)))
    return len(numbered) < 2 or told == numbered == set(TURNS[: len(told)])
