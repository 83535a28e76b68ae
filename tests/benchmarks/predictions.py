"""The figures of docs/extractions.md: the lottery backtest, planted drivers, and the tagger.

Usage: python tests/benchmarks/predictions.py lottery FILE | planted DRIVERS [SEED] | tagger
"""

import json
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from planted import planted_rounds, play, sync_score

import onrecord
from support import ROOT

SUBJECTS, ROUNDS = 25, 24


@contextmanager
def fresh_ledger():
    with tempfile.TemporaryDirectory() as folder, onrecord.open(Path(folder) / "ledger.db") as ledger:
        yield ledger


def demo_rounds():
    return [json.loads(line) for line in (ROOT / "commands/demo_rounds.jsonl").read_text("utf-8").splitlines()]


def lottery(path):
    with fresh_ledger() as ledger:
        ledger.classify(path)
        print(ledger.backtest())


def planted(drivers, seed=0):
    """Under the built-in version, with the first `drivers` of its ten. Each round is predicted, then recorded."""
    reasons = dict(list({row["gold_driver"]: row["text"] for row in demo_rounds()}.items())[: int(drivers)])
    with fresh_ledger() as ledger:
        play(ledger, planted_rounds(SUBJECTS, ROUNDS, seed=int(seed), loyalty=0.8, reasons=reasons), SUBJECTS)
        print(f"live sync score {sync_score(ledger):.3f}, {ledger.backtest()}")


def tagger():
    """Against the demo's own tags, which are model-labelled."""
    scenes = {row["scenario"]: row for row in demo_rounds()}.values()
    for model in ("local", "keyword"):
        with fresh_ledger() as ledger:
            body = ledger.pack_show("cd-2026-06-01-verbal-style-norm").body
            ledger.pack_ratify(body | {"version": "tagger", "model": model})
            rows = ledger.tag([{"scenario": row["scenario"], "options": row["options"]} for row in scenes]).rows
        wanted = [tag for row in scenes for tag in row["option_drivers"]]
        found = [tag for row in rows for tag in row.option_drivers or [None] * len(row.options)]
        right = sum(a == b for a, b in zip(wanted, found, strict=True) if b)
        print(f"{model}: {len(wanted)} options, {sum(map(bool, found))} tagged, {right} as the demo has them")


if __name__ == "__main__":
    {"lottery": lottery, "planted": planted, "tagger": tagger}[sys.argv[1]](*sys.argv[2:])
