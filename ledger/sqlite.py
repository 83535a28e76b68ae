"""One SQLite file: a connection for each thread, and one writer at a time across processes."""

import logging
import sqlite3
import threading
import weakref
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..domain.errors import InputError, StorageError
from . import schema

LOCK_SECONDS = 120
BUSY_SECONDS = 30
READER_WAIT_SECONDS = 5
_log = logging.getLogger("onrecord")


class NoLedgerError(InputError):
    """A command that only reads was pointed at a ledger that does not exist."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"There is no ledger at {name}. Name one with --ledger or ONRECORD_LEDGER, "
            "or start one with `onrecord classify FILE`."
        )


class _Session:
    """One thread's connection. It closes when the thread ends."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.writing = False
        self.close = weakref.finalize(self, connection.close)


class SqliteFile:
    """Transactions on a ledger file. Nested ones join the outer transaction."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.path = path.expanduser().resolve()
        self._local = threading.local()
        self._sessions: weakref.WeakSet[_Session] = weakref.WeakSet()
        self._threads = threading.RLock()
        self._processes = FileLock(f"{self.path}.lock", timeout=LOCK_SECONDS, poll_interval=0.003)

    def exists(self) -> bool:
        return self.path.exists() and (self.path.is_dir() or self.path.stat().st_size > 0)

    @property
    def connection(self) -> sqlite3.Connection:
        return self._session(create=False).connection

    @property
    def in_transaction(self) -> bool:
        session: _Session | None = getattr(self._local, "session", None)
        return session is not None and session.connection.in_transaction

    @contextmanager
    def locked(self) -> Generator[None]:
        """Shut out other writers. SQLite's own busy handler starves some of them."""
        with self._threads, self._explained():
            try:
                self._processes.acquire()
            except Timeout as error:
                raise StorageError(
                    f"{self.name}: another process has been writing for {LOCK_SECONDS} seconds. "
                    "Wait for it or stop it, then run the command again."
                ) from error
            except OSError as error:
                raise StorageError(
                    f"{self.name} cannot be written: {error.strerror}. Check the folder, its permissions and its space."
                ) from error
            try:
                yield
            finally:
                self._processes.release()

    @contextmanager
    def writing(self) -> Generator[sqlite3.Connection]:
        """One atomic, durable write. Creates the ledger if there is none."""
        session = self._session(create=True)
        connection = session.connection
        if connection.in_transaction:
            if not session.writing:
                raise RuntimeError("a write cannot start inside a read")
            yield connection
            return
        with self.locked():
            try:
                connection.execute("BEGIN IMMEDIATE")
                session.writing = True
                yield connection
                connection.execute("COMMIT")
            finally:
                session.writing = False
                connection.rollback()

    @contextmanager
    def reading(self) -> Generator[sqlite3.Connection]:
        """One consistent snapshot, which blocks no writer."""
        connection = self.connection
        if connection.in_transaction:
            yield connection
            return
        with self._explained():
            try:
                connection.execute("BEGIN")
                yield connection
            finally:
                connection.rollback()

    def scrub(self) -> bool:
        """Rewrite the file from its live rows and empty the WAL. False when a reader's snapshot kept old pages."""
        connection = self.connection
        with self.locked():
            connection.execute("VACUUM")
            connection.execute(f"PRAGMA busy_timeout = {READER_WAIT_SECONDS * 1000}")
            try:
                (blocked, _, _) = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            finally:
                connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
        return not blocked

    def close(self) -> None:
        sessions = list(self._sessions)
        self._local, self._sessions = threading.local(), weakref.WeakSet()
        if not sessions:
            return
        # The last connection to close checkpoints the WAL, which must not race a writer.
        with suppress(StorageError), self.locked():
            for session in sessions:
                session.close()
        for session in sessions:
            session.close()

    def _session(self, *, create: bool) -> _Session:
        session: _Session | None = getattr(self._local, "session", None)
        if session is None:
            if not create and not self.exists():
                raise NoLedgerError(self.name)
            if self.path.is_dir() or not self.path.parent.is_dir():
                cause = "it is a folder" if self.path.is_dir() else "its folder does not exist"
                raise StorageError(f"{self.name} cannot be a ledger: {cause}. Pass --ledger with the path of a file.")
            with self._threads, self._explained():
                session = _Session(
                    sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
                )
                self._prepare(session.connection)
                self._local.session = session
                self._sessions.add(session)
        return session

    def _prepare(self, connection: sqlite3.Connection) -> None:
        for pragma in ("synchronous = FULL", "secure_delete = ON", "cache_size = -32000"):
            connection.execute(f"PRAGMA {pragma}")
        if self._is_blank(connection):
            with self.locked():
                if self._is_blank(connection):
                    connection.execute("PRAGMA journal_mode = WAL")
                    statements = ";".join((*schema.TABLES, *schema.TRIGGERS.values()))
                    connection.executescript(f"BEGIN IMMEDIATE; {statements}; COMMIT")
        self._check_format(connection)
        self._check_triggers(connection)

    @staticmethod
    def _is_blank(connection: sqlite3.Connection) -> bool:
        return not connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()

    def _check_format(self, connection: sqlite3.Connection) -> None:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not {"ledger_meta", "events", "texts"} <= tables:
            raise StorageError(
                f"{self.name} is a SQLite database, but not an onrecord ledger. It was left as it is. "
                "Pass --ledger with another path."
            )
        found = connection.execute("SELECT value FROM ledger_meta WHERE key = 'format'").fetchall()
        if found != [(str(schema.FORMAT),)]:
            raise StorageError(
                f"{self.name} is in ledger format {found[0][0] if found else 'unknown'}, and this release reads "
                f"format {schema.FORMAT}. It was left as it is. Upgrade onrecord."
            )

    def _check_triggers(self, connection: sqlite3.Connection) -> None:
        present = dict(connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall())
        lost = [name for name, sql in schema.TRIGGERS.items() if present.get(name) != sql]
        if not lost:
            return
        outcome = "could not be put back"
        with suppress(StorageError), self.locked():
            repairs = "".join(f"DROP TRIGGER IF EXISTS {name}; {schema.TRIGGERS[name]};" for name in lost)
            connection.executescript(f"BEGIN IMMEDIATE; {repairs} COMMIT")
            outcome = "have been put back"
        _log.warning("%s: append-only triggers were missing and %s. Run `onrecord verify`.", self.name, outcome)

    @contextmanager
    def _explained(self) -> Generator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            code = str(getattr(error, "sqlite_errorname", ""))
            advice = next((text for prefix, text in _ADVICE.items() if code.startswith(prefix)), _GENERAL_ADVICE)
            raise StorageError(f"{self.name}: {error}. {advice}") from error


_GENERAL_ADVICE = "Run `onrecord verify` to check the events, then `onrecord rebuild` to remake the other tables."
_ADVICE = {
    "SQLITE_NOTADB": "This is not an onrecord ledger, and it was left as it is. Pass --ledger with another path.",
    "SQLITE_CORRUPT": "The file is damaged or cut short, and it was left as it is. Restore it from a copy.",
    "SQLITE_FULL": "Free some space and run the command again; what was committed is kept.",
    "SQLITE_IOERR": "Check the disk and its free space, then run the command again; what was committed is kept.",
    "SQLITE_READONLY": "Check the permissions of the file and its folder.",
    "SQLITE_CANTOPEN": "Check the permissions of the file and its folder.",
    "SQLITE_BUSY": "Another program holds the file. Close it and run the command again.",
}
