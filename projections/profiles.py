"""Each subject's moving averages under each version, and the updates that they rest on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

import msgspec

from ..domain.erasure import TextsErased
from ..domain.events import Record
from ..domain.profiles.averages import Averages, averages_of
from ..domain.profiles.events import ProfileUpdated
from ..ledger.codec import decode
from .base import Projection, Table, Tables, as_json

PROFILES = Table(
    "profiles",
    "Each subject's share of each label under each prompt version. `state` is the same, unrounded.",
    {
        "subject": str,
        "version": str,
        "task": str,
        "n": int,
        "distributions": str,
        "position": int,
        "updated_at": str,
        "state": str,
    },
    key=("subject", "version"),
)
UPDATES = Table(
    "profile_updates",
    "The position of the `profile.updated` event that now stands for each item in each profile.",
    {"subject": str, "version": str, "item": str, "task": str, "position": int},
    key=("subject", "version", "item"),
)
_STATE = msgspec.json.Decoder(Averages)
_Key = tuple[str, str]


def fold(tables: Tables, records: Sequence[Record]) -> None:
    arrived: dict[_Key, list[Record]] = {}
    thinned: set[_Key] = set()
    for record in records:
        event = record.event
        if isinstance(event, ProfileUpdated):
            tables.put(UPDATES, (event.subject, event.version, event.item, event.task, record.position))
            arrived.setdefault((event.subject, event.version), []).append(record)
        elif isinstance(event, TextsErased):
            thinned.update(_erase(tables, event))
    states = {key: _extended(tables, key, new) for key, new in arrived.items() if key not in thinned}
    rows = [states.get(key) or _refolded(tables, key) for key in arrived.keys() | thinned]
    for row in filter(None, rows):
        tables.put(PROFILES, row)


def _erase(tables: Tables, event: TextsErased) -> list[_Key]:
    if event.subject is not None:
        return tables.run(
            "DELETE FROM {profile_updates} WHERE subject = ? RETURNING subject, version", (event.subject,)
        )
    sql = "DELETE FROM {profile_updates} WHERE task = ? AND item = ? RETURNING subject, version"
    return [key for item in event.items for key in tables.run(sql, item)]


def _extended(tables: Tables, key: _Key, new: list[Record]) -> tuple[object, ...] | None:
    """The row after adding updates that all come last. None when one is late or replaces another."""
    stored = tables.run("SELECT state FROM {profiles} WHERE subject = ? AND version = ?", key)
    averages = _STATE.decode(stored[0][0]) if stored else Averages()
    updates = sorted((cast(ProfileUpdated, record.event) for record in new), key=lambda update: update.order)
    orders = [averages.last, *(update.order for update in updates)]
    if any(update.supersedes for update in updates) or any(earlier >= later for earlier, later in pairwise(orders)):
        return None
    for update in updates:
        averages.add(update)
    return _row(updates[0], averages, new[-1].position, new[-1].recorded_at)


def _refolded(tables: Tables, key: _Key) -> tuple[object, ...] | None:
    rows = tables.run(
        "SELECT e.position, e.type, e.body, e.recorded_at FROM {profile_updates} AS u "
        "JOIN events AS e USING (position) WHERE u.subject = ? AND u.version = ? ORDER BY 1",
        key,
    )
    if not rows:
        tables.run("DELETE FROM {profiles} WHERE subject = ? AND version = ?", key)
        return None
    updates = [cast(ProfileUpdated, decode(position, kind, body)) for position, kind, body, _ in rows]
    return _row(updates[0], averages_of(updates), rows[-1][0], rows[-1][3])


def _row(update: ProfileUpdated, averages: Averages, position: int, at: str) -> tuple[object, ...]:
    about = (update.subject, update.version, update.task)
    return (*about, averages.n, as_json(averages.distributions()), position, at, as_json(averages))


PROJECTION = Projection("profiles", 1, tables=(PROFILES, UPDATES), handles=(ProfileUpdated, TextsErased), fold=fold)
