"""The event store as an eventsourcing application."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar, cast

from eventsourcing.application import Application
from eventsourcing.persistence import Mapper
from eventsourcing.utils import Environment, EnvType

from ..domain.errors import StorageError
from ..domain.events import Event, Record, Sealed
from ..domain.hashing import salted_digest
from ..domain.registry import EVENT_TYPES, UPCASTERS, current_type
from .chain import TextRow
from .codec import Envelope, EventMapper, UnknownTypeError, decode
from .recorder import PAGE, SqliteRecorder, now

State = TypeVar("State")
Streamed = tuple[str, Event]
"""An event and the name of the stream it goes to."""


def seal(text: str) -> Sealed:
    """Give a text a salt of its own, so that it can be erased without any other."""
    salt = os.urandom(16).hex()
    return Sealed(salt, text, salted_digest(salt, text))


class EventLog(Application[str]):
    """Appends and reads events. It knows nothing of projections."""

    log_section_size = PAGE

    def __init__(self, chain: SqliteRecorder) -> None:
        self.chain = chain
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The default reads os.environ, where a stray variable would send events elsewhere.
        return Environment(name, {})

    def construct_mapper(self) -> Mapper[str]:
        return EventMapper()

    def construct_recorder(self) -> SqliteRecorder:
        return self.chain

    def append(self, events: Sequence[Streamed], sealed: Iterable[Sealed] = ()) -> list[Record]:
        """Append `events` in order, all or none, with the texts whose digests they hold."""
        by_digest = {text.digest: text for text in sealed}
        at = now()
        with self.chain.file.writing():
            position = self.chain.head()[0]
            versions = {stream: self.chain.stream_version(stream) for stream in {stream for stream, _ in events}}
            envelopes: list[Any] = []
            records: list[Record] = []
            texts: list[TextRow] = []
            for stream, event in events:
                position += 1
                versions[stream] = version = versions[stream] + 1
                envelopes.append(Envelope(stream, version, event))
                records.append(Record(position, at, event))
                for name, digest in event.texts.items():
                    text = by_digest[digest]
                    texts.append((position, name, text.salt, text.text))
            self.events.put(envelopes, texts=texts, recorded_at=at)
        return records

    def load(self, stream: str, evolve: Callable[[State, Event], State], initial: State) -> State:
        """Fold one stream into its state."""

        def project(_: object, envelopes: Iterable[Envelope]) -> tuple[State]:
            state = initial
            for envelope in envelopes:
                state = evolve(state, envelope.event)
            return (state,)

        return cast(tuple[State], self.repository.get(stream, projector_func=cast(Any, project)))[0]

    def record(self, position: int) -> Record:
        row = self.chain.row(position)
        if row is None:
            raise StorageError(f"Event {position} is missing from the ledger. Run `onrecord verify`.")
        return Record(position, row[4], decode(position, row[3], row[5]))

    def texts(self, position: int) -> dict[str, str | None]:
        """An event's texts by name. An erased one is None."""
        with self.chain.file.reading():
            return {name: text for _, name, _, text in self.chain.texts(position, position)}

    def pages(self, after: int, until: int, wanted: Iterable[type[Event]]) -> Iterator[tuple[int, list[Record]]]:
        """Each page's last position, with its events of the `wanted` types. An unknown type is never skipped."""
        names = {kind.TYPE for kind in wanted}
        decoded = {stored: current_type(stored) in names for stored in (*EVENT_TYPES, *UPCASTERS)}
        for page in self.chain.body_pages(after, until):
            records: list[Record] = []
            for position, kind, at, body in page:
                if kind not in decoded:
                    raise UnknownTypeError(position, kind)
                if decoded[kind]:
                    records.append(Record(position, at, decode(position, kind, body)))
            yield page[-1][0], records
