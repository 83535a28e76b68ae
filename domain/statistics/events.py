"""The events of audits. None of them changes a label or a profile."""

from typing import Literal

from msgspec import Struct

from ..classification.events import Attempt, Labels
from ..events import Event

Audit = Literal["noise", "style"]
Wording = Literal["original", "again", "hedged", "decisive"]
Measure = Literal["coverage", "fallback", "unlabelled", "disagreement", "alignment", "share", "sync"]
Harm = Literal["missing", "contaminated", "population"]
"""`population` is a shift in what people wrote, which is no fault of the classifier."""


class Probed(Attempt, frozen=True, kw_only=True):
    """One item was labelled for an audit, perhaps reworded. Texts: `reply` when there was one, and `error`."""

    TYPE = "audit.probed.v1"
    subject: str | None = None
    wording: Wording
    phrasing: str | None = None
    """What the text was put into, at `{}`."""
    labels: Labels = {}
    confidence: dict[str, float] = {}
    failure: str | None = None
    engine: str
    trace_hash: str


class Finding(Struct, frozen=True):
    """How one field answered one wording, against the labels of the text as it was written."""

    field: str
    wording: Wording
    n: int
    flipped: int
    flip_rate: float
    interval: tuple[float, float]
    confidence_shift: float | None


class AuditRecorded(Event, frozen=True, kw_only=True):
    """What a noise or style audit found."""

    TYPE = "audit.recorded.v1"
    audit: Audit
    task: str
    version: str
    pack: str
    seed: int
    sample: int
    pairs: tuple[tuple[int, int], ...]
    """The positions of the labels to compare with, and of a probe."""
    findings: tuple[Finding, ...]
    stopped: str | None = None
    """Why it ended before the whole sample was labelled."""
    engine: str
    trace_hash: str


class Series(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One rate over time: in each window, `hits` of `n`."""

    measure: Measure
    field: str | None = None
    label: str | None = None
    hits: tuple[int, ...]
    n: tuple[int, ...]
    design_effect: float = 1.0
    """How many items count as one in the test, because a subject's items are alike."""
    keyword_hits: tuple[int, ...] = ()
    """For a label's share: how often the keyword detector gave the label, of the same `n`."""


class ModelSpan(Struct, frozen=True):
    """A model that answered, from its first label to its last."""

    model: str
    items: int
    first_position: int
    first_at: str
    last_at: str


class Flag(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A rate went from `before` to `during` in the windows `first` to `last`, or another model answered."""

    signal: Harm
    measure: Measure | Literal["model"]
    field: str | None = None
    label: str | None = None
    first: int | None = None
    last: int | None = None
    before: float | None = None
    """The rate in the other windows. None when it has been bad throughout."""
    during: float | None = None
    p_value: float | None = None


class DriftRecorded(Event, frozen=True, kw_only=True):
    """A version's rates over time, and the shifts in them."""

    TYPE = "audit.drift_recorded.v1"
    task: str
    version: str
    pack: str
    by: str
    windows: tuple[str, ...]
    series: tuple[Series, ...]
    models: tuple[ModelSpan, ...]
    flags: tuple[Flag, ...]
    engine: str
    trace_hash: str


EVENTS: tuple[type[Event], ...] = (Probed, AuditRecorded, DriftRecorded)
