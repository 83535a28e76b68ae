"""Whose profile moves between two versions, and the items that moved it."""

from collections.abc import Iterator

import msgspec
import numpy as np

from ...domain.profiles.averages import Distributions, averages_of
from ...domain.profiles.events import ProfileUpdated
from ...domain.statistics.movement import FieldMove, moves
from ...domain.statistics.rates import rate
from ..store import Store
from .flips import Flip, flips_of_subject
from .pairs import Pairs
from .sides import COMPARED, PAIRED, Sides

ITEMS_SHOWN = 5
_SHARES = msgspec.json.Decoder(Distributions)
_BOTH = (
    "SELECT a.subject, a.n, b.n, a.distributions, b.distributions FROM profiles AS a "
    "CROSS JOIN profiles AS b ON b.subject = a.subject AND b.version = :b WHERE a.version = :a"
)
_UPDATE = "(SELECT position FROM profile_updates WHERE subject = i.subject AND version = :{} AND item = i.id)"
_UPDATES = (
    f"SELECT {_UPDATE.format('a')}, {_UPDATE.format('b')} {PAIRED} "
    f"WHERE i.subject = :subject AND i.task = :task AND {COMPARED}"
)


class Mover(msgspec.Struct, frozen=True):
    subject: str
    n: int
    distance: float
    """The mean over the profile's fields."""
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


def profile_impact(store: Store, sides: Sides, pairs: Pairs, top: int) -> ProfileImpact:
    """Profiles are compared on the items that both versions labelled, so a partial backfill moves nobody by itself."""
    moved = top_changed = 0
    most: list[Mover] = []
    changes: list[Mover] = []
    for mover in _movers(store, sides, pairs):
        moved += 1
        top_changed += mover.top_changed
        _offer(most, mover, top)
        if mover.top_changed:
            _offer(changes, mover, top)
    lists = ([_with_items(store, sides, each) for each in _furthest(kept, top)] for kept in (most, changes))
    return ProfileImpact(len(pairs.subjects.values) - 1, moved, top_changed, *lists)


def _movers(store: Store, sides: Sides, pairs: Pairs) -> Iterator[Mover]:
    subjects = pairs.subjects
    sizes = dict(zip(subjects.values, np.bincount(subjects.codes).tolist(), strict=False))
    with_gaps = {
        subjects.values[int(code)] or "" for each in pairs.fields.values() for code in subjects.codes[~each.compared]
    }
    with store.reading() as connection:
        for subject, n_a, n_b, shares_a, shares_b in connection.execute(_BOTH, sides.parameters):
            n = sizes.get(subject, 0)
            whole = n == n_a == n_b and subject not in with_gaps
            if not n or (whole and shares_a == shares_b):
                continue
            both = map(_SHARES.decode, (shares_a, shares_b)) if whole else _refolded(store, sides, subject)
            a, b = (_spelled(sides, shares) for shares in both)
            if fields := moves(a, b):
                distance = rate(sum(move.distance for move in fields.values()), len(a.keys() | b.keys()))
                yield Mover(subject, n, distance, any(move.top_a != move.top_b for move in fields.values()), fields)


def _refolded(store: Store, sides: Sides, subject: str) -> Iterator[Distributions]:
    """The subject's two profiles from only the labels that were compared."""
    with store.reading() as connection:
        positions = connection.execute(_UPDATES, sides.parameters | {"subject": subject}).fetchall()
    updates = [_in_both(store.event(a, ProfileUpdated), store.event(b, ProfileUpdated)) for a, b in positions]
    return (averages_of(pair[side] for pair in updates).distributions() for side in (0, 1))


def _in_both(*updates: ProfileUpdated) -> list[ProfileUpdated]:
    imported = [each for each in updates if each.source == "imported"]
    gaps = {field: None for each in imported for field, label in each.labels.items() if label is None}
    return [msgspec.structs.replace(each, labels=each.labels | gaps) for each in updates]


def _spelled(sides: Sides, shares: Distributions) -> Distributions:
    """The fields that both versions have, in one spelling."""
    shared = {field: shares[field] for field in sides.fields if field in shares}
    for field in sides.respelled & shared.keys():
        shared[field] = {sides.spelled(field, label): share for label, share in shared[field].items()}
    return shared


def _offer(kept: list[Mover], mover: Mover, top: int) -> None:
    kept.append(mover)
    if len(kept) > 2 * top + 1000:
        kept[:] = _furthest(kept, top)


def _furthest(movers: list[Mover], top: int) -> list[Mover]:
    return sorted(movers, key=lambda mover: (-mover.distance, -mover.n, mover.subject))[:top]


def _with_items(store: Store, sides: Sides, mover: Mover) -> Mover:
    return msgspec.structs.replace(mover, items=tuple(flips_of_subject(store, sides, mover.subject, ITEMS_SHOWN)))
