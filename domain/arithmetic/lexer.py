"""Splits a question into sentences of tokens, each with its place in the text and the roles it can play."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .lexicon import Adjective, Lexicon
from .numerals import NUMBER_WORDS, read_numeral
from .syntax import Number

_LETTER = r"[^\W\d_]"
_PIECES = re.compile(
    rf"\d+:\d\d(?:\s?[ap]\.?m\b)?|\d+(?:st|nd|rd|th)\b|\d+/\d+|\d+(?:,\d{{3}})*(?:\.\d+)?|(?<![\w.])\.\d+"
    rf"|(?:mrs?|ms|dr|st)\.|(?:lbs?|oz|ft|sq)\.(?= (?-i:[a-z]))"
    rf"|{_LETTER}+(?=n't)|n't|'s\b|{_LETTER}+(?:[-&]{_LETTER}+)*|\S",
    re.IGNORECASE | re.ASCII,
)
_SAME_LENGTH = str.maketrans("’‘“”–—\u00a0éèáíóúñëïöü", "''\"\"-- eeaiouneiou")
_SPELLINGS = {"n't": "not", "ca": "can", "wo": "will", "an": "a", "further": "farther", "&": "and", "/": "per"}
_SHORTHAND = {"mph": ("miles", "per", "hour"), "kph": ("km", "per", "hour"), "cannot": ("can", "not")}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_BEFORE_A_VERB = ("to", "can", "will", "could", "would", "he", "she", "they", "not", "must")
_CURRENCIES = {"$": "dollar", "€": "euro"}
_CLOSED = frozenset(
    ("preposition", "particle", "link", "modal", "day", "vague", "function", "quantifier", "operator", "harmless")
)
_LABELLED = ("day", "week", "night", "month", "room", "level", "round", "chapter", "grade", "team", "class", "store")


class Token(Struct, frozen=True, cache_hash=True):
    """`labels` are what a rule can match: the word itself and its classes, as `<noun>`. `value` is the
    meaning of a mark, period or currency."""

    text: str
    start: int
    end: int
    labels: frozenset[str]
    noun: str = ""
    plural: bool = False
    verb: str = ""
    value: str = ""
    number: Number | None = None
    adjective: Adjective | None = None

    def is_a(self, word_class: str) -> bool:
        return f"<{word_class}>" in self.labels


class _Piece(NamedTuple):
    text: str
    start: int
    end: int
    capital: bool


def sentences(question: str, lexicon: Lexicon) -> list[tuple[Token, ...]]:
    """Full stops are dropped. A question mark stays, as the last token of its sentence."""
    groups: list[list[_Piece]] = [[]]
    for piece in _pieces(question):
        if piece.text not in ".!":
            groups[-1].append(piece)
        if piece.text in ".!?":
            groups.append([])
    groups = [group for group in groups if group]
    names = _names(groups, lexicon)
    return [tuple(_tokens(group, names, lexicon)) for group in groups]


def _pieces(question: str) -> Iterator[_Piece]:
    ratios = "ratio" in question.lower()
    for match in _PIECES.finditer(question.translate(_SAME_LENGTH)):
        text, capital = match[0].lower(), match[0][0].isupper()
        first, hyphen, _ = text.partition("-")
        if text == '"':
            continue
        numbered = hyphen and (first in NUMBER_WORDS or first == "half" or text.endswith(("year-old", "years-old")))
        if numbered or (ratios and ":" in text):
            for part in re.finditer(r"[^-:]+|.", text):
                yield _Piece(part[0], match.start() + part.start(), match.start() + part.end(), False)
            continue
        if len(text) > 1:
            text = text.removesuffix(".")
        for word in _SHORTHAND.get(text, (_SPELLINGS.get(text, text),)):
            yield _Piece(word, match.start(), match.end(), capital)


def _names(groups: list[list[_Piece]], lexicon: Lexicon) -> frozenset[str]:
    """A capital shows a name, except on a sentence's first word, which needs other evidence."""
    lower = {lexicon.singular(piece.text) for group in groups for piece in group if not piece.capital}
    names = {piece.text for group in groups for piece in group[1:] if piece.capital and piece.text in lexicon.genders}
    for group in groups:
        for index, piece in enumerate(group):
            word = piece.text
            if (
                not piece.capital
                or word in lexicon.marks
                or lexicon.classes.get(word, frozenset[str]()) & {*_CLOSED, "ordinal"}
            ):
                continue
            following = group[index + 1].text if index + 1 < len(group) else ""
            plural = lexicon.singular(word) != word and following in ("are", "were", "cost", "sell", "come", "have")
            common = lexicon.singular(word) in lower or word in lexicon.verb_forms or word in NUMBER_WORDS or plural
            if word in lexicon.genders or (
                not lexicon.is_a(lexicon.singular(word), "time") and (index > 0 or not common)
            ):
                names.add(word)
    for group in groups:
        if group[0].text == "will" and group[-1].text != "?":
            names.add("will")
    months = {
        piece.text
        for group in groups
        for before, piece in pairwise(group)
        if lexicon.is_a(piece.text, "time") and before.text in ("in", "of", "during")
    }
    return frozenset(names - months - NUMBER_WORDS)


