"""The scenario tagger: a scenario's triggers, and each option's driver. In doubt it gives no tag."""

from msgspec.structs import replace
from pydantic import JsonValue

from ..classification.classifier import Classifier
from ..classification.replies import BadReplyError, Reading, json_object
from ..classification.request import Schema
from ..hashing import digest
from ..profiles.update import as_tuple
from .events import Asked, ScenarioTagged, Tags
from .exchange import Answer, Prompt, as_data, confidence, is_embedded, prompt_for, unbundled
from .scenes import NO_TAGS, Scene

ENGINE = "tag-1"
UNCLEAR = "(unclear)"
NOT_NEEDED = Answer(Asked(fault="not_needed"))


def tagger_prompt(classifier: Classifier, options: int) -> Prompt:
    pack = classifier.pack
    parts = [pack.extractions.tagger]
    properties: dict[str, Schema] = {}
    if field := pack.trigger_field:
        parts.append(_guide(classifier, field, "Give `triggers`: every one of these that the scenario holds, or none."))
        properties["triggers"] = {"type": "array", "items": _one_of(sorted(pack.fields[field].labels))}
    if (field := pack.driver_field) and options:
        wanted = (
            f"For each option N, give `option_N`: one of these, or {UNCLEAR} rather than a guess. "
            "Give `option_N_confidence`: from 0 to 1, how likely that is to be right."
        )
        parts.append(_guide(classifier, field, wanted))
        for number in range(1, options + 1):
            properties[f"option_{number}"] = _one_of([*sorted(pack.fields[field].labels), UNCLEAR])
            properties[f"option_{number}_confidence"] = {"type": "number"}
    return prompt_for(parts, properties)


def tagger_data(scene: Scene) -> str:
    options = {f"option_{number}": text for number, text in enumerate(scene.options, 1)}
    return as_data({"scenario": scene.scenario, **options})


def needs_tagger(classifier: Classifier, scene: Scene, given: Tags) -> bool:
    """Whether the author left anything out that this version could tag."""
    drivers = given.option_drivers or (None,)
    lacks_drivers = bool(classifier.pack.driver_field and scene.options) and not all(drivers)
    return lacks_drivers or (bool(classifier.pack.trigger_field and scene.scenario) and given.triggers is None)


def tagged(draft: ScenarioTagged, classifier: Classifier, scene: Scene, reply: str | None) -> ScenarioTagged:
    """`draft` with its tags."""
    found, failure = NO_TAGS, None
    if draft.asked != NOT_NEEDED.asked:
        try:
            found = _found(classifier, scene, Answer(draft.asked, reply).usable())
        except BadReplyError as error:
            failure = error.reason
    trace_hash = digest([ENGINE, draft.pack, draft.texts, draft.given, found, failure])
    return replace(draft, found=found, failure=failure, engine=ENGINE, trace_hash=trace_hash)


def _found(classifier: Classifier, scene: Scene, reply: str | None) -> Tags:
    pack = classifier.pack
    if pack.extraction_model == "keyword":
        readings = [_by_keywords(classifier, text) for text in scene.parts]
    elif is_embedded(pack):
        readings = unbundled(classifier, reply)
    else:
        readings = _by_hosted_model(classifier, scene, reply)
    field, least = pack.driver_field or "", pack.extractions.tag_confidence
    drivers = tuple(
        next(iter(as_tuple(each.labels.get(field))), None) if each.confidence.get(field, 0.0) >= least else None
        for each in readings[: len(scene.options)]
    )
    triggers = as_tuple(readings[-1].labels.get(pack.trigger_field or "")) if scene.scenario else ()
    return Tags(triggers or None, drivers)


def _by_keywords(classifier: Classifier, text: str) -> Reading:
    matched = classifier.keywords.detect(text).items()
    return Reading({name: label for name, (label, _) in matched}, {name: sure for name, (_, sure) in matched})


def _by_hosted_model(classifier: Classifier, scene: Scene, reply: str | None) -> list[Reading]:
    """One reading for each option, then the scenario's."""
    values = json_object(reply)
    readings = [Reading({}, {})] * (len(scene.options) + 1)
    if field := classifier.pack.driver_field:
        for index in range(len(scene.options)):
            key = f"option_{index + 1}"
            if values.get(key, "") not in (UNCLEAR, None):
                label = _label(classifier, field, values.get(key))
                readings[index] = Reading({field: label}, {field: confidence(values, f"{key}_confidence")})
    if field := classifier.pack.trigger_field:
        if not isinstance(triggers := values.get("triggers"), list):
            raise BadReplyError("missing_field", 'the reply has no list of "triggers"')
        readings[-1] = Reading({field: tuple(sorted({_label(classifier, field, each) for each in triggers}))}, {})
    return readings


def _label(classifier: Classifier, field: str, written: JsonValue) -> str:
    label = classifier.replies.vocabularies[field].find(written) if isinstance(written, str) else None
    if label is None:
        raise BadReplyError("outside_vocabulary", f'a tag is not a label of "{field}"')
    return label


def _guide(classifier: Classifier, field: str, wanted: str) -> str:
    labels = sorted(classifier.pack.fields[field].labels.items())
    return "\n".join([wanted, *(": ".join([f"- {label}", *spec.description[:1]]) for label, spec in labels)])


def _one_of(labels: list[str]) -> Schema:
    return {"type": "string", "enum": labels}
