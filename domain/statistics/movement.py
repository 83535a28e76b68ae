"""How far a profile moved."""

from msgspec import Struct

from ..profiles.averages import Distributions

LEAST_MOVE = 1e-6
"""Shares are rounded to six digits."""


class FieldMove(Struct, frozen=True):
    distance: float
    """The share of the profile that changed label: 0 is the same, and 1 is nothing in common."""
    top_a: str | None
    top_b: str | None


def moves(a: Distributions, b: Distributions) -> dict[str, FieldMove]:
    """The fields that moved, furthest first."""
    moved: dict[str, FieldMove] = {}
    for field in sorted(a.keys() | b.keys()):
        before, after = a.get(field, {}), b.get(field, {})
        if before == after:
            continue
        lost = [share - after.get(label, 0.0) for label, share in before.items() if share > after.get(label, 0.0)]
        distance = round(sum(lost), 6) if before else 1.0
        if distance >= LEAST_MOVE:
            moved[field] = FieldMove(min(1.0, distance), _top(before), _top(after))
    return dict(sorted(moved.items(), key=lambda pair: -pair[1].distance))


def _top(shares: dict[str, float]) -> str | None:
    return max(sorted(shares), key=shares.__getitem__, default=None)
