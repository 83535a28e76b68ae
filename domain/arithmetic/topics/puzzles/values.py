"""The amounts that a puzzle speaks of: "3 less than twice a number", "the larger one", "the sum of the digits"."""

from typing import NamedTuple

from ...chart import Construction
from ...lexer import Token
from ...syntax import Number

rule = Construction("number puzzles")


class Value(NamedTuple):
    """`op` is a sign with two `args`, "written" with a `number`, or a name."""

    op: str
    args: "tuple[Value, ...]" = ()
    number: Number | None = None


NUMBER, RESULT = Value("the number"), Value("the result")
LARGER, SMALLER, MIDDLE = Value("the larger number"), Value("the smaller number"), Value("the middle number")
THE_ONE, OTHER, SUM, PRODUCT, DIFFERENCE = map(Value, ("one", "other", "sum", "product", "difference"))
TENS, ONES, REVERSED = Value("the tens digit"), Value("the ones digit"), Value("reversed")
DEFINED = {"double": 2, "triple": 3, "halve": 2, "ten": 10, "hundred": 100, "thousand": 1000}
"""The numbers that words such as "doubles" and "tens" stand for."""

_KIND = "number|one|integer|factor|addend|piece|part"
_MORE = "more|greater|larger|bigger|longer"


def defined(word: str) -> Value:
    return Value("defined", (Value(word),))


@rule("Atom -> <count> Unit?", "24")
def written(token: Token, _: object = None) -> Value:
    return Value("written", number=token.number)


@rule("Atom -> a|the|that|this|my|his|her|each|every|any|some Which? number", "a certain number")
@rule("Atom -> a|the Digits number?", "a two-digit number")
@rule("Atom -> the input", "the input")
@rule("Atom -> what|which number", "what number")
@rule("Atom -> it|itself|number", "itself")
def the_number(*_: object) -> Value:
    return NUMBER


@rule(f"Atom -> the larger|greater|bigger|longer|largest|greatest|biggest {_KIND}? Among?", "the larger number")
def larger(_: object) -> Value:
    return LARGER


@rule(f"Atom -> the smaller|lesser|shorter|smallest|least {_KIND}? Among?", "the smallest of them")
def smaller(_: object) -> Value:
    return SMALLER


@rule(f"Atom -> the [first|second|third|fourth|last|middle] {_KIND}? Among?", "the middle number")
def ranked(rank: Token, _: object) -> Value:
    return MIDDLE if rank.text == "middle" else Value(rank.text)


@rule(f"Atom -> one {_KIND}", "one number", cost=-1)
@rule("Atom -> one Among", "one of them", cost=-1)
def the_one(*_: object) -> Value:
    return THE_ONE


@rule(f"Atom -> the other {_KIND}?", "the other")
@rule(f"Atom -> another {_KIND}?", "another number")
def the_other() -> Value:
    return OTHER


@rule("Atom -> the|its [tens|ten|ones|one|units|unit] 's? digit OfNumber?", "the tens digit")
@rule("Atom -> the digit in|at the? [tens|ten|ones|one|units|unit] 's? place", "the digit in the ones place")
def digit(place: Token, *_: object) -> Value:
    return TENS if place.text.startswith("ten") else ONES


@rule("Atom -> the new? number Reversing", "the number formed by reversing the digits")
@rule("Atom -> that Reversing", "that obtained by reversing its digits")
@rule("Atom -> the reversed number", "the reversed number")
def reversed_number(*_: object) -> Value:
    return REVERSED


@rule("Atom -> the|my|his|her|your final? result|answer|output", "the result")
@rule("Atom -> the new|resulting number formed|obtained?", "the new number")
def result() -> Value:
    return RESULT


@rule("Which -> certain|same|unknown|original|secret|mystery|starting|whole|given|missing", "secret")
@rule("Digits -> <count> -? digit", "two-digit")
@rule("Unit -> <unit> long?", "inches long")
@rule("Among -> of Group", "of the three numbers")
@rule("Group -> them|these", "them")
@rule(
    "Group -> the|these|both? <count>? Run? natural|whole|positive? numbers|integers|factors|addends|pieces|parts",
    "two numbers",
)
@rule("Group -> the|these <count>", "the three")
@rule("Run -> consecutive even|odd?", "consecutive odd")
@rule("TheDigits -> the|its|their? <count>? digits", "its digits")
@rule("TheDigits -> the order of the|its? digits", "the order of the digits")
@rule("Reversing -> formed|obtained|made by|on reversing|interchanging|swapping TheDigits", "made by swapping digits")
@rule("OfNumber -> of|in a|the Digits? number", "of a two-digit number")
def wording(*_: object) -> bool:
    return True


