"""The event that puts a pack on the record."""

from typing import Any, Literal

from msgspec import Struct

from ..events import Event

Origin = Literal["builtin", "user"]


class Gate(Struct, frozen=True):
    """One check that a pack passed, with what it found."""

    name: str
    detail: str


class PackRatified(Event, frozen=True, kw_only=True):
    TYPE = "pack.ratified.v1"
    id: str
    kind: str
    revision: int
    sha: str
    origin: Origin
    source: str | None = None
    """For a built-in pack, a digest of its files: a later start can skip reading them while they are the same."""
    gates: tuple[Gate, ...]
    engine: str
    trace_hash: str
    body: dict[str, Any]
