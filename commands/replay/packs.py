"""Replays ratifications."""

import msgspec

from ...domain.erasure import TextsErased, TombstoneLifted
from ...domain.events import Event, Record
from ...domain.hashing import digest
from ...domain.packs.events import PackRatified
from ...domain.packs.kinds import InvalidPackError, kind_named
from ...domain.packs.ratification import examine
from .base import IDENTICAL, Check, Finding, Past, compare


def _ratification(past: Past, record: Record, event: PackRatified) -> Finding:
    if digest(event.body) != event.sha:
        return Finding("mismatched", f"its body hashes to {digest(event.body)}, not to {event.sha}")
    try:
        again = examine(event.body, event.origin, event.source)
    except InvalidPackError as error:
        same_engine = kind_named(event.kind).engine == event.engine
        return Finding("mismatched" if same_engine else "engine_changed", f"it fails a gate: {error.problems[0]}")
    return compare(event, msgspec.structs.replace(again, revision=event.revision))


def _erasure(past: Past, record: Record, event: TextsErased) -> Finding:
    for position in event.positions:
        if any(text is not None for text in past.texts(position).values()):
            return Finding("mismatched", f"it erased the texts of event {position}, and they are still there")
    return IDENTICAL


def _given(past: Past, record: Record, event: Event) -> Finding:
    """A user's decision rests on nothing to derive it from. The chain vouches for it."""
    return IDENTICAL


CHECKS: dict[type[Event], Check] = {PackRatified: _ratification, TextsErased: _erasure, TombstoneLifted: _given}
