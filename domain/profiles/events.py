"""The event that moves a profile."""

from typing import Literal

from ..classification.events import Labels, Order, Source
from ..events import Event

Basis = Literal["option", "model", "keyword"]


class ProfileUpdated(Event, frozen=True, kw_only=True):
    """What one item adds to one subject's profile under one version: a delta, and never any words."""

    TYPE = "profile.updated.v1"
    task: str
    version: str
    subject: str
    item: str
    order: Order
    labels: Labels
    source: Source
    alpha: float
    weight: float
    driver: str | None = None
    """The chosen driver: the chosen option's tag, else the model's label, else the keyword's."""
    basis: Basis | None = None
    authentic: bool | None = None
    """Whether the stated driver matches the chosen option's tag. None without both."""
    triggers: tuple[str, ...] = ()
    category: str | None = None
    mode: str | None = None
    classification: int
    item_position: int
    supersedes: int | None = None
    engine: str
    trace_hash: str
