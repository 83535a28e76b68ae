"""The items that a run covers: all, or a seeded sample."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Generic, TypeVar

from ...domain.errors import InputError

Item = TypeVar("Item")


@dataclass(frozen=True)
class Sample:
    """It depends only on the seed and on each item's place in the order.

    So every version gets the same one, the same command resumes it, and a larger sample holds a smaller one.
    """

    size: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.size is not None and self.size < 1:
            raise InputError("--sample: give 1 or more items.")

    def places(self, total: int) -> set[int] | None:
        """None for all of them."""
        if self.size is None or self.size >= total:
            return None
        return set(heapq.nsmallest(self.size, range(total), key=self._rank))

    def _rank(self, place: int) -> bytes:
        return blake2b(f"{self.seed}:{place}".encode()).digest()


EVERYTHING = Sample()


class Selection(Generic[Item]):
    """The sampled ones of `total` items. It can be gone through more than once."""

    def __init__(self, items: Callable[[], Iterable[Item]], total: int, sample: Sample) -> None:
        self._items = items
        self._places = sample.places(total)
        self.total = total if self._places is None else len(self._places)

    def __iter__(self) -> Iterator[Item]:
        return (item for place, item in enumerate(self._items()) if self._places is None or place in self._places)
