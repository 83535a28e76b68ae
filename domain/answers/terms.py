"""Reduces a term or a question to words, so that case, punctuation, Unicode forms and plurals do not matter."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

_APOSTROPHES = "'’‘ʼ`´׳״"
_WORD = re.compile(r"[^ +#]+(?:[+#]+(?![^ +#]))?")
"""A trailing + or # belongs to the word, which keeps C, C++ and C# apart."""
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7]")
_IRREGULAR_PLURALS = {
    "children": "child",
    "people": "person",
    "men": "man",
    "feet": "foot",
    "teeth": "tooth",
    "mice": "mouse",
    "geese": "goose",
}
_PLURAL_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "fe"),
    ("ves", "f"),
    ("ses", "sis"),
    ("ices", "ex"),
    ("ices", "ix"),
    ("ria", "rion"),
    ("mena", "menon"),
    ("ae", "a"),
    *_IRREGULAR_PLURALS.items(),
)


class _Spelling(dict[int, str]):
    """What each character becomes in a word, worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in _APOSTROPHES or category == "Cf":
            self[code] = ""
        elif category[0] in "LNM" or character in "+#":
            self[code] = character
        else:
            self[code] = " and " if character == "&" else " "
        return self[code]


_SPELLING = _Spelling()


def words_of(text: str) -> list[str]:
    """Apostrophes go, so "what's" and "whats" are one word, and a possessive reads as a plural."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text.replace("´", "")).casefold())
    return _WORD.findall(folded.translate(_SPELLING))


def term_of(text: str) -> str:
    """The key under which a lemma or a form is indexed."""
    return " ".join(words_of(text))


def unaccented(term: str) -> str:
    """Without Latin and Greek accents or Hebrew points, which people often leave out."""
    if term.isascii():
        return term
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", term)))


def spellings(words: Sequence[str]) -> Iterator[str]:
    """The keys that these words may stand for, the likeliest first. Any one word may be a plural."""
    term = " ".join(words)
    yield term
    if (plain := unaccented(term)) != term:
        yield plain
    for place in reversed(range(len(words))):
        for singular in _singulars(words[place]):
            yield " ".join((*words[:place], singular, *words[place + 1 :]))


def stem(word: str) -> str:
    """Enough of a word to match "reveal" with "reveals" and "revealed"."""
    return re.sub(r"(?<=...)(ies|ied|ing|es|ed|(?<!s)s|e|y)$", "", word)


def _singulars(word: str) -> Iterator[str]:
    for ending, replacement in _PLURAL_ENDINGS:
        if word.endswith(ending) and not word.endswith("ss") and len(word) > 2:
            yield word.removesuffix(ending) + replacement