@rule("Term -> <multiple> of? Term", "twice the number")
@rule("Term -> <count>|<fraction> times of? Term", "5 times the number")
@rule("Term -> <count> times as long|large|big|much as Term", "3 times as long as the other")
@rule("Term -> <multiple>|<fraction> as long|large|big|much as Term", "twice as large as the other")
@rule("Term -> <fraction>|<percent> of? Term", "a third of the number")
def scaled(token: Token, value: Value) -> Value:
    return Value("*", (written(token), value))


@rule("Term -> its <fraction>|<multiple>", "its half")
def its_share(token: Token) -> Value:
    return Value("*", (written(token), NUMBER))


@rule("Term -> the [sum|product|quotient] of Value and Term", "the sum of a number and 2")
def combined(word: Token, first: Value, second: Value) -> Value:
    return Value({"sum": "+", "product": "*", "quotient": "/"}[word.text], (first, second))


@rule("Term -> the difference between|of Value and Term", "the difference between a number and 4")
def difference_of(first: Value, second: Value) -> Value | None:
    """With the written number first, or the smaller, it could be taken either way."""
    unordered = first in (SMALLER, THE_ONE, OTHER, TENS, ONES, Value("first"))
    return None if first.op == "written" or unordered else Value("-", (first, second))


@rule("Term -> the [sum|product|quotient|difference|total] of|between Group", "the sum of two numbers")
@rule("Term -> the|their [total|combined] length Among?", "their total length")
@rule("Term -> their|whose [sum|product|difference|total]", "their sum")
@rule("Term -> the [sum|product|difference|total]", "the sum", cost=1)
def of_all(word: Token, *_: object) -> Value:
    if word.text == "quotient":
        return Value("/", (LARGER, SMALLER))
    return {"product": PRODUCT, "difference": DIFFERENCE}.get(word.text, SUM)


@rule(
    "Term -> the difference between the greatest|largest and the? smallest|least number|integer?",
    "the difference between the largest and smallest",
)
def spread() -> Value:
    return Value("-", (LARGER, SMALLER))


@rule("Term -> the? sum of TheDigits OfNumber?", "the sum of its digits")
def digit_sum(*_: object) -> Value:
    return Value("+", (TENS, ONES))


@rule(
    "Term -> the greatest|highest common factor|divisor of Listed+ ,? and Atom", "the greatest common factor of 4 and 6"
)
def common_factor(first: tuple[Value, ...], last: Value) -> Value | None:
    return _of_whole_numbers("gcd", (*first, last))


@rule("Term -> the least|lowest common multiple of Listed+ ,? and Atom", "the least common multiple of 4 and 6")
def common_multiple(first: tuple[Value, ...], last: Value) -> Value | None:
    return _of_whole_numbers("lcm", (*first, last))


def _of_whole_numbers(function: str, values: tuple[Value, ...]) -> Value | None:
    whole = all(one.number and one.number.value.denominator == 1 and one.number.value > 0 for one in values)
    return Value(function, values) if whole else None


@rule("Place -> ,? and? <count> [ones|tens|ten|hundreds|thousands]", "and 4 tens")
def place_value(count: Token, place: Token) -> Value:
    return (
        written(count) if place.text == "ones" else Value("*", (written(count), defined(place.text.removesuffix("s"))))
    )


@rule("Places -> Place Place+", "4 tens and 2 ones")
def places(first: Value, others: tuple[Value, ...]) -> Value:
    return Value("+", (first, places(others[0], others[1:]))) if others else first


@rule("Listed -> ,? Atom", ", 7")
@rule("Term -> Atom", "7")
@rule("Term -> the length|value of Atom", "the length of the longer piece")
@rule("Value -> Term", "twice a number")
@rule("Value -> Places", "4 tens and 2 ones")
def unchanged(value: Value) -> Value:
    return value


@rule(f"Value -> Atom [{_MORE}|less|smaller|fewer|shorter] than Term", "3 less than twice a number")
@rule("Value -> Term [subtracted|added] from|to Term", "5 subtracted from a number")
def offset(amount: Value, word: Token, base: Value) -> Value:
    return Value("+" if word.text in (*_MORE.split("|"), "added") else "-", (base, amount))


@rule("Value -> Term Sign Term", "a number increased by 4")
def operated(first: Value, sign: str, second: Value) -> Value:
    return Value(sign, (first, second))


@rule("Sign -> [plus|minus]", "plus")
@rule("Sign -> [increased|decreased|reduced|diminished|multiplied|divided] by", "divided by")
@rule("Sign -> [added|multiplied] with", "added with")
def sign(word: Token) -> str:
    return {"plus": "+", "increased": "+", "added": "+", "multiplied": "*", "divided": "/"}.get(word.text, "-")
