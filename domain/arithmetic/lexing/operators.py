"""Finds the words that can change the arithmetic but plainly do not, as in "the nearest shop"."""

from msgspec.structs import replace

from ..numerals import MULTIPLES, starts_amount
from .spot import ASKING, DETERMINERS, Spot, is_before_a_thing
from .tokens import Token


def not_operating(spot: Spot) -> Token | None:
    """A word that can change the arithmetic, where it plainly does not."""
    text, asked = spot.word(), spot.is_asked
    if spot.is_a("idle") and is_before_a_thing(spot) and not (asked and text not in spot.earlier):
        token = spot.as_only("noun", "plain", "colouring")
    elif _only_describes(spot, asked=asked):
        # An "area" would be refused again as a label, since the pack lists that noun as an operator.
        noun = "section" if text == "area" else spot.lexicon.singular(text)
        token = replace(spot.as_only("noun", "plain"), noun=noun, plural=spot.as_word(text).plural)
    else:
        return None
    return replace(token, labels=token.labels | {text})


def _only_describes(spot: Spot, *, asked: bool) -> bool:
    """A question may repeat a superlative, but one that is new there asks for a comparison."""
    if spot.is_a("superlative") and _picks_one_out(spot) and (not asked or spot.word() in spot.earlier):
        return True
    return _is_off_its_subject(spot) or ((spot.is_a("scenic") or spot.is_a("superlative")) and _is_a_remark(spot))


def _is_off_its_subject(spot: Spot) -> bool:
    """ "Coupons" are only things where no money is spoken of, and an "area" only a place where nothing is measured."""
    lexicon = spot.lexicon
    if not spot.is_a("monetary") and spot.word() not in ("area", "product", "discount"):
        return False
    nouns = [lexicon.synonyms.get(noun, noun) for noun in map(lexicon.singular, spot.story)]
    dimensions = set(map(lexicon.dimension, nouns)) | {lexicon.attribute_nouns.get(noun, "") for noun in nouns}
    if spot.word() == "discount":
        names_a_shop = spot.word(-1) == "'s" or spot.word(1) in ("shop", "store")
        return names_a_shop and is_before_a_thing(spot) and {"%", "percent", "off", "normally"}.isdisjoint(nouns)
    if spot.word() == "free" and not (is_before_a_thing(spot) or _is_a_remark(spot)):
        return False
    if spot.is_a("monetary"):
        return dimensions.isdisjoint(("money", "price")) and {"$", "€", "%", "percent", "money"}.isdisjoint(nouns)
    named = spot.word(1) not in ("of", "is", "was")
    return named and dimensions.isdisjoint(("length", "width")) and not {"number", "unit", "square"} & set(nouns)


def _picks_one_out(spot: Spot) -> bool:
    """ "The tallest tree" or "the tallest is", as against "the greatest number"."""
    return spot.word(-1) in DETERMINERS and (is_before_a_thing(spot) or spot.word(1) in ("is", "was", "one", "?"))


def _is_a_remark(spot: Spot) -> bool:
    """Whether this sentence has no number and asks nothing."""
    return "?" not in spot.words and ASKING.isdisjoint(spot.words[:1]) and not any(map(_is_numeric, spot.words))


def _is_numeric(word: str) -> bool:
    return word != "some" and (starts_amount(word) or word in MULTIPLES or word in ("dozen", "number"))
