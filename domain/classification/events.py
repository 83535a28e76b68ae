"""The events of items, labels and prompt versions."""

from typing import Literal

from msgspec import Struct

from ..events import Event

Label = str | tuple[str, ...] | None
"""One label, several in sorted order for a `many` field, or none."""
Labels = dict[str, Label]
Source = Literal["model", "keyword", "keyword_fallback", "imported"]
Order = tuple[str, int]
"""Where an item falls in a profile: its time, then its number in the order of recording."""


class Facts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is known of an item besides words. It stays in the event after an erasure."""

    at: str | None = None
    category: str | None = None
    mode: str | None = None
    game_type: str | None = None
    chosen: int | None = None
    """The index of the chosen option."""
    triggers: tuple[str, ...] | None = None
    option_drivers: tuple[str | None, ...] | None = None
    gold: dict[str, tuple[str, ...]] = {}


class Details(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An item's other words, stored as the erasable text `details`."""

    scenario: str | None = None
    options: tuple[str, ...] | None = None
    choice: str | None = None
    extra: dict[str, str] = {}


class ItemEvent(Event, frozen=True, kw_only=True):
    """The whole state of an item, apart from its text."""

    task: str
    item: str
    subject: str | None = None
    revision: int
    order: Order
    facts: Facts
    previous: int | None = None
    """The position of the item's event before this one."""


class ItemRecorded(ItemEvent, frozen=True, kw_only=True):
    """A new item, or new text under a known id. Texts: `text`, and `details` when there are any."""

    TYPE = "item.recorded.v1"
    repeat: int | None = None
    """Set when the id was derived: how many identical rows came before this one in its file."""


class ItemAmended(ItemEvent, frozen=True, kw_only=True):
    """New gold or other columns for the same text. Texts: `details` when there are any."""

    TYPE = "item.amended.v1"


class Call(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one call to a model took. `tokens_in` includes the cached ones."""

    answered_by: str | None = None
    stop: str | None = None
    parameters: dict[str, str | int | float | bool] = {}
    tokens_in: int = 0
    tokens_cached: int = 0
    tokens_cache_written: int = 0
    tokens_out: int = 0
    cost_usd: float | None = 0.0
    """None when the price is unknown."""
    latency_ms: int = 0


class Attempt(Event, frozen=True, kw_only=True):
    """One try at labelling one revision of an item under one prompt version."""

    task: str
    item: str
    version: str
    pack: str
    model: str
    text_position: int
    call: Call | None = None


class ClassificationFailed(Attempt, frozen=True, kw_only=True):
    """The model gave no usable label. Texts: `reply` when there was one, and `error`."""

    TYPE = "classification.failed.v1"
    reason: str


class Classified(Attempt, frozen=True, kw_only=True):
    """Labels for an item. Texts: `reply`, unless keywords gave the labels."""

    TYPE = "classification.recorded.v1"
    subject: str | None = None
    source: Source
    labels: Labels
    confidence: dict[str, float] = {}
    keywords: Labels = {}
    """The keyword detector's label, for each field where it has one."""
    verbal_style: str | None = None
    request: str | None = None
    """A keyed hash of the request. Another version that would send the same one reuses the reply."""
    reused: int | None = None
    failure: int | None = None
    supersedes: int | None = None
    engine: str
    trace_hash: str


class PromptActivated(Event, frozen=True, kw_only=True):
    """From here on a task's labels and profiles are read under `version`."""

    TYPE = "prompt.activated.v1"
    task: str
    version: str
    previous: str | None = None
    labelled: int = 0
    items: int = 0


EVENTS: tuple[type[Event], ...] = (ItemRecorded, ItemAmended, Classified, ClassificationFailed, PromptActivated)
