"""Reads numbers, in digits or in words, as exact fractions."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

MAX_DIGITS = 15

_SMALL_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PART_WORDS = "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
SMALL = {word: value for value, word in enumerate(_SMALL_WORDS.split())}
TENS = {word: 10 * value for value, word in enumerate(_TENS_WORDS.split(), 2)}
SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
PARTS = {word: value for value, word in enumerate(_PART_WORDS.split(), 3)} | {"half": 2, "quarter": 4}
MULTIPLES = {"once": 1, "twice": 2, "double": 2, "thrice": 3, "triple": 3, "quadruple": 4}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
NUMBER_WORDS = frozenset((*SMALL, *TENS, *SCALES))

_OPENERS = frozenset((*NUMBER_WORDS, *MULTIPLES, "a", "dozen", "half"))
_DIGITS = re.compile(r"(\d{1,3}(,\d{3})+|\d+)(\.\d+)?|\.\d+")
_SLASHED = re.compile(r"\d+/0*[1-9]\d*")
_AFTER_A_FRACTION = frozenset(
    ("of", "as", "the", "that", "are", "were", "is", "was", "more", "less", "times", "to", "his", "her", "have", "had")
)
_QUARTERED = frozenset(("cup", "gallon", "hour", "inch", "mile", "pound", "teaspoon"))


class Numeral(NamedTuple):
    """`form` is count, fraction, percent or multiple. `end` is the index of the first word after it."""

    value: Fraction
    form: str
    end: int


def starts_amount(word: str) -> bool:
    """Whether an amount, known or not, may begin with this word."""
    return word[:1].isdigit() or word in NUMBER_WORDS or word in ("$", "some", "twice", "half")


def opens_numeral(word: str) -> bool:
    return word in _OPENERS or word[-1].isdigit()


def read_numeral(words: Sequence[str], start: int) -> Numeral | None:
    """The longest number that begins at `words[start]`."""

    def word(index: int) -> str:
        return words[index] if index < len(words) else ""

    if start >= len(words) or not opens_numeral(words[start]):
        return None
    if word(start) in MULTIPLES:
        return Numeral(Fraction(MULTIPLES[word(start)]), "multiple", start + 1)
    if word(start) == "dozen" and start and word(start - 1) in ("per", "each", "every"):
        return Numeral(Fraction(12), "count", start + 1)
    found = _fraction(words, start) or _whole(words, start)
    if found is None:
        return None
    value, form, end = found
    if form == "count" and value.denominator == 1 and (part := _added_fraction(words, end)):
        value, end = value + part.value, part.end
    if word(end) in ("dozen", "dozens") or (form == "fraction" and (word(end), word(end + 1)) == ("a", "dozen")):
        return Numeral(value * 12, "count", end + 1 + (word(end) == "a"))
    if word(end) in ("%", "percent"):
        return Numeral(value / 100, "percent", end + 1)
    # "0.25 of the milk" and "1.5 as much" are shares, however they are written.
    share = word(end) == "as" and word(end + 1) in ("many", "much")
    share = share or (word(end) == "of" and (value < 1 or word(end + 1) == "a"))
    return Numeral(value, "fraction" if share and value.denominator > 1 else form, end)


def _added_fraction(words: Sequence[str], start: int) -> Numeral | None:
    """The fraction of "2 1/2" or "two and a half". That of "2 and half of the rest" is an amount of its own."""
    joined = "and" in words[start : start + 1]
    part = _fraction(words, start + joined, mixed=True)
    if part is None or part.value >= 1 or not (joined or _SLASHED.fullmatch(words[start])):
        return None
    first, second = (*words[part.end : part.end + 2], "", "")[:2]
    return None if joined and (first in ("the", "as", "that") or (first == "of" and second != "a")) else part


def _fraction(words: Sequence[str], start: int, *, mixed: bool = False) -> Numeral | None:
    first, second, third = (*words[start : start + 3], "", "", "")[:3]
    if _SLASHED.fullmatch(first):
        whole = Fraction(first).denominator == 1 and Fraction(first) > 1
        return Numeral(Fraction(first), "count" if whole else "fraction", start + 1)
    if first == "half":
        return Numeral(Fraction(1, 2), "fraction", start + 1)
    above = 1 if first == "a" else int(first) if first.isdecimal() else SMALL.get(first)
    hyphen = second == "-"
    name = third if hyphen else second
    below = PARTS.get(name.removesuffix("s"))
    if not above or not below or (first.isdecimal() and (name in ("half", "quarters") or above >= below)):
        return None
    # "A third friend" is an ordinal and "three quarters" may be coins, so what follows must suit a fraction.
    measured = name == "quarter" and third in _QUARTERED
    alone = first == "one" and name != "quarter" and third in ("", ",", "and", "on", "in", "for")
    plainly = measured or alone or hyphen or mixed or name == "half" or (name.endswith("s") and name != "quarters")
    if plainly or third in _AFTER_A_FRACTION:
        return Numeral(Fraction(above, below), "fraction", start + 2 + hyphen)
    return None


def _whole(words: Sequence[str], start: int) -> Numeral | None:
    first, second = (*words[start : start + 2], "")[:2]
    if _DIGITS.fullmatch(first) and not re.fullmatch(r"0\d\d", first):
        scaled = second in SCALES
        return Numeral(Fraction(first.replace(",", "")) * SCALES.get(second, 1), "count", start + 1 + scaled)
    if first == "a" and second == "dozen":
        return Numeral(Fraction(1), "count", start + 1)
    if first in SMALL or first in TENS or (first == "a" and second in SCALES):
        return _spelled(words, start)
    return None


def _spelled(words: Sequence[str], start: int) -> Numeral:
    """`room` is the bound on what may come next, so "two three" is two numbers and "twenty three" one."""
    total, group, room, end = 0, 0, 100, start
    for index in range(start, len(words)):
        word = words[index]
        value = 1 if index == start and word == "a" else SMALL.get(word, TENS.get(word))
        if value is not None and value < room:
            group, room = group + value, 10 if word in TENS else 0
        elif word == "hundred" and 0 < group < 100:
            group, room = group * 100, 100
        elif word in SCALES and word != "hundred" and group:
            total, group, room = total + group * SCALES[word], 0, 100
        elif index == end and ((word == "-" and room) or (word == "and" and room == 100)):
            continue
        else:
            break
        end = index + 1
    return Numeral(Fraction(total + group), "count", end)


def exact(value: Fraction) -> str:
    """`28`, `2.5` or `1/3`: a decimal where one ends, else a fraction."""
    for places in range(MAX_DIGITS):
        scaled = abs(value) * 10**places
        if scaled.denominator == 1:
            digits = str(scaled.numerator).rjust(places + 1, "0")
            return "-" * (value < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)
    return str(value)
