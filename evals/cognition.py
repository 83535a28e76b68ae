"""The cognition lane."""

from .lane import Lane

LANES: tuple[Lane, ...] = ()
