"""eventsourcing's recorder over the ledger's tables: every insert extends the hash chain."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain, islice
from operator import itemgetter
from typing import Any
from uuid import UUID

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, Notification, StoredEvent, Subscription

from .chain import GENESIS, Row, TextRow, link_of
from .sqlite import SqliteFile

PAGE = 2000
PAGE_BYTES = 8_000_000
ROWS_A_STATEMENT = 25
COLUMNS = "position, stream, stream_version, type, recorded_at, body, hash"
LAST = 2**63 - 1


@dataclass(frozen=True)
class Link(Notification):
    """A notification with the two columns that the chain adds."""

    recorded_at: str
    hash: str


def as_link(row: Row) -> Link:
    position, stream, version, kind, at, body, event_hash = row
    return Link(stream, version, kind, body.encode(), position, at, event_hash)


def as_row(each: Link) -> Row:
    stream, version = str(each.originator_id), each.originator_version
    return (each.id, stream, version, each.topic, each.recorded_at, each.state.decode(), each.hash)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class SqliteRecorder(ApplicationRecorder):
    """It shares the file's transaction, so events, texts and projections commit together."""

    def __init__(self, file: SqliteFile) -> None:
        self.file = file

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Append at head + 1. `texts` holds the rows that belong to these events, `recorded_at` their time."""
        at: str = kwargs.get("recorded_at") or now()
        with self.file.writing():
            position, previous = self.head()
            rows: list[Row] = []
            for stored in stored_events:
                position += 1
                stream, version = str(stored.originator_id), stored.originator_version
                body = stored.state.decode()
                previous = link_of(previous, (position, stream, version, stored.topic, at, body, ""))
                rows.append((position, stream, version, stored.topic, at, body, previous))
            self.insert_rows(rows, kwargs.get("texts", ()))

    def insert_rows(self, rows: Iterable[Row], texts: Iterable[TextRow]) -> None:
        with self.file.writing() as connection:
            try:
                _insert(connection, "events", rows)
            except sqlite3.IntegrityError as error:
                raise IntegrityError(str(error)) from error
            _insert(connection, "texts", texts)

    def erase_texts(self, positions: Iterable[int]) -> None:
        """Null the texts and their salts. The bytes stay in the file until it is scrubbed."""
        with self.file.writing() as connection:
            connection.executemany("UPDATE texts SET salt = NULL, text = NULL WHERE position = ?", zip(positions))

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
            "stream = ? AND stream_version > ? AND stream_version <= ? "
            f"ORDER BY stream_version {'DESC' if desc else 'ASC'} LIMIT ?",
            (str(originator_id), gt or 0, LAST if lte is None else lte, -1 if limit is None else limit),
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
            f"position BETWEEN ? AND ? {_of_types(topics)} ORDER BY position LIMIT ?",
            (first, LAST if stop is None else stop, *topics, limit),
        )

    def max_notification_id(self) -> int | None:
        return self.head()[0] or None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> Subscription[ApplicationRecorder]:
        raise NotImplementedError("SQLite cannot push events; poll the notification log")

    def head(self) -> tuple[int, str]:
        found = self._select("SELECT position, hash FROM events ORDER BY position DESC LIMIT 1", ())
        return found[0] if found else (0, GENESIS)

    def stream_version(self, stream: str) -> int:
        return self._select("SELECT max(stream_version) FROM events WHERE stream = ?", (stream,))[0][0] or 0

    def row(self, position: int) -> Row | None:
        found = self._select(f"SELECT {COLUMNS} FROM events WHERE position = ?", (position,))
        return found[0] if found else None

    def pages(self, after: int = 0, until: int = LAST, topics: Sequence[str] = ()) -> Iterator[list[Row]]:
        """Rows in order, in pages bounded by count and size. Whole-ledger work reads these, not notifications."""
        return self._pages(COLUMNS, 5, after, until, topics)

    def body_pages(self, after: int, until: int) -> Iterator[list[tuple[int, str, str, bytes]]]:
        """`pages` with only what decoding needs: position, type, time and body."""
        return self._pages("position, type, recorded_at, CAST(body AS BLOB)", 3, after, until, ())

    def _pages(self, columns: str, body: int, after: int, until: int, topics: Sequence[str]) -> Iterator[list[Any]]:
        sql = f"SELECT {columns} FROM events WHERE position > ? AND position <= ? {_of_types(topics)} ORDER BY 1"
        while True:
            page: list[Any] = []
            size = 0
            with self.file.reading() as connection:
                cursor = connection.execute(sql, (after, until, *topics))
                while len(page) < PAGE and size < PAGE_BYTES and (rows := cursor.fetchmany(50)):
                    page += rows
                    size += sum(map(len, map(itemgetter(body), rows)))
                cursor.close()
            if not page:
                return
            yield page
            after = page[-1][0]

    def texts(self, first: int, last: int) -> Iterator[TextRow]:
        """The texts of the events from `first` to `last`. Call it inside a transaction."""
        return self.file.connection.execute(
            "SELECT position, name, salt, text FROM texts WHERE position BETWEEN ? AND ? ORDER BY 1, 2", (first, last)
        )

    def _links(self, condition: str, parameters: Sequence[object]) -> list[Link]:
        rows: list[Row] = self._select(f"SELECT {COLUMNS} FROM events WHERE {condition}", parameters)
        return list(map(as_link, rows))

    def _select(self, sql: str, parameters: Sequence[object]) -> list[Any]:
        with self.file.reading() as connection:
            return connection.execute(sql, parameters).fetchall()


def _insert(connection: sqlite3.Connection, table: str, rows: Iterable[tuple[object, ...]]) -> None:
    """Several rows a statement, since setting up the triggers costs as much as running them."""
    remaining = iter(rows)
    while some := list(islice(remaining, ROWS_A_STATEMENT)):
        marks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        connection.execute(f"INSERT INTO {table} VALUES {marks}", list(chain.from_iterable(some)))


def _of_types(topics: Sequence[str]) -> str:
    return f"AND type IN ({', '.join('?' * len(topics))})" if topics else ""
