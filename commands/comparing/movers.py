"""Whose profile moves between two versions, and the items that moved it."""

from collections.abc import Iterator

import msgspec
import numpy as np

from ...domain.profiles.averages import Distributions, averages_of
from ...domain.statistics.columns import Column
from ...domain.statistics.movement import FieldMove, moves
from ..profile import load_updates
from ..store import Store
from .flips import Flip, flips_of_subject
from .sides import Sides

ITEMS_SHOWN = 5
_SHARES = msgspec.json.Decoder(Distributions)
_BOTH = (
    "SELECT a.subject, a.n, b.n, a.distributions, b.distributions FROM profiles AS a "
    "CROSS JOIN profiles AS b ON b.subject = a.subject AND b.version = :b WHERE a.version = :a"
)
_STALE = (
    "SELECT i.id FROM items AS i CROSS JOIN classifications AS c ON c.item = i.id "
    "WHERE i.subject = ? AND i.task = ? AND c.version IN (?, ?) AND c.stale"
)


class Mover(msgspec.Struct, frozen=True):
    subject: str
    n: int
    distance: float
    """That of the field that moved furthest."""
    top_changed: bool
    fields: dict[str, FieldMove]
    items: tuple[Flip, ...] = ()
    """The flips of the subject's latest items. There are none when only the pack's weights moved the profile."""


class ProfileImpact(msgspec.Struct, frozen=True):
    compared: int
    moved: int
    top_changed: int
    most_moved: list[Mover]
    top_changes: list[Mover]
    """Of those whose top label changed in some field, the most moved."""


def profile_impact(store: Store, sides: Sides, subjects: Column, top: int) -> ProfileImpact:
    """Profiles are compared on the items that both versions labelled, so a partial backfill moves nobody by itself."""
    sizes = dict(zip(subjects.values, np.bincount(subjects.codes).tolist(), strict=False))
    moved = top_changed = 0
    most: list[Mover] = []
    changes: list[Mover] = []
    for mover in _movers(store, sides, sizes):
        moved += 1
        top_changed += mover.top_changed
        _offer(most, mover, top)
        if mover.top_changed:
            _offer(changes, mover, top)
    lists = ([_with_items(store, sides, each) for each in _furthest(kept, top)] for kept in (most, changes))
    return ProfileImpact(len(subjects.values) - 1, moved, top_changed, *lists)


def _movers(store: Store, sides: Sides, sizes: dict[str | None, int]) -> Iterator[Mover]:
    with store.reading() as connection:
        for subject, n_a, n_b, shares_a, shares_b in connection.execute(_BOTH, sides.parameters):
            n = sizes.get(subject, 0)
            whole = n == n_a == n_b
            if not n or (whole and shares_a == shares_b):
                continue
            a, b = (_SHARES.decode(shares_a), _SHARES.decode(shares_b)) if whole else _refolded(store, sides, subject)
            if fields := moves(_spelled(sides, a), _spelled(sides, b)):
                top_changed = any(move.top_a != move.top_b for move in fields.values())
                yield Mover(subject, n, next(iter(fields.values())).distance, top_changed, fields)


def _refolded(store: Store, sides: Sides, subject: str) -> tuple[Distributions, Distributions]:
    stale = {item for (item,) in store.query(_STALE, (subject, sides.task, sides.a.version, sides.b.version))}
    a, b = (
        {
            each.event.item: each.event
            for each in load_updates(store, subject, side.version)
            if each.event.source != "keyword_fallback"
        }
        for side in (sides.a, sides.b)
    )
    shared = (a.keys() & b.keys()) - stale
    return averages_of(a[item] for item in shared).distributions(), averages_of(
        b[item] for item in shared
    ).distributions()


def _spelled(sides: Sides, shares: Distributions) -> Distributions:
    return {
        field: {sides.spelled(field, label): share for label, share in shares.get(field, {}).items()}
        for field in sides.fields
    }


def _offer(kept: list[Mover], mover: Mover, top: int) -> None:
    kept.append(mover)
    if len(kept) > 2 * top + 1000:
        kept[:] = _furthest(kept, top)


def _furthest(movers: list[Mover], top: int) -> list[Mover]:
    return sorted(movers, key=lambda mover: (-mover.distance, -mover.n, mover.subject))[:top]


def _with_items(store: Store, sides: Sides, mover: Mover) -> Mover:
    return msgspec.structs.replace(mover, items=tuple(flips_of_subject(store, sides, mover.subject, ITEMS_SHOWN)))
