"""Connections to one PostgreSQL database: they outlast a restart, and no error of theirs holds a password."""

import logging
import math
import re
import threading
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import PersistenceError
from eventsourcing.postgres import ConnectionPool, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Conninfo
from psycopg.rows import tuple_row

from ..domain.errors import InputError, StorageError
from .sqlite import LOCK_SECONDS

Result = TypeVar("Result")
Cursor = psycopg.Cursor[Any]

RECONNECT_SECONDS = 60
POLL_SECONDS = 0.05
IDLE_SECONDS = 60
"""The server ends a transaction that is silent for this long, so a frozen writer cannot keep the lock."""
MAX_ATTEMPTS = 10
MAX_CONNECTIONS = 8

_DEFAULTS = {
    "connect_timeout": 10,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "tcp_user_timeout": 60_000,
    "application_name": "onrecord",
}
_IDENTITY = ("service", "host", "hostaddr", "port", "dbname", "user", "options")
_SESSION = f"""SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'; SET lock_timeout = '{LOCK_SECONDS}s';
SET default_transaction_isolation = 'read committed';
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"""
_LOST = ("08", "57P", "25P03")
_ADVICE = {
    "55P03": f"Another program has held its lock for {LOCK_SECONDS} seconds. Wait for it or stop it.",
    "53": "Give the server more space or memory and run the command again; what was committed is kept.",
    "42501": "Connect as the ledger's owner, or have the owner grant this role the right.",
    "25006": "This connection can only read. Write through the primary server.",
    "3F000": "Create the schema that the URL's search_path names.",
    "22": "PostgreSQL cannot store this value. Nothing of this write was recorded.",
}
_log = logging.getLogger("onrecord")


class ConnectionLostError(StorageError):
    """The server went away. Whether a commit on its way arrived is not known."""


class Server(PostgresDatastore):
    """eventsourcing's datastore, opened from a URL with any of libpq's settings."""

    def __init__(self, url: str) -> None:
        self._settings = _parse(url)
        super().__init__("", "", "", "", "", originator_id_type="text")
        known = {each.keyword.decode(): each.val.decode() for each in Conninfo.get_defaults() if each.val}
        known |= self._settings
        self.name = f"postgresql://{known.get('user', '')}@{known.get('host', '')}:{known.get('port', '')}/"
        self.name += known.get("dbname", "")
        self.key = sha256(repr([known.get(part) for part in _IDENTITY]).encode()).hexdigest()[:24]
        """The same for every URL that leads here in the same way, whatever its password."""
        self.restored_at = -math.inf
        """When the server last came back, by `time.monotonic`."""
        self._reached = False
        self._renewing = threading.Lock()

    def register_type_adapters(self) -> None:
        """The ledger's tables use no composite type."""

    @contextmanager
    def session(self, *, snapshot: bool = False) -> Generator[Cursor]:
        """One transaction, committed unless the block fails. A `snapshot` sees the tables as of one moment."""
        if not self._reached:
            self._connect(self.pool, patience=0)
        with self.explained(), self.get_connection() as connection, connection.transaction():
            cursor = connection.cursor(row_factory=tuple_row)
            if snapshot:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield cursor

    def query(self, sql: Any, parameters: Any = None) -> list[Any]:
        """One statement on its own, which must be safe to repeat."""

        def run() -> list[Any]:
            if not self._reached:
                self._connect(self.pool, patience=0)
            with self.explained(), self.get_connection() as connection:
                cursor = connection.cursor(row_factory=tuple_row).execute(sql, parameters)
                return cursor.fetchall() if cursor.description else []

        return self.retrying(run)

    def retrying(self, work: Callable[[], Result]) -> Result:
        """Run `work`, and run it again when the server comes back. It must be safe to repeat."""
        for _ in range(MAX_ATTEMPTS - 1):
            pool = self.pool
            try:
                return work()
            except ConnectionLostError:
                self._connect(pool, patience=RECONNECT_SECONDS)
        return work()

    @contextmanager
    def explained(self) -> Generator[None]:
        try:
            yield
        except (PersistenceError, psycopg.Error) as raised:
            error = raised.__cause__ if isinstance(raised, PersistenceError) else raised
            if not isinstance(error, psycopg.Error):
                raise
            state = error.sqlstate or ""
            # The details of an error can quote a row, so only its first line is shown.
            cause = f"{self.name}: {_first_line(error)}."
            broken = isinstance(error, psycopg.OperationalError | psycopg.InterfaceError) and not state
            if broken or state.startswith(_LOST):
                raise ConnectionLostError(f"{cause} Run the command again; what was committed is kept.") from None
            state = "22" if isinstance(error, psycopg.DataError) else state
            advice = next((text for code, text in _ADVICE.items() if state.startswith(code)), "Run `onrecord verify`.")
            raise StorageError(f"{cause} {advice}") from None

    def close(self) -> None:
        self._reached = False
        super().close()

    def _connect(self, stale: object, patience: float) -> None:
        """Replace the `stale` pool once the server answers. A pool alone would hide why it does not."""
        settings: dict[str, Any] = _DEFAULTS | self._settings | {"client_encoding": "utf8"}
        with self._renewing:
            if self._reached and self.pool is not stale:
                return
            patience, self._reached = patience if self._reached else 0, False
            self._wait_for_server(settings, patience)
            self.pool.close(timeout=0)
            self.pool = ConnectionPool[Any](
                kwargs=settings,
                min_size=1,
                max_size=MAX_CONNECTIONS,
                num_workers=1,
                open=True,
                configure=_configure,
                timeout=10,
            )
            if patience:
                self.restored_at = time.monotonic()
            self._reached = True

    def _wait_for_server(self, settings: dict[str, Any], patience: float) -> None:
        deadline, warned = time.monotonic() + patience, False
        while True:
            try:
                psycopg.connect(**settings).close()
                return
            except (psycopg.Error, UnicodeError) as error:
                if time.monotonic() >= deadline:
                    raise StorageError(
                        f"{self.name} cannot be reached: {_first_line(error)}. Check the URL, that the server is "
                        "running and that the database exists (`createdb` makes one). What was committed is kept."
                    ) from None
            if not warned:
                _log.warning("%s went away. Waiting up to %d seconds for it.", self.name, patience)
                warned = True
            time.sleep(POLL_SECONDS)


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")


def _configure(connection: psycopg.Connection[Any]) -> None:
    connection.autocommit = True
    connection.execute(_SESSION.encode())


def _parse(url: str) -> dict[str, str]:
    try:
        settings = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        settings = None  # libpq's message quotes the URL.
    # A bare @ or / in a password makes the rest of it a host, a port or a database, which messages name.
    if (
        settings is None
        or "@" in settings.get("host", "") + settings.get("dbname", "")
        or not re.fullmatch(r"[0-9,]*", settings.get("port", ""))
    ):
        raise InputError(
            "The PostgreSQL URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any "
            "@, / or % in the password as %40, %2F or %25, or put the password in PGPASSWORD. After a ?, give only "
            "libpq's settings, such as sslmode=require."
        )
    return settings
