"""What a replay check is given, and what it can find."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal

import msgspec

from ...domain.errors import StorageError, excerpt
from ...domain.events import Event, Record
from ...domain.hashing import canonical
from ...domain.packs.events import PackRatified
from ...ledger.codec import decode
from ..store import AnEvent, Store


class Finding(msgspec.Struct, frozen=True):
    outcome: Literal["identical", "mismatched", "engine_changed", "erased"]
    detail: str = ""
    shift: Literal["gained", "lost", "changed"] | None = None
    """What today's solver does to the answer of a solve."""


IDENTICAL = Finding("identical")
ERASED = Finding("erased")
MAX_FETCHED_CHARACTERS = 10_000_000
_POINTERS = ("text_position", "item_position")


class NotDerivableError(Exception):
    """What an event rests on is not on the record. Replay reports it as a mismatch."""


class Past:
    """The events and texts, as a check may read them. Projections are never evidence."""

    def __init__(self, store: Store, ratifications: list[tuple[str, int]]) -> None:
        self.log = store.log
        self.cache: dict[object, Any] = {}
        """For what a check derives from a pack, keyed by the pack's hash."""
        self._store = store
        self.ratifications = ratifications
        """Each pack's hash with the position of its ratification, in order."""
        self._packs = dict(reversed(ratifications))
        self._events: dict[int, Event] = {}
        self._texts: dict[int, dict[str, str | None]] = {}

    def event(self, position: int, kind: type[AnEvent]) -> AnEvent:
        event = self._events.get(position)
        return event if isinstance(event, kind) else self._store.event(position, kind)

    def texts(self, position: int) -> dict[str, str | None]:
        """An event's texts by name. An erased one is None."""
        return self._texts[position] if position in self._texts else self.log.texts(position)

    def turn_to(self, events: dict[int, Event]) -> None:
        """Fetch at once what the checks of these events will ask for: their texts, and the items they point to."""
        pointed = {position for event in events.values() for name in _POINTERS if (position := getattr(event, name, 0))}
        self._events = dict(events)
        with self._store.file.reading() as connection:
            sql = "SELECT position, e.type, body FROM json_each(?) AS j CROSS JOIN events AS e ON position = j.value"
            for position, kind, body in connection.execute(sql, (_as_list(pointed - events.keys()),)):
                with suppress(StorageError):  # The check that needs it reports it.
                    self._events[position] = decode(position, kind, body)
            self._texts = {position: {} for position in self._events}
            sql = "SELECT position, name, text FROM json_each(?) AS j CROSS JOIN texts AS t ON t.position = j.value"
            size = 0
            for position, name, text in connection.execute(sql, (_as_list(self._texts),)):
                self._texts[position][name] = text
                size += len(text or "")
                if size > MAX_FETCHED_CHARACTERS:
                    self._texts = {}
                    break

    def pack_body(self, sha: str) -> dict[str, Any]:
        if sha not in self._packs:
            raise NotDerivableError(f"it pins the pack {sha}, which was never ratified")
        return self.event(self._packs[sha], PackRatified).body


Check = Callable[[Past, Record, Any], Finding]
"""Takes the past, the record, and its event. A check depends on no earlier check, so pages can run side by side."""


def compare(recorded: Event, derived: Event) -> Finding:
    """Tell a changed engine from a mismatch, for events with an `engine` and a `trace_hash`."""
    if recorded == derived:
        return IDENTICAL
    changes = {
        name: f"{name} was recorded as {_shown(getattr(recorded, name))}, replay gives {_shown(getattr(derived, name))}"
        for name in recorded.__struct_fields__
        if getattr(recorded, name) != getattr(derived, name)
    }
    engine_changed = changes.pop("engine", None) is not None
    hashes = changes.pop("trace_hash", "")
    if not engine_changed:
        return Finding("mismatched", "; ".join(changes.values()) or hashes)
    return Finding("engine_changed", "; ".join(changes.values())) if changes else IDENTICAL


def _shown(value: object) -> str:
    return excerpt(canonical(value).decode(), 200)


def _as_list(positions: Iterable[int]) -> str:
    return canonical(sorted(positions)).decode()
