"""What a replay check is given, and what it can find."""

from collections.abc import Callable
from typing import Any, Literal

import msgspec

from ...domain.errors import excerpt
from ...domain.events import Event, Record
from ...domain.hashing import canonical
from ...domain.packs.events import PackRatified
from ..store import Store


class Finding(msgspec.Struct, frozen=True):
    outcome: Literal["identical", "mismatched", "engine_changed", "erased"]
    detail: str = ""


IDENTICAL = Finding("identical")
ERASED = Finding("erased")


class NotDerivableError(Exception):
    """What an event rests on is not on the record. Replay reports it as a mismatch."""


class Past:
    """The events and texts, as a check may read them. Projections are never evidence."""

    def __init__(self, store: Store, packs: dict[str, int]) -> None:
        self.event = store.event
        self.texts = store.log.texts
        self.log = store.log
        self.cache: dict[object, Any] = {}
        """For what a check derives from a pack, keyed by the pack's hash."""
        self._packs = packs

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
