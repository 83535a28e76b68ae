"""What a question counts as held was said to be held: a capacity, a goal, a lack, a debt or a price is no stock."""

from collections.abc import Iterator

from ..meaning.keys import GAINS, LOSSES, Fact
from ..meaning.written import word_before, words_of
from ..refusals import RefusedError, ambiguous
from .derivation import Derivation, forms

_FITTING = ("fit", "seat", "accommodate")
_SEEMING = frozenset(("look", "seem", "appear", "feel"))
_LACKING = frozenset(("miss", "lack", "remove", "lose"))


def require_actual(derivation: Derivation) -> None:
    wanted, found = derivation.story.wanted, derivation.asked
    if any(key.role not in ("have", "buy") or key.mood or key.pers for key in wanted):
        return
    tests = [_is_only_room, is_only_in_mind, _is_lacking, _is_only_a_likeness]
    if all(key.role == "have" for key in wanted):
        _require_settled_terms(derivation)
        _require_a_purchase(derivation)
        tests += [_is_only_some_of_them, _is_no_side, _is_narrower_than_the_total]
    elif found.has("product") and found.parents[0].key.role == "buy" and not found.key.is_money:
        tests.append(_is_taken_out)
    else:
        return
    for fact in (fact for whole in _taken_as_held(derivation) for fact in carriers(whole)):
        if any(test(derivation, fact) for test in tests):
            raise not_held(fact)


def not_held(fact: Fact) -> RefusedError:
    return ambiguous("amount that is not held", "This is not said to be what there is, or to change it.", fact.place)


def _taken_as_held(derivation: Derivation) -> list[Fact]:
    """The answer itself, the sides of a difference, or the known shares of a stated total."""
    found = derivation.asked
    if _is_a_missing_share(derivation):
        return [fact for fact in derivation.stated if fact.key.owner_family == "person" and not fact.standard]
    return list(found.parents) if _is_a_difference(derivation) else [found]


def _is_a_difference(derivation: Derivation) -> bool:
    return "difference" in derivation.rules and not derivation.asked.has("sum", "stock", "product")


def _is_a_missing_share(derivation: Derivation) -> bool:
    return "stated total" in derivation.rules and derivation.asked.has("unstated")


def carriers(fact: Fact) -> Iterator[Fact]:
    """The stated amounts that are taken to be there: a sum's members, a product's rate, a stock's start."""
    if fact.has("product"):
        yield from carriers(fact.parents[-1])
    elif fact.has("sum", "stock"):
        for parent in (one for one in fact.parents if fact.has("sum") or one.is_state):
            yield from carriers(parent)
    elif not fact.parents:
        yield fact


def is_notional(derivation: Derivation, fact: Fact) -> bool:
    """ "A debt of $9", "a picture of 9 cats"."""
    story, asked = derivation.story, forms(derivation.asking)
    tokens = story.tokens_in(fact.place)
    return any(
        article.text == "a" and story.lexicon.is_a(noun.noun, "notional") and link.text in ("of", "for")
        for article, noun, link in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if noun.noun not in asked
    )


def is_only_in_mind(derivation: Derivation, fact: Fact) -> bool:
    """ "Wants to have 9", "can carry 9", "has room for 9" and "has a goal of 9"."""
    key, asked = fact.key, forms(derivation.asking)
    wished = key.mood == "wish" and all(one.tense != "future" for one in derivation.story.wanted)
    governed = fact.has("receiver") or word_before(derivation.story, fact) == "for"
    for_them = governed and any(tag.head not in asked for tag in key.tagged("what"))
    return wished or is_notional(derivation, fact) or (for_them if fact.is_state else key.mood == "can")


def is_still_to_get(derivation: Derivation, fact: Fact) -> bool:
    """One who "has 9 pens to buy" does not have them."""
    deeds = {tag.head for tag in fact.key.tagged("doing")} - forms(derivation.asking)
    roles = {derivation.story.lexicon.verb_class.get(deed) for deed in deeds}
    return fact.is_state and not fact.key.is_money and not roles.isdisjoint(("buy", "gain"))


def _is_only_room(derivation: Derivation, fact: Fact) -> bool:
    """What a jar "can hold", or holds while it is empty or being filled, is not in it unless it is said to be full."""
    key, words, asked = fact.key, forms(derivation.story.tokens), forms(derivation.asking)
    if not fact.is_state or "full" in words or "capacity" in asked:
        return False
    if key.pers or fact.has("sample"):
        return key.verb in _FITTING and key.verb not in asked and words.isdisjoint(("fill", "capacity"))
    if key.mood == "can" or (key.tense == "present" and "able" in words_of(derivation.story, fact)):
        return True
    unfilled = key.verb == "hold" and (key.tense == "future" or not words.isdisjoint(("empty", "fill")))
    return derivation.asked.has("stock") and (unfilled or key.verb in _FITTING)


