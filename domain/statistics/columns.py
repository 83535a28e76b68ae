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
        keys, counts = np.unique(first[rows].astype(np.int64) * len(self.names) + second[rows], return_counts=True)
        firsts, seconds = np.divmod(keys, len(self.names))
        return zip(self._named(firsts), self._named(seconds), counts.tolist(), strict=True)

    @cached_property
    def right(self) -> tuple[Mask, Mask]:
        """Where `a` agrees with gold, and where `b` does."""
        return self._right(self.a), self._right(self.b)

    def _right(self, given: Integers) -> Mask:
        """The codes alone tell, except where gold offers a choice of labels."""
        right = given == self.gold
        if self.many:
            return right & self.judged
        rows = self.judged & (np.array([len(names) for names in self.names])[self.gold] != 1)
        named = zip(self._named(given[rows]), self._named(self.gold[rows]), strict=True)
        right[rows] = [is_right(labels, gold, many=False) for labels, gold in named]
        return right & self.judged

    def _named(self, codes: Integers) -> Iterator[Names]:
        return map(self.names.__getitem__, codes.tolist())


def is_right(given: Names, gold: Names, *, many: bool) -> bool:
    """One label is right when gold lists it. Several are right when they are exactly the gold ones."""
    return given == gold if many else bool(given) and given[0] in gold


def totals(codes: Integers, rows: Mask, length: int) -> Integers:
    """How many of `rows` have each code."""
    return np.bincount(codes[rows], minlength=length)
