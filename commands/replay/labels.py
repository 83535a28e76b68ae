"""Replays items, classifications and profile updates."""

from ...domain.classification.classifier import ENGINE, Classifier, Evidence, Target
from ...domain.classification.events import (
    Attempt,
    ClassificationFailed,
    Classified,
    ItemAmended,
    ItemEvent,
    ItemRecorded,
    PromptActivated,
)
from ...domain.classification.prompt import PromptPack
from ...domain.classification.replies import READER_REASONS, BadReplyError
from ...domain.events import Event, Record
from ...domain.profiles.events import ProfileUpdated
from ...domain.profiles.update import profile_update
from .base import ERASED, IDENTICAL, Check, Finding, NotDerivableError, Past, compare


def classifier_of(past: Past, sha: str) -> Classifier:
    if sha not in past.cache:
        past.cache[sha] = Classifier(PromptPack.model_validate(past.pack_body(sha)), sha)
    return past.cache[sha]


def _item(past: Past, record: Record, event: ItemEvent) -> Finding:
    """An item is given, not derived. What can be checked is that it follows from its own past."""
    if None in past.texts(record.position).values():
        return ERASED
    revision = 1
    if event.previous is not None:
        before = past.event(event.previous, ItemEvent)
        if (before.task, before.item) != (event.task, event.item):
            return Finding("mismatched", f"it follows event {event.previous}, which is about another item")
        revision = before.revision + isinstance(event, ItemRecorded)
    if event.revision != revision:
        return Finding("mismatched", f"revision was recorded as {event.revision}, replay gives {revision}")
    return IDENTICAL


def _classification(past: Past, record: Record, event: Classified) -> Finding:
    target = _target(past, event, event.subject)
    if target is None:
        return ERASED
    evidence = Evidence(
        source=event.source,
        reply=past.texts(record.position).get("reply") if event.texts else None,
        reply_digest=event.texts.get("reply"),
        call=event.call,
        reused=event.reused,
        failure=event.failure,
    )
    try:
        return compare(event, classifier_of(past, event.pack).classify(target, evidence, event.supersedes))
    except BadReplyError as error:
        return Finding("mismatched" if event.engine == ENGINE else "engine_changed", f"its reply fails: {error.reason}")


def _failure(past: Past, record: Record, event: ClassificationFailed) -> Finding:
    if _target(past, event, None) is None:
        return ERASED
    if event.reason not in READER_REASONS:
        return IDENTICAL
    try:
        classifier_of(past, event.pack).replies.read(past.texts(record.position).get("reply"))
        outcome = "valid labels"
    except BadReplyError as error:
        outcome = error.reason
    if outcome == event.reason:
        return IDENTICAL
    # A failure's engine is that of the fallback recorded right after it.
    same_engine = past.event(record.position + 1, Classified).engine == ENGINE
    detail = f"reason was recorded as {event.reason}, replay gives {outcome}"
    return Finding("mismatched" if same_engine else "engine_changed", detail)


def _profile_update(past: Past, record: Record, event: ProfileUpdated) -> Finding:
    label = past.event(event.classification, Classified)
    again = profile_update(
        classifier_of(past, label.pack),
        past.event(event.item_position, ItemEvent),
        label,
        item_position=event.item_position,
        classification=event.classification,
        supersedes=event.supersedes,
    )
    if again is None or label.item != event.item:
        return Finding("mismatched", "its item has no subject, or is not the one that was classified")
    return compare(event, again)


def _activation(past: Past, record: Record, event: PromptActivated) -> Finding:
    for earlier in past.log.chain.select_events(f"task:{event.task}", desc=True):
        if earlier.id < record.position:
            active = past.event(earlier.id, PromptActivated).version
            break
    else:
        active = None
    if active != event.previous:
        return Finding("mismatched", f"previous was recorded as {event.previous}, replay gives {active}")
    return IDENTICAL


def _target(past: Past, event: Attempt, subject: str | None) -> Target | None:
    """None when the text was erased."""
    item = past.event(event.text_position, ItemRecorded)
    if (item.task, item.item) != (event.task, event.item):
        raise NotDerivableError(f"its text, in event {event.text_position}, belongs to another item")
    text = past.texts(event.text_position).get("text")
    return None if text is None else Target(item.item, subject, text, event.text_position, item.texts["text"])


CHECKS: dict[type[Event], Check] = {
    ItemRecorded: _item,
    ItemAmended: _item,
    Classified: _classification,
    ClassificationFailed: _failure,
    ProfileUpdated: _profile_update,
    PromptActivated: _activation,
}
