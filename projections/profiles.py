"""Each subject's moving averages under each version, and the updates that they rest on."""

from collections.abc import Sequence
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


class _Open(msgspec.Struct, gc=False):
    """A profile that is being added to. It has no `averages` once it needs folding again from its updates."""

    averages: Averages | None
    task: str = ""
    position: int = 0
    updated_at: str = ""


def fold(tables: Tables, records: Sequence[Record]) -> None:
    held: dict[_Key, _Open] = tables.held
    for record in records:
        event = record.event
        if isinstance(event, ProfileUpdated):
            key = (event.subject, event.version)
            tables.put(UPDATES, (*key, event.item, event.task, record.position))
            profile = held.get(key) or held.setdefault(key, _stored(tables, key, event.task))
            profile.position, profile.updated_at = record.position, record.recorded_at
            if profile.averages and event.supersedes is None and event.order > profile.averages.last:
                profile.averages.add(event)
            else:
                profile.averages = None
        elif isinstance(event, TextsErased):
            held.update((key, _Open(None)) for key in _erase(tables, event))


def settle(tables: Tables) -> None:
    held: dict[_Key, _Open] = tables.held
    for key, profile in sorted(held.items()):
        profile = profile if profile.averages else _refolded(tables, key)
        if (averages := profile.averages) is None:
            tables.run("DELETE FROM {profiles} WHERE subject = ? AND version = ?", key)
        else:
            figures = (averages.n, as_json(averages.distributions()), profile.position, profile.updated_at)
            tables.put(PROFILES, (*key, profile.task, *figures, as_json(averages)))


def _erase(tables: Tables, event: TextsErased) -> list[_Key]:
    if event.subject is not None:
        return tables.run(
            "DELETE FROM {profile_updates} WHERE subject = ? RETURNING subject, version", (event.subject,)
        )
    sql = "DELETE FROM {profile_updates} WHERE task = ? AND item = ? RETURNING subject, version"
    return [key for item in event.items for key in tables.run(sql, item)]


def _stored(tables: Tables, key: _Key, task: str) -> _Open:
    stored = tables.peek("SELECT state FROM {profiles} WHERE subject = ? AND version = ?", key)
    return _Open(_STATE.decode(stored[0][0]) if stored else Averages(), task)


def _refolded(tables: Tables, key: _Key) -> _Open:
    """For a profile with a late, replaced or erased item."""
    rows = tables.peek(
        "SELECT e.position, e.type, e.body, e.recorded_at FROM {profile_updates} AS u "
        "JOIN events AS e USING (position) WHERE u.subject = ? AND u.version = ? ORDER BY 1",
        key,
    )
    updates = [cast(ProfileUpdated, decode(position, kind, body)) for position, kind, body, _ in rows]
    return _Open(averages_of(updates), updates[0].task, rows[-1][0], rows[-1][3]) if rows else _Open(None)


PROJECTION = Projection(
    "profiles", 1, tables=(PROFILES, UPDATES), handles=(ProfileUpdated, TextsErased), fold=fold, settle=settle
)
