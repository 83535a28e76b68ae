"""The events of this subject."""

from ..events import Event

EVENTS: tuple[type[Event], ...] = ()