def _tokens(pieces: list[_Piece], names: frozenset[str], lexicon: Lexicon) -> Iterator[Token]:
    words = [piece.text for piece in pieces]
    index = 0
    while index < len(pieces):
        token, index = (
            _phrase(pieces, words, index, lexicon) or _label(pieces, words, index) or _number(pieces, words, index)
        ) or (None, index + 1)
        yield token or _single(pieces, index - 1, names, lexicon)


def _phrase(pieces: list[_Piece], words: list[str], index: int, lexicon: Lexicon) -> tuple[Token, int] | None:
    """An entry of several words, or a unit such as "square feet"."""
    following = words[index + 1] if index + 1 < len(words) else ""
    unit = f"{words[index]} {lexicon.singular(following)}"
    if unit in lexicon.units:
        labels = frozenset(("<noun>", "<unit>", "<plain>"))
        return Token(unit, pieces[index].start, pieces[index + 1].end, labels, unit, True), index + 2
    for phrase in lexicon.phrases.get(words[index], ()):
        end = index + len(phrase)
        if tuple(words[index:end]) == phrase and _stands_alone(phrase, words, index, end):
            return _word(" ".join(phrase), pieces[index].start, pieces[end - 1].end, lexicon), end
    return None


def _stands_alone(phrase: tuple[str, ...], words: list[str], start: int, end: int) -> bool:
    """Whether the words are the fixed phrase here: "in all" is not one in "in all the boxes"."""
    following = words[end] if end < len(words) else ","
    if phrase[0] == "one":
        return start == 0
    if phrase == ("up", "to"):
        return following == "$" or read_numeral([*words, ","], end) is not None
    if phrase[-1] in ("all", "end", "start", "beginning", "begin") and start > 0:
        return following in (",", "?", "and", "but", "if", "on", "in", "for", "at", "how", "now", "did", "does", "are")
    return following != "of" and not (phrase[-1] in ("that", "this") and phrase[0] == "after" and following == "many")


def _label(pieces: list[_Piece], words: list[str], index: int) -> tuple[Token, int] | None:
    """A number that names and does not count: "in 2010", "on day 2", "the first half"."""
    before, word, after = ["", *words, "."][index : index + 3]
    following = [*words, ".", "."][index + 2]
    year = before == "in" and re.fullmatch(r"(19|20)\d\d", word) and not after.endswith("s") and after != "%"
    if word == "one" and before == "each":
        return Token(word, pieces[index].start, pieces[index].end, frozenset(("one", "<plain>"))), index + 1
    if year or (word == "half" and before in ("first", "second", "last")):
        labels = frozenset(("<noun>", "<plain>", "<label>"))
        return Token(word, pieces[index].start, pieces[index].end, labels, word), index + 1
    if word in _LABELLED and before in ("on", "in", "during") and after.isdigit() and not following.endswith("s"):
        text = f"{word} {after}"
        return Token(
            text, pieces[index].start, pieces[index + 1].end, frozenset(("<noun>", "<label>")), text
        ), index + 2
    return None


def _number(pieces: list[_Piece], words: list[str], index: int) -> tuple[Token, int] | None:
    currency = _CURRENCIES.get(words[index], "")
    first = index + bool(currency)
    numeral = read_numeral(words, first) if first < len(words) else None
    if numeral is None:
        return None
    end = numeral.end
    if not currency and end < len(words) and words[end] in _CURRENCIES and pieces[end].start == pieces[end - 1].end:
        currency, end = _CURRENCIES[words[end]], end + 1
    start, stop = pieces[index].start, pieces[end - 1].end
    text = " ".join(words[index:end])
    labels = {"<number>", "<money>" if currency else f"<{numeral.form}>"} | ({"one"} if text == "one" else set[str]())
    number = Number(numeral.value, start, stop, numeral.form)
    return Token(text, start, stop, frozenset(labels), value=currency, number=number), end


