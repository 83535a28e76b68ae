"""The ledger's own tables in SQLite, and the triggers that keep them append-only."""

from ..domain.errors import StorageError, excerpt

FORMAT = 1
NAMES = frozenset({"ledger_meta", "events", "texts"})
TRIGGERS_LOST = "%s: append-only triggers were missing and %s. Run `onrecord verify`."

TABLES = (
    "CREATE TABLE ledger_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"INSERT INTO ledger_meta VALUES ('format', '{FORMAT}')",
    """CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    stream TEXT NOT NULL,
    stream_version INTEGER NOT NULL,
    type TEXT NOT NULL,
    recorded_at TEXT NOT NULL,
    body TEXT NOT NULL,
    hash TEXT NOT NULL,
    UNIQUE (stream, stream_version)
)""",
    """CREATE TABLE texts (
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    salt TEXT,
    text TEXT,
    PRIMARY KEY (position, name)
)""",
)

MIRROR = "INSERT INTO ledger_meta VALUES ('mirror', 'postgresql')"
"""Marks the local file of a PostgreSQL ledger, which has no triggers: the server has them."""

_RULES = {
    "events_no_update": ("UPDATE ON events", "", "events are append-only"),
    "events_no_delete": ("DELETE ON events", "", "events are append-only"),
    # INSERT OR REPLACE fires neither trigger above, so an insert must prove that it replaces nothing.
    "events_in_order": (
        "INSERT ON events",
        "WHEN NEW.position IS NOT coalesce((SELECT max(position) FROM events), 0) + 1 "
        "OR EXISTS (SELECT 1 FROM events WHERE stream = NEW.stream AND stream_version = NEW.stream_version)",
        "events are append-only: an insert takes the next position and an unused stream version",
    ),
    "texts_only_erase": (
        "UPDATE ON texts",
        "WHEN NEW.text IS NOT NULL OR NEW.salt IS NOT NULL "
        "OR NEW.position IS NOT OLD.position OR NEW.name IS NOT OLD.name",
        "a text can be erased, never changed",
    ),
    "texts_no_delete": ("DELETE ON texts", "", "a text can be erased, never deleted"),
    "texts_no_replace": (
        "INSERT ON texts",
        "WHEN EXISTS (SELECT 1 FROM texts WHERE position = NEW.position AND name = NEW.name)",
        "a text can be erased, never replaced",
    ),
}

TRIGGERS = {
    name: f"CREATE TRIGGER {name} BEFORE {action} {condition} BEGIN SELECT RAISE(ABORT, '{message}'); END"
    for name, (action, condition, message) in _RULES.items()
}


def check_format(name: str, found: object) -> None:
    if found != str(FORMAT):
        raise StorageError(
            f"{name} is in ledger format {excerpt(str(found or 'unknown'))}, and this release reads format {FORMAT}. "
            "It was left as it is. Upgrade onrecord."
        )
