"""Checks a whole file before any of it is recorded. Rows wait on disk, so memory does not grow with the file."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Self

import msgspec

from ...domain.classification.classifier import Classifier
from ...domain.classification.items import BadRow, Incoming, clash, fingerprint
from ...domain.errors import MAX_LISTED, InputError, excerpt
from ..store import Store

PAGE = 1000
PAGE_CHARACTERS = 4_000_000
MAX_NAMED = 5
_log = logging.getLogger("onrecord")
_ROW = msgspec.msgpack.Decoder(Incoming)


class Staged(msgspec.Struct, frozen=True):
    row: Incoming
    repeat: int | None = None
    """For a row without an id, how many identical ones came before it."""


class Stage:
    """The usable rows of one input, and then the ids that they were recorded under."""

    def __init__(self) -> None:
        # An unnamed database lives in a temporary file that no other process can open and that goes when it closes.
        self._db = sqlite3.connect("")
        self._db.executescript(
            "PRAGMA journal_mode = OFF;"
            "CREATE TABLE rows (id TEXT UNIQUE, repeat INTEGER, row BLOB);"
            "CREATE TABLE seen (fingerprint TEXT PRIMARY KEY, times INTEGER) WITHOUT ROWID;"
            "CREATE TABLE recorded (id TEXT);"
        )
        self.size = 0
        self.rejected = 0
        self.problems: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._db.close()

    def reject(self, bad: BadRow) -> None:
        self.rejected += 1
        if len(self.problems) < MAX_LISTED:
            self.problems.append(str(bad))

    def add(self, row: Incoming) -> None:
        repeat = None
        if row.id is None:
            key = fingerprint(row.subject, row.facts.at, row.details.scenario, row.text, 0)
            sql = "INSERT INTO seen VALUES (?, 0) ON CONFLICT DO UPDATE SET times = times + 1 RETURNING times"
            [(repeat,)] = self._db.execute(sql, (key,)).fetchall()
        try:
            self._db.execute("INSERT INTO rows VALUES (?, ?, ?)", (row.id, repeat, msgspec.msgpack.encode(row)))
            self.size += 1
        except sqlite3.IntegrityError:
            first = _ROW.decode(self._db.execute("SELECT row FROM rows WHERE id = ?", (row.id,)).fetchone()[0])
            if msgspec.structs.replace(first, place=row.place) != row:
                problem = f'the id "{excerpt(row.id or "")}" is also on a different row ({first.place}).'
                self.reject(BadRow(row.place, f"{problem} Give each item its own id, or drop one of the rows."))

    def pages(self) -> Iterator[list[Staged]]:
        page: list[Staged] = []
        size = 0
        for repeat, row in self._db.execute("SELECT repeat, row FROM rows ORDER BY rowid"):
            page.append(Staged(_ROW.decode(row), repeat))
            size += len(row)
            if len(page) == PAGE or size > PAGE_CHARACTERS:
                yield page
                page, size = [], 0
        if page:
            yield page

    def note_recorded(self, ids: Iterable[str]) -> None:
        self._db.executemany("INSERT INTO recorded VALUES (?)", zip(ids))

    def recorded(self) -> Iterator[str]:
        return (item for (item,) in self._db.execute("SELECT id FROM recorded ORDER BY rowid"))


def stage_rows(
    stage: Stage,
    store: Store,
    classifier: Classifier,
    rows: Iterable[Incoming | BadRow],
    *,
    skip_bad_rows: bool,
    check: Callable[[Incoming], BadRow | None] = lambda row: None,
) -> None:
    """Read every row onto the stage. A bad one stops the command, unless `skip_bad_rows`."""
    strange_gold: dict[str, None] = {}
    remaining = iter(rows)
    with store.progress("Reading", None) as advance:
        while page := list(islice(remaining, 50)):
            owners = _owners(store, classifier.task, page)
            for row in page:
                if isinstance(row, BadRow):
                    stage.reject(row)
                elif bad := check(row) or (clash(row, *owners[row.id]) if row.id in owners else None):
                    stage.reject(bad)
                else:
                    stage.add(row)
                    if len(strange_gold) < MAX_NAMED:
                        strange_gold.update(dict.fromkeys(_strange_gold(classifier, row)))
            advance(len(page))
    _report(stage, skip_bad_rows)
    if strange_gold:
        named = ", ".join(list(strange_gold)[:MAX_NAMED])
        _log.warning("%s can never give some of the gold labels, such as %s. They are kept.", classifier.version, named)


def _owners(store: Store, task: str, page: list[Incoming | BadRow]) -> dict[str, tuple[str | None, str]]:
    ids = [row.id for row in page if isinstance(row, Incoming) and row.id is not None and row.subject is not None]
    if not ids or not store.exists():
        return {}
    rows = store.query(
        "SELECT i.id, i.subject, t.text FROM items AS i JOIN texts AS t ON t.position = i.text_position "
        f"AND t.name = 'text' WHERE i.task = ? AND i.id IN ({', '.join('?' * len(ids))})",
        (task, *ids),
    )
    return {item: (subject, text) for item, subject, text in rows}


def _strange_gold(classifier: Classifier, row: Incoming) -> Iterator[str]:
    for field, labels in row.facts.gold.items():
        vocabulary = classifier.replies.vocabularies.get(field)
        if vocabulary is None:
            yield f'gold_{excerpt(field)} (it has no field "{excerpt(field)}")'
        else:
            yield from (f'"{excerpt(label)}"' for label in labels if vocabulary.find(label) is None)


def _report(stage: Stage, skip_bad_rows: bool) -> None:
    if not stage.rejected:
        return
    rows = "1 row" if stage.rejected == 1 else f"{stage.rejected:,} rows"
    more = f" The first {MAX_LISTED}:" if stage.rejected > MAX_LISTED else ""
    if not skip_bad_rows:
        raise InputError(
            f"{rows} cannot be used. Nothing was recorded: correct the input, or pass --skip-bad-rows.{more}",
            stage.problems,
        )
    _log.warning("Skipped %s.%s%s", rows, more, "".join(f"\n  {problem}" for problem in stage.problems))
