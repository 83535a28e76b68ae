"""The event that puts a solve on the record."""

from typing import Any

from ..events import Event


class ProblemSolved(Event, frozen=True, kw_only=True):
    """An answer or a refusal. The question stays in the event, and cannot be erased."""

    TYPE = "math.solved.v1"
    id: str | None = None
    """The problem's id in its file."""
    question: str
    answer: str | None
    certificate: dict[str, Any]
    """A `Certificate` as plain JSON, so that it still gives its hash after a later engine adds a field."""
    packs: tuple[str, ...]
    """The hash of each grammar pack, the built-in one first."""
    engine: str
    trace_hash: str


EVENTS: tuple[type[Event], ...] = (ProblemSolved,)
