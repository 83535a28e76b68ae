"""Which signals a change of prompt version can move."""

from collections.abc import Iterator

from msgspec import Struct

from ..classification.prompt import PromptPack
from .graph import CLASSIFIER, PROSE, TAGGER, Graph

_ASKING = (TAGGER, "model_predictor", *PROSE)
_SETTINGS = {
    "model": _ASKING,
    "parameters": _ASKING,
    "new_subject_rounds": ("model_predictor",),
    "new_subject_confidence": ("model_predictor",),
    "predictor": ("model_predictor",),
    "tag_confidence": (TAGGER,),
    "tagger": (TAGGER,),
    "stale_after_days": ("context_block",),
    **{kind: (kind,) for kind in PROSE},
}
"""What each key of a pack's `extractions` bears on."""


class Bump(Struct, frozen=True):
    """What moves between `version` and the active one, `against`. Where that is None, what any bump could move."""

    version: str
    against: str | None
    moves: list[str]
    unmoved: list[str]
    by_field: dict[str, list[str]]
    """What a change in each field's labels reaches."""


def bump(graph: Graph, pack: PromptPack, active: PromptPack | None) -> Bump:
    changed = {CLASSIFIER, TAGGER} if active is None else set(_changed(pack, active))
    reached = changed.union(graph.downstream(changed))
    names = [node.name for node in graph.nodes if node.name != CLASSIFIER]
    return Bump(
        version=pack.version,
        against=active and active.version,
        moves=[name for name in names if name in reached],
        unmoved=[name for name in names if name not in reached],
        by_field={name: graph.downstream([f"labels.{name}"]) for name in sorted(pack.fields)},
    )


def _changed(pack: PromptPack, active: PromptPack) -> Iterator[str]:
    shared = {"model", "instructions", "normalize_verbal_style", "max_examples", "parameters"}
    names = pack.fields.keys() | active.fields.keys()
    fields = {name for name in names if pack.fields.get(name) != active.fields.get(name)}
    # A hosted model gives every field in one call, so a change in one can move them all.
    one_call = pack.model.partition(":")[0] not in ("keyword", "local")
    if pack.model_dump(include=shared) != active.model_dump(include=shared) or (fields and one_call):
        yield from (CLASSIFIER, TAGGER)
    if (pack.model, pack.parameters) != (active.model, active.parameters):
        yield from _ASKING
    yield from (f"labels.{name}" for name in fields)
    if fields & {pack.driver_field, pack.trigger_field}:
        yield TAGGER
    if fields - pack.fields.keys():
        yield from ("sentences", "model_predictor", *PROSE)
    if pack.profile != active.profile:
        yield from (f"distributions.{name}" for name in pack.fields)
    if pack.profile.weights != active.profile.weights:
        yield "chosen_drivers"
    if (pack.driver_field, pack.trigger_field) != (active.driver_field, active.trigger_field):
        yield from (TAGGER, "chosen_drivers", "authenticity", "trigger_exposure")
    for key, readers in _SETTINGS.items():
        if getattr(pack.extractions, key) != getattr(active.extractions, key):
            yield from readers
