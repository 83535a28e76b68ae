"""What a clause without a number may hide: one more change, or one more of what is added up."""

from ..clauses import Clause
from ..outline import Outline
from ..people import THEY
from ..verbs import Verb

_STANDING_IN = ("them", "it", "they", "these", "those", "ones")
_OF_DOING_LIKEWISE = ("not", "also", "too", "so", "as well")


def gaps(outline: Outline, noun: str, *, stock: bool = True) -> list[Clause]:
    """The remarks that may tell of one more amount.

    Almost any deed may change a `stock`. What was done, as against what is held, grows only by more of the same.
    """
    idle = {one.clause for one in outline.idle if one.is_state or one.clause.head or not stock}
    remarks = [clause for clause in outline.remarks if clause not in idle]
    opening = [clause for clause in remarks if outline.is_opening(clause)]
    later = [clause for clause in remarks[len(opening) :] if _may_count(outline, clause, noun, stock=stock)]
    return [*(one for one in opening if one.verb and _tells_of_another(outline, one, one.verb, noun)), *later]


def touches(outline: Outline, clause: Clause, noun: str) -> bool:
    """Whether the clause names the things that are counted, or may stand in for them."""
    lexicon = outline.lexicon
    tracked = {noun, *(word for one in outline.amounts for word in (one.noun, *one.kind))} - {""}
    tracked |= {"money"} if lexicon.dimension(noun) == "money" else set[str]()
    named = any(lexicon.is_kind_of(token.noun, word) for token in clause.tokens for word in tracked)
    stands_in = clause.is_relative or any(token.text in _STANDING_IN for token in clause.tokens)
    return named or stands_in or _is_vague(outline, clause)


def _is_vague(outline: Outline, clause: Clause) -> bool:
    return any(amount.clause is clause for amount in outline.vague)


def _tells_of_another(outline: Outline, clause: Clause, verb: Verb, noun: str) -> bool:
    """An opening "Ada painted jugs" introduces the amounts. "Ada painted jugs in June", or "Bo had jugs", adds one."""
    if "after" in clause.links and verb.role in ("buy", "pay") and outline.asked.verb.role == "pay":
        return True
    alike = verb.lemma != "be" and any(verb.plain == one.verb.plain for one in outline.amounts)
    if not (alike and touches(outline, clause, noun)):
        return False
    doers = frozenset[str]().union(*(one.who for one in outline.amounts))
    others = clause.setting.intersection(outline.people.genders).difference(*(one.words for one in outline.amounts))
    by_another = not (clause.who <= doers or THEY in clause.who | doers)
    to_another = verb.role == "transfer" and any(not lead and chunk.owner for lead, chunk in clause.phrases)
    dated = any(token.is_a(name) for token in clause.tokens for name in ("calendar", "day", "ordinal"))
    return bool(others) or by_another or to_another or dated


def _may_count(outline: Outline, clause: Clause, noun: str, *, stock: bool) -> bool:
    verb = clause.verb
    if verb is None or len(clause.chunks) == 1 or clause.says(*_OF_DOING_LIKEWISE) or verb.lemma == "do":
        return True
    if any(verb.plain == one.verb.plain and not one.is_state for one in outline.amounts):
        return not _retells(outline, clause, verb)
    if stock and any(chunk.head.is_a("heap") for chunk in clause.subject):
        return True
    touching = touches(outline, clause, noun)
    if verb.lemma == "be":
        billed = any(token.is_a("expense") for token in clause.tokens)
        return billed or _is_vague(outline, clause) or (stock and touching and not clause.is_relative)
    if verb.role in ("have", "plain", "progress") and not (stock and _brings_in_another(outline, clause)):
        return touching and (verb.role == "have" or bool(verb.particle) or _is_vague(outline, clause))
    return (stock or touching or bool(outline.lexicon.dimension(noun))) and not _retells(outline, clause, verb)


def _brings_in_another(outline: Outline, clause: Clause) -> bool:
    """ "A crow visits", in a sentence of its own, hints at more than it says."""
    apart = all(one.clause.sentence != clause.sentence for one in (*outline.amounts, outline.asked))
    return apart and all(one.who != clause.who for one in outline.amounts)


def _retells(outline: Outline, clause: Clause, verb: Verb) -> bool:
    """ "After eating them, how many..." tells of no further eating."""
    asking = clause.sentence == outline.asked.clause.sentence and bool(clause.links & {"after", "before", "when"})
    return asking and not clause.amounts and outline.story.mentions(verb.plain, clause.place[0])


def opens_with_some(outline: Outline, noun: str) -> bool:
    """Whether the story says that there were some before those that it counts."""
    first = outline.amounts[0]
    earlier = [one for one in outline.remarks if outline.is_opening(one) and touches(outline, one, noun)]
    others = [one for one in earlier if not (one.verb and one.verb.plain == first.verb.plain)]
    held = any(one.verb is None or one.verb.role == "have" or one.amounts for one in others)
    return held or first.is_further or "collection" in outline.told
