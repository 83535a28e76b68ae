"""Splits a question into sentences of tokens, each with its place in the text and the roles it can play."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from .lexicon import Lexicon
from .lexing.names import names_in
from .lexing.paraphrases import paraphrased
from .lexing.pieces import Piece, split
from .lexing.senses import token_at
from .lexing.spot import Spot
from .lexing.tokens import Token, word_token
from .numerals import Numeral, read_numeral
from .syntax import Number

__all__ = ["Token", "sentences"]

_OF_AGE = ("age", "ages", "birthday", "born", "month", "months", "old", "older", "year", "years", "younger")
_AFTER_ONE = (".", ",", "?", "and", "is", "was", "has", "had")
_CURRENCIES = {"$": "dollar", "€": "euro"}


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
    pieces, words = spot.pieces, spot.words
    while spot.at < len(pieces):
        token, end = (
            _phrase(pieces, words, spot.at, spot.lexicon)
            or _label(pieces, words, spot.at)
            or _numbered(spot)
            or _idle_age(spot)
            or _number(pieces, words, spot.at)
            or (token_at(spot), spot.at + 1)
        )
        yield token
        spot = spot._replace(at=end)


def _phrase(pieces: list[Piece], words: list[str], index: int, lexicon: Lexicon) -> tuple[Token, int] | None:
    """An entry of several words, or a unit such as "square feet"."""
    following = words[index + 1] if index + 1 < len(words) else ""
    unit = f"{words[index]} {lexicon.singular(following)}"
    if unit in lexicon.units:
        labels = frozenset(("<noun>", "<unit>", "<plain>"))
        return Token(unit, pieces[index].start, pieces[index + 1].end, labels, unit, True), index + 2
    for phrase in lexicon.phrases.get(words[index], ()):
        end = index + len(phrase)
        verb_follows = phrase[-1] == "and" and "".join(words[end : end + 1]) in lexicon.verb_forms
        if tuple(words[index:end]) == phrase and _stands_alone(phrase, words, index, end) and not verb_follows:
            return word_token(" ".join(phrase), pieces[index].start, pieces[end - 1].end, lexicon), end
    return None


def _stands_alone(phrase: tuple[str, ...], words: list[str], start: int, end: int) -> bool:
    """Whether the words are the fixed phrase here: "in all" is not one in "in all the boxes"."""
    following = words[end] if end < len(words) else ","
    if phrase[0] == "one":
        return start == 0 or len(phrase) > 2
    if phrase == ("up", "to"):
        return following == "$" or read_numeral([*words, ","], end) is not None
    if phrase[-1] in ("all", "end", "start", "beginning", "begin") and start > 0:
        return following in (",", "?", "and", "but", "if", "on", "in", "for", "at", "how", "now", "did", "does", "are")
    return following != "of" and not (phrase[-1] in ("that", "this") and phrase[0] == "after" and following == "many")


def _label(pieces: list[Piece], words: list[str], index: int) -> tuple[Token, int] | None:
    """A number that names and does not count: "in 2010", "the first half"."""
    before, word, after = ["", *words, "."][index : index + 3]
    year = before == "in" and re.fullmatch(r"(19|20)\d\d", word) and not after.endswith("s") and after != "%"
    if word == "one" and (before == "each" or (index > 1 and words[index - 2] == "the" and after in _AFTER_ONE)):
        return Token(word, pieces[index].start, pieces[index].end, frozenset(("one", "<plain>"))), index + 1
    if (before, word) in (("other", "half"), ("many", "dozen"), ("many", "dozens")):
        token = Token(word, pieces[index].start, pieces[index].end, frozenset((word, "<label>")))
        return replace(token, assumption="Dozens are twelves." if before == "many" else ""), index + 1
    if year or (word == "half" and before in ("first", "second", "last")):
        labels = frozenset(("<noun>", "<plain>", "<label>"))
        return Token(word, pieces[index].start, pieces[index].end, labels, word), index + 1
    return None


def _numbered(spot: Spot) -> tuple[Token, int] | None:
    """A thing that is known by its number: "on day 2", "Team 1", "March 3"."""
    word, following, lexicon = spot.word(), spot.word(2), spot.lexicon
    dated = spot.is_a("calendar") and not word.endswith("day") and spot.word(-1) == "on"
    if not (spot.word(1).isdigit() and (dated or spot.is_a("numbered"))):
        return None
    placed = spot.word(-1) in ("on", "in", "during")
    several = lexicon.singular(following) != following
    counting = following in ("%", "-", "times") or (several and following not in lexicon.verb_forms)
    named = spot.pieces[spot.at].capital and not spot.is_a("time") and (following in lexicon.verb_forms or spot.at > 0)
    if counting or not (placed or named):
        return None
    text, labels = f"{word} {spot.word(1)}", frozenset(("<noun>" if placed else "<name>", "<label>", "<plain>"))
    return Token(text, spot.pieces[spot.at].start, spot.pieces[spot.at + 1].end, labels, text), spot.at + 2


def _idle_age(spot: Spot) -> tuple[Token, int] | None:
    """The age of "a 9-year-old boy" only describes him, in a problem with no other word of age or years."""
    end = spot.at + 5
    if spot.words[spot.at + 1 : end] != ["-", "year", "-", "old"] or sum(word in _OF_AGE for word in spot.story) > 2:
        return None
    labels = frozenset(("<noun>", "<plain>", "<colouring>", "<label>"))
    return Token("old", spot.pieces[spot.at].start, spot.pieces[end - 1].end, labels, "child"), end


def _number(pieces: list[Piece], words: list[str], index: int) -> tuple[Token, int] | None:
    currency = _CURRENCIES.get(words[index], "")
    first = index + bool(currency)
    numeral = read_numeral(words, first)
    if numeral is None:
        return None
    end = numeral.end
    if not currency and _may_be_a_share(numeral, words):
        return Token(words[index], pieces[index].start, pieces[end - 1].end, frozenset(("<operator>",))), end
    if not currency and end < len(words) and words[end] in _CURRENCIES and not read_numeral(words, end + 1):
        currency, end = _CURRENCIES[words[end]], end + 1
    start, stop = pieces[index].start, pieces[end - 1].end
    text = " ".join(words[index:end])
    labels = {"<number>", "<money>" if currency else f"<{numeral.form}>"} | ({"one"} if text == "one" else set[str]())
    number = Number(numeral.value, start, stop, numeral.form)
    return Token(text, start, stop, frozenset(labels), value=currency, number=number), end


def _may_be_a_share(numeral: Numeral, words: list[str]) -> bool:
    """ "0.2 less" may be a fifth less, or less by 0.2 of a unit."""
    comparing, following = (*words[numeral.end : numeral.end + 2], "", "")[:2]
    decimal = numeral.form == "count" and 0 < numeral.value < 1
    return decimal and comparing in ("more", "less", "fewer") and not following.endswith("s")
