"""One SQLite file: a connection for each thread, and one writer at a time across processes."""

import logging
import os
import sqlite3
import threading
import weakref
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..domain.errors import StorageError
from . import schema
from .address import NoLedgerError

LOCK_SECONDS = 120
BUSY_SECONDS = 30
READER_WAIT_SECONDS = 5
SMALLEST_PAGE = 512
_log = logging.getLogger("onrecord")
_Stamp = tuple[int, int]


class _Session:
    """One thread's connection. It closes when the thread ends."""

    def __init__(self, path: Path, frozen: _Stamp | None = None) -> None:
        address = path.as_uri() + ("?immutable=1" if frozen else "")
        self.connection = sqlite3.connect(
            address, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        self.frozen = frozen
        """The file's size and time, when it is read without locks. That is sound only while they stay the same."""
        self.writing = False
        self.mirrored = False
        self.close = weakref.finalize(self, self.connection.close)


class SqliteFile:
    """Transactions on a ledger file. Nested ones join the outer transaction."""

    GUARDED = True
    SYNCHRONOUS = "FULL"

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.path = path.expanduser().resolve()
        self._local = threading.local()
        self._sessions: weakref.WeakSet[_Session] = weakref.WeakSet()
        self._threads = threading.RLock()
        self._processes = FileLock(f"{self.path}.lock", timeout=LOCK_SECONDS, poll_interval=0.003)

    def exists(self) -> bool:
        try:
            return self.path.exists() and (self.path.is_dir() or self.path.stat().st_size > 0)
        except OSError as error:
            raise self.unusable(str(error.strerror), _ADVICE["SQLITE_CANTOPEN"]) from error

    @property
    def connection(self) -> sqlite3.Connection:
        return self._session(write=False).connection

    @property
    def in_transaction(self) -> bool:
        session: _Session | None = getattr(self._local, "session", None)
        return session is not None and session.connection.in_transaction

    @contextmanager
    def locked(self) -> Generator[None]:
        """Shut out other writers. SQLite's own busy handler starves some of them."""
        self._require_writable()
        with self._threads, self._explained():
            try:
                self._processes.acquire()
            except Timeout as error:
                raise StorageError(
                    f"{self.name}: another process has been writing for {LOCK_SECONDS} seconds. "
                    "Wait for it or stop it, then run the command again."
                ) from error
            except OSError as error:
                cause = f"it cannot be written ({error.strerror})"
                raise self.unusable(cause, "Check the folder, its permissions and its space.") from error
            try:
                yield
            finally:
                self._processes.release()

    @contextmanager
    def writing(self) -> Generator[sqlite3.Connection]:
        """One atomic, durable write. Creates the ledger if there is none."""
        session = self._session(write=True)
        connection = session.connection
        if session.mirrored and self.GUARDED:
            raise self.unusable("it is only the local file of a PostgreSQL ledger", "Pass --ledger with the URL.")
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
        session = self._session(write=False)
        connection = session.connection
        if connection.in_transaction:
            yield connection
            return
        with self._explained():
            try:
                connection.execute("BEGIN")
                yield connection
            finally:
                connection.rollback()
                if session.frozen and session.frozen != self._stamp():
                    raise self.unusable("it changed while it was read without a lock", "Run the command again.")

    def scrub(self) -> bool:
        """Rewrite the file from its live rows and empty the WAL. False when a reader's snapshot kept old pages."""
        connection = self._session(write=True).connection
        with self.locked():
            connection.execute("VACUUM")
            connection.execute(f"PRAGMA busy_timeout = {int(READER_WAIT_SECONDS * 1000)}")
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

    def unusable(self, cause: str, advice: str) -> StorageError:
        return StorageError(f"{self.name}: {cause}. {advice}")

    def _session(self, *, write: bool) -> _Session:
        session: _Session | None = getattr(self._local, "session", None)
        if session is not None and (not session.frozen or session.connection.in_transaction):
            return session
        if session is None or write or session.frozen != self._stamp() or self._has_wal():
            self._check_path(write=write)
            with self._threads, self._explained():
                self._local.session = session = self._open(write=write)
                self._sessions.add(session)
        return session

    def _open(self, *, write: bool) -> _Session:
        """A WAL reader makes files beside the ledger. Where it cannot, a ledger that nobody has open is read as is."""
        may_freeze = not write and not self._has_wal()
        if may_freeze and not self._writable():
            return self._prepared(_Session(self.path, self._stamp()))
        try:
            return self._prepared(_Session(self.path))
        except sqlite3.OperationalError as error:
            if may_freeze and error.sqlite_errorname.startswith(_NO_ROOM):
                return self._prepared(_Session(self.path, self._stamp()))
            raise

    def _check_path(self, *, write: bool) -> None:
        exists = self.exists()
        if not write and not exists:
            raise NoLedgerError(self.name)
        if self.path.is_dir() or not self.path.parent.is_dir():
            cause = "it is a folder" if self.path.is_dir() else "its folder does not exist"
            raise StorageError(f"{self.name} cannot be a ledger: {cause}. Pass --ledger with the path of a file.")
        if write:
            self._require_writable()
        # SQLite reads a cut last page as zeros, and takes a file of one byte for an empty one.
        if exists and self._stamp()[0] % SMALLEST_PAGE and not self._has_wal():
            raise self.unusable("it is cut short, or it is not an onrecord ledger", _NOT_WHOLE)

    def _writable(self) -> bool:
        """Existence is asked first, since another writer may make the file between the two questions."""
        return os.access(self.path.parent, os.W_OK) and (not self.path.exists() or os.access(self.path, os.W_OK))

    def _require_writable(self) -> None:
        if not self._writable():
            what = "the file" if os.access(self.path.parent, os.W_OK) else "its folder"
            raise self.unusable(f"{what} is read-only, and this command has to write", _READ_ONLY)

    def _stamp(self) -> _Stamp:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def _has_wal(self) -> bool:
        try:
            return Path(f"{self.path}-wal").stat().st_size > 0
        except OSError:
            return False

    def _prepared(self, session: _Session) -> _Session:
        connection = session.connection
        try:
            for pragma in (f"synchronous = {self.SYNCHRONOUS}", "secure_delete = ON", "cache_size = -32000"):
                connection.execute(f"PRAGMA {pragma}")
            if self._is_blank(connection):
                self._create(connection)
            self._check_format(connection)
            session.mirrored = bool(self._meta(connection, "mirror"))
            if not session.mirrored:
                self._check_triggers(connection)
        except BaseException:
            session.close()
            raise
        return session

    def _create(self, connection: sqlite3.Connection) -> None:
        with self.locked():
            if self._is_blank(connection):
                connection.execute("PRAGMA journal_mode = WAL")
                guards = schema.TRIGGERS.values() if self.GUARDED else [schema.MIRROR]
                connection.executescript(f"BEGIN IMMEDIATE; {';'.join((*schema.TABLES, *guards))}; COMMIT")

    @staticmethod
    def _is_blank(connection: sqlite3.Connection) -> bool:
        return not connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()

    def _check_format(self, connection: sqlite3.Connection) -> None:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if connection.execute("SELECT name FROM pragma_table_info('ledger_meta') LIMIT 2").fetchall() == _META_COLUMNS:
            schema.check_format(self.name, self._meta(connection, "format"))
        else:
            tables.discard("ledger_meta")
        if not tables >= schema.NAMES:
            raise self.unusable("it is a SQLite database, but not an onrecord ledger", _FOREIGN)
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        if self._stamp()[0] % page_size and not self._has_wal():
            raise self.unusable("it is cut short", _NOT_WHOLE)

    @staticmethod
    def _meta(connection: sqlite3.Connection, key: str) -> object:
        found = connection.execute("SELECT value FROM ledger_meta WHERE key = ?", (key,)).fetchall()
        return found[0][0] if found else None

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
        connection.rollback()
        _log.warning(schema.TRIGGERS_LOST, self.name, outcome)

    @contextmanager
    def _explained(self) -> Generator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            code = str(getattr(error, "sqlite_errorname", ""))
            advice = next((text for prefix, text in _ADVICE.items() if code.startswith(prefix)), _GENERAL_ADVICE)
            raise self.unusable(str(error), advice) from error


_META_COLUMNS = [("key",), ("value",)]
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_SHM", "SQLITE_CANTOPEN")
_FOREIGN = "It was left as it is. Pass --ledger with another path."
_NOT_WHOLE = "It was left as it is. Restore it from a copy, or pass --ledger with another path."
_READ_ONLY = "Nothing was changed. Change the permissions, or work on a copy made with `onrecord copy`."
_GENERAL_ADVICE = "Run `onrecord verify` to check the events, then `onrecord rebuild` to remake the other tables."
_ADVICE = {
    "SQLITE_NOTADB": f"This is not an onrecord ledger. {_FOREIGN}",
    "SQLITE_CORRUPT": "The file is damaged or cut short, and it was left as it is. Restore it from a copy.",
    "SQLITE_FULL": "Free some space and run the command again; what was committed is kept.",
    "SQLITE_IOERR": "The disk may be full. Check its free space and run the command again; what was committed is kept.",
    "SQLITE_READONLY": "Check the permissions of the file, of its -wal and -shm files, and of its folder.",
    "SQLITE_CANTOPEN": "Check the permissions of the file, of its -wal and -shm files, and of its folder.",
    "SQLITE_BUSY": "Another program holds the file. Close it and run the command again.",
}
