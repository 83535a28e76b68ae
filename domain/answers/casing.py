"""Lower-cases a sentence's first word once a hedge stands before it, sparing names and "I".

Names are an open class and ordinary words nearly a closed one, so a word is lowered only on a sign that it is
ordinary. A capital left on a rare word does less harm than one taken from a person.
"""

import re
from collections.abc import Collection, Iterator

from .common_words import CONTENT_WORDS, FUNCTION_WORDS

_OPENING = re.compile(r"[\"'“‘(\[]*(?P<word>[^\W_]+)(?P<rest>.*)", re.DOTALL)
_ORDINARY_ENDING = re.compile(
    r".{3,}(tion|sion|ness|ment|ity|ism|logy|ship|hood|ance|ency|ous|ful|less|able|ible|ical|ive|ally|tly|sly"
    r"|(?:the|o|y)sis|itis|ics|ture|sure|tude|graphy|cracy|nomy|metry|sophy|istry|cule|icle|(at|iz|ify)ing)s?|.{2,}(gg|mm|pp|tt)ing"
)
_INFLECTIONS = {
    "s": ("",),
    "es": ("",),
    "ies": ("y",),
    "ied": ("y",),
    "ily": ("y",),
    "ed": ("", "e"),
    "ing": ("", "e"),
    "ers": ("", "e"),
    "est": ("",),
}
"""Each ending, and what may have stood in its place."""
_NAME_LIKE_INFLECTIONS = ("ly", "er")
"""Carly and Peter are no forms of "car" and "pet", so these need a longer stem."""


def continue_sentence(sentence: str, names: Collection[str] = ()) -> str:
    opening = _OPENING.match(sentence)
    if opening is None or _is_name(opening["word"], opening["rest"], names):
        return sentence
    return sentence[: opening.start("word")] + opening["word"].lower() + opening["rest"]


def _is_name(word: str, rest: str, names: Collection[str]) -> bool:
    if word == "I" or word[1:] != word[1:].lower() or re.match(r"_|-\d|\.\w", rest):
        return True
    if any(name and re.match(rf"{re.escape(name)}(?!\w)", word + rest) for name in names):
        return True
    if word.lower() in FUNCTION_WORDS:
        return False
    opens_longer_name = re.match(r" (?!I\b)[A-Z][a-z]", rest)
    capitalised_later = re.search(rf"[\w,] {re.escape(word)}\b", rest)
    return bool(opens_longer_name or capitalised_later) or not _is_ordinary(word.lower())


def _is_ordinary(word: str) -> bool:
    return any(stem in CONTENT_WORDS for stem in _stems(word)) or _ORDINARY_ENDING.fullmatch(word) is not None


def _stems(word: str) -> Iterator[str]:
    yield word
    for ending, replacements in _INFLECTIONS.items():
        if word.endswith(ending):
            yield from (stem for each in replacements if len(stem := word.removesuffix(ending) + each) > 2)
    if word.endswith(_NAME_LIKE_INFLECTIONS) and len(word) > 6:
        yield from (word[:-2], word[:-1])
