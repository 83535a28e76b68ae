"""A rate holds for the amounts that it is used with: the same goods, the same setting, and here and now."""

from itertools import pairwise

from ..meaning.keys import Fact, Tag
from ..meaning.written import words_of
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms

_SETTINGS = ("place", "for", "during")
_BULK = ("weight", "volume", "length")
_FORMERLY = frozenset(("originally", "previously", "formerly"))
_PACKAGES = frozenset(("pack", "package", "packet", "box", "bag", "carton", "case", "bundle", "set", "roll", "crate"))


def require_paired(derivation: Derivation) -> None:
    for fact in derivation.used:
        if fact.has("product") and len(fact.parents) == 2:
            count, rate = fact.parents
            _require_one_setting(derivation, count, rate)
            _require_contents(derivation, rate)
            _require_whole_packages(derivation, count, rate)
        _require_said_of_each(derivation, fact)
    for fact in derivation.stated:
        if fact.key.role == "cost" and not fact.has("asked"):
            _require_a_live_price(derivation, fact)
    _require_no_posts(derivation)


def _not_given(reason: str, fact: Fact) -> RefusedError:
    return RefusedError("not_stated", "rate for something else", reason, fact.place)


def _require_one_setting(derivation: Derivation, count: Fact, rate: Fact) -> None:
    """A speed "on the highway" is not that "in the city", nor a price "for plums" that of figs."""
    ours, theirs = (_words_behind(derivation, fact) for fact in (rate, count))
    if ours & {"which", "that", "it", "them", "they"}:
        return
    if any(word in derivation.story.lexicon.comparatives for word in count.key.sort.words - ours):
        raise _not_given("These are said to differ from the ones that the rate is given for.", count)
    kinds = [{word for word in words if derivation.story.lexicon.is_a(word, "contrast")} for words in (ours, theirs)]
    if rate.key.is_money and all(kinds) and kinds[0].isdisjoint(kinds[1]):
        raise _not_given("The price is given for another kind of thing.", count)
    for stated in rate.basis:
        limits = [tag for tag in _limits(stated) if tag.words.isdisjoint(theirs)]
        named = [tag.words for one in count.basis for tag in _limits(one)]
        named += [one.key.sort.content for one in count.basis if one.key.sort.dimension and one.key.sort.content]
        if limits and any(words.isdisjoint(ours) for words in named):
            raise _not_given("The rate is given for other things, or another setting, than this.", count)


def _words_behind(derivation: Derivation, fact: Fact) -> set[str]:
    return forms(token for one in fact.basis for token in derivation.story.tokens_in(one.place))


def _limits(fact: Fact) -> list[Tag]:
    """What the amount is said to be for, or where it holds."""
    return [tag for tag in fact.key.tagged(*_SETTINGS) if tag.text and not fact.is_state]


def _require_a_live_price(derivation: Derivation, price: Fact) -> None:
    """What things "used to cost" is not their price, and a price by the pound is for goods that are named again."""
    story, tokens, owner = derivation.story, derivation.story.tokens_in(price.place), price.key.owner
    words = words_of(story, price)
    changed = bool(story.discounts) or any(fact.standard or fact.amount.kind == "scale" for fact in derivation.used)
    former = ("used", "to") in pairwise(words) or (_FORMERLY.intersection(words) and not changed)
    for_some = words[0] in ("some", "most", "several", "many") and "cost" in forms(tokens)
    if former or for_some:
        raise _not_given("This price may not be the one that was paid.", price)
    in_bulk = any(per.dimension in _BULK for per in price.key.pers)
    if in_bulk and owner and owner.family == "thing" and owner.words.isdisjoint(derivation.words_outside(tokens)):
        raise _not_given("This is the price of something that the problem never mentions again.", price)


def _require_contents(derivation: Derivation, rate: Fact) -> None:
    """What a bus "can hold" is not what is on it."""
    story = derivation.story
    room = any(one.key.mood == "can" and one.is_state for one in rate.basis)
    present = all(key.role == "have" and not key.mood and key.tense != "future" for key in story.wanted)
    if room and present and forms(story.tokens).isdisjoint(("full", "fully", "capacity", "fill")):
        raise _not_given("This says how many fit, and not how many there are.", rate)


def _require_whole_packages(derivation: Derivation, count: Fact, rate: Fact) -> None:
    """Things priced by the pack are bought in whole packs."""
    if not rate.key.is_money or len(rate.basis) < 2 or rate.has("product"):
        return
    values = derivation.solution.values
    packed = any(token.text in _PACKAGES for one in rate.basis for token in derivation.story.tokens_in(one.place))
    sizes = [values.get(one.value.op) for one in rate.basis if one.key.sort.head == count.key.sort.head]
    if packed and any(size and values.get(count.value.op, 0) % size for size in sizes):
        reason = "The price is for a whole package, and the amount wanted is not a whole number of them."
        raise ambiguous("part of a package", reason, rate.place)


def _require_said_of_each(derivation: Derivation, fact: Fact) -> None:
    """What is put in "one coop" of four is not in each, and what is "in it" after "each box" is not in one only."""
    used, words = derivation.used, words_of(derivation.story, fact)
    counted = {one.key.sort.head for one in used if one.moment < fact.moment and not one.parents}
    placed = fact.has("sample") and fact.key.role == "share" and "one" in words and "can" not in words
    in_one = placed and any(one.key.sort.head in counted and one.has("receiver") for one in fact.siblings)
    after_each = any(one.key.pers and 0 < fact.place[0] - one.place[1] < len(", and  ") for one in used)
    in_it = after_each and not (fact.key.pers or fact.parents) and ("in", "it") in pairwise(words)
    if in_one or in_it:
        raise ambiguous("each or one", "This may be said of each of them, or of one only.", fact.place)


def _require_no_posts(derivation: Derivation) -> None:
    """A row has one more post than it has gaps."""
    tokens, lexicon = derivation.story.tokens, derivation.story.lexicon
    for every, number, unit in zip(tokens, tokens[1:], tokens[2:], strict=False):
        spaced = (
            every.text == "every" and number.number and unit.noun in ("meter", "foot", "yard", "inch", "centimeter")
        )
        if spaced or (unit.text == "apart" and lexicon.dimension(number.noun)):
            reason = "The count of things spaced along a line depends on its ends, which are not described."
            raise ambiguous("things spaced along a line", reason, (every.start, unit.end))
