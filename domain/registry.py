"""The closed list of event types. A stored name selects a class here and nowhere else."""

from collections.abc import Callable
from typing import Any

from .answers import events as answers
from .arithmetic import events as arithmetic
from .classification import events as classification
from .erasure import TextsErased, TombstoneLifted
from .evaluation import events as evaluation
from .events import Event
from .extractions import events as extractions
from .packs.events import PackRatified
from .profiles.events import ProfileUpdated
from .statistics import events as statistics

Body = dict[str, Any]

EVENT_TYPES: dict[str, type[Event]] = {
    kind.TYPE: kind
    for kind in (
        PackRatified,
        ProfileUpdated,
        TextsErased,
        TombstoneLifted,
        *classification.EVENTS,
        *statistics.EVENTS,
        *extractions.EVENTS,
        *arithmetic.EVENTS,
        *answers.EVENTS,
        *evaluation.EVENTS,
    )
}

UPCASTERS: dict[str, tuple[str, Callable[[Body], Body]]] = {}
"""For each superseded type: the type that follows it, and how a stored body becomes one of those."""


def current_type(stored: str) -> str:
    """The type that a stored one is read as."""
    while stored in UPCASTERS:
        stored = UPCASTERS[stored][0]
    return stored
