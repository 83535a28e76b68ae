"""The driver task's precision, averaged over the ten drivers, beside the keyword detector's. Prints totals only.

python tests/benchmarks/accuracy_values.py ../shared/data/classify/values_check.jsonl
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import onrecord

DRIVERS = 10
VERSIONS = ("cd-baseline", "cd-2026-06-01-verbal-style-norm")


def report(name, given, gold):
    """Any listed driver counts as right, and a driver never given scores 0."""
    times = Counter(label for label in given.values() if label)
    right = Counter(label for item, label in given.items() if label in gold[item])
    precision = sum(right[label] / times[label] for label in times) / DRIVERS
    print(
        f"{name}: mean precision {precision:.3f}, {len(times)} drivers given, "
        f"{times.total() / len(gold):.1%} of {len(gold)} items labelled, {right.total() / len(gold):.1%} right"
    )


def main(path):
    with Path(path).open(encoding="utf-8") as file:
        gold = {row["id"]: row["gold_driver"] for row in map(json.loads, file)}
    with tempfile.TemporaryDirectory() as folder, onrecord.open(Path(folder, "values.db")) as ledger:
        for version in VERSIONS:
            ledger.classify(path, prompt=version)
            rows = ledger.labels(prompt=version)
            report(f"{version}, model", {row.id: row.labels["driver"] for row in rows}, gold)
            report(f"{version}, keywords", {row.id: row.keywords.get("driver") for row in rows}, gold)


if __name__ == "__main__":
    main(sys.argv[1])
