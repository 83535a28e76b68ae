"""Times `diff` against a plain SQL join of the same pairs, and measures the memory of the whole command.

python tests/benchmarks/diff_speed.py LEDGER [--items 100000] [--fields 1]

The ledger is built if it is not there. Each item takes five events: itself, two labels and two profile updates.
"""

import argparse
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

import onrecord
from onrecord.domain.statistics import accuracy

LABELS = [f"intent_number_{n}" for n in range(77)]
RUNS = 5
MAX_RATIO = 10
MAX_MEGABYTES = 200
JOIN = """SELECT a.item, a.labels, b.labels FROM classifications AS a
JOIN classifications AS b ON b.item = a.item AND b.version = 'b' WHERE a.version = 'a'"""
# A child's ru_maxrss starts at its parent's, so the command reports its own peak.
PEAK = """
import atexit, re, sys
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr))
from onrecord.commands.cli.main import main
main()
"""


def rows(items, fields, side):
    """One label in ten flips. Every item has gold and a category, and each subject has twenty items."""
    chance = random.Random(0)
    for n in range(items):
        row = {"id": f"i{n}", "text": f"Message {n} is about a card that has still not come.", "category": f"c{n % 8}"}
        for name in fields:
            gold, wrong, other = chance.choices(LABELS, k=3)
            a = gold if chance.random() < 0.85 else wrong
            b = a if chance.random() < 0.9 else other if a == gold else gold
            row |= {f"gold_{name}": gold, f"label_{name}": {"a": a, "b": b}[side]}
        yield row | {"subject": f"s{n % (items // 20)}"}


def build(ledger, items, fields):
    labels = {label: {"examples": [f"An example of {label}"]} for label in LABELS}
    for side in "ab":
        pack = {"kind": "prompt", "version": side, "task": "bench", "model": "external"}
        ledger.pack_ratify(pack | {"fields": {name: {"labels": labels} for name in fields}})
        ledger.import_labels(rows(items, fields, side), prompt=side)


def timed(function, seconds):
    def run(*arguments):
        start = time.process_time()
        result = function(*arguments)
        seconds.append(time.process_time() - start)
        return result

    return run


def peak_megabytes(*arguments):
    done = subprocess.run([sys.executable, "-c", PEAK, *arguments], capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ledger")
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--fields", type=int, default=1)
    options = parser.parse_args()
    joins, diffs, resampling = [], [], []
    is_new = not Path(options.ledger).exists()
    with onrecord.open(options.ledger) as ledger:
        if is_new:
            build(ledger, options.items, [f"field_{n}" for n in range(options.fields)])
        connection = sqlite3.connect(options.ledger)
        for _ in range(RUNS):
            timed(lambda: connection.execute(JOIN).fetchall(), joins)()
            intervals = []
            with patch.object(accuracy, "difference_interval", timed(accuracy.difference_interval, intervals)):
                result = timed(ledger.diff, diffs)("a", "b")
            resampling.append(sum(intervals))
            diffs[-1] -= sum(intervals)
    with tempfile.TemporaryDirectory() as folder:
        outputs = ("--html", f"{folder}/diff.html", "--flips", f"{folder}/flips.csv")
        megabytes = peak_megabytes("diff", "a", "b", "--ledger", options.ledger, *outputs)
    ratio = median(diffs) / median(joins)
    print(f"{result.compared:,} items, {result.position:,} events, {result.flipped:,} flipped")
    print(f"join {median(joins):.2f} s, diff {median(diffs):.2f} s: {ratio:.1f}x (at most {MAX_RATIO})")
    print(f"resampling {median(resampling):.2f} s")
    print(f"peak memory with --html and --flips: {megabytes:.0f} MB (at most {MAX_MEGABYTES})")
    sys.exit(ratio > MAX_RATIO or megabytes > MAX_MEGABYTES)


if __name__ == "__main__":
    main()
