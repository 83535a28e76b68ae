"""Creates, swaps and digests the tables and views that projections declare."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from hashlib import sha256
from typing import Any

import msgspec

from .base import Projection, Table, View

SHADOW = "_next_"
RETIRED = "_old_"
CHECKPOINTS = Table(
    "projections",
    "The version of each read model and the last position it has folded.",
    {"name": str, "version": int, "position": int},
    key=("name",),
)


def _database(connection: sqlite3.Connection) -> Any:
    import sqlite_utils  # Slow to import, and needed only when a table is made.

    return sqlite_utils.Database(connection, execute_plugins=False, recursive_triggers=False)


def create_table(connection: sqlite3.Connection, table: Table, prefix: str = "") -> None:
    database = _database(connection)
    name = prefix + table.name
    sql: str = database.create_table_sql(name, dict(table.columns), pk=table.key if table.key[1:] else table.key[0])
    # Rows stored in key order need no second copy of the key.
    clustered = [table.columns[column] for column in table.key] != [int]
    connection.execute(sql.strip().removesuffix(";") + (" WITHOUT ROWID" if clustered else ""))
    for columns in table.indexes:
        database.table(name).create_index(columns, f"{table.name}_by_{'_'.join(columns)}", find_unique_name=True)


def create_views(connection: sqlite3.Connection, projections: Iterable[Projection]) -> None:
    for projection in projections:
        for view in projection.views:
            drop(connection, view.name)
            _database(connection).create_view(view.name, view.sql)


def objects(connection: sqlite3.Connection) -> dict[str, str]:
    """Whether each name is a table or a view."""
    return dict(connection.execute("SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view')").fetchall())


def drop(connection: sqlite3.Connection, name: str) -> None:
    if kind := objects(connection).get(name):
        quoted = name.replace('"', '""')
        connection.execute(f'DROP {kind} "{quoted}"')


def drop_leftovers(connection: sqlite3.Connection) -> None:
    """Drop what a rebuild, finished or killed, no longer needs."""
    for name in objects(connection):
        if name.startswith((SHADOW, RETIRED)):
            drop(connection, name)


def swap_in(connection: sqlite3.Connection, table: Table) -> None:
    """Make a shadow table the live one. The old one is only renamed, since dropping it takes long."""
    # Otherwise SQLite rewrites views, the user's too, to follow the retired table.
    connection.execute("PRAGMA legacy_alter_table = ON")
    if objects(connection).get(table.name) == "table":
        connection.execute(f"ALTER TABLE {table.name} RENAME TO {RETIRED}{table.name}")
    drop(connection, table.name)
    connection.execute(f"ALTER TABLE {SHADOW}{table.name} RENAME TO {table.name}")


def digest_rows(connection: sqlite3.Connection, keys: Mapping[str, tuple[str, ...]]) -> str:
    """A SHA-256 over the rows of the named tables or views, each in the order of its key."""
    total = sha256()
    encode = msgspec.msgpack.Encoder().encode
    for name, key in keys.items():
        order = ", ".join(f'"{column}"' for column in key)
        with closing(connection.execute(f"SELECT * FROM {name} ORDER BY {order}")) as cursor:
            while rows := cursor.fetchmany(100):
                total.update(encode(rows))
        total.update(encode(None))
    return total.hexdigest()


def as_shadow(connection: sqlite3.Connection, table: Table) -> bool:
    """Whether a live table has the columns and the rows of its shadow."""
    columns = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table.name,))]
    if columns != list(table.columns):
        return False
    expected = digest_rows(connection, {SHADOW + table.name: table.key})
    try:
        return digest_rows(connection, {table.name: table.key}) == expected
    except sqlite3.OperationalError as error:
        if hasattr(error, "sqlite_errorcode"):
            raise
        return False  # SQLite read the row, and Python found text in it that is not UTF-8.


def as_declared(connection: sqlite3.Connection, view: View) -> bool:
    stored = connection.execute("SELECT sql FROM sqlite_master WHERE type = 'view' AND name = ?", (view.name,))
    return [sql.partition(" AS ")[2].strip() for (sql,) in stored] == [view.sql.strip()]
