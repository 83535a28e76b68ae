"""Checks a certificate against its question. It shares no code with the reader, so one slip cannot fool both.

It shows that the numbers are the question's, that all of them are accounted for, that the equations hold and that
they fix the answer. Whether the equations say what the words mean is for a person to judge from the steps.
"""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from .certificate import STAGES, Certificate, Span

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_DIVIDING = "half third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_MULTIPLES = {"once": 1, "twice": 2, "double": 2, "thrice": 3, "triple": 3, "quadruple": 4}
_VALUES = dict(zip(_COUNTING.split(), (*range(20), *range(20, 100, 10)), strict=True)) | _MULTIPLES
_DIVISORS = dict(zip(_DIVIDING.split(), range(2, 13), strict=True)) | {"quarter": 4}
_FACTORS = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_QUANTITY = re.compile(
    rf"(?<![\w:])\d+(?![\w:])|\b({'|'.join(word for word in _VALUES if word != 'one')}|half|dozen|hundred|thousand)\b",
    re.IGNORECASE,
)
_OPERATORS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda above, below: above / below,
}
_FUNCTIONS: dict[str, Callable[[list[Fraction]], Fraction | int]] = {
    "floor": lambda args: math.floor(args[0]),
    "ceil": lambda args: math.ceil(args[0]),
    "abs": lambda args: abs(args[0]),
    "mod": lambda args: args[0] % args[1],
    "gcd": lambda args: math.gcd(*map(_integer, args)),
    "lcm": lambda args: math.lcm(*map(_integer, args)),
    "sqrt": lambda args: _root(_integer(args[0])),
}


def check(certificate: Certificate, question: str) -> list[str]:
    """Every problem found; none means the certificate holds."""
    problems = [
        f'"{span.text}" is not at {span.start}-{span.end}'
        for span in _spans(certificate)
        if question[span.start : span.end] != span.text
    ]
    refusal = certificate.refusal
    if certificate.status == "refused":
        sound = refusal is not None and refusal.stage in STAGES and certificate.answer is None
        return problems if sound else [*problems, "a refusal must give its stage and no answer"]
    try:
        return [*problems, *_grounding(certificate, question), *_arithmetic(certificate)]
    except (ValueError, LookupError, SyntaxError, TypeError, ZeroDivisionError, RecursionError) as error:
        return [*problems, f"the derivation cannot be evaluated ({type(error).__name__}: {error})"]


def _spans(certificate: Certificate) -> Iterator[Span]:
    yield from (quote for step in certificate.steps for quote in step.quotes)
    yield from (given.span for given in certificate.givens if given.span)
    yield from (hypothesis.span for hypothesis in certificate.hypotheses)
    yield from certificate.unused
    if certificate.refusal and certificate.refusal.span:
        yield certificate.refusal.span


def _grounding(certificate: Certificate, question: str) -> Iterator[str]:
    for given in certificate.givens:
        if given.span is not None and _value_of(given.span.text) != Fraction(given.value):
            yield f'"{given.span.text}" is not {given.value}'
        if given.span is None and f"= {given.value} " not in f"{given.entry} ":
            yield f"{given.name} = {given.value} comes from neither the text nor a definition"
    covered = [*certificate.unused, *(given.span for given in certificate.givens if given.span)]
    for match in _QUANTITY.finditer(question):
        if not any(span.start <= match.start() < span.end for span in covered):
            yield f'"{match[0]}" at {match.start()} is neither used nor listed as unused'


def _value_of(text: str) -> Fraction:
    """`done` holds finished thousands, and `last` the latest piece, which "fifths" after it turns into a fraction."""
    spelled = re.sub("[½⅓⅔¼¾]", lambda sign: f" {Fraction(unicodedata.numeric(sign[0])).limit_denominator(4)}", text)
    words = re.findall(r"\d+/\d+|[\d,]*\.?\d+|[a-z]+|%", spelled.lower())
    if words[0] in ("a", "an") and (
        len(words) == 1 or words[1].removesuffix("s") not in (*_DIVISORS, *_FACTORS, "hundred", "dozen")
    ):
        return Fraction(1)
    done = group = last = Fraction(0)
    for index, word in enumerate(words):
        if word[-1].isdigit() or word in _VALUES or (word == "a" and words[index + 1 : index + 2] != ["dozen"]):
            last = Fraction(1 if word == "a" else _VALUES.get(word, word.replace(",", "")))
            group += last
        elif word.removesuffix("s") in _DIVISORS:
            group += (last or Fraction(1)) / _DIVISORS[word.removesuffix("s")] - last
        elif word in _FACTORS:
            done, group = done + group * _FACTORS[word], Fraction(0)
        elif word == "hundred":
            group *= 100
        elif word in ("dozen", "dozens"):
            done, group = (done + group or Fraction(1)) * 12, Fraction(0)
        elif word in ("%", "percent"):
            done, group = (done + group) / 100, Fraction(0)
    return done + group


def _arithmetic(certificate: Certificate) -> Iterator[str]:
    values = {given.name: Fraction(given.value) for given in certificate.givens}
    for variable in certificate.variables:
        value = values[variable.name] = Fraction(variable.value or "")
        if value < 0 or (variable.whole and value.denominator > 1):
            yield f"{variable.name} cannot be {variable.value}"
    sides = [
        ast.parse(f"({equation.left}) - ({equation.right})", mode="eval").body for equation in certificate.equations
    ]
    for equation, side in zip(certificate.equations, sides, strict=True):
        if _evaluate(side, values):
            yield f"{equation.left} = {equation.right} does not hold"
    if values[certificate.target or ""] != Fraction(certificate.answer or ""):
        yield "the answer is not the value of the target"
    if {index for step in certificate.steps for index in step.equations} != set(range(len(sides))):
        yield "the steps do not cover the equations"
    unknowns = [variable.name for variable in certificate.variables]
    slopes = {name: [_evaluate(side, values | {name: values[name] + 1}) for side in sides] for name in unknowns}
    if _rank(list(slopes.values())) == _rank([row for name, row in slopes.items() if name != certificate.target]):
        yield "the equations do not fix the answer"


def _evaluate(node: ast.expr, values: Mapping[str, Fraction]) -> Fraction:
    match node:
        case ast.Constant(value=1):
            return Fraction(1)
        case ast.Name(id=name):
            return values[name]
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_evaluate(left, values), _evaluate(right, values))
        case ast.Call(func=ast.Name(id=name), args=args):
            return Fraction(_FUNCTIONS[name]([_evaluate(arg, values) for arg in args]))
        case _:
            raise ValueError(f"{ast.unparse(node)} is not arithmetic over the names")


def _integer(value: Fraction) -> int:
    if value.denominator > 1:
        raise ValueError(f"{value} is not a whole number")
    return value.numerator


def _root(square: int) -> int:
    if math.isqrt(square) ** 2 != square:
        raise ValueError(f"{square} is not a square")
    return math.isqrt(square)


def _rank(rows: list[list[Fraction]]) -> int:
    """The target is fixed when no change to the other variables can make up for a change to it."""
    rank = 0
    while rows:
        row, *rows = rows
        pivot = next((index for index, value in enumerate(row) if value), None)
        if pivot is not None:
            rank += 1
            rows = [
                [value - own * other[pivot] / row[pivot] for value, own in zip(other, row, strict=True)]
                if other[pivot]
                else other
                for other in rows
            ]
    return rank
