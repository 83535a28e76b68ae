"""The sense that a word has among its neighbours: "a can" is a noun, and "3rd" is "third"."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ..numerals import NUMBER_WORDS, ORDINALS, starts_amount
from .operators import not_operating
from .roles import in_its_role
from .spot import DETERMINERS, VERB_FORMS, Spot, is_before_a_thing
from .tokens import Token

_ADVERB_ENDINGS = ("tly", "ely", "dly", "ngly", "sly", "cally", "nally", "tally", "ually", "fully", "erly", "omly")
_UNIT_LETTERS = {"m": "meters", "g": "grams", "l": "liters"}


def token_at(spot: Spot) -> Token:
    """The token of a word that is no number and no part of a fixed phrase. A quoted title names a thing."""
    text, _, _, capital, title = spot.pieces[spot.at]
    if title:
        return spot.as_only("noun", "plain")
    token = _unit_letter(spot) if text in _UNIT_LETTERS else None
    token = token or (_name(spot) if capital or text in spot.names else None)
    sense = _SENSES.get(text) or (_ordinal if text[0].isdigit() else _BY_ENDING.get(text[-1]))
    if token := token or (sense and sense(spot)):
        return token
    token = spot.as_word(text)
    return (not_operating(spot) or token) if token.is_a("operator") else in_its_role(token, spot)


def _unit_letter(spot: Spot) -> Token | None:
    """The m of "5 m" and of "a 5-m rope"."""
    numbered = spot.word(-2 if spot.word(-1) == "-" else -1)[-1:].isdigit()
    return spot.as_word(_UNIT_LETTERS[spot.word()]) if numbered else None


def _name(spot: Spot) -> Token | None:
    """A name, or the letter of "team B"."""
    text, start, end, capital, _ = spot.pieces[spot.at]
    letter = capital and end - start == 1 and spot.at > 0 and text != "i" and spot.word(-1) != ","
    miswritten = text in spot.lexicon.genders and spot.word(1) == "'s"
    if not letter and not (text in spot.names and (capital or miswritten)):
        return None
    singular = spot.lexicon.singular(text)
    return replace(spot.as_only("name", "plain"), noun=singular, plural=singular != text)


def _ordinal(spot: Spot) -> Token | None:
    """ "3rd" is "third"."""
    match = re.fullmatch(r"(\d+)(?:st|nd|rd|th)", spot.word())
    if not match:
        return None
    rank = int(match[1])
    return spot.as_only("ordinal", "plain", text=ORDINALS[rank - 1] if 0 < rank <= len(ORDINALS) else "")


def _homonym(spot: Spot) -> Token | None:
    """ "A can", "in May", "his own", "last Friday", "a quarter" and the apostrophe of "the boys'"."""
    text, before = spot.word(), spot.word(-1)
    if text == "'" and before.endswith("s"):
        return spot.as_word("'s")
    if text == "may" and spot.pieces[spot.at].capital and spot.at:
        return spot.as_only("noun", "time", "plain")
    if text == "can" and _is_a_tin(spot):
        return spot.as_only("noun", "plain")
    if text == "last" and spot.is_a("time", 1) and before not in ("will", "to", "would"):
        token = spot.as_word(text)
        return replace(token, labels=token.labels - VERB_FORMS, verb="")
    if text == "own" and before in DETERMINERS:
        return spot.as_only("noun", "plain", "colouring")
    if (text, before) == ("quarter", "a") or (text in ("x", "y", "n") and not spot.pieces[spot.at].capital):
        return spot.as_only("operator")
    return None


def _is_a_tin(spot: Spot) -> bool:
    """The helping verb "can" follows no article, and comes before a plain verb."""
    after, forms = spot.word(1), spot.lexicon.verb_forms
    inflected = after in forms and "base" not in forms[after][1]
    return inflected or after in ("of", "") or spot.word(-1) in ("a", "the", "every", "per", "their", "its", "my")


def _slip(spot: Spot) -> Token | None:
    """ "If the are 5" and "is has 5" can mean only one thing, and the answer says what was assumed."""
    text, after = spot.word(), spot.word(1)
    if text == "the" and after in ("are", "were") and starts_amount(spot.word(2)):
        return replace(spot.as_word("there"), assumption=f'"The {after}" is a slip for "there {after}".')
    if (text, after) == ("is", "has"):
        return replace(spot.as_word("he"), assumption='"Is has" is a slip for "he has".')
    return None


def _rough_amount(spot: Spot) -> Token | None:
    """ "About 40" is taken as 40, unless the problem speaks of what is exact."""
    if not starts_amount(spot.word(1)) or (spot.word() == "around" and spot.word(-1) in ("them", "it", "seated")):
        return None
    if not {"exact", "exactly", "precisely"}.isdisjoint((*spot.words[spot.at :], *spot.later)):
        return spot.as_only("operator")
    return replace(spot.as_only("rough"), assumption="A rough amount is taken as exact.")


def _unlisted_adverb(spot: Spot) -> Token | None:
    """ "Correctly" names no thing, and may pick out some of the things, so no rule with an amount reads it."""
    text = spot.word()
    if not text.endswith(_ADVERB_ENDINGS) or spot.word(-1) in DETERMINERS:
        return None
    listed = text in spot.lexicon.classes or text in spot.lexicon.marks or text in spot.lexicon.periods
    return spot.as_only("plain") if not listed and not is_before_a_thing(spot) else None


def _misspelling(spot: Spot) -> Token | None:
    """A plural that no pack lists, and that is one letter short of another here, may be a slip for it."""
    text, lexicon = spot.word(), spot.lexicon
    if len(text) < 5 or (noun := lexicon.singular(text)) == text:
        return None
    known = any(noun in table for table in (lexicon.kinds, lexicon.units, lexicon.classes, lexicon.verb_forms))
    if known or noun in lexicon.plurals:
        return None
    longer = (word for word in spot.story if len(word) == len(text) + 1 and word[0] == text[0])
    slipped = any(word[:at] + word[at + 1 :] == text for word in longer for at in range(1, len(text) - 1))
    return spot.as_only("operator") if slipped and spot.story.count(text) == 1 else None


def _bound(spot: Spot) -> Token | None:
    """ "Over an hour" and "just under 3 feet" are no exact amounts. "Read 9 books over 3 days" says when."""
    if not (starts_amount(spot.word(1)) or spot.word(1) == "a"):
        return None
    lexicon, before = spot.lexicon, spot.word(-1)
    units = [lexicon.dimension(lexicon.singular(word)) for word in spot.words[spot.at + 2 : spot.at + 5]]
    verb = lexicon.verb_forms.get(before, ("",))[0]
    lasting = verb in ("be", "last", "spend", "take")
    during = "time" in units and spot.word() == "over" and not lasting and before not in ("for", "in", "just", "well")
    placed = spot.word(1) == "a" and not any(units[:1]) and spot.word(2) not in ("dozen", "half", *NUMBER_WORDS)
    spread = spot.word() == "over" and (before in ("equally", "evenly") or verb in ("knock", "tip", "hand"))
    return None if during or placed or spread else spot.as_only("operator")


Sense = Callable[[Spot], Token | None]
_SENSES: dict[str, Sense] = {
    **dict.fromkeys(("'", "may", "can", "last", "own", "quarter", "x", "y", "n"), _homonym),
    **dict.fromkeys(("the", "is"), _slip),
    **dict.fromkeys(("about", "around", "approximately", "roughly"), _rough_amount),
    **dict.fromkeys(("over", "under"), _bound),
}
_BY_ENDING: dict[str, Sense] = {"y": _unlisted_adverb, "s": _misspelling}
