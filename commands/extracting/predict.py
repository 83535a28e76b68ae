"""Predict a subject's choice, and record the prediction to be scored when the choice arrives."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...domain.classification.classifier import Classifier
from ...domain.classification.events import ItemEvent
from ...domain.classification.items import Incoming, Known
from ...domain.errors import InputError, excerpt
from ...domain.extractions.events import Pick, Predicted, PredictionScored, ScenarioTagged, cost_of
from ...domain.extractions.exchange import ABSENT, Answer, is_embedded
from ...domain.extractions.memory import PastRound
from ...domain.extractions.model_predictor import predictor_data, predictor_prompt
from ...domain.extractions.prediction import MAX_HISTORY, predicted
from ...domain.extractions.scenes import MAX_OPTIONS, Question, Scene, offered_by, overlay, plain, scene_of, tags_of
from ...domain.hashing import canonical
from ...domain.profiles.events import ProfileUpdated
from ...providers.registry import is_hosted
from ..labelling.limits import Limits
from ..labelling.recording import known_item
from ..store import Store
from ..versions import pin, profile_classifier, version_stream
from .consulting import Consultant, refuse_erased, sealed_texts
from .item_tags import given_for_round, tagging_of
from .rounds import past_round, round_from
from .seen_options import with_seen_tags

_EARLIER = """SELECT u.position FROM profile_updates AS u JOIN items AS i ON i.id = u.item AND i.task = u.task
WHERE u.subject = ?1 AND u.version = ?2 AND (?3 IS NULL OR (i.order_at, i.number) < (?3, ?4))
ORDER BY i.order_at DESC, i.number DESC LIMIT ?5"""
_SCORES = """SELECT scored_position FROM predictions WHERE subject = ? AND status = 'scored' AND version = ?
AND item IS NOT ? ORDER BY 1 DESC LIMIT ?"""


class Guess(Struct, frozen=True):
    """One predictor's pick. `index` counts from 0."""

    option: str
    index: int
    confidence: float
    reason: str


class Prediction(Struct, frozen=True, kw_only=True):
    """`option`, `confidence` and `reason` are the ensemble's. A predictor with no pick is None."""

    subject: str
    item: str | None
    task: str
    version: str
    n: int
    """How many earlier rounds it rests on."""
    options: tuple[str, ...]
    option: str | None
    confidence: float | None
    reason: str | None
    rule: Guess | None
    model: Guess | None
    ensemble: Guess | None
    weights: dict[str, float]
    fallback: bool
    """Whether the model gave no pick, so that `model` is the rule predictor's. `failure` then says why."""
    failure: str | None
    status: Literal["open", "late"]
    """A late prediction, of a choice that is on the record already, is never scored."""
    cost_usd: float | None
    position: int
    trace_hash: str


def predict(
    store: Store, cells: Mapping[str, object], prompt: str | None, task: str | None, limits: Limits
) -> Prediction:
    row = round_from(cells, "The round")
    subject = row.subject or ""
    classifier = profile_classifier(store, prompt, task)
    refuse_erased(store, classifier.task, subject, row.id)
    known = _known(store, classifier, row)
    question = _question(store, classifier, row, known)
    history, scores = _record_of(store, classifier, row, known)
    answer = _consult(Consultant(store, classifier, limits), list(history.values()), question)
    texts, sealed = sealed_texts({"scene": canonical(question.scene).decode(), "reply": answer.reply})
    draft = Predicted(
        texts=texts,
        task=classifier.task,
        version=classifier.version,
        pack=classifier.sha,
        model=classifier.pack.extraction_model,
        asked=answer.asked,
        subject=subject,
        item=row.id,
        category=question.category,
        tags=question.tags,
        updates=tuple(history),
        scores=tuple(scores),
    )
    event, reasons = predicted(draft, classifier, question.scene, [*history.values()], [*scores.values()], answer.reply)
    reason_texts, sealed_reasons = sealed_texts({"reasons": canonical(reasons).decode()})
    with store.writing():
        # The choice or an erasure may have come while the model was being asked.
        refuse_erased(store, classifier.task, subject, row.id)
        known = _known(store, classifier, row)
        event = replace(event, texts=texts | reason_texts, late=bool(known and known.details.choice is not None))
        pin(store, classifier)
        [record] = store.append([(version_stream(classifier.version), event)], [*sealed, *sealed_reasons])
    return _result(event, question.scene, reasons, record.position)


