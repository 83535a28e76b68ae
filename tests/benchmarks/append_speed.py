"""Batched append, with chain and texts, beside stock eventsourcing and raw sqlite3. Every commit is durable.

python tests/benchmarks/append_speed.py [--events 100000 1000000] [--batch 500]

The writers take turns a batch at a time, so that other load on the machine falls on all alike. Each builds its own
events inside the timing. The first ratio is by the clock, and the second by CPU time.
"""

import argparse
import hashlib
import json
import os
import random
import sqlite3
import tempfile
import time
from collections import Counter
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from onrecord.commands.store import Store
from onrecord.domain.classification.events import Facts, ItemRecorded
from onrecord.ledger.application import seal

WORDS = [f"word{n}" for n in range(400)]
TARGETS = {"stock eventsourcing": 1.5, "raw sqlite3": 0.4}


class Ours:
    """The event log alone: neither yardstick keeps a read model."""

    def __init__(self, path):
        self.store = Store(path)
        self.append = self.store.log.append

    def write(self, batch):
        sealed = [seal(text) for _, _, text in batch]
        events = [
            (
                "items:bench",
                ItemRecorded(
                    texts={"text": text.digest},
                    task="bench",
                    item=f"item-{number}",
                    subject=subject,
                    revision=1,
                    order=("", number),
                    facts=Facts(),
                ),
            )
            for (number, subject, _), text in zip(batch, sealed, strict=True)
        ]
        self.append(events, sealed)

    def close(self):
        self.store.close()


class OursWithProjections(Ours):
    def __init__(self, path):
        super().__init__(path)
        self.append = self.store.append


class Items(Aggregate):
    @event("Recorded")
    def record(self, task, item, subject, revision, order, text):
        pass


class Stock:
    """One aggregate, saved once a batch, which is the library's fastest way. It has no chain."""

    def __init__(self, path):
        self.application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
        self.items = Items()

    def write(self, batch):
        for number, subject, text in batch:
            self.items.record("bench", f"item-{number}", subject, 1, ["", number], text)
        self.application.save(self.items)

    def close(self):
        self.application.close()


class Raw:
    """One table with the text in the body, and a SHA-256 chain. It has no salt, index, trigger or check."""

    def __init__(self, path):
        self.connection = sqlite3.connect(path)
        self.connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE events (position INTEGER PRIMARY KEY, type TEXT, recorded_at TEXT, body TEXT, hash TEXT)"
        )
        self.previous = "0" * 64

    def write(self, batch):
        rows, at = [], time.strftime("%FT%TZ")
        for number, subject, text in batch:
            about = {"task": "bench", "item": f"item-{number}", "subject": subject, "revision": 1}
            body = json.dumps(about | {"order": ["", number], "text": text})
            self.previous = hashlib.sha256((self.previous + body).encode()).hexdigest()
            rows.append((number, "item.recorded.v1", at, body, self.previous))
        with self.connection:
            self.connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", rows)

    def close(self):
        self.connection.close()


WRITERS = {"onrecord": Ours, "with projections": OursWithProjections, "stock eventsourcing": Stock, "raw sqlite3": Raw}


def measure(folder, events, size):
    writers = {name: kind(Path(folder, f"{number}.db")) for number, (name, kind) in enumerate(WRITERS.items())}
    clock, cpu, draw = Counter(), Counter(), random.Random(1)
    for first in range(0, events, size):
        numbers = range(first + 1, min(first + size, events) + 1)
        batch = [(number, f"s{number % 1000}", " ".join(draw.choices(WORDS, k=12))) for number in numbers]
        for name, writer in draw.sample(list(writers.items()), len(writers)):
            started, used = time.perf_counter(), time.process_time()
            writer.write(batch)
            clock[name] += time.perf_counter() - started
            cpu[name] += time.process_time() - used
    for writer in writers.values():
        writer.close()
    return clock, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--batch", type=int, default=500)
    options = parser.parse_args()
    for events in options.events:
        with tempfile.TemporaryDirectory() as folder:
            clock, cpu = measure(folder, events, options.batch)
        print(f"Appending {events:,} events in batches of {options.batch} (load {os.getloadavg()[0]:.1f})")
        for name in WRITERS:
            line = f"  {name}: {events / clock[name]:,.0f}/s, {events / cpu[name]:,.0f} a CPU second"
            if name in TARGETS:
                by_clock, by_cpu = clock[name] / clock["onrecord"], cpu[name] / cpu["onrecord"]
                line += f"; onrecord is {by_clock:.2f}x and {by_cpu:.2f}x, target {TARGETS[name]}x"
            print(line)


if __name__ == "__main__":
    main()
