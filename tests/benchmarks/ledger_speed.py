"""Whole-ledger and single-item speed, each beside its yardstick in the same run, with durability on.

python tests/benchmarks/ledger_speed.py [--events 100000 1000000] [--keep FOLDER] [--repeat 3]
"""

import argparse
import hashlib
import json
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

import onrecord
from onrecord.domain.classification.events import Call
from onrecord.providers import local
from onrecord.providers.base import Reply

LABELS = [f"label_{n}" for n in range(12)]
WORDS = [f"word{n}" for n in range(400)]
ITEMS_A_SUBJECT = 20
WHOLE_LEDGER = (
    ["verify"],
    ["rebuild"],
    ["replay"],
    ["labels", "--nl"],
    ["profile", "--nl"],
    ["log", "--nl"],
    ["diff", "v1", "v2"],
)


class TableModel:
    """Stands in for a model, so that the ledger holds replies for `replay` to parse."""

    batch = 500

    def __init__(self, pack, progress):
        self.rng = random.Random(pack.version)

    def label(self, texts):
        said = ({"intent": self.rng.choice(LABELS), "intent_confidence": round(self.rng.random(), 2)} for _ in texts)
        return [Reply(text=json.dumps(each), call=Call(answered_by="table-1")) for each in said]


def pack(version):
    labels = {label: {"keywords": WORDS[n * 3 : n * 3 + 3]} for n, label in enumerate(LABELS)}
    about = {"kind": "prompt", "version": version, "task": "bench", "model": "local", "instructions": version}
    return about | {"fields": {"intent": {"labels": labels}}}


def build(path, events):
    """Five events an item: itself, and a classification and a profile update under each of two versions."""
    items, rng = events // 5, random.Random(1)
    subjects = max(1, items // ITEMS_A_SUBJECT)
    rows = (
        {"id": f"item-{n}", "subject": f"s{n % subjects}", "text": " ".join(rng.choices(WORDS, k=12))}
        for n in range(items)
    )
    with onrecord.open(path) as ledger:
        ledger.pack_ratify(pack("v1"), pack("v2"))
        ledger.classify(rows, prompt="v1")
        ledger.backfill("v2")


class Stock(Aggregate):
    @event("Recorded")
    def record(self, body):
        pass


def stock_application(path):
    return Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})


def build_stock(path, ours):
    """The same bodies as events of stock eventsourcing aggregates."""
    application = stock_application(path)
    with closing(sqlite3.connect(ours)) as connection:
        cursor = connection.execute("SELECT body FROM events")
        while rows := cursor.fetchmany(1000):
            aggregate = Stock()
            for (body,) in rows[1:]:
                aggregate.record(json.loads(body))
            application.save(aggregate)
    application.close()


def stock_read(path):
    application, start = stock_application(path), 1
    while page := application.recorder.select_notifications(start, 1000):
        for notification in page:
            application.mapper.to_domain_event(notification)
        start = page[-1].id + 1
    application.close()


def raw_hash(path):
    with closing(sqlite3.connect(path)) as connection:
        for table in ("events", "texts"):
            for row in connection.execute(f"SELECT * FROM {table}"):
                hashlib.sha256("".join(map(str, row)).encode()).hexdigest()


def best(work, repeat):
    return min(seconds(work) for _ in range(repeat))


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def single_item_ms(path):
    with onrecord.open(path) as ledger:
        work = {
            "classify one": lambda n: ledger.classify_text(f"word{n} {time.time()}", subject=f"s{n % 10}"),
            "profile": lambda n: ledger.profile(f"s{n % 10}", prompt="v2"),
            "explain": lambda n: ledger.explain(f"item-{n}"),
        }
        return {
            name: 1000 * statistics.median(seconds(lambda n=n, f=f: f(n)) for n in range(100))
            for name, f in work.items()
        }


def as_process(path, arguments):
    """Seconds, and the peak memory in MB of the largest process.

    A child's peak starts at its parent's size, so a small launcher stands between.
    """
    launcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    started = time.perf_counter()
    command = [sys.executable, "-m", "onrecord", *arguments, "--ledger", path]
    peak = subprocess.check_output([sys.executable, "-c", launcher, *command])
    return time.perf_counter() - started, int(peak) / 1024


def measure(folder, events, repeat):
    ours, stock = folder / f"{events}.db", folder / f"{events}-stock.db"
    if not stock.exists():
        print(f"  building: {events / seconds(lambda: build(ours, events)):,.0f} events/s, projections included")
        build_stock(stock, ours)
    raw, read = best(lambda: raw_hash(ours), repeat), best(lambda: stock_read(stock), repeat)
    with onrecord.open(ours) as ledger:
        for name, work, beside, yardstick, target in (
            ("verify", ledger.verify, "raw read and SHA-256", raw, 0.5),
            ("rebuild", ledger.rebuild, "stock read and decode", read, 0.7),
            ("replay", ledger.replay, "stock read and decode", read, 0.4),
        ):
            took = best(work, repeat)
            print(
                f"  {name}: {events / took:,.0f}/s, {yardstick / took:.2f}x {beside} "
                f"({events / yardstick:,.0f}/s); target {target}x"
            )
    return ours


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--keep", type=Path, help="build the ledgers here, and use them again next time")
    parser.add_argument("--repeat", type=int, default=3, help="rates are the best of this many")
    options = parser.parse_args()
    local.build = TableModel
    with tempfile.TemporaryDirectory() as temporary:
        build(Path(temporary) / "small.db", 1000)
        small, before = single_item_ms(Path(temporary) / "small.db"), None
        for events in options.events:
            print(f"{events:,} events", flush=True)
            path = measure(options.keep or Path(temporary), events, options.repeat)
            whole = {arguments[0]: as_process(path, arguments) for arguments in WHOLE_LEDGER}
            for name, (took, memory) in whole.items():
                growth = f", {took / before[name][0]:.1f}x the size before" if before else ""
                print(f"  `{name}` as a process: {took:.1f} s, {memory:.0f} MB{growth}")
            for name, took in single_item_ms(path).items():
                print(
                    f"  {name}: {took:.2f} ms, {took / small[name]:.2f}x that at 1,000 events; target 1.5x", flush=True
                )
            before = whole


if __name__ == "__main__":
    main()
