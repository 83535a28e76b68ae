"""What every event shares, and an event's place in the ledger."""

from typing import ClassVar

from msgspec import Struct


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """An immutable fact. A released type never changes: add a version and an upcaster.

    Defaults are left out of the stored body, so a released default never changes either.
    """

    TYPE: ClassVar[str]
    texts: dict[str, str] = {}
    """The salted digest of each erasable text that belongs to this event, by name."""


class Sealed(Struct, frozen=True, gc=False):
    """An erasable text on its way to the ledger. Its event holds only the digest."""

    salt: str
    text: str
    digest: str


class Record(Struct, frozen=True, gc=False):
    """An event as the ledger holds it."""

    position: int
    recorded_at: str
    event: Event
