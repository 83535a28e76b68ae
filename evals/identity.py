"""The identity lane."""

from .lane import Lane

LANES: tuple[Lane, ...] = ()
