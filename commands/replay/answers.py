"""Replays answers."""

from ...domain.events import Event
from .base import Check

CHECKS: dict[type[Event], Check] = {}
