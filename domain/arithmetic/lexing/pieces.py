"""Cuts a text into words, numbers and signs, with contractions spelled out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..lexicon import Lexicon
from ..numerals import MULTIPLES, NUMBER_WORDS, PARTS

_LETTER = r"[^\W\d_]"
_SHAPES = (
    r"[a-z]+(?= )",  # most words, tried first for speed
    r"\d+:\d\d(?:\s?[ap]\.?m\b)?",  # a clock time
    r"\d+/\d+(?:(?:rd|th)s?\b)?",
    r"\d+(?:st|nd|rd|th)\b",
    r"\d+(?:\.\d+)?k\b|\d+,\d\d,\d{3}\b|\d+,\d\d?(?![\d,])|(?<=\d, )0\d\d",  # kept whole, so as not to be misread
    r"\d+(?:,\d{3})*(?:\.\d+)?|(?<![\w.])\.\d+",
    r"(?:mrs?|ms|dr|st|mt|prof)\.|(?-i:(?:[A-Z]\.){2}(?= [a-z]|'s))",
    r"(?:lbs?|oz|ft|sq|jr|sr|kg|cm|km|hrs?|mins?)\.(?= (?-i:[a-z]))",
    r"(?-i:(?:(?<=\d )|(?<=many ))[A-Z][A-Z&]+'s\b)",  # a plural, as in "3 DVD's"
    rf"mp3s?\b|(?-i:[OD]'[A-Z]){_LETTER}+",
    rf"{_LETTER}+(?=n't)|n't|'(?:s|ll|ve|re|m|d)\b",
    rf"{_LETTER}+(?:[-&]{_LETTER}+)*|\S",
)
_PIECES = re.compile("|".join(_SHAPES), re.IGNORECASE | re.ASCII)
_TITLE = re.compile(rf"""(?<![^\s(])(["']) ?({_LETTER}+(?:[- ]{_LETTER}+){{0,6}}) ?\1(?![^\s.,?!)])""")
_UNMARKED_START = re.compile(r"(?<=[a-z]{2} )(?:He|She|They|The|There|Then|Each|In|If|After)(?= [a-z\d])")
"""A sentence that begins where the last one has no full stop."""
_SAME_LENGTH = str.maketrans("’‘“”–—\u00a0éèáíóúñëïöü", "''\"\"-- eeaiouneiou")
_SPELLINGS = {
    "n't": "not", "ca": "can", "wo": "will", "an": "a", "further": "farther", "&": "and", "/": "per", "¢": "cents",
    "sq": "square", "½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4",
    "'ll": "will", "'ve": "have", "'re": "are", "'m": "am",
}  # fmt: skip
_SHORTHAND = {"mph": ("miles", "per", "hour"), "kph": ("km", "per", "hour"), "cannot": ("can", "not")}
_NEVER_OWNERS = ("he", "she", "it", "that", "there", "who", "here", "what")
_QUANTITIES = frozenset((*NUMBER_WORDS, *MULTIPLES, *PARTS, "dozen", "free", "off"))


class Piece(NamedTuple):
    """`text` is in lower case. A `title` was in quotation marks, and may be several words."""

    text: str
    start: int
    end: int
    capital: bool = False
    title: bool = False


def split(question: str, lexicon: Lexicon) -> list[list[Piece]]:
    """The pieces of each sentence. Full stops are dropped, and a question mark stays."""
    groups: list[list[Piece]] = [[]]
    text = question.translate(_SAME_LENGTH)
    unmarked = {match.start() for match in _UNMARKED_START.finditer(text)}
    for piece in _pieces(text):
        if piece.start in unmarked:
            groups.append([])
        if piece.text not in ".!":
            groups[-1].append(piece)
        if piece.text in ".!?":
            groups.append([])
    return [_spelled_out(group, lexicon) for group in groups if group]


def _pieces(text: str) -> Iterator[Piece]:
    ratios, done = "ratio" in text.lower(), 0
    for title in _TITLE.finditer(text):
        if _QUANTITIES.isdisjoint(re.split("[- ]", title[2].lower())):
            yield from _words(text, done, title.start(), ratios=ratios)
            yield Piece(title[2].lower(), title.start(), title.end(), title=True)
            done = title.end()
    yield from _words(text, done, len(text), ratios=ratios)


def _words(text: str, start: int, end: int, *, ratios: bool) -> Iterator[Piece]:
    for match in _PIECES.finditer(text, start, end):
        word = match[0].lower()
        if word.isalpha() and word not in _SHORTHAND:
            yield Piece(_SPELLINGS.get(word, word), *match.span(), match[0][0].isupper())
        elif _is_numbered(word) or (ratios and ":" in word):
            for part in re.finditer(r"[^-:]+|.", word):
                yield Piece(part[0], match.start() + part.start(), match.start() + part.end())
        elif word.endswith(("-grade", "-grader", "-graders")):
            yield from (Piece(part, match.start(), match.end()) for part in word.split("-"))
        elif word != '"':
            word = re.sub(r"(?<=.)\.$|(?<=/\d)[a-z]+|(?<=/\d\d)[a-z]+|(?<=\w)'(?=s$)", "", word)
            for spelling in _SHORTHAND.get(word, (_SPELLINGS.get(word, word),)):
                yield Piece(spelling, match.start(), match.end(), match[0][0].isupper())


def _is_numbered(word: str) -> bool:
    """Whether a hyphen joins a number to the rest, as in "two-thirds" and "five-year-old"."""
    first, hyphen, _ = word.partition("-")
    return bool(hyphen) and (first in NUMBER_WORDS or first == "half" or word.endswith(("year-old", "years-old")))


def _spelled_out(pieces: list[Piece], lexicon: Lexicon) -> list[Piece]:
    words = ["", *(piece.text for piece in pieces), ""]
    return [
        piece._replace(text=_auxiliary(piece.text, words[index + 2 :], lexicon))
        if piece.text == "'d" or (piece.text == "'s" and words[index] in _NEVER_OWNERS)
        else piece
        for index, piece in enumerate(pieces)
    ]


def _auxiliary(clitic: str, following: list[str], lexicon: Lexicon) -> str:
    """The verb in "she's bought" or "he'd like". In "he's paid $5" it may be "is" or "has", so it stays unread."""
    word = next(word for word in following if word not in lexicon.marks and not lexicon.is_a(word, "harmless"))
    verb, forms = lexicon.verb_forms.get(word, ("", frozenset[str]()))
    if clitic == "'d":
        return clitic if ("base" in forms) == ("participle" in forms) else "would" if "base" in forms else "had"
    if "participle" not in forms:
        return "is"
    return "has" if verb in ("be", "get") or lexicon.verb_class.get(verb) in ("gain", "make", "progress") else clitic
