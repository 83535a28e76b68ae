"""eventsourcing's PostgreSQL recorder over the ledger's tables. The server keeps the chain; readers mirror it."""

import logging
import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager, suppress
from typing import Any, cast
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder
from psycopg.sql import SQL

from ..domain.errors import StorageError
from . import postgres_schema, schema
from .address import NoLedgerError, WriteLostError
from .chain import GENESIS, Row, TextRow
from .postgres import POLL_SECONDS, Cursor, Server
from .recorder import COLUMNS, LAST, Link, as_link, as_row
from .sqlite import READER_WAIT_SECONDS

GIVE_WAY_SECONDS = 0.5
"""After a restart others wait this long, so that a write that was cut off finds the chain where it left it."""
SETUP_LOCK = int.from_bytes(b"onrecord")
_HEAD = "SELECT position, hash FROM events ORDER BY position DESC LIMIT 1"
_OLDER_SNAPSHOTS = """SELECT 1 FROM pg_stat_activity
WHERE pid != pg_backend_pid() AND backend_type IS DISTINCT FROM 'autovacuum worker' AND (
  age(backend_xid) > age(%(mark)s::xid)
  OR coalesce(datname = current_database(), true) AND age(backend_xmin) > age(%(mark)s::xid))
UNION ALL SELECT 1 FROM pg_replication_slots AS slot WHERE age(slot.xmin) > age(%(mark)s::xid)
UNION ALL SELECT 1 FROM pg_prepared_xacts WHERE age(transaction) > age(%(mark)s::xid)"""
_log = logging.getLogger("onrecord")


