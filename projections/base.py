"""What a projection declares, and the handle that its fold writes through."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import msgspec

from ..domain.events import Event, Record
from ..ledger.application import EventLog

_JSON = msgspec.json.Encoder(order="deterministic")


def as_json(value: object) -> str:
    return _JSON.encode(value).decode()


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    about: str
    columns: Mapping[str, type]
    key: tuple[str, ...]
    indexes: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, eq=False)
class View:
    name: str
    about: str
    sql: str
    key: tuple[str, ...]


class Tables:
    """A fold's own tables, live or in a rebuild's shadow. SQL names one as `{items}`.

    A fold may also read `events` and `texts`, but never another projection: that one may be at another position.
    """

    def __init__(self, log: EventLog, connection: sqlite3.Connection, names: Mapping[str, str]) -> None:
        self.log = log
        self._connection = connection
        self._names = names
        self._waiting: dict[Table, list[Sequence[object]]] = {}
        self.held: dict[Any, Any] = {}
        """State that a fold carries from one batch to the next, until its projection's `settle` writes it."""

    def put(self, table: Table, row: Sequence[object]) -> None:
        """Insert or replace a row, given in column order. Rows wait, and are written together."""
        self._waiting.setdefault(table, []).append(row)

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run a statement after the waiting rows, and return what it selects."""
        self.flush()
        return self._connection.execute(sql.format_map(self._names), parameters).fetchall()

    def peek(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Select from what does not depend on the waiting rows, and leave them waiting."""
        return self._connection.execute(sql.format_map(self._names), parameters).fetchall()

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self.flush()
        self._connection.executemany(sql.format_map(self._names), rows)

    def flush(self, over: int = 0) -> None:
        """Write the waiting rows, if there are more than `over`."""
        if sum(map(len, self._waiting.values())) <= over:
            return
        for table, rows in self._waiting.items():
            # In key order they touch each page once. The sort is stable, so the last row of a key still wins.
            rows.sort(key=itemgetter(*map(list(table.columns).index, table.key)))
            marks = ", ".join("?" * len(table.columns))
            self._connection.executemany(f"INSERT OR REPLACE INTO {self._names[table.name]} VALUES ({marks})", rows)
        self._waiting.clear()


@dataclass(frozen=True, eq=False)
class Projection:
    """A read model. Raise `version` whenever its tables, views or fold change: the next command rebuilds it.

    `fold` must give the same rows however the events are split into batches.
    """

    name: str
    version: int
    tables: tuple[Table, ...] = ()
    views: tuple[View, ...] = ()
    handles: tuple[type[Event], ...] = ()
    fold: Callable[[Tables, Sequence[Record]], None] = field(default=lambda tables, records: None)
    settle: Callable[[Tables], None] = field(default=lambda tables: None)
    """Writes out `Tables.held`. It runs before anyone reads the tables, and whenever too much is held."""
