"""Replays audits."""

from ...domain.classification.events import Call, Classified, ItemRecorded
from ...domain.classification.replies import READER_REASONS
from ...domain.events import Event, Record
from ...domain.statistics import drift, probes
from ...domain.statistics.events import AuditRecorded, DriftRecorded, Probed
from ...domain.statistics.rewording import reworded
from ...providers.base import Reply
from ..labelling.asking import read_trial
from .base import ERASED, Check, Finding, NotDerivableError, Past, compare
from .labels import classifier_of


def _probe(past: Past, record: Record, event: Probed) -> Finding:
    item = past.event(event.text_position, ItemRecorded)
    if (item.task, item.item) != (event.task, event.item):
        raise NotDerivableError(f"its text, in event {event.text_position}, belongs to another item")
    text = past.texts(event.text_position).get("text")
    if text is None:
        return ERASED
    # A fault of the call, such as a timeout, is given. What a reply says is read again.
    fault = None if event.failure in READER_REASONS else event.failure
    reply = Reply(text=past.texts(record.position).get("reply"), call=event.call or Call(), fault=fault)
    trial = read_trial(classifier_of(past, event.pack), reworded(text, event.phrasing), reply)
    return compare(event, probes.answered(event, trial.reading, trial.failure))


def _audit(past: Past, record: Record, event: AuditRecorded) -> Finding:
    pairs = [_pair(past, event, *positions) for positions in event.pairs]
    return compare(event, probes.concluded(event, pairs, list(classifier_of(past, event.pack).pack.fields)))


def _pair(past: Past, audit: AuditRecorded, first: int, second: int) -> probes.Pair:
    base, probe = past.log.record(first).event, past.event(second, Probed)
    if not isinstance(base, Classified | Probed) or base.text_position != probe.text_position:
        raise NotDerivableError(f"it compares events {first} and {second}, which are not labels of one text")
    if {base.pack, probe.pack} != {audit.pack}:
        raise NotDerivableError(f"it compares events {first} and {second}, which are not both of its version")
    return base, probe


def _drift(past: Past, record: Record, event: DriftRecorded) -> Finding:
    """The counts are taken as recorded, and the flags are derived from them."""
    return compare(event, drift.judged(event))


CHECKS: dict[type[Event], Check] = {Probed: _probe, AuditRecorded: _audit, DriftRecorded: _drift}