class ServerRecorder(PostgresApplicationRecorder):
    def __init__(self, server: Server) -> None:
        super().__init__(server, events_table_name="events")
        self.server = server
        # Unqualified, so that the URL's search_path chooses the schema. Readers are not blocked by this lock.
        self.lock_table_statements = [SQL("LOCK TABLE events IN EXCLUSIVE MODE")]
        self._found = False

    def exists(self) -> bool:
        if not self._found:
            self._found = self.server.retrying(self._find)
        return self._found

    def require(self) -> None:
        if not self.exists():
            raise NoLedgerError(self.server.name)

    def create_table(self) -> None:
        if not self.exists():
            self.server.retrying(self._create)

    @contextmanager
    def locked(self, *, give_way: bool = True) -> Generator[Cursor]:
        """A transaction in which nobody else can append, so positions have no gaps and commit in order."""
        if give_way and (early := self.server.restored_at + GIVE_WAY_SECONDS - time.monotonic()) > 0:
            time.sleep(early)
        with self.server.session() as cursor:
            self._lock_table(cursor)
            yield cursor

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int]:
        """Append `Link`s with their `texts`, and null the texts at `erased`, under the lock that `cursor` holds."""
        links = cast(Sequence[Link], stored_events)
        self.insert_rows(kwargs["cursor"], map(as_row, links), kwargs["texts"])
        if erased := kwargs["erased"]:
            kwargs["cursor"].execute("UPDATE texts SET salt = NULL, text = NULL WHERE position = ANY(%s)", (erased,))
        return [link.id for link in links]

    def insert_again(self, links: Sequence[Link], previous: str, **kwargs: Any) -> None:
        """Settle a write whose connection broke. Taking the lock waits out a commit that was still on its way."""
        with self.locked(give_way=False) as cursor:
            if self.hash_at(cursor, links[-1].id) == links[-1].hash:
                return
            if self.head(cursor) != (links[0].id - 1, previous):
                raise WriteLostError(
                    f"{self.server.name}: the connection broke during a write, and another writer went first. "
                    "That write was not recorded. Run the command again."
                )
            self.insert_events(links, cursor=cursor, **kwargs)

    @staticmethod
    def insert_rows(cursor: Cursor, rows: Iterable[Row], texts: Iterable[TextRow]) -> None:
        for statement, values in (("COPY events FROM STDIN", rows), ("COPY texts FROM STDIN", texts)):
            with cursor.copy(statement.encode()) as copy:
                for value in values:
                    copy.write_row(value)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[Link]:
        return self._links(
            "stream = %s AND stream_version > %s AND stream_version <= %s "
            f"ORDER BY stream_version {'DESC' if desc else 'ASC'} LIMIT %s",
            (str(originator_id), gt or 0, LAST if lte is None else lte, limit),
        )

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Link]:
        first = (start or 0) + (0 if inclusive_of_start else 1)
        return self._links(
            "position BETWEEN %s AND %s AND (%s OR type = ANY(%s)) ORDER BY position LIMIT %s",
            (first, LAST if stop is None else stop, not topics, list(topics), limit),
        )

    def max_notification_id(self) -> int | None:
        return self.head()[0] or None

    def head(self, cursor: Cursor | None = None) -> tuple[int, str]:
        found = self.server.query(_HEAD) if cursor is None else cursor.execute(_HEAD).fetchall()
        return found[0] if found else (0, GENESIS)

    @staticmethod
    def hash_at(cursor: Cursor, position: int) -> str | None:
        found = cursor.execute("SELECT hash FROM events WHERE position = %s", (position,)).fetchone()
        return found[0] if found else None

    @staticmethod
    def rows(cursor: Cursor, after: int = -LAST) -> Generator[Row]:
        yield from cursor.stream(f"SELECT {COLUMNS} FROM events WHERE position > %s ORDER BY 1".encode(), (after,))

    @staticmethod
    def texts(cursor: Cursor, after: int = -LAST) -> Generator[TextRow]:
        sql = "SELECT position, name, salt, text FROM texts WHERE position > %s ORDER BY 1, 2"
        yield from cursor.stream(sql, (after,))

    def scrub(self) -> bool:
        """Rewrite `texts` without its dead rows. False when an older snapshot would keep them."""
        [(mark,)] = self.server.query("SELECT pg_current_xact_id()::xid::text")
        deadline = time.monotonic() + READER_WAIT_SECONDS
        while self.server.query(_OLDER_SNAPSHOTS, {"mark": mark}):
            if time.monotonic() > deadline:
                return False
            time.sleep(POLL_SECONDS)
        before = self.server.query("SELECT pg_relation_filenode('texts')")
        self.server.query("VACUUM FULL texts")
        if self.server.query("SELECT pg_relation_filenode('texts')") == before:
            raise StorageError(
                f"{self.server.name}: only the owner of the table `texts` can rewrite it. Connect as them."
            )
        return True

    def _links(self, condition: str, parameters: Sequence[object]) -> list[Link]:
        self.require()
        return list(map(as_link, self.server.query(f"SELECT {COLUMNS} FROM events WHERE {condition}", parameters)))

    def _find(self) -> bool:
        with self.server.session() as cursor:
            if not self._is_ledger(cursor):
                return False
            sql = "SELECT tgname FROM pg_trigger WHERE tgrelid IN ('events'::regclass, 'texts'::regclass) "
            armed = {name for (name,) in cursor.execute(sql + "AND tgenabled IN ('O', 'A')")}
        if not armed >= postgres_schema.TRIGGERS.keys():
            outcome = "could not be put back"
            with suppress(StorageError), self.locked() as cursor:
                cursor.execute(";".join(postgres_schema.APPEND_ONLY).encode())
                outcome = "have been put back"
            _log.warning(schema.TRIGGERS_LOST, self.server.name, outcome)
        return True

    def _create(self) -> None:
        with self.server.session() as cursor:
            # Two first writers would otherwise collide in the system catalogues.
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", (SETUP_LOCK,))
            [(encoding,)] = cursor.execute("SHOW server_encoding").fetchall()
            if encoding not in ("UTF8", "SQL_ASCII"):
                raise StorageError(
                    f"{self.server.name} stores text as {encoding}, which cannot hold every language. "
                    "Make a database with `createdb --encoding UTF8 --template template0`."
                )
            if not self._is_ledger(cursor):
                cursor.execute(";".join((*postgres_schema.TABLES, *postgres_schema.APPEND_ONLY)).encode())

    def _is_ledger(self, cursor: Cursor) -> bool:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename = ANY(%s)"
        tables = {name for (name,) in cursor.execute(sql, (list(postgres_schema.NAMES),))}
        if not tables:
            return False
        if "ledger_meta" in tables:
            found = cursor.execute("SELECT value FROM ledger_meta WHERE key = 'format'").fetchone()
            schema.check_format(self.server.name, found[0] if found else None)
        if not tables >= schema.NAMES:
            raise StorageError(
                f"{self.server.name} has a table named {min(tables)}, but is not an onrecord ledger. It was left as "
                "it is. Give the ledger a database or a schema of its own."
            )
        return True
