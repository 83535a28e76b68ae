"""Replays predictions, their scores, tags and prose."""

from typing import cast

import msgspec

from ...domain.answers.profile_hedging import Hedger
from ...domain.classification.events import ItemEvent
from ...domain.classification.items import read_details
from ...domain.events import Event, Record
from ...domain.extractions.events import (
    Extracted,
    ItemTagged,
    Predicted,
    PredictionScored,
    ProseWritten,
    ScenarioTagged,
)
from ...domain.extractions.prediction import predicted, scored
from ...domain.extractions.prose import written
from ...domain.extractions.scenes import NO_TAGS, Scene, offered_by, overlay
from ...domain.extractions.tagging import tagged
from ...domain.hashing import canonical
from ...domain.profiles.events import ProfileUpdated
from ...domain.profiles.profile import Update
from ..extracting.rounds import past_round
from ..extracting.scoring import chosen_among
from .base import ERASED, IDENTICAL, Check, Finding, NotDerivableError, Past, compare
from .labels import classifier_of


def _prediction(past: Past, record: Record, event: Predicted) -> Finding:
    texts, updates = past.texts(record.position), _updates(past, record, event)
    if _erased(past, record.position, *(each.event.item_position for each in updates)):
        return ERASED
    if not event.late and any(each.event.item == event.item for each in updates):
        raise NotDerivableError("it rests on the very item that it predicts")
    history = [past_round(each.event, past.event(each.event.item_position, ItemEvent), past.texts) for each in updates]
    scores = [past.event(position, PredictionScored) for position in event.scores]
    classifier = classifier_of(past, event.pack)
    again, reasons = predicted(event, classifier, _scene(past, record.position), history, scores, texts.get("reply"))
    return _with_words(event, again, texts.get("reasons"), canonical(reasons).decode())


def _score(past: Past, record: Record, event: PredictionScored) -> Finding:
    if _erased(past, event.prediction, event.item_position):
        return ERASED
    prediction, item = past.event(event.prediction, Predicted), past.event(event.item_position, ItemEvent)
    if prediction.late or event.prediction > event.item_position or prediction.item not in (None, item.item):
        raise NotDerivableError(f"event {event.prediction} is no prediction of this choice, made before it")
    details = read_details(past.texts(event.item_position).get("details"))
    chosen = chosen_among(_scene(past, event.prediction), item.facts, details)
    positions = [*event.replaces, event.prediction]
    return compare(event, scored(prediction, item, chosen, positions=positions, item_position=event.item_position))


def _tagging(past: Past, record: Record, event: ScenarioTagged) -> Finding:
    if _erased(past, record.position):
        return ERASED
    reply = past.texts(record.position).get("reply")
    return compare(event, tagged(event, classifier_of(past, event.pack), _scene(past, record.position), reply))


def _item_tags(past: Past, record: Record, event: ItemTagged) -> Finding:
    offered = offered_by(past.event(event.tagging, ScenarioTagged)) if event.tagging else NO_TAGS
    return compare(event, msgspec.structs.replace(event, tags=overlay(event.given, offered)))


def _prose(past: Past, record: Record, event: ProseWritten) -> Finding:
    if _erased(past, record.position):
        return ERASED
    if event.identity not in past.cache.setdefault(Hedger, {}):
        past.cache[Hedger][event.identity] = Hedger(past.pack_body(event.identity))
    texts = cast(dict[str, str], past.texts(record.position))
    classifier, hedger = classifier_of(past, event.pack), past.cache[Hedger][event.identity]
    again, lines = written(event, classifier, hedger, _updates(past, record, event), texts)
    return _with_words(event, again, texts.get("prose"), "\n".join(lines))


def _updates(past: Past, record: Record, event: Predicted | ProseWritten) -> list[Update]:
    updates: list[Update] = []
    for each in map(past.log.record, event.updates):
        update = each.event
        if not isinstance(update, ProfileUpdated) or each.position > record.position:
            raise NotDerivableError(f"it rests on event {each.position}, which is no earlier profile update")
        if (update.subject, update.version) != (event.subject, event.version):
            raise NotDerivableError(f"it rests on event {each.position}, which is part of another profile")
        updates.append(Update(each.position, each.recorded_at, update))
    return updates


def _erased(past: Past, *positions: int) -> bool:
    return any(None in past.texts(position).values() for position in positions)


def _scene(past: Past, position: int) -> Scene:
    return msgspec.json.decode(past.texts(position).get("scene") or "{}", type=Scene)


def _with_words(recorded: Extracted, derived: Extracted, words: str | None, again: str) -> Finding:
    """The words are not quoted, because a report may outlive their erasure."""
    finding = compare(recorded, derived)
    if finding != IDENTICAL or words == again:
        return finding
    return Finding("mismatched" if recorded.engine == derived.engine else "engine_changed", "replay gives other words")


CHECKS: dict[type[Event], Check] = {
    Predicted: _prediction,
    PredictionScored: _score,
    ScenarioTagged: _tagging,
    ItemTagged: _item_tags,
    ProseWritten: _prose,
}
