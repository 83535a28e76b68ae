"""Exact solving, by propagation and then elimination, remembering which equations each value rests on."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce

from msgspec import Struct

_FUNCTIONS: dict[str, Callable[[list[Fraction]], Fraction | int]] = {
    "floor": lambda args: math.floor(args[0]),
    "ceil": lambda args: math.ceil(args[0]),
    "abs": lambda args: abs(args[0]),
    "mod": lambda args: args[0] % args[1],
    "gcd": lambda args: math.gcd(*map(int, args)),
    "lcm": lambda args: math.lcm(*map(int, args)),
    "sqrt": lambda args: math.isqrt(int(args[0])),
}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}


class Expr(Struct, frozen=True):
    """A name (or the constant `1`) when there are no `args`, else an operator or function applied to them."""

    op: str
    args: "tuple[Expr, ...]" = ()

    def __add__(self, other: "Expr") -> "Expr":
        return Expr("+", (self, other))

    def __sub__(self, other: "Expr") -> "Expr":
        return Expr("-", (self, other))

    def __mul__(self, other: "Expr") -> "Expr":
        return Expr("*", (self, other))

    def __truediv__(self, other: "Expr") -> "Expr":
        return Expr("/", (self, other))

    def names(self) -> Iterator[str]:
        if not self.args and self.op != "1":
            yield self.op
        for arg in self.args:
            yield from arg.names()

    def write(self, name: Callable[[str], str] = str, signs: Mapping[str, str] | None = None) -> str:
        if not self.args:
            return "1" if self.op == "1" else name(self.op)
        texts = [arg.write(name, signs) for arg in self.args]
        if self.op in _FUNCTIONS:
            return f"{self.op}({', '.join(texts)})"
        for index, arg in enumerate(self.args):
            looser = _BINDING.get(arg.op, 3) - _BINDING[self.op]
            if looser < 0 or (looser == 0 and index == 1 and self.op in "-/"):
                texts[index] = f"({texts[index]})"
        return f" {(signs or {}).get(self.op, self.op)} ".join(texts)


ONE = Expr("1")
Linear = dict[str, Fraction]
"""Coefficients by name. The constant is under the empty name."""


def total(terms: Sequence[Expr]) -> Expr:
    return reduce(Expr.__add__, terms)


class InconsistentError(Exception):
    def __init__(self, equation: int) -> None:
        self.equation = equation


class Solution:
    """`sources[name]` are the equations that fixed a value, and `order` the names as they became known."""

    def __init__(self, equations: Sequence[tuple[Expr, Expr]], givens: Mapping[str, Fraction]) -> None:
        self.values = dict(givens)
        self.sources: dict[str, tuple[int, ...]] = {}
        self.order: list[str] = []
        self._equations = equations
        self._open = list(range(len(equations)))
        while self._propagate() or self._eliminate():
            pass

    def support(self, name: str) -> set[int]:
        """Every equation that the value of `name` rests on."""
        found: set[int] = set()
        waiting = [name]
        while waiting:
            for index in set(self.sources.get(waiting.pop(), ())) - found:
                found.add(index)
                waiting += [other for side in self._equations[index] for other in side.names()]
        return found

    def _row(self, index: int) -> Linear | None:
        left, right = self._equations[index]
        if right.op == "/" and any(name not in self.values for name in right.args[1].names()):
            left, right = left * right.args[1], right.args[0]
        try:
            row = _linear(left - right, self.values)
        except ZeroDivisionError:
            raise InconsistentError(index) from None
        return row and {name: value for name, value in row.items() if value or not name}

    def _propagate(self) -> bool:
        known = len(self.order)
        for index in list(self._open):
            row = self._row(index)
            if row is not None and len(row) <= 2:
                self._open.remove(index)
                self._settle(row, (index,))
        return len(self.order) > known

    def _settle(self, row: Linear, sources: tuple[int, ...]) -> None:
        if len(row) == 1 and row[""]:
            raise InconsistentError(sources[-1])
        for name in row.keys() - {""}:
            self.values[name] = -row[""] / row[name]
            self.sources[name] = sources
            self.order.append(name)

    def _eliminate(self) -> bool:
        """Gauss-Jordan over the equations that are linear so far, until one value is fixed."""
        rows = [(row, {index}) for index in self._open if (row := self._row(index))]
        for position in range(len(rows)):
            row, sources = rows[position]
            pivot = min(row.keys() - {""}, default=None)
            for other, (target, behind) in enumerate(rows):
                if pivot and other != position and pivot in target:
                    merged = _combine(target, row, -target[pivot] / row[pivot])
                    rows[other] = (
                        {name: value for name, value in merged.items() if value or not name},
                        behind | sources,
                    )
        known = len(self.order)
        for row, sources in sorted(rows, key=lambda entry: (len(entry[0]), len(entry[1]))):
            if len(row) <= 2 and len(self.order) == known:
                self._settle(row, tuple(sorted(sources)))
        return len(self.order) > known


def _combine(first: Linear, second: Linear, factor: Fraction) -> Linear:
    merged = dict(first)
    for name, value in second.items():
        merged[name] = merged.get(name, 0) + factor * value
    return merged


def _linear(expr: Expr, values: Mapping[str, Fraction]) -> Linear | None:
    """`expr` as a sum of unknowns, or None while it multiplies or divides by one."""
    if not expr.args:
        value = Fraction(1) if expr.op == "1" else values.get(expr.op)
        return {"": Fraction(0), expr.op: Fraction(1)} if value is None else {"": value}
    args = [row for arg in expr.args if (row := _linear(arg, values)) is not None]
    if len(args) < len(expr.args):
        return None
    if expr.op in _FUNCTIONS:
        known = all(len(arg) == 1 for arg in args)
        return {"": Fraction(_FUNCTIONS[expr.op]([arg[""] for arg in args]))} if known else None
    first, second = args
    if expr.op in "+-":
        return _combine(first, second, Fraction(1 if expr.op == "+" else -1))
    if expr.op == "*" and len(first) == 1:
        first, second = second, first
    if len(second) > 1:
        return None
    factor = second[""] if expr.op == "*" else 1 / second[""]
    return {name: value * factor for name, value in first.items()}