def _is_lacking(derivation: Derivation, fact: Fact) -> bool:
    """What each box needs, is missing or gets besides is not what it has. What was made has what it needs."""
    if not fact.key.pers:
        return False
    key, asked = fact.key, forms(derivation.asking)
    deeds = {key.verb, *(tag.head for tag in key.tagged("doing"))} - asked
    made = any(one.key.role == "make" for one in derivation.stated)
    besides = fact.marked("further") and "more" not in asked and derivation.asked.has("product")
    return ("need" in (key.role, key.mood) and not made) or not deeds.isdisjoint(_LACKING) or besides


def _is_only_a_likeness(derivation: Derivation, fact: Fact) -> bool:
    """A box that costs or weighs as much as 7 pens has none, and marbles twice as big are not twice as many."""
    key = fact.key
    if key.sort.dimension or any(one.attribute for one in derivation.story.wanted):
        return False
    group = key.attribute == "size" and key.owner is not None and key.owner.head != key.sort.head
    scaled = fact.amount.kind == "scale" and bool(key.attribute) and not group
    worth = key.sort.head != "point" and "worth" in words_of(derivation.story, fact)
    return scaled or worth or key.role == "cost"


def _is_an_unnamed_part(derivation: Derivation, fact: Fact) -> bool:
    key = fact.key
    names = (*key.sort.words, *(tag.head for tag in key.tags), key.sort.head if key.sort.also else "")
    all_there_is = fact.amount.kind == "rest" or fact.is_outcome or key.verb == "keep"
    return fact.has("part") and not all_there_is and forms(derivation.asking).isdisjoint(names)


def _is_only_some_of_them(derivation: Derivation, fact: Fact) -> bool:
    """The 25% that are small are not all that there is to eat from."""
    terms = derivation.asked.parents if derivation.asked.has("stock") else ()
    alone = [one for one in terms if one.is_state] == [fact] and fact.taken_of not in terms
    return alone and _is_an_unnamed_part(derivation, fact)


def _is_no_side(derivation: Derivation, fact: Fact) -> bool:
    """Against what Tom has, "7 of Ann's shells" are not all of hers, and what she had last year may be gone."""
    sides = derivation.asked.parents if _is_a_difference(derivation) else ()
    if fact not in sides or len({(side.key.person, side.key.sort.head) for side in sides}) < 2:
        return False
    present = any(side.key.tense == "present" for side in sides)
    gone = present and any("last" in tag.words - forms(derivation.asking) for tag in fact.key.tagged("time"))
    personal = fact.key.owner_family == "person" and len({side.key.person for side in sides}) > 1
    return gone or (personal and (_is_an_unnamed_part(derivation, fact) or is_still_to_get(derivation, fact)))


def _is_narrower_than_the_total(derivation: Derivation, fact: Fact) -> bool:
    """Of 30 shells that two have together, Tom's share is not just the red ones, those at home or those he painted."""
    totals = [one for one in derivation.stated if one.key.owner_family == "group"]
    if not _is_a_missing_share(derivation) or len(totals) != 1 or not totals[0].is_state:
        return False
    own = fact.key.sort.words | {tag.head for tag in fact.key.tagged("place")}
    return fact.has("loose") or not own <= totals[0].said() | forms(derivation.asking)


def _is_taken_out(derivation: Derivation, fact: Fact) -> bool:
    """What is sold from each box, or is in someone else's, is not what was bought."""
    buyers = {key.person for key in derivation.story.wanted}
    theirs = fact.is_state and fact.key.owner_family == "person" and fact.key.person not in buyers
    return theirs or fact.key.role in (*LOSSES, "take")


def _require_settled_terms(derivation: Derivation) -> None:
    """A comparison or a share that is wished for, apparent or undated says nothing of how things are now."""
    people = derivation.story.lexicon.genders
    for fact in derivation.stated:
        key, tokens = fact.key, derivation.story.tokens_in(fact.place)
        undated = key.tense == "present" and any(token.text == "was" for token in tokens[-1:])
        unsettled = key.mood in ("wish", "need") or undated or not _SEEMING.isdisjoint(forms(tokens))
        relative = bool(fact.standard or fact.has("part"))
        trailing = any(tag.head in people for tag in key.tagged("behind", "ahead"))
        wished = key.verb == "want" and {"part", "loose"} <= fact.flags
        if wished or (fact.is_state and (trailing or (relative and unsettled))):
            raise not_held(fact)


def _require_a_purchase(derivation: Derivation) -> None:
    """To see, want or own a $5 toy leaves one's money as it is."""
    story, money = derivation.story, [fact for fact in derivation.stated if fact.key.is_money]
    prices = [fact for fact in money if fact.key.role == "cost"]
    less = any(
        one.number and one.is_state and not one.key.pers and derivation.answer < one.number.value for one in money
    )
    roles = {story.lexicon.verb_class.get(token.verb) for token in story.tokens if token.value != "left"}
    now = derivation.asked.key.is_money and all(key.tense != "future" for key in story.wanted)
    if prices and less and now and roles.isdisjoint((*GAINS, *LOSSES)):
        raise not_held(prices[0])
