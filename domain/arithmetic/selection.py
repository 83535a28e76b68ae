"""A word of the question that tells amounts apart must decide which of them the answer takes."""

from .gates import Derivation
from .meaning.keys import Fact
from .refusals import RefusedError, ambiguous

_LIGHT_DEEDS = ("use", "make", "take", "need", "get", "put")
_SETTING_AGAINST = ("not", "than", "percent", "percentage", "fraction", "left", "remaining", "all", "both", "their")
"""With these a question may name one amount and rest on others."""


def require_selected(derivation: Derivation) -> None:
    story = derivation.story
    start, end = story.question
    asked = {word for token in story.tokens if start <= token.start < end for word in (token.text, token.noun)}
    _require_a_deed(derivation)
    if not asked.isdisjoint(_SETTING_AGAINST):
        return
    for fact in _lineage(derivation.asked):
        if fact.has("sum"):
            _require_all_or_none_named(fact.parents, asked)
    _require_named_kind(derivation, asked)


def _require_a_deed(derivation: Derivation) -> None:
    """What someone merely has, in boxes or not, is not what they used or made."""
    stated = [fact for fact in derivation.used if not fact.parents]
    held = all(fact.is_state and not fact.has("asked") for fact in stated) and any(fact.key.person for fact in stated)
    wanted = derivation.story.wanted
    deed = all(key.verb in _LIGHT_DEEDS and not key.is_money and key.mood != "can" for key in wanted)
    if held and deed and wanted and derivation.asked.has("product"):
        reason = "The problem says what there is, and not what was done with it."
        raise RefusedError("not_stated", "amount not stated", reason, derivation.story.question)


def _lineage(fact: Fact) -> list[Fact]:
    return [fact, *(ancestor for parent in fact.parents for ancestor in _lineage(parent))]


def _words(fact: Fact) -> set[str]:
    """Its kind and its owner, and those of the amounts that it was worked out from."""
    keys = [one.key for one in (fact, *fact.basis) if not one.key.pers]
    owners = {word for key in keys if key.owner for word in key.owner.head.split()[-1:]}
    return owners.union(*(key.sort.words for key in keys))


def _require_all_or_none_named(members: tuple[Fact, ...], asked: set[str]) -> None:
    """A question about "the yellow balls" is not about the sum of the red and the yellow."""
    words = [_words(member) for member in members]
    shared = words[0].intersection(*words)
    named = [bool((own - shared) & asked) for own in words if own - shared]
    if any(named) and not all(named):
        raise _unselected(members[-1])


def _require_named_kind(derivation: Derivation, asked: set[str]) -> None:
    """Nor is one about "the blue shirts" answered from the green ones alone."""
    taken = [fact for fact in derivation.asked.basis if fact.key.sort.words]
    said = set[str]().union(*(fact.said() for fact in derivation.asked.basis))
    for fact in derivation.story.facts:
        sort = fact.key.sort
        passed_over = fact in derivation.used and (sort.words & asked) - said
        if passed_over and any(
            one.key.sort.head == sort.head and asked.isdisjoint(one.key.sort.words) for one in taken
        ):
            raise _unselected(fact)


def _unselected(fact: Fact) -> RefusedError:
    reason = "The question names some of these amounts, and the answer would take others too."
    return ambiguous("amount that the question does not name", reason, fact.place)
