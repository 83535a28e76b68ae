"""Kills a command part of the way through, runs it again, and compares the ledger with one that was never killed."""

import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from killing import Moment, run_steps
from ledger_model import LABELS
from pretend import bytes_of, pack, register_model

import onrecord

ITEMS = 120
SUBJECTS = 12
FORGOTTEN = ("s0", "s1", "s2")
MAX_DELAY = 0.002
TRIES_A_KILL = 5


def rows(first, count):
    """Half have no id, and must be known again by their content."""
    keywords = list(LABELS)
    return [
        {
            "id": f"i{n}" if n % 2 else None,
            "subject": f"s{n % SUBJECTS}",
            "text": f"{keywords[n % 5 % 3]} {secret(f's{n % SUBJECTS}')} number {n}",
            "at": f"2026-03-{n * 7 % 28 + 1:02}",
        }
        for n in range(first, first + count)
    ]


def secret(subject):
    return f"whisper{subject}x"


JOBS = {
    "classify": [
        *(lambda ledger, row=row: ledger.classify_text(prompt="first", **row) for row in rows(ITEMS, 3)),
        lambda ledger: ledger.classify(rows(0, 2 * ITEMS), prompt="first"),
    ],
    "backfill": [lambda ledger: ledger.backfill("first", sample=ITEMS // 4), lambda ledger: ledger.backfill("first")],
    "rebuild": [lambda ledger: ledger.rebuild()],
    "forget": [lambda ledger, subject=subject: ledger.forget(subject) for subject in FORGOTTEN],
}
"""Each job's steps. A step that has run to its end records nothing when it is run again."""


@dataclass
class Kills:
    during: Counter = field(default_factory=Counter)
    """By the first word of the last SQL statement that the child had begun."""
    half_done: int = 0
    """Kills that left committed but unfinished work in the file."""
    too_late: int = 0
    """Tries where the job ended first. They are not counted as kills."""


@contextmanager
def small_batches():
    """So that a small ledger takes as many commits as a large one."""
    with (
        patch("onrecord.commands.labelling.run.GROUP", 15),
        patch("onrecord.commands.labelling.staging.PAGE", 50),
        patch("onrecord.ledger.recorder.PAGE", 50),
        patch("onrecord.projections.runner.SWAP_WITHIN", 50),
        patch("onrecord.projections.runner.PAGES_A_COMMIT", 1),
    ):
        yield


def kill_repeatedly(job, kills, folder, seed):
    register_model()
    rng, found, steps = random.Random(f"{job} {seed}"), Kills(), JOBS[job]
    base = folder / f"{job}.db"
    with onrecord.open(base) as ledger:
        ledger.pack_ratify(pack("words"), pack("first"))
        ledger.classify(rows(0, ITEMS), prompt="words")
        before = ledger.verify()
    with small_batches():
        with _copy_of(base) as path:
            statements = Counter(run_steps(path, steps).verbs)
            with onrecord.open(path) as ledger:
                unkilled, last = _contents(ledger), ledger.verify().events
        while found.during.total() < kills:
            assert found.too_late < TRIES_A_KILL * kills, "the kills keep coming too late"
            # Each kind of statement is as likely as any other, or the one VACUUM would never be chosen.
            verb = rng.choice(sorted(statements))
            moment = Moment(verb, rng.randint(1, statements[verb]), rng.uniform(0, MAX_DELAY))
            with _copy_of(base) as path:
                outcome = run_steps(path, steps, moment)
                if outcome.acknowledged == len(steps):
                    found.too_late += 1
                    continue
                found.during[outcome.verbs[-1]] += 1
                found.half_done += _is_half_done(path, job, before.events, last)
                try:
                    _check_recovery(path, job, outcome.acknowledged, before.head, unkilled)
                except AssertionError as error:
                    raise AssertionError(f"{job}, killed at {moment}: {error}") from error
    return found


def _check_recovery(path, job, acknowledged, head, unkilled):
    if job == "forget":
        assert not _still_stored(path, FORGOTTEN[:acknowledged]), "an acknowledged erasure left words"
    with onrecord.open(path) as ledger:
        after_kill = ledger.verify(head=head)
        assert after_kill.ok, after_kill
        for step in JOBS[job][:acknowledged]:
            step(ledger)
        assert ledger.verify().head == after_kill.head, "acknowledged work had to be done again"
        assert ledger.verify(projections=True).ok
        for step in JOBS[job][acknowledged:]:
            step(ledger)
        assert _contents(ledger) == unkilled
        assert ledger.replay().ok
        assert ledger.store.query("PRAGMA integrity_check") == [("ok",)]
    if job == "forget":
        assert _still_stored(path, [*FORGOTTEN, "s3"]) == ["s3"]


def _is_half_done(path, job, first, last):
    """It looks at a copy, so that onrecord is the first to open what the kill left."""
    with _copy_of(path) as copy, closing(sqlite3.connect(copy)) as connection:
        [(events,)] = connection.execute("SELECT count(*) FROM events")
        shadows = connection.execute("SELECT 1 FROM sqlite_master WHERE name GLOB '_next_*' OR name GLOB '_old_*'")
        left_shadows = bool(shadows.fetchall())
    unscrubbed = job == "forget" and events == last and _still_stored(path, FORGOTTEN)
    return bool(first < events < last or left_shadows or unscrubbed)


def _still_stored(path, subjects):
    stored = bytes_of(path)
    return [subject for subject in subjects if secret(subject).encode() in stored]


def _contents(ledger):
    """All that two ledgers with the same history share. Salts, times and derived ids differ."""
    return (
        ledger.store.query("SELECT type, count(*) FROM events GROUP BY 1"),
        ledger.store.query("SELECT subject, version, n, state FROM profiles ORDER BY 1, 2"),
        [(row.subject, row.text, row.labels) for name in ("words", "first") for row in ledger.labels(prompt=name)],
    )


@contextmanager
def _copy_of(path):
    folder = path.parent / "copy"
    folder.mkdir()
    try:
        for file in (path, Path(f"{path}-wal")):
            if file.exists():
                shutil.copy(file, folder)
        yield folder / path.name
    finally:
        shutil.rmtree(folder)
