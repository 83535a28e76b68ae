"""Comparisons whose truth is known: ledgers with exactly the labels that a test names, and simulated worlds."""

import json
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from onrecord.domain.statistics import accuracy, drift, verdicts
from onrecord.domain.statistics.columns import Column, FieldPairs
from onrecord.domain.statistics.events import DriftRecorded
from onrecord.domain.statistics.paired import holm
from support import prompt_pack

LABELS = ("refund", "delivery", "praise")


def field(labels=LABELS, **settings):
    return {"labels": {label: {} for label in labels}} | settings


def ratify(ledger, version, model="external", **changes):
    Path(f"{version}.json").write_text(json.dumps(prompt_pack(version, model, **changes)), encoding="utf-8")
    ledger.pack_ratify(f"{version}.json")


def versions(ledger, rows, a=None, b=None):
    """Import the versions `a` and `b`. In a row, `a` and `b` are an intent, or labels by field, or absent."""
    for version, changes in (("a", a), ("b", b if b is not None else a)):
        ratify(ledger, version, **(changes or {}))
        ledger.import_labels(
            [_item(number, row, version) for number, row in enumerate(rows) if version in row], prompt=version
        )


def _item(number, row, version):
    labels = row[version] if isinstance(row[version], dict) else {"intent": row[version]}
    columns = {name: value for name, value in row.items() if name not in ("a", "b")}
    return {"id": f"i{number}", "text": f"text {number}"} | columns | {f"label_{k}": v for k, v in labels.items()}


def outcomes(fixed=0, broken=0, right=0, **columns):
    """Rows whose gold is `refund`."""
    pairs = [("praise", "refund")] * fixed + [("refund", "delivery")] * broken + [("refund", "refund")] * right
    return [{"a": a, "b": b, "gold_intent": "refund"} | columns for a, b in pairs]


def simulated_verdict(random, items, flips, gain=0.0, subjects=None, lean=0.0, fields=1, clustered=True):
    """The verdict on one made-up comparison, by the code that `diff` runs.

    `lean` makes each subject's flips favour one version, though neither is favoured over all subjects.
    """
    owner = np.zeros(items, np.int32)
    if subjects:
        activity = random.lognormal(0, 1, subjects)
        owner = 1 + random.choice(subjects, items, p=activity / activity.sum())
    people = Column(owner if clustered else np.zeros_like(owner), [None, *map(str, range(subjects or 0))])
    golds = {}
    for name in range(fields):
        favours = random.choice([-lean, lean], (subjects or 0) + 1)[owner]
        flipped = random.random(items) < flips
        fixed = random.random(items) < (1 + gain / flips + favours) / 2
        right = random.random(items) < 0.8
        a, b = (np.where(np.where(flipped, side, right), 1, 2) for side in (~fixed, fixed))
        pairs = FieldPairs(a, b, np.ones(items, np.int32), [(), ("right",), ("wrong",)], many=False)
        golds[name] = accuracy.score(pairs, people, np.zeros(items, bool), random)
    adjusted = holm({name: gold.p_value for name, gold in golds.items()})
    found = [verdicts.verdict_of("changed", replace(gold, p_adjusted=adjusted[name])) for name, gold in golds.items()]
    return verdicts.overall(found), golds[0]


def simulated_drift(random, habit=0.0, shift=0.0):
    """The flags on 2,000 items with ten labels, from 100 subjects who come one after another.

    `habit` is the share of items that take their subject's own label, and `shift` the share of the second half that
    takes the first label.
    """
    order = np.arange(2000)
    subjects = 1 + order // 20
    labels = np.where(
        random.random(2000) < habit, random.integers(10, size=101)[subjects], random.integers(10, size=2000)
    )
    labels[(order >= 1000) & (random.random(2000) < shift)] = 0
    timeline = drift.Timeline(order // 200, 10, subjects)
    series = tuple(timeline.series("share", labels == label, order >= 0) for label in range(10))
    blank = dict.fromkeys(("task", "version", "pack", "by", "engine", "trace_hash"), "")
    return drift.judged(DriftRecorded(windows=(), series=series, models=(), flags=(), **blank)).flags
