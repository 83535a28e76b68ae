"""Events to JSON text and back, through the closed registry."""

from typing import Any, cast

import msgspec
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from ..domain.errors import InputError, StorageError, excerpt
from ..domain.events import Event
from ..domain.registry import EVENT_TYPES, UPCASTERS

_ENCODER = msgspec.json.Encoder(order="deterministic")
_DECODERS = {name: msgspec.json.Decoder(kind) for name, kind in EVENT_TYPES.items()}


class UnknownTypeError(StorageError):
    """An event that only a newer release can read."""

    def __init__(self, position: int, kind: str) -> None:
        super().__init__(
            f'Event {position} has the type "{excerpt(str(kind))}", which this release does not know. If a newer '
            "release wrote it, upgrade onrecord; otherwise `onrecord verify` tells whether it was altered."
        )


class UnreadableEventError(StorageError):
    """An event whose body does not fit its type."""


def encode(event: Event) -> bytes:
    """The stored body. It is decoded again first: msgspec checks nothing on construction and writes NaN as null."""
    try:
        body = _ENCODER.encode(event)
        same = _DECODERS[event.TYPE].decode(body) == event
    except (msgspec.MsgspecError, UnicodeError, TypeError) as error:
        raise InputError(f"A {event.TYPE} event cannot be stored: {error}. Nothing was recorded.") from error
    if not same:
        raise InputError(f"A {event.TYPE} event holds a value that JSON would change. Nothing was recorded.")
    return body


def decode(position: int, kind: str, body: str | bytes) -> Event:
    try:
        if (decoder := _DECODERS.get(kind)) is not None:
            return decoder.decode(body)
        if kind not in UPCASTERS:
            raise UnknownTypeError(position, kind)
        fields = msgspec.json.decode(body)
        while kind in UPCASTERS:
            kind, upcast = UPCASTERS[kind]
            fields = upcast(fields)
        return msgspec.convert(fields, EVENT_TYPES[kind])
    except (msgspec.MsgspecError, TypeError, UnicodeError, RecursionError) as error:
        raise UnreadableEventError(
            f"Event {position} cannot be read as {kind}: {error}. Run `onrecord verify` to see whether it was altered."
        ) from error


class Envelope(msgspec.Struct, frozen=True, gc=False):
    """An event with its place in a stream, in the shape that eventsourcing expects."""

    originator_id: str
    originator_version: int
    event: Event


class EventMapper(Mapper[str]):
    """Stores stable type names. The stock mapper stores module paths and imports whatever a file names."""

    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        envelope = cast(Envelope, domain_event)
        event = envelope.event
        return StoredEvent(envelope.originator_id, envelope.originator_version, event.TYPE, encode(event))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        event = decode(getattr(stored_event, "id", 0), stored_event.topic, stored_event.state)
        return Envelope(str(stored_event.originator_id), stored_event.originator_version, event)
