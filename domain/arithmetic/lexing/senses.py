"""The sense that a word has among its neighbours: "a can" is a noun, and "the nearest shop" does no arithmetic."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from ..lexicon import Lexicon
from ..numerals import MULTIPLES, NUMBER_WORDS, starts_amount
from ..syntax import MEASURE_NOUNS
from .pieces import Piece
from .tokens import CLOSED, Token, word_token

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_BEFORE_A_VERB = ("to", "can", "will", "could", "would", "he", "she", "they", "not", "must")
_DETERMINERS = ("a", "the", "each", "every", "per", "his", "her", "their", "its", "my", "our", "your", "'s")
_ASKING = frozenset(("how", "what", "calculate", "find", "determine"))
_VERB_FORMS = frozenset(("<verb>", "<present>", "<base>", "<ing>", "<past>", "<participle>"))
_ADVERB_ENDINGS = ("tly", "ely", "dly", "ngly", "sly", "cally", "nally", "tally", "ually", "fully", "erly", "omly")
_UNIT_LETTERS = {"m": "meters", "g": "grams", "l": "liters"}


class Spot(NamedTuple):
    """One word of a sentence. `earlier` are the words of the sentences before it, and `later` of those after."""

    pieces: list[Piece]
    words: list[str]
    at: int
    earlier: list[str]
    later: list[str]
    names: frozenset[str]
    lexicon: Lexicon

    @property
    def is_asked(self) -> bool:
        return not _ASKING.isdisjoint(self.words[: self.at])

    @property
    def story(self) -> list[str]:
        return [*self.earlier, *self.words, *self.later]

    def word(self, offset: int = 0) -> str:
        return self.words[self.at + offset] if 0 <= self.at + offset < len(self.words) else ""

    def is_a(self, word_class: str, offset: int = 0) -> bool:
        return self.lexicon.is_a(self.word(offset), word_class)

    def as_word(self, text: str) -> Token:
        """The token of `text`, were that written here."""
        return word_token(text, self.pieces[self.at].start, self.pieces[self.at].end, self.lexicon)

    def as_only(self, *classes: str, text: str = "") -> Token:
        """A token with just these classes."""
        piece, text = self.pieces[self.at], text or self.word()
        return Token(text, piece.start, piece.end, frozenset(f"<{name}>" for name in classes), text)


def token_at(spot: Spot) -> Token:
    for sense in _SENSES:
        if token := sense(spot):
            return token
    token = spot.as_word(spot.word())
    if token.is_a("operator"):
        return _not_operating(spot) or token
    if token.is_a("verbal-noun") and (_is_counted(token, spot) or _ends_a_compound(token, spot)):
        return replace(token, labels=token.labels - _VERB_FORMS | {"<noun>"})
    if token.is_a("colouring") and not token.is_a("neutral") and _sets_a_kind_apart(spot):
        return replace(token, labels=token.labels - {"<colouring>"})
    if token.text == "new" and _is_merely_new(spot):
        return replace(token, labels=token.labels | {"<colouring>"})
    if token.is_a("participial") and _describes_an_object(spot):
        return replace(token, labels=token.labels - _VERB_FORMS | {"<noun>"}, verb="")
    return _with_verb_guessed(token, spot) if token.is_a("noun") and not token.verb else token


def _title(spot: Spot) -> Token | None:
    """'Space Race' in quotation marks names a thing."""
    return spot.as_only("noun", "plain") if spot.pieces[spot.at].title else None


def _unit_letter(spot: Spot) -> Token | None:
    """The m of "5 m" and of "a 5-m rope"."""
    numbered = spot.word(-2 if spot.word(-1) == "-" else -1)[-1:].isdigit()
    return spot.as_word(_UNIT_LETTERS[spot.word()]) if spot.word() in _UNIT_LETTERS and numbered else None


def _name(spot: Spot) -> Token | None:
    """A name, or the letter of "team B"."""
    text, start, end, capital, _ = spot.pieces[spot.at]
    letter = capital and end - start == 1 and spot.at > 0 and text != "i" and spot.word(-1) != ","
    miswritten = text in spot.lexicon.genders and spot.word(1) == "'s"
    if not letter and not (text in spot.names and (capital or miswritten)) and not _is_in_a_title(spot):
        return None
    singular = spot.lexicon.singular(text)
    return replace(spot.as_only("name", "plain"), noun=singular, plural=singular != text)


def _is_in_a_title(spot: Spot) -> bool:
    """The "Times" of "in Times Square" multiplies nothing."""
    pieces = spot.pieces[spot.at : spot.at + 2]
    titled = spot.at > 0 and spot.word(1) in spot.names and all(piece.capital for piece in pieces)
    return titled and spot.is_a("operator") and not starts_amount(spot.word(-1)) and spot.word() not in MULTIPLES


def _ordinal(spot: Spot) -> Token | None:
    """ "3rd" is "third"."""
    match = spot.word()[0].isdigit() and re.fullmatch(r"(\d+)(?:st|nd|rd|th)", spot.word())
    if not match:
        return None
    rank = int(match[1])
    return spot.as_only("ordinal", "plain", text=_ORDINALS[rank - 1] if 0 < rank <= len(_ORDINALS) else "")


def _misleading_spelling(spot: Spot) -> Token | None:
    """Words that are spelled like another, or by a slip."""
    text, before, after = spot.word(), spot.word(-1), spot.word(1)
    if text == "'" and before.endswith("s"):
        return spot.as_word("'s")
    if text == "may" and spot.pieces[spot.at].capital and spot.at:
        return spot.as_only("noun", "time", "plain")
    if text == "can" and (after in ("of", "") or _is_an_article(before) or _is_finite(after, spot.lexicon)):
        return spot.as_only("noun", "plain")
    if text == "x" and before in spot.lexicon.verb_forms and spot.story.count("x") == 1 and after.endswith("s"):
        return spot.as_word("some")
    if text == "last" and spot.is_a("time", 1) and before not in ("will", "to", "would"):
        token = spot.as_word(text)
        return replace(token, labels=token.labels - _VERB_FORMS, verb="")
    if text == "own" and before in _DETERMINERS:
        return spot.as_only("noun", "plain", "colouring")
    if text == "since" and before in ("has", "have", "had") and after in spot.lexicon.verb_forms:
        return spot.as_word("then")
    if (text, after) == ("is", "has"):
        return replace(spot.as_word("he"), assumption='"Is has" is a slip for "he has".')
    if (text, before) == ("quarter", "a") or (text in ("x", "y", "n") and not spot.pieces[spot.at].capital):
        return spot.as_only("operator")
    return None


def _is_an_article(word: str) -> bool:
    return word in ("a", "the", "every", "per", "their", "its", "my")


def _is_finite(word: str, lexicon: Lexicon) -> bool:
    return word in lexicon.verb_forms and "base" not in lexicon.verb_forms[word][1]


def _rough_amount(spot: Spot) -> Token | None:
    """ "About 40" is taken as 40, unless the problem speaks of what is exact."""
    if spot.word() not in ("about", "around", "approximately", "roughly") or not starts_amount(spot.word(1)):
        return None
    if not {"exact", "exactly", "precisely"}.isdisjoint((*spot.words[spot.at :], *spot.later)):
        return spot.as_only("operator")
    return replace(spot.as_only("rough"), assumption="A rough amount is taken as exact.")


def _unlisted_adverb(spot: Spot) -> Token | None:
    """ "Correctly" names no thing, and may pick out some of the things, so no rule with an amount reads it."""
    text = spot.word()
    adverb = text.endswith(_ADVERB_ENDINGS) and spot.word(-1) not in _DETERMINERS
    listed = text in spot.lexicon.classes or text in spot.lexicon.marks or text in spot.lexicon.periods
    return spot.as_only("plain") if adverb and not listed and not _is_before_a_thing(spot) else None


_SENSES: tuple[Callable[[Spot], Token | None], ...] = (
    _title,
    _unit_letter,
    _name,
    _ordinal,
    _misleading_spelling,
    _rough_amount,
    _unlisted_adverb,
)


def _not_operating(spot: Spot) -> Token | None:
    """A word that can change the arithmetic, where it plainly does not."""
    text, asked = spot.word(), spot.is_asked
    if spot.is_a("idle") and _is_before_a_thing(spot) and not (asked and text not in spot.earlier):
        token = spot.as_only("noun", "plain", "colouring")
    elif _only_describes(spot, asked=asked):
        noun = "section" if text == "area" else spot.lexicon.singular(text)
        token = replace(spot.as_only("noun", "plain"), noun=noun, plural=spot.as_word(text).plural)
    elif text == "plus" and _joins_a_list(spot):
        token = spot.as_word("and")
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
    nouns = [lexicon.synonyms.get(noun, noun) for noun in map(lexicon.singular, spot.story)]
    dimensions = set(map(lexicon.dimension, nouns)) | {lexicon.attribute_nouns.get(noun, "") for noun in nouns}
    if spot.is_a("monetary"):
        return dimensions.isdisjoint(("money", "price")) and {"$", "€", "%", "percent", "money"}.isdisjoint(nouns)
    named = spot.word() in ("area", "product") and spot.word(1) not in ("of", "is", "was")
    return named and dimensions.isdisjoint(("length", "width")) and not {"number", "unit", "square"} & set(nouns)


def _is_before_a_thing(spot: Spot) -> bool:
    """Whether the next word names a thing, where "number" or "percent" would name an amount."""
    noun = spot.lexicon.singular(spot.word(1))
    closed = any(spot.is_a(word_class, 1) for word_class in CLOSED)
    abstract = noun in MEASURE_NOUNS or noun in ("integer", "possible", "common", "whole", "digit", "multiple")
    measure = spot.lexicon.dimension(noun) and not (spot.word() == "consecutive" and spot.lexicon.is_a(noun, "time"))
    return noun[:1].isalnum() and not (closed or abstract or measure or noun in NUMBER_WORDS)


def _picks_one_out(spot: Spot) -> bool:
    """ "The tallest tree" or "the tallest is", as against "the greatest number"."""
    return spot.word(-1) in _DETERMINERS and (_is_before_a_thing(spot) or spot.word(1) in ("is", "was", "one", "?"))


def _is_a_remark(spot: Spot) -> bool:
    """Whether this sentence has no number and asks nothing."""
    return "?" not in spot.words and _ASKING.isdisjoint(spot.words[:1]) and not any(map(_is_numeric, spot.words))


def _is_numeric(word: str) -> bool:
    return word != "some" and (starts_amount(word) or word in MULTIPLES or word in ("dozen", "number"))


def _joins_a_list(spot: Spot) -> bool:
    """ "3 cans plus 2 bottles", in a sentence that compares and multiplies nothing."""
    working = any(word in MULTIPLES or word in ("times", "than", "as", "half", "%", "is") for word in spot.words)
    counts = any(map(starts_amount, spot.words[: spot.at])) and (starts_amount(spot.word(1)) or spot.word(1) == "a")
    rated = not {"per", "each", "every", "a"}.isdisjoint(spot.words[spot.at + 2 :])
    return counts and not working and not rated and not any("/" in word for word in spot.words)


def _is_counted(token: Token, spot: Spot) -> bool:
    """Whether a word that is also a verb must be a noun: "3 drinks", "the drive"."""
    before = spot.word(-1)
    several = (before[:1].isdigit() or before in NUMBER_WORDS or before == "many") and before not in ("1", "one")
    several = several and not (spot.word(-2) == "of" and starts_amount(spot.word(1)))
    finite = not any(map(token.is_a, ("participle", "ing", "past")))
    return finite and (before == "the" or (several and token.plural))


def _ends_a_compound(token: Token, spot: Spot) -> bool:
    """ "5 dinner rolls" and "a paint set": as a verb, the word would not agree with the noun before it."""
    start = -1
    while _is_singular_noun(spot.word(start), spot):
        start -= 1
    opener, following = spot.word(start), spot.word(1)
    if start == -1 or not token.is_a("present") or starts_amount(following) or following in _DETERMINERS:
        return False
    if token.plural:
        return (opener[:1].isdigit() or opener in NUMBER_WORDS or opener == "many") and opener not in ("1", "one")
    return opener in _DETERMINERS and spot.is_a("mostly-noun") and not _awaits_a_verb(spot, start)


def _sets_a_kind_apart(spot: Spot) -> bool:
    """ "Fresh" does so beside "rotten apples", and in a question that is the first to say it."""
    if spot.is_asked and spot.word() not in spot.earlier:
        return True
    noun = spot.lexicon.singular(spot.word(1))
    words = spot.story
    others = {before for before, word in pairwise(words) if spot.lexicon.singular(word) == noun} - {spot.word()}
    return any(_can_describe(word, spot) for word in others)


def _can_describe(word: str, spot: Spot) -> bool:
    token = spot.as_word(word)
    participle = token.is_a("participial") or (token.is_a("participle") and not token.is_a("past"))
    return (token.is_a("noun") or participle) and not token.is_a("colouring") and word not in spot.names


def _is_merely_new(spot: Spot) -> bool:
    """The one "new" of "got 5 new pens" tells them from no others, if nothing else is old."""
    words = spot.story
    alone = words.count("new") == 1 and {"old", "used", "original", "older"}.isdisjoint(words)
    counted = {"there", "has", "have", "had", "are", "were"}.isdisjoint(spot.words[: spot.at])
    definite = spot.word(-1) in _DETERMINERS and spot.word(-1) != "a"
    return alone and counted and not definite and not _sets_a_kind_apart(spot)


def _describes_an_object(spot: Spot) -> bool:
    """In "had 2 new pens and 4 used pens" the same noun is counted twice, so nobody uses anything."""
    listed = spot.word(-2) in (",", "and") and starts_amount(spot.word(-1))
    earlier = spot.words[: spot.at]
    return listed and spot.word(1) in earlier and spot.word() not in earlier


def _is_singular_noun(word: str, spot: Spot) -> bool:
    token = spot.as_word(word or ".")
    nominal = token.is_a("noun") or (token.is_a("verbal-noun") and token.is_a("base"))
    return nominal and not token.plural and not token.is_a("unit") and word not in spot.names


def _awaits_a_verb(spot: Spot, start: int) -> bool:
    """In "did the farmer plant" and "helps the farmer plant", the bare form is a verb after all."""
    before = spot.words[: max(spot.at + start, 0)]
    verbs = [word for word in before if word in spot.lexicon.verb_forms or spot.lexicon.is_a(word, "modal")]
    inverting = any(spot.lexicon.is_a(word, "modal") or word in ("do", "does", "did") for word in verbs[-1:])
    return inverting or spot.word(start - 1) in ("help", "helps", "helped", "let", "lets")


def _with_verb_guessed(token: Token, spot: Spot) -> Token:
    """A word that the pack does not list may be a verb, by its ending or its neighbours. Its effect stays unknown."""
    text, before = token.text, spot.word(-1)
    after_a_subject = before in ("he", "she", "who") or before in spot.lexicon.genders
    governing = spot.word(1) in ("a", "the", "his", "her", "their", "its") and _is_singular_noun(before, spot)
    if token.is_a("time"):
        return token
    if text.endswith("ed") and len(text) > 3 and not text.endswith("eed"):
        stem, forms = text.removesuffix("ed"), ("<past>", "<participle>")
    elif text.endswith("ing") and len(text) > 5:
        stem, forms = text.removesuffix("ing"), ("<ing>",)
    elif text.endswith("s") and (starts_amount(spot.word(1)) or (token.plural and (after_a_subject or governing))):
        stem, forms = spot.lexicon.singular(text), ("<present>",)
    elif not token.plural and (before in _BEFORE_A_VERB or after_a_subject or _lacks_a_verb(spot)):
        stem, forms = text, ("<base>", "<present>")
    else:
        return token
    return replace(token, labels=token.labels | {"<guessed>", *forms}, verb=_root(stem) or text)


def _lacks_a_verb(spot: Spot) -> bool:
    """Whether no known verb follows the "did" of "how much did each man bid", or the plural of "32 men present"."""
    forms = spot.lexicon.verb_forms
    helpers = [at for at, word in enumerate(spot.words[: spot.at]) if word in ("do", "does", "did", "will", "can")]
    if helpers and spot.is_asked:
        return not any(word in forms and "base" in forms[word][1] for word in spot.words[helpers[-1] + 1 :])
    before = spot.word(-1)
    return (before == "many" or spot.lexicon.singular(before) != before) and not any(map(forms.get, spot.words))


def _root(stem: str) -> str:
    """What the forms of an unlisted verb have in common: "pav" for "pave" and "paved"."""
    stem = re.sub(r"i$", "y", stem.removesuffix("e"))
    return stem[:-1] if stem[-2:-1] == stem[-1:] else stem
