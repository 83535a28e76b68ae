"""Wires the ledger to its projections. Every use case takes a `Store`."""

import os
import sqlite3
from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from ..domain.errors import InputError, StorageError
from ..domain.events import Event, Record, Sealed
from ..domain.progress import Progress, silent
from ..ledger.application import EventLog, Streamed
from ..ledger.recorder import SqliteRecorder
from ..ledger.sqlite import SqliteFile
from ..projections.registry import PROJECTIONS
from ..projections.runner import Runner
from ..projections.schema import drop_leftovers

DEFAULT_LEDGER = "onrecord.db"
MAX_REPAIRS = 5
AnEvent = TypeVar("AnEvent", bound=Event)


class Store:
    """A ledger with current projections. Safe to share between threads; each has its own transaction.

    A use case decides inside `writing()`, where nobody else can append, so what it read still holds when it commits.
    Slow work, such as a call to a model, belongs outside.
    """

    def __init__(self, location: str | os.PathLike[str] | None = None, progress: Progress = silent) -> None:
        self.location = os.fspath(location or os.environ.get("ONRECORD_LEDGER") or DEFAULT_LEDGER)
        if "://" in self.location:
            raise InputError("--ledger: this kind of URL is not supported. Pass the path of a SQLite file.")
        self.progress = progress
        self.file = SqliteFile(Path(self.location))
        self.log = EventLog(SqliteRecorder(self.file))
        self.runner = Runner(self.log, PROJECTIONS, progress)
        self.cache: dict[object, Any] = {}
        """Things that are costly to make and never change, keyed by content: parsed packs and loaded models."""

    def exists(self) -> bool:
        return self.file.exists()

    @contextmanager
    def writing(self) -> Generator[sqlite3.Connection]:
        """One atomic write, which creates the ledger if there is none. Any error rolls all of it back."""
        if self.file.in_transaction:
            with self.file.writing() as connection:
                yield connection
            return
        for _ in range(MAX_REPAIRS):
            with self.file.writing() as connection:
                if not self.runner.outdated(connection):
                    self.runner.catch_up(connection)
                    yield connection
                    return
            self.runner.repair()
        raise self._contested()

    @contextmanager
    def reading(self) -> Generator[sqlite3.Connection]:
        """One consistent snapshot of events, texts and projections."""
        if self.file.in_transaction:
            yield self.file.connection
            return
        for _ in range(MAX_REPAIRS):
            with self.file.reading() as connection:
                if not self.runner.outdated(connection) and not self.runner.behind(connection):
                    yield connection
                    return
            with self.writing():
                pass
        raise self._contested()

    def append(self, events: Sequence[Streamed], sealed: Iterable[Sealed] = ()) -> list[Record]:
        """Append events, each to its stream, with their texts, and fold them into the projections."""
        with self.writing() as connection:
            records = self.log.append(events, sealed)
            self.runner.apply(connection, records)
            return records

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(sql, parameters).fetchall()

    def head(self) -> int:
        """The position of the last event. Inside a write, the next one appended takes this plus one."""
        return self.log.chain.head()[0]

    def event(self, position: int, kind: type[AnEvent]) -> AnEvent:
        """The event at `position`, which another event or a projection says is a `kind`."""
        event = self.log.record(position).event
        if not isinstance(event, kind):
            raise StorageError(f"Event {position} is a {event.TYPE}, not what points to it. Run `onrecord verify`.")
        return event

    def reconcile(self) -> None:
        """Make sure that the local rows are the ledger's own. Call it before checking them, outside any transaction."""

    def scrub(self) -> bool:
        """Remove erased words from free pages, the WAL and a killed rebuild's tables. False if a reader kept some."""
        with self.runner.exclusive():
            with self.file.writing() as connection:
                drop_leftovers(connection)
            return self.file.scrub()

    def close(self) -> None:
        self.cache.clear()
        self.file.close()

    def _contested(self) -> StorageError:
        return StorageError(
            f"{self.file.name}: its tables keep changing shape. Another release of onrecord may be using it; stop that."
        )
