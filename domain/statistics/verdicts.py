"""The rules that turn figures into a verdict."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from .accuracy import Gold
from .paired import ALPHA
from .rates import fisher_greater

Change = Literal["identical", "within_noise", "changed"]
Verdict = Literal["better", "worse", "inconclusive"] | Change
_STRONGEST_FIRST: tuple[Verdict, ...] = ("worse", "better", "inconclusive", "changed", "within_noise", "identical")
MAX_TIMES_THE_FLOOR = 2
"""A small noise audit can rule out nothing, so it may not excuse more than this."""


class NoiseFloor(Struct, frozen=True):
    """How often labels flip with no change at all: the latest noise audit of each version, pooled."""

    n: int
    flipped: int
    flip_rate: float
    positions: tuple[int, ...]


def change_of(flipped: int, compared: int, floor: NoiseFloor | None, fields: int) -> Change:
    """Among several fields one would pass its floor by chance, so the test is corrected for their number."""
    if not flipped:
        return "identical"
    if floor is None or flipped / compared > MAX_TIMES_THE_FLOOR * floor.flip_rate:
        return "changed"
    beyond = fields * fisher_greater(flipped, compared, floor.flipped, floor.n) < ALPHA
    return "changed" if beyond else "within_noise"


def verdict_of(change: Change, gold: Gold | None) -> Verdict:
    """Only gold can say that a version is better."""
    if gold is None:
        return change
    if gold.p_adjusted >= ALPHA:
        return "inconclusive"
    return "better" if gold.fixed > gold.broken else "worse"


def overall(verdicts: Collection[Verdict]) -> Verdict:
    """One field that got worse outweighs any that got better."""
    return min(verdicts, key=_STRONGEST_FIRST.index) if verdicts else "inconclusive"
