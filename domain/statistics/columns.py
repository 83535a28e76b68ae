"""Two versions' labels side by side, as small integers, so that a million pairs fit in a few megabytes."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Names = tuple[str, ...]
"""The labels of one item in one field, sorted. Empty when the answer was that none applies."""
Value = TypeVar("Value", bound=Hashable)
ABSENT = 0
"""The code of None."""


class Codes(dict[Value | None, int], Generic[Value]):
    """Numbers values as it first meets them."""

    def __init__(self) -> None:
        super().__init__({None: ABSENT})

    def __missing__(self, value: Value) -> int:
        self[value] = len(self)
        return self[value]

    def of(self, values: Sequence[Value | None]) -> Integers:
        return np.fromiter(map(self.__getitem__, values), np.int32, len(values))


@dataclass(frozen=True)
class Column:
    """Something known of each item, such as its subject."""

    codes: Integers
    values: Sequence[str | None]


@dataclass(frozen=True)
class FieldPairs:
    """One field of each item. `a`, `b` and `gold` are indexes into `names`."""

    a: Integers
    b: Integers
    gold: Integers
    names: Sequence[Names]
    many: bool

    @property
    def compared(self) -> Mask:
        return (self.a != ABSENT) & (self.b != ABSENT)

    @property
    def flipped(self) -> Mask:
        return self.compared & (self.a != self.b)

    @property
    def judged(self) -> Mask:
        return self.compared & (self.gold != ABSENT)

    def count(self, first: Integers, second: Integers, rows: Mask) -> Iterator[tuple[Names, Names, int]]:
        """Each pair of values that two columns hold in `rows`, and how often."""
        keys, counts = np.unique(self._keys(first, second)[rows], return_counts=True)
        for key, n in zip(keys.tolist(), counts.tolist(), strict=True):
            yield *self._pair(key), n

    @cached_property
    def right(self) -> tuple[Mask, Mask]:
        """Where `a` agrees with gold, and where `b` does."""
        return self._right(self.a), self._right(self.b)

    def _right(self, given: Integers) -> Mask:
        keys, where = np.unique(self._keys(given, self.gold), return_inverse=True)
        verdicts = np.array([is_right(*self._pair(key), many=self.many) for key in keys.tolist()], dtype=np.bool_)
        return verdicts[where] & self.judged

    def _keys(self, first: Integers, second: Integers) -> Integers:
        return first.astype(np.int64) * len(self.names) + second

    def _pair(self, key: int) -> tuple[Names, Names]:
        first, second = divmod(key, len(self.names))
        return self.names[first], self.names[second]


def is_right(given: Names, gold: Names, *, many: bool) -> bool:
    """One label is right when gold lists it. Several are right when they are exactly the gold ones."""
    return given == gold if many else bool(given) and given[0] in gold


def totals(codes: Integers, rows: Mask, length: int) -> Integers:
    """How many of `rows` have each code."""
    return np.bincount(codes[rows], minlength=length)
