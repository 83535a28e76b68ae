"""The local model's accuracy and calibration on rows of BANKING77's training file that it has not learnt from.

python tests/benchmarks/accuracy_banking.py ../shared/data/classify/banking77_train.csv
"""

import csv
import random
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import onrecord

SET_ASIDE = 2000
SEED = 77


def pack(version, rows, per_label):
    examples = defaultdict(list)
    for row in rows:
        examples[row["category"]].append(row["text"])
    labels = {label: {"examples": texts[:per_label]} for label, texts in examples.items()}
    fields = {"intent": {"labels": labels}}
    return {"kind": "prompt", "version": version, "task": "banking", "model": "local", "fields": fields}


def calibration_error(answers):
    """The mean gap between confidence and accuracy, over ten bands of confidence."""
    gaps = defaultdict(float)
    for confidence, right in answers:
        gaps[min(int(confidence * 10), 9)] += confidence - right
    return sum(map(abs, gaps.values())) / len(answers)


def main(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    random.Random(SEED).shuffle(rows)
    held, rest = rows[:SET_ASIDE], rows[SET_ASIDE:]
    items = [{"id": str(number), "text": row["text"]} for number, row in enumerate(held)]
    with tempfile.TemporaryDirectory() as folder, onrecord.open(Path(folder, "banking.db")) as ledger:
        for version, per_label in (("names-only", 0), ("ten-a-label", 10), ("all-examples", None)):
            started = time.process_time()
            ledger.pack_ratify(pack(version, rest, per_label))
            ledger.classify(items, prompt=version)
            answers = [
                (row.confidence["intent"], row.labels["intent"] == held[int(row.id)]["category"])
                for row in ledger.labels(prompt=version)
            ]
            print(
                f"{version}: {sum(right for _, right in answers) / len(held):.1%} of {len(held)} right, "
                f"calibration error {calibration_error(answers):.3f}, {time.process_time() - started:.0f} s of CPU"
            )


if __name__ == "__main__":
    main(sys.argv[1])
