"""The one runner: keeps projections current, and rebuilds them without shutting writers out."""

import sqlite3
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from itertools import islice

from filelock import FileLock, Timeout

from ..domain.errors import StorageError
from ..domain.events import Record
from ..domain.progress import Progress
from ..ledger.application import EventLog
from . import schema
from .base import Projection, Tables

REBUILD_WAIT_SECONDS = 3600
SWAP_WITHIN = 2000
"""A rebuild takes the write lock for its swap once it is this few events behind."""
MAX_CHASES = 20
PAGES_A_COMMIT = 2
MAX_HELD = 20_000
MAX_WAITING = 20_000


class Runner:
    def __init__(self, log: EventLog, projections: Sequence[Projection], progress: Progress) -> None:
        self.log = log
        self.file = log.chain.file
        self.projections = projections
        self.progress = progress
        self._rebuilding = FileLock(f"{self.file.path}.rebuild.lock", timeout=REBUILD_WAIT_SECONDS)
        self._schema_seen: object = None

    def outdated(self, connection: sqlite3.Connection) -> list[Projection]:
        """Projections that are missing, of another version, or ahead of a ledger that was cut short."""
        (schema_version,) = connection.execute("PRAGMA schema_version").fetchone()
        head = self.log.chain.head()[0]
        present = None if schema_version == self._schema_seen else schema.objects(connection)
        if present is not None and schema.CHECKPOINTS.name not in present:
            return list(self.projections)
        versions = dict(connection.execute("SELECT name, version FROM projections WHERE position <= ?", (head,)))
        found = [
            projection
            for projection in self.projections
            if versions.get(projection.name) != projection.version
            or (present and any(part.name not in present for part in (*projection.tables, *projection.views)))
        ]
        if not found:
            self._schema_seen = schema_version
        return found

    def behind(self, connection: sqlite3.Connection) -> dict[Projection, int]:
        """The checkpoint of each projection that has events left to fold."""
        head = self.log.chain.head()[0]
        positions = dict(connection.execute("SELECT name, position FROM projections WHERE position < ?", (head,)))
        return {each: positions[each.name] for each in self.projections if each.name in positions}

    def catch_up(self, connection: sqlite3.Connection) -> None:
        """Fold what another program appended. Call it inside a write."""
        if behind := self.behind(connection):
            head = self.log.chain.head()[0]
            for position in sorted(set(behind.values())):
                self._fold_range([each for each, at in behind.items() if at == position], position, head, "")
            self._checkpoint(connection, list(behind), head)

    def apply(self, connection: sqlite3.Connection, records: Sequence[Record]) -> None:
        """Fold events in the transaction that appends them."""
        if records:
            folding = _Folding(self.log, connection, self.projections, "")
            folding.take(records)
            folding.settle()
            self._checkpoint(connection, self.projections, records[-1].position)

    def repair(self) -> None:
        """Rebuild whatever is outdated, unless another process does so first."""
        with self.exclusive():
            with self.file.reading() as connection:
                outdated = self.outdated(connection)
            if outdated:
                self.rebuild(outdated)

    def rebuild(self, chosen: Sequence[Projection]) -> None:
        """Fold every event into shadow tables, page by page, then catch up and swap in one short transaction."""
        with self._shadows(chosen) as position, self.file.writing() as connection:
            head = self.log.chain.head()[0]
            self._fold_range(chosen, position, head, schema.SHADOW)
            for projection in chosen:
                for table in projection.tables:
                    schema.swap_in(connection, table)
            schema.create_views(connection, chosen)
            if schema.CHECKPOINTS.name not in schema.objects(connection):
                schema.create_table(connection, schema.CHECKPOINTS)
            self._checkpoint(connection, chosen, head)

    def edited(self) -> list[str]:
        """The names of the live tables and views that differ from what the events give."""
        with self._shadows(self.projections) as position, self.file.writing() as connection:
            self._fold_range(self.projections, position, self.log.chain.head()[0], schema.SHADOW)
            present = schema.objects(connection)
            if schema.CHECKPOINTS.name not in present:
                return []
            outdated = self.outdated(connection)
            lagging = self.behind(connection)
            current = [each for each in self.projections if each not in outdated and each not in lagging]
            tables = [table for each in current for table in each.tables if not schema.as_shadow(connection, table)]
            views = [view for each in current for view in each.views if not schema.as_declared(connection, view)]
            return [part.name for part in (*tables, *views)]

    def digests(self, chosen: Sequence[Projection]) -> dict[str, str]:
        """Of each projection's tables; for one that has none, of its last view, which builds on the others."""
        with self.file.reading() as connection:
            return {
                each.name: schema.digest_rows(
                    connection, {part.name: part.key for part in each.tables or each.views[-1:]}
                )
                for each in chosen
            }

    @contextmanager
    def exclusive(self) -> Generator[None]:
        """Wait for any rebuild to end, and let none start. Take it before the write lock, never inside it."""
        try:
            self._rebuilding.acquire()
        except Timeout as error:
            raise StorageError(
                f"{self.file.name}: another rebuild is still running. Wait for it or stop it."
            ) from error
        except OSError as error:
            raise StorageError(
                f"{self.file.name} cannot be written: {error.strerror}. Check its folder's permissions and space."
            ) from error
        try:
            yield
        finally:
            self._rebuilding.release()

    @contextmanager
    def _shadows(self, chosen: Sequence[Projection]) -> Generator[int]:
        """Shadow tables folded nearly to the head; gives the position they reached."""
        with self.exclusive():
            with self.file.writing() as connection:
                schema.drop_leftovers(connection)
                for projection in chosen:
                    for table in projection.tables:
                        schema.create_table(connection, table, schema.SHADOW)
            try:
                position = 0
                for _ in range(MAX_CHASES):
                    head = self.log.chain.head()[0]
                    if head - position <= SWAP_WITHIN:
                        break
                    self._fold_range(chosen, position, head, schema.SHADOW)
                    position = head
                yield position
            finally:
                with self.file.writing() as connection:
                    schema.drop_leftovers(connection)

    def _fold_range(self, chosen: Sequence[Projection], after: int, until: int, prefix: str) -> None:
        if after >= until:
            return
        folding = _Folding(self.log, self.file.connection, chosen, prefix)
        pages = self.log.pages(after, until, {kind for each in chosen for kind in each.handles})
        with self.progress("Folding events", until - after) as advance:
            # Pages are read outside the lock, which gives other writers their turn.
            while group := list(islice(pages, PAGES_A_COMMIT)):
                with self.file.writing():
                    folding.take([record for _, records in group for record in records])
                advance(group[-1][0] - after)
                after = group[-1][0]
        with self.file.writing():
            folding.settle()

    @staticmethod
    def _checkpoint(connection: sqlite3.Connection, chosen: Sequence[Projection], position: int) -> None:
        rows = [(projection.name, projection.version, position) for projection in chosen]
        connection.executemany("INSERT OR REPLACE INTO projections VALUES (?, ?, ?)", rows)


class _Folding:
    """Some projections, fed one batch after another. Each call belongs inside a write."""

    def __init__(
        self, log: EventLog, connection: sqlite3.Connection, chosen: Sequence[Projection], prefix: str
    ) -> None:
        self.tables = {
            each: Tables(log, connection, {table.name: prefix + table.name for table in each.tables}) for each in chosen
        }

    def take(self, records: Sequence[Record]) -> None:
        kinds = {type(record.event) for record in records}
        for projection, tables in self.tables.items():
            if handled := kinds.intersection(projection.handles):
                projection.fold(tables, [record for record in records if type(record.event) in handled])
                tables.flush(over=MAX_WAITING)
                if len(tables.held) > MAX_HELD:
                    self._settle(projection, tables)

    def settle(self) -> None:
        for projection, tables in self.tables.items():
            self._settle(projection, tables)

    @staticmethod
    def _settle(projection: Projection, tables: Tables) -> None:
        tables.flush()
        if tables.held:
            projection.settle(tables)
            tables.flush()
            tables.held.clear()
