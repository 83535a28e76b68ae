"""Splits a question into sentences of tokens, each with its place in the text and the roles it can play."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from .lexicon import Lexicon
from .lexing.names import names_in
from .lexing.paraphrases import paraphrased
from .lexing.pieces import split
from .lexing.senses import token_at
from .lexing.spot import Spot
from .lexing.tokens import Token, word_token
from .numerals import Numeral, opens_numeral, read_numeral
from .syntax import Number

__all__ = ["Token", "sentences"]

_AFTER_ONE = ("", ",", "?", "and", "is", "was", "has", "had")
_AFTER_A_MARK = (",", "?", "and", "but", "if", "on", "in", "for", "at", "how", "now", "did", "does", "are")
_CURRENCIES = {"$": "dollar", "€": "euro"}

Found = tuple[Token, int] | None
"""A token, and how many pieces it covers."""


def sentences(question: str, lexicon: Lexicon) -> list[tuple[Token, ...]]:
    """Full stops are dropped. A question mark stays, as the last token of its sentence."""
    groups = paraphrased(split(question, lexicon), lexicon)
    names = names_in(groups, lexicon)
    found: list[tuple[Token, ...]] = []
    earlier: list[str] = []
    later = [piece.text for pieces in groups for piece in pieces]
    for pieces in groups:
        words = [piece.text for piece in pieces]
        later = later[len(words) :]
        found.append(tuple(_tokens(Spot(pieces, words, 0, earlier, later, names, lexicon))))
        earlier = earlier + words
    return found


def _tokens(spot: Spot) -> Iterator[Token]:
    """Most words begin neither a phrase nor a number, and skip those tests."""
    pieces, words, at = spot.pieces, spot.words, 0
    while at < len(words):
        word, spot = words[at], Spot(pieces, words, at, spot.earlier, spot.later, spot.names, spot.lexicon)
        found = _phrase(spot) if word in spot.lexicon.phrases or word in spot.lexicon.unit_openers else None
        if not found and (opens_numeral(word) or word in _CURRENCIES or word == "dozens"):
            found = _label(spot) or _number(spot)
        token, length = found or _numbered(spot) or (token_at(spot), 1)
        yield token
        at += length


def _covering(spot: Spot, length: int, *labels: str, noun: str = "") -> Token:
    pieces = spot.pieces[spot.at : spot.at + length]
    return Token(" ".join(piece.text for piece in pieces), pieces[0].start, pieces[-1].end, frozenset(labels), noun)


def _phrase(spot: Spot) -> Found:
    """An entry of several words, or a unit such as "square feet"."""
    lexicon = spot.lexicon
    second = lexicon.singular(spot.word(1))
    if (unit := f"{spot.word()} {lexicon.synonyms.get(second, second)}") in lexicon.units:
        return replace(_covering(spot, 2, "<noun>", "<unit>", "<plain>", noun=unit), text=unit, plural=True), 2
    for phrase in lexicon.phrases.get(spot.word(), ()):
        if tuple(spot.words[spot.at : spot.at + len(phrase)]) == phrase and _stands_alone(phrase, spot):
            whole = _covering(spot, len(phrase))
            return word_token(whole.text, whole.start, whole.end, lexicon), len(phrase)
    return None


def _stands_alone(phrase: tuple[str, ...], spot: Spot) -> bool:
    """Whether the words are the fixed phrase here: "in all" is not one in "in all the boxes"."""
    following = spot.word(len(phrase)) or ","
    if phrase[0] == "one":
        return spot.at == 0 or len(phrase) > 2
    if phrase[-1] == "and":
        return following not in spot.lexicon.verb_forms
    if phrase == ("up", "to"):
        return following == "$" or read_numeral(spot.words, spot.at + 2) is not None
    if phrase[-1] in ("all", "end", "start", "beginning", "begin") and spot.at > 0:
        return following in _AFTER_A_MARK
    return following != "of" and not (phrase[-1] in ("that", "this") and phrase[0] == "after" and following == "many")


def _label(spot: Spot) -> Found:
    """A number that names and does not count: "in 2010", "the first half", "the old one", "how many dozen"."""
    before, word, after = spot.word(-1), spot.word(), spot.word(1)
    if word == "one" and (before == "each" or (spot.word(-2) == "the" and after in _AFTER_ONE)):
        return _covering(spot, 1, word, "<plain>"), 1
    if (before, word) == ("other", "half"):
        return _covering(spot, 1, word, "<label>"), 1
    if before == "many" and word in ("dozen", "dozens"):
        return replace(_covering(spot, 1, word, "<label>"), assumption="Dozens are twelves."), 1
    year = before == "in" and re.fullmatch(r"(19|20)\d\d", word) and not after.endswith("s") and after != "%"
    if year or (word == "half" and before in ("first", "second", "last")):
        return _covering(spot, 1, "<noun>", "<plain>", "<label>", noun=word), 1
    return None


def _numbered(spot: Spot) -> Found:
    """A thing that is known by its number: "on day 2", "Team 1", "on March 3"."""
    if not spot.word(1).isdigit():
        return None
    following, lexicon = spot.word(2), spot.lexicon
    dated = spot.is_a("calendar") and not spot.word().endswith("day") and spot.word(-1) == "on"
    several = lexicon.singular(following) != following and following not in lexicon.verb_forms
    if spot.is_a("counted-off") and spot.word(-1) not in ("each", "per", "a", "every") and not several:
        return _covering(spot, 2, "<operator>"), 2
    if not (dated or spot.is_a("numbered")) or several or following in ("%", "-", "times"):
        return None
    placed = spot.word(-1) in ("on", "in", "during")
    named = spot.pieces[spot.at].capital and not spot.is_a("time") and (following in lexicon.verb_forms or spot.at > 0)
    token = _covering(spot, 2, "<noun>" if placed else "<name>", "<label>", "<plain>")
    return (replace(token, noun=token.text), 2) if placed or named else None


def _number(spot: Spot) -> Found:
    """A numeral, with the currency sign before or after it."""
    currency = _CURRENCIES.get(spot.word(), "")
    numeral = read_numeral(spot.words, spot.at + bool(currency))
    if numeral is None:
        return None
    length = numeral.end - spot.at
    if not currency and _may_be_a_share(numeral, spot.word(length), spot.word(length + 1)):
        return _covering(spot, length, "<operator>"), length
    if not currency and spot.word(length) in _CURRENCIES and not read_numeral(spot.words, numeral.end + 1):
        currency, length = _CURRENCIES[spot.word(length)], length + 1
    token = _covering(spot, length, "<number>", "<money>" if currency else f"<{numeral.form}>")
    labels = token.labels | {"one"} if token.text == "one" else token.labels
    number = Number(numeral.value, token.start, token.end, numeral.form)
    return replace(token, labels=labels, value=currency, number=number), length


def _may_be_a_share(numeral: Numeral, comparing: str, following: str) -> bool:
    """ "0.2 less" may be a fifth less, or less by 0.2 of a unit."""
    decimal = numeral.form == "count" and 0 < numeral.value < 1
    return decimal and comparing in ("more", "less", "fewer") and not following.endswith("s")
