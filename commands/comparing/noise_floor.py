"""How often a version's labels flip when nothing has changed."""

from collections.abc import Iterable

from ...domain.statistics.rates import rate
from ...domain.statistics.verdicts import NoiseFloor
from ..store import Store

_LATEST = (
    "SELECT position, n, flipped FROM audits WHERE audit = 'noise' AND version = ? AND field = ? AND n > 0 "
    "ORDER BY position DESC LIMIT 1"
)


def noise_floor(store: Store, versions: Iterable[str], field: str) -> NoiseFloor | None:
    rows = sorted(row for version in set(versions) for row in store.query(_LATEST, (version, field)))
    if not rows:
        return None
    positions, sizes, flips = zip(*rows, strict=True)
    return NoiseFloor(sum(sizes), sum(flips), rate(sum(flips), sum(sizes)), positions)