def _single(pieces: list[_Piece], index: int, names: frozenset[str], lexicon: Lexicon) -> Token:
    text, start, end, capital = pieces[index]
    before = pieces[index - 1].text if index else ""
    after = pieces[index + 1].text if index + 1 < len(pieces) else ""
    if text in ("m", "g", "l") and before[-1:].isdigit():
        return _word({"m": "meters", "g": "grams", "l": "liters"}[text], start, end, lexicon)
    letter = capital and len(text) == 1 and index > 0 and text != "i" and end - start == 1 and before != ","
    if (capital and text in names) or letter:
        singular = lexicon.singular(text)
        return Token(text, start, end, frozenset(("<name>", "<plain>")), singular, singular != text)
    if ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", text):
        text = _ORDINALS[int(ordinal[1]) - 1] if 0 < int(ordinal[1]) <= len(_ORDINALS) else text
        return Token(text, start, end, frozenset(("<ordinal>", "<plain>")), text)
    if text == "'" and before.endswith("s"):
        text = "'s"
    if text == "may" and capital and index:
        return Token(text, start, end, frozenset(("<noun>", "<time>", "<plain>")), text)
    if (text, after) == ("is", "has"):
        token = _word("he", start, end, lexicon)
        return replace(token, labels=token.labels | {"<repaired>"})
    token = _word(text, start, end, lexicon)
    rough = text in ("about", "around") and _starts_amount(after)
    if rough or (text == "quarter" and before == "a") or (text in ("x", "y", "n") and not capital):
        return Token(text, start, end, frozenset(("<operator>",)))
    several = (before[:1].isdigit() or before in NUMBER_WORDS or before in ("many", "the")) and before not in (
        "1",
        "one",
    )
    several = several and not (token.is_a("participle") or token.is_a("ing"))
    if token.is_a("verbal-noun") and several and not token.is_a("past") and (token.plural or before == "the"):
        return replace(token, labels=token.labels - {"<verb>", "<present>", "<base>", "<ing>"} | {"<noun>"})
    return _guess_verb(token, before, after, lexicon) if token.is_a("noun") and not token.verb else token


def _guess_verb(token: Token, before: str, after: str, lexicon: Lexicon) -> Token:
    """A word that the pack does not list may be a verb, by its ending or its neighbours. Its effect stays unknown."""
    text = token.text
    if token.is_a("time"):
        return token
    if text.endswith(("ed", "ing")) and len(text) > 5:
        stem = text.removesuffix("ed").removesuffix("ing")
        forms = ("<past>", "<participle>") if text.endswith("ed") else ("<ing>",)
    elif _starts_amount(after) and text.endswith("s"):
        stem, forms = lexicon.singular(text), ("<present>",)
    elif not token.plural and (before in _BEFORE_A_VERB or before in lexicon.genders):
        stem, forms = text, ("<base>", "<present>")
    else:
        return token
    stem = stem.removesuffix("e")
    stem = stem[:-1] if stem[-2:-1] == stem[-1:] else stem
    return replace(token, labels=token.labels | {"<guessed>", *forms}, verb=stem or text)


def _starts_amount(word: str) -> bool:
    return word[:1].isdigit() or word in NUMBER_WORDS or word in ("$", "some", "twice", "half")


def _word(text: str, start: int, end: int, lexicon: Lexicon) -> Token:
    if text not in lexicon.verb_forms and text not in lexicon.classes and not text[0].isalpha() and text != "'s":
        return Token(text, start, end, frozenset((text,)))
    singular = lexicon.singular(text)
    noun = lexicon.synonyms.get(singular, singular)
    classes = set(lexicon.classes.get(text, ()))
    verb, forms = lexicon.verb_forms.get(text, ("", frozenset[str]()))
    adjective = lexicon.adjectives.get(text) or lexicon.comparatives.get(text)
    tables = {"mark": lexicon.marks, "period": lexicon.periods, "comparative": lexicon.comparatives}
    classes |= {name for name, table in tables.items() if text in table}
    closed = bool(classes & {*_CLOSED, *tables}) or text == "'s" or text in NUMBER_WORDS
    if text in lexicon.adjectives:
        classes.add("adjective")
    if verb and "operator" not in classes:
        classes |= {
            "verb",
            *forms,
            *(lexicon.classes.get(verb, frozenset[str]()) & {"intending", "succeeding", "two-object"}),
        }
    if text in ("home", "back", "outside", "inside") or not (closed or "ordinal" in classes) or text == "second":
        classes |= _noun_classes(noun, verb, forms, lexicon)
    if not classes & {"operator", "quantifier", "vague", "period", "comparative"} and text not in NUMBER_WORDS:
        classes.add("plain")
    labels = frozenset((text, *(f"<{name}>" for name in classes)))
    plural = singular != text or lexicon.plurals.get(text) == text
    value = lexicon.marks.get(text) or lexicon.periods.get(text, "")
    return Token(text, start, end, labels, noun, plural, verb, value, adjective=adjective)


def _noun_classes(noun: str, verb: str, forms: frozenset[str], lexicon: Lexicon) -> set[str]:
    """A word that is also a verb is a noun only where no reading takes it for the verb."""
    classes = {name for name, holds in (("unit", noun in lexicon.units), ("time", lexicon.is_a(noun, "time"))) if holds}
    if not verb:
        return classes | {"noun"}
    if forms & {"present", "ing"} and not lexicon.is_a(verb, "only-verb"):
        classes.add("verbal-noun")
    return classes