def _known(store: Store, classifier: Classifier, row: Incoming) -> Known | None:
    known = known_item(store, classifier.task, row.id) if row.id and store.exists() else None
    if known and known.event.subject not in (None, row.subject):
        raise InputError(
            f'--item: "{excerpt(row.id or "")}" is an item of "{excerpt(known.event.subject or "")}". '
            "Give the id that this subject's round will have. Nothing was recorded."
        )
    return known


def _question(store: Store, classifier: Classifier, row: Incoming, known: Known | None) -> Question:
    """What was given, then what the item has, then the tags of the same scene, then those of the same options."""
    scene, tags, category = scene_of(row.details), tags_of(row.facts), row.facts.category
    if known:
        recorded = scene_of(known.details)
        scene = Scene(scene.scenario or recorded.scenario, scene.options or recorded.options)
        tags = overlay(tags, tags_of(known.event.facts)) if scene.options == recorded.options else tags
        category = category or known.event.facts.category
    _check(scene, tags.option_drivers or ())
    if not store.exists():
        return Question(scene, tags, category)
    if tagging := tagging_of(store, classifier.task, scene.key):
        tags = overlay(tags, given_for_round(store, classifier.task, scene.key, row.id, row.subject))
        tags = overlay(tags, offered_by(store.event(tagging, ScenarioTagged)))
    return Question(scene, with_seen_tags(store, classifier.task, scene, tags), category)


def _check(scene: Scene, drivers: tuple[str | None, ...]) -> None:
    options = scene.options
    if not 2 <= len(options) <= MAX_OPTIONS:
        raise InputError(f"--option: give 2 to {MAX_OPTIONS} options, not {len(options)}. Nothing was recorded.")
    if not all(options) or len(set(map(plain, options))) < len(options):
        raise InputError("--option: one is empty, or given twice. Give each once. Nothing was recorded.")
    if drivers and len(drivers) != len(options):
        raise InputError(f"--option-driver: give one for each of the {len(options)} options. Nothing was recorded.")


def _record_of(
    store: Store, classifier: Classifier, row: Incoming, known: Known | None
) -> tuple[dict[int, PastRound], dict[int, PredictionScored]]:
    """The subject's earlier rounds and scores, by position. An item's own reason would give its choice away."""
    if not store.exists():
        return {}, {}
    before = known.event.order if known else (None, None)
    history: dict[int, PastRound] = {}
    with store.reading():
        for (position,) in reversed(store.query(_EARLIER, (row.subject, classifier.version, *before, MAX_HISTORY))):
            update = store.event(position, ProfileUpdated)
            history[position] = past_round(update, store.event(update.item_position, ItemEvent), store.log.texts)
        scores = store.query(_SCORES, (row.subject, classifier.version, row.id, MAX_HISTORY))
        return history, {position: store.event(position, PredictionScored) for (position,) in reversed(scores)}


def _consult(consultant: Consultant, history: list[PastRound], question: Question) -> Answer:
    classifier, options = consultant.classifier, question.scene.options
    if is_embedded(classifier.pack):
        return consultant.read([options])[0]
    if is_hosted(classifier.pack.extraction_model):
        data = predictor_data(classifier, history, question)
        return consultant.ask(predictor_prompt(classifier, len(options)), [data])[0]
    return ABSENT


def _result(event: Predicted, scene: Scene, reasons: dict[str, str], position: int) -> Prediction:
    def guess(name: str, pick: Pick | None) -> Guess | None:
        return pick and Guess(scene.options[pick.option], pick.option, pick.confidence, reasons[name])

    together = guess("ensemble", event.by_ensemble)
    return Prediction(
        subject=event.subject,
        item=event.item,
        task=event.task,
        version=event.version,
        n=len(event.updates),
        options=scene.options,
        option=together and together.option,
        confidence=together and together.confidence,
        reason=together and together.reason,
        rule=guess("rule", event.by_rule),
        model=guess("model", event.by_model),
        ensemble=together,
        weights=event.weights,
        fallback=event.failure is not None,
        failure=event.failure,
        status="late" if event.late else "open",
        cost_usd=cost_of(event.asked),
        position=position,
        trace_hash=event.trace_hash,
    )
