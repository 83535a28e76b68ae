"""The answer must take the amounts that the wording picks out, and no others."""

from itertools import pairwise

from ..meaning.keys import Fact
from ..meaning.written import words_of
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation

_LIGHT_DEEDS = ("use", "make", "take", "need", "get", "put")
_SETTING_AGAINST = ("not", "than", "percent", "percentage", "fraction", "left", "remaining", "all", "both", "their")
"""With these a question may name one amount and rest on others."""


def require_selected(derivation: Derivation) -> None:
    story = derivation.story
    asked = {word for token in story.tokens_in(story.question) for word in (token.text, token.noun)}
    _require_a_deed(derivation)
    _require_said_of_each(derivation)
    _require_a_real_division(derivation)
    _require_all_money_known(derivation)
    _require_the_contents(derivation)
    if "extra" in asked and derivation.asked.has("sum") and all(fact.is_state for fact in derivation.used):
        raise _unselected(derivation.asked)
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


def _require_said_of_each(derivation: Derivation) -> None:
    """What is put in "one coop" of four is not in each, and what is "in it" after "each box" is not in one only."""
    story, used = derivation.story, derivation.used
    for fact in used:
        words = words_of(story, fact)
        counted = {one.key.sort.head for one in used if one.moment < fact.moment and not one.parents}
        placed = fact.has("sample") and fact.key.role == "share" and "one" in words and "can" not in words
        in_one = placed and any(one.key.sort.head in counted and one.has("receiver") for one in fact.siblings)
        after_each = any(one.key.pers and 0 < fact.place[0] - one.place[1] < len(", and  ") for one in used)
        in_it = after_each and not (fact.key.pers or fact.parents) and ("in", "it") in pairwise(words)
        if in_one or in_it:
            raise ambiguous("each or one", "This may be said of each of them, or of one only.", fact.place)


def _require_a_real_division(derivation: Derivation) -> None:
    """One team out in each game does not make a game for every team. A rate of one only hands the count back."""
    numbers = [fact.number for fact in derivation.used if fact.number and not fact.has("implied")]
    if (
        any(fact.has("quotient") for fact in _lineage(derivation.asked))
        and len(numbers) == 2
        and any(number.value == 1 for number in numbers)
    ):
        reason = "The answer would only repeat an amount, which is unlikely to be what is asked."
        raise RefusedError("unused_quantity", "answer that repeats a given", reason, derivation.story.question)


def _require_all_money_known(derivation: Derivation) -> None:
    """What is left was not paid out, and "a certain sum" that was earned as well is part of the earnings."""
    asked, story = derivation.asked, derivation.story
    if not asked.key.is_money:
        return
    counts = [fact for fact in derivation.used if fact.number and not (fact.key.is_money or fact.parents)]
    unspent = bool(counts) and all(count.marked("left") for count in counts)
    vague = [token for token in story.tokens if "certain" in token.text.split() and token.end <= story.question[0]]
    unfixed = vague and not any(fact.amount.kind == "vague" for fact in derivation.used)
    if unfixed or (unspent and any(key.role == "pay" for key in story.wanted)):
        raise RefusedError("not_stated", "amount not stated", "The problem does not fix this money.", story.question)


def _require_the_contents(derivation: Derivation) -> None:
    """A count of "sheets of cookies" is no count of cookies."""
    story, found = derivation.story, derivation.asked.key.sort.head
    wanted = {key.sort.head for key in story.wanted}
    for holder, of, content in zip(story.tokens, story.tokens[1:], story.tokens[2:], strict=False):
        holds = of.text == "of" and content.plural and content.noun in wanted and holder.noun not in ("piece", "unit")
        if holds and holder.noun == found and found not in wanted and not derivation.asked.key.sort.dimension:
            reason = f"The problem does not say how many {content.text} are in each."
            raise RefusedError("not_stated", "amount not stated", reason, (holder.start, content.end))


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
