"""Wires the ledger to its projections. Every use case takes a `Store`."""

from __future__ import annotations

import logging
import os
import sqlite3
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ..domain.errors import StorageError
from ..domain.events import Event, Record, Sealed
from ..domain.progress import Progress, silent
from ..ledger.address import is_postgres
from ..ledger.application import EventLog, Streamed
from ..ledger.recorder import SqliteRecorder
from ..ledger.sqlite import SqliteFile
from ..projections.registry import PROJECTIONS
from ..projections.runner import Runner
from ..projections.schema import drop_leftovers

if TYPE_CHECKING:
    from ..ledger.postgres_mirror import Mirror

DEFAULT_LEDGER = "onrecord.db"
MAX_REPAIRS = 5
AnEvent = TypeVar("AnEvent", bound=Event)
Transaction = Callable[[], AbstractContextManager[sqlite3.Connection]]
_log = logging.getLogger("onrecord")


class Store:
    """A ledger with current projections. Safe to share between threads; each has its own transaction.

    A use case decides inside `writing()`, where nobody else can append, so what it read still holds when it commits.
    Slow work, such as a call to a model, belongs outside.
    """

    def __init__(self, location: str | os.PathLike[str] | None = None, progress: Progress = silent) -> None:
        self.location = os.fspath(location or os.environ.get("ONRECORD_LEDGER") or DEFAULT_LEDGER)
        """It may hold a password. Messages use `file.name`."""
        self.progress = progress
        self.mirror = _open_mirror(self.location) if is_postgres(self.location) else None
        """Set for a PostgreSQL ledger. `file` is then this machine's copy of it."""
        chain = self.mirror or SqliteRecorder(SqliteFile(Path(self.location)))
        self.file = chain.file
        self.log = EventLog(chain)
        self.runner = Runner(self.log, PROJECTIONS, progress)
        self.cache: dict[object, Any] = {}
        """Things that are costly to make and never change, keyed by content: parsed packs and loaded models."""
        self._scrub_tried: str | None = None

    def exists(self) -> bool:
        return self.mirror.remote.exists() if self.mirror else self.file.exists()

    @contextmanager
    def writing(self) -> Generator[sqlite3.Connection]:
        """One atomic write, which creates the ledger if there is none. Any error rolls all of it back."""
        if self.file.in_transaction:
            with self.file.writing() as connection:
                yield connection
            return
        if self.mirror:
            self.mirror.remote.create_table()
            # The long part of catching up comes first, while writers elsewhere can still go on.
            with self.reading():
                pass
        with self._caught_up(self.mirror.writing if self.mirror else self.file.writing) as connection:
            yield connection

    @contextmanager
    def reading(self) -> Generator[sqlite3.Connection]:
        """One consistent snapshot of events, texts and projections."""
        if self.file.in_transaction:
            yield self.file.connection
            return
        self._sync()
        for _ in range(MAX_REPAIRS):
            with self.file.reading() as connection:
                if not self.runner.outdated(connection) and not self.runner.behind(connection):
                    yield connection
                    return
            with self._caught_up(self.file.writing):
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
        self._sync()
        return self.log.chain.head()[0]

    def event(self, position: int, kind: type[AnEvent]) -> AnEvent:
        """The event at `position`, which another event or a projection says is a `kind`."""
        event = self.log.record(position).event
        if not isinstance(event, kind):
            raise StorageError(f"Event {position} is a {event.TYPE}, not what points to it. Run `onrecord verify`.")
        return event

    def reconcile(self) -> None:
        """Make sure that the local rows are the server's own. Call it before checking them, outside any transaction."""
        if self.mirror and not self.file.in_transaction:
            self.mirror.reconcile()
            self._sync()

    def scrub(self) -> bool:
        """Remove erased words from free pages, the WAL and a killed rebuild's tables. False if a reader kept some."""
        local = self._scrub_file()
        return (self.mirror.remote.scrub() if self.mirror else True) and local

    def close(self) -> None:
        self.cache.clear()
        if self.mirror:
            self.mirror.server.close()
        self.file.close()

    @contextmanager
    def _caught_up(self, transaction: Transaction) -> Generator[sqlite3.Connection]:
        for _ in range(MAX_REPAIRS):
            with transaction() as connection:
                if not self.runner.outdated(connection):
                    self.runner.catch_up(connection)
                    yield connection
                    return
            self.runner.repair()
        raise self._contested()

    def _sync(self) -> None:
        """Fetch the server's new events, and scrub the local file if an erasure came with them."""
        if self.mirror is None or self.file.in_transaction:
            return
        self.mirror.sync()
        if (mark := self.mirror.unscrubbed()) in (None, self._scrub_tried):
            return
        self._scrub_tried = mark
        try:
            cause = None if self._scrub_file() else "Another program is reading it."
        except StorageError as error:
            cause = str(error)
        if cause:
            _log.warning("%s may hold erased words until a later command can rewrite it. %s", self.file.path, cause)

    def _scrub_file(self) -> bool:
        with self.runner.exclusive():
            with self._caught_up(self.file.writing) as connection:
                drop_leftovers(connection)
                mark = self.mirror.unscrubbed() if self.mirror else None
            scrubbed = self.file.scrub()
        if self.mirror and scrubbed:
            self.mirror.note_scrubbed(mark)
        return scrubbed

    def _contested(self) -> StorageError:
        return StorageError(
            f"{self.file.name}: its tables keep changing shape. Another release of onrecord may be using it; stop that."
        )


def _open_mirror(url: str) -> Mirror:
    try:
        from ..ledger.postgres_mirror import Mirror
    except ImportError as error:
        raise StorageError(
            f"A PostgreSQL ledger needs psycopg ({error}). Install it with: pip install 'onrecord[postgres]'"
        ) from error
    return Mirror(url)
