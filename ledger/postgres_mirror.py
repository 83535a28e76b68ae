"""A reader's local copy of a PostgreSQL ledger. It holds the projections, and every query runs on it.

The server decides what is on the record. A write takes the local lock, then the server's, never the other way round.
"""

import logging
import os
import sqlite3
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from platformdirs import user_cache_path

from ..domain.erasure import TextsErased
from ..domain.errors import StorageError
from .chain import format_head
from .codec import UnreadableEventError, decode
from .postgres import ConnectionLostError, Cursor, Server
from .postgres_recorder import ServerRecorder
from .recorder import COLUMNS, LAST, Link, SqliteRecorder
from .sqlite import SqliteFile

_log = logging.getLogger("onrecord")


class MirrorFile(SqliteFile):
    # It takes whatever the server holds, even a broken chain, so that `verify` can say where it broke.
    GUARDED = False
    # The server's commit is the durable one.
    SYNCHRONOUS = "NORMAL"

    def __init__(self, server: Server) -> None:
        folder = Path(os.environ.get("ONRECORD_CACHE") or user_cache_path("onrecord")).expanduser() / "mirrors"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"{folder} cannot hold the ledger's local file: {error.strerror}. Name a folder in ONRECORD_CACHE."
            ) from error
        super().__init__(folder / f"{server.key}.db")
        self.name = server.name

    def unusable(self, cause: str, advice: str) -> StorageError:
        return StorageError(
            f"{self.path}, the local file of {self.name}: {cause}. The server has every event, so check the folder's "
            "space and permissions, or delete the file, and run the command again."
        )


class Mirror(SqliteRecorder):
    """A recorder that reads and appends locally, inside a transaction that the server commits first."""

    def __init__(self, url: str) -> None:
        self.server = Server(url)
        self.remote = ServerRecorder(self.server)
        self.idle_since = time.monotonic()
        """When it was opened, or last left a shared job."""
        self._server_locked = False
        super().__init__(MirrorFile(self.server))

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        if not self._server_locked:
            raise RuntimeError("an append outside `writing` would never reach the server")
        super().insert_events(stored_events, **kwargs)

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Link]:
        return self.remote.select_notifications(start, limit, stop, topics, inclusive_of_start=inclusive_of_start)

    def sync(self) -> None:
        """Fetch what others have appended."""
        self.remote.require()
        if not self.file.exists() or self.remote.head() != self.head():
            self.server.retrying(lambda: self._fetch(compare=False))

    def reconcile(self) -> None:
        """Fetch, then compare every row. Where the two differ the server's rows stand, whichever side was edited."""
        self.remote.require()
        self.server.retrying(lambda: self._fetch(compare=True))

    @contextmanager
    def writing(self) -> Generator[sqlite3.Connection]:
        """One write on both sides. A process killed between the two commits finds its events at the next sync."""
        with self.file.writing() as connection, ExitStack() as lock:
            cursor = self.server.retrying(lambda: self._lock(lock))
            position, previous = self.head()
            self._server_locked = True
            try:
                yield connection
            finally:
                self._server_locked = False
            links = super().select_notifications(position + 1, LAST)
            if not links:
                with suppress(ConnectionLostError):
                    lock.close()
                return
            changes = {"texts": list(self.texts(position + 1, LAST)), "erased": self._erased_after(position)}
            try:
                with lock.pop_all():
                    self.remote.insert_events(links, cursor=cursor, **changes)
            except ConnectionLostError:
                self.server.retrying(lambda: self.remote.insert_again(links, previous, **changes))

    def unscrubbed(self) -> str | None:
        """Set from the arrival of an erasure until the file is scrubbed. It differs for each erasure."""
        found = self._select("SELECT value FROM ledger_meta WHERE key = 'unscrubbed'", ())
        return found[0][0] if found else None

    def note_scrubbed(self, mark: str | None) -> None:
        with self.file.writing() as connection:
            connection.execute("DELETE FROM ledger_meta WHERE key = 'unscrubbed' AND value = ?", (mark,))

    def _lock(self, held: ExitStack) -> Cursor:
        connection = self.file.connection
        connection.execute("SAVEPOINT pull")
        try:
            with ExitStack() as attempt:
                cursor = attempt.enter_context(self.remote.locked())
                self._pull(cursor)
                held.push(attempt.pop_all())
                return cursor
        except ConnectionLostError:
            connection.execute("ROLLBACK TO pull")
            raise

    def _fetch(self, *, compare: bool) -> None:
        with self.file.writing(), self.server.session(snapshot=True) as cursor:
            complete = self._pull(cursor)
            if compare and not complete and self._differs(cursor):
                self._reload(cursor)

    def _pull(self, cursor: Cursor) -> bool:
        """Gives whether every row was fetched, not only the new ones."""
        position, event_hash = self.head()
        if self.remote.head(cursor) == (position, event_hash):
            return False
        if position == 0:
            self._insert(cursor, -LAST)
            return True
        if self.remote.hash_at(cursor, position) != event_hash:
            _log.warning(
                "%s no longer has the head %s, which this machine saw there. It was restored, replaced or altered. "
                "Going on with what it holds now.",
                self.server.name,
                format_head(position, event_hash),
            )
            self._reload(cursor)
            return True
        self._insert(cursor, position)
        self.erase_texts(self._erased_after(position))
        return False

    def _insert(self, cursor: Cursor, after: int) -> None:
        connection = self.file.connection
        with closing(self.remote.rows(cursor, after)) as rows:
            connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        with closing(self.remote.texts(cursor, after)) as texts:
            connection.executemany("INSERT OR REPLACE INTO texts VALUES (?, ?, ?, ?)", texts)

    def _erased_after(self, position: int) -> list[int]:
        """The positions that later events erase. Finding any marks the file for scrubbing."""
        erased: list[int] = []
        for link in super().select_notifications(position + 1, LAST, topics=[TextsErased.TYPE]):
            self._note_unscrubbed()
            with suppress(UnreadableEventError):  # `verify` reports it.
                event = decode(link.id, link.topic, link.state)
                erased += event.positions if isinstance(event, TextsErased) else ()
        return erased

    def _differs(self, cursor: Cursor) -> bool:
        local = self.file.connection.execute
        events = _differences(self.remote.rows(cursor), local(f"SELECT {COLUMNS} FROM events ORDER BY 1"))
        return bool(events or _differences(self.remote.texts(cursor), self.texts(-LAST, LAST)))

    def _reload(self, cursor: Cursor) -> None:
        """Start afresh from the server. The projections go too, and the next read folds them again."""
        connection = self.file.connection
        for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if name != "ledger_meta":
                connection.execute('DELETE FROM "{}"'.format(name.replace('"', '""')))
        self._insert(cursor, -LAST)
        self._note_unscrubbed()

    def _note_unscrubbed(self) -> None:
        self.file.connection.execute("REPLACE INTO ledger_meta VALUES ('unscrubbed', hex(randomblob(8)))")


def _differences(theirs: Generator[object], ours: Iterable[object]) -> int:
    # Read to the end: leaving a stream early would cancel the server's transaction.
    with closing(theirs):
        return sum(one != other for one, other in zip_longest(theirs, ours))
