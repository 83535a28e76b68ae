"""Combines a measure of each axis into an alignment, by an identity's weights."""

from collections.abc import Mapping
from math import prod

from msgspec import Struct

from .identity import Identity, measure_of

STEEPNESS = 6
"""A share is raised to this power. With three equal weights the alignment is then the share squared."""


class Measure(Struct, frozen=True):
    """A score from 0 to 1, and the evidence for it in words."""

    score: float
    why: str


class AxisScore(Struct, frozen=True):
    axis: str
    score: float
    weight: float
    deviates: bool
    why: str


class Score(Struct, frozen=True):
    alignment: float
    threshold: float
    axes: tuple[AxisScore, ...]

    @property
    def deviation_axes(self) -> tuple[str, ...]:
        return tuple(sorted(each.axis for each in self.axes if each.deviates))


def from_share(share: float) -> float:
    return min(1.0, max(0.0, share)) ** STEEPNESS


def combine(identity: Identity, measures: Mapping[str, Measure]) -> Score:
    """The weighted geometric mean, in which one failing axis is enough. An axis that nothing measures has no say."""
    axes: list[AxisScore] = []
    for axis, weight in identity.weights.items():
        if (name := measure_of(axis)) is not None:
            score = round(float(measures[name].score), 6)
            axes.append(AxisScore(axis, score, weight, score < identity.threshold, measures[name].why))
    total = sum(each.weight for each in axes)
    alignment = prod((each.score ** (each.weight / total) for each in axes if each.weight), start=1.0)
    return Score(round(alignment, 4), identity.threshold, tuple(axes))
