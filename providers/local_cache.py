"""Keeps the vectors of packs' texts, and fitted fields, between runs.

Nothing made from an item's text comes here, because this folder is out of reach of an erasure. The cache only saves
time: when it is missing, damaged or read-only, the work is done again.
"""

import os
import sqlite3
import tempfile
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from .local_field import FieldModel
from .local_scoring import Array, Scorer

FOLDER_VARIABLE = "ONRECORD_CACHE"
MAX_FITS = 64
LOCK_SECONDS = 10


class Cache:
    def __init__(self, model: str) -> None:
        root = Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("onrecord"))
        self._folder = root / "local" / sha256(model.encode()).hexdigest()[:24]

    def vectors(self, texts: Iterable[str]) -> dict[str, Array]:
        """The vectors of those texts that have one."""
        found: dict[str, Array] = {}
        with suppress(OSError, sqlite3.Error), self._database() as database:
            for text in texts:
                if row := database.execute("SELECT vector FROM vectors WHERE key = ?", (_key(text),)).fetchone():
                    found[text] = np.frombuffer(row[0], dtype="<f4")
        return found

    def keep_vectors(self, vectors: Mapping[str, Array]) -> None:
        rows = [(_key(text), vector.astype("<f4").tobytes()) for text, vector in vectors.items()]
        with suppress(OSError, sqlite3.Error), self._database() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    def field(self, key: str) -> FieldModel | None:
        try:
            with (self._folder / f"{key}.npz").open("rb") as file:
                arrays = dict(np.load(file, allow_pickle=False))
            slope, threshold = arrays.pop("calibration").tolist()
            return FieldModel(Scorer(**arrays), slope, threshold)
        except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile):
            return None

    def keep_field(self, key: str, field: FieldModel) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            # Written aside and renamed, so that another process never reads half a file.
            with tempfile.TemporaryDirectory(dir=self._folder) as aside:
                draft = Path(aside, "field.npz")
                np.savez(draft, calibration=np.array([field.slope, field.threshold]), **vars(field.scorer))
                draft.replace(self._folder / f"{key}.npz")
            for old in sorted(self._folder.glob("*.npz"), key=lambda path: path.stat().st_mtime)[:-MAX_FITS]:
                old.unlink()

    @contextmanager
    def _database(self) -> Generator[sqlite3.Connection]:
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / "vectors.db"
        try:
            with closing(sqlite3.connect(path, timeout=LOCK_SECONDS)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)")
                yield database
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                path.unlink()
            raise


def _key(text: str) -> bytes:
    return sha256(text.encode()).digest()
