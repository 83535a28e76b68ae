"""Erasure: the words go, and an event says which and whose."""

from .events import Event


class TextsErased(Event, frozen=True, kw_only=True):
    """The texts of the events at `positions` are gone. It is also the tombstone of the subject or the items."""

    TYPE = "texts.erased.v1"
    subject: str | None = None
    items: tuple[tuple[str, str], ...] = ()
    """The task and id of each erased item."""
    positions: tuple[int, ...] = ()


class TombstoneLifted(Event, frozen=True, kw_only=True):
    """Rows of an erased subject or item may be recorded again."""

    TYPE = "tombstone.lifted.v1"
    subject: str | None = None
    items: tuple[tuple[str, str], ...] = ()
