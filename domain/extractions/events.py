"""The events of predictions, tags and prose."""

from typing import Literal

from msgspec import Struct

from ..classification.events import Call
from ..events import Event

ProseKind = Literal["learning_note", "context_block", "headlines"]


class Tags(Struct, frozen=True, omit_defaults=True):
    """None where there is no tag."""

    triggers: tuple[str, ...] | None = None
    option_drivers: tuple[str | None, ...] | None = None


class Asked(Struct, frozen=True, omit_defaults=True):
    """One turn to a model. `fault` says why no reply can be read: `no_model`, `unavailable`, or the call's own."""

    call: Call | None = None
    fault: str | None = None


def cost_of(*turns: Asked | None) -> float | None:
    """None when any price is unknown."""
    costs = [turn.call.cost_usd for turn in turns if turn and turn.call]
    return None if None in costs else round(sum(cost or 0.0 for cost in costs), 8)


class Pick(Struct, frozen=True):
    """An option, by its index."""

    option: int
    confidence: float


class Extracted(Event, frozen=True, kw_only=True):
    """One output of an extraction, under one prompt version."""

    task: str
    version: str
    pack: str
    model: str
    asked: Asked
    failure: str | None = None
    """Why the model gave nothing, so that the fallback took its place."""
    engine: str = ""
    trace_hash: str = ""


class Predicted(Extracted, frozen=True, kw_only=True):
    """Each predictor's pick for a round. Texts: `scene`, `reasons`, and `reply` when there was one."""

    TYPE = "prediction.recorded.v1"
    subject: str
    item: str | None = None
    late: bool = False
    """The item's choice was on the record already, so this is never scored."""
    category: str | None = None
    tags: Tags
    updates: tuple[int, ...]
    """The positions of the profile updates that it rests on."""
    scores: tuple[int, ...]
    """The positions of the scores that weigh the predictors."""
    by_rule: Pick | None = None
    by_model: Pick | None = None
    """With a `failure`, the rule predictor's."""
    by_ensemble: Pick | None = None
    weights: dict[str, float] = {}


class PredictionScored(Event, frozen=True, kw_only=True):
    """The choice that a prediction waited for has arrived."""

    TYPE = "prediction.scored.v1"
    task: str
    version: str
    subject: str
    item: str
    prediction: int
    replaces: tuple[int, ...] = ()
    """Earlier predictions of the same round under the same version. Only the last one counts."""
    item_position: int
    chosen: int | None
    """Among the prediction's options. None when it was none of them, or another subject's."""
    correct: dict[str, bool]
    """For each predictor that made a pick of its own."""
    engine: str
    trace_hash: str


class ScenarioTagged(Extracted, frozen=True, kw_only=True):
    """Tags for a scenario and its options. Texts: `scene`, and `reply` when there was one."""

    TYPE = "scenario.tagged.v1"
    subject: str | None = None
    item: str | None = None
    given: Tags
    """The author's."""
    found: Tags = Tags()
    """The tagger's. They count only where the author gave none."""


class ItemTagged(Event, frozen=True, kw_only=True):
    """An item's tags are `given` by its author, and for the rest come from the event at `tagging`."""

    TYPE = "item.tagged.v1"
    task: str
    item: str
    tagging: int | None
    given: Tags
    tags: Tags


class ProseWritten(Extracted, frozen=True, kw_only=True):
    """Words about a subject, which nothing reads. Texts: `prose`, and `reply` and `shorter_reply` if there were any."""

    TYPE = "prose.written.v1"
    kind: ProseKind
    subject: str
    identity: str
    """The hash of the identity pack that hedged it."""
    updates: tuple[int, ...]
    unlabelled: int = 0
    """The subject's items that the version has not labelled."""
    as_of: str
    """The day that staleness is counted to."""
    asked_shorter: Asked | None = None
    source: Literal["model", "shorter", "fixed"] = "fixed"


EVENTS: tuple[type[Event], ...] = (Predicted, PredictionScored, ScenarioTagged, ItemTagged, ProseWritten)
