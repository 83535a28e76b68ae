"""Judges a prompt version's labels against gold ones, by the same rules as `diff`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean

import msgspec
from msgspec.structs import replace

from ..classification.events import Labels
from ..hashing import canonical
from .events import CaseResult, RunRecorded
from .report import Tally

ENGINE = "gold-labels-1"


def judge_labels(
    item: str, field: str, gold: Iterable[str], labels: Labels | None, basis: int | None, *, many: bool
) -> CaseResult:
    """One label is right when gold lists it, and several when they are just the gold ones. No `labels`: a failure."""
    label = (labels or {}).get(field)
    given, expected = [label] if isinstance(label, str) else sorted(label or ()), sorted(set(gold))
    right = labels is not None and (given == expected if many else label in expected)
    return CaseResult(
        id=item,
        field=field,
        many=many,
        outcome="correct" if right else "wrong" if given else "refused",
        expected=canonical(expected).decode(),
        got=None if labels is None else canonical(given).decode(),
        basis=basis,
    )


def labels_in(listed: str | None) -> list[str]:
    """The labels in a case's `expected` or `got`."""
    return msgspec.json.decode(listed or "[]", type=list[str])


class _Field:
    def __init__(self) -> None:
        self.cases = self.correct = 0
        self.hits: Counter[str] = Counter()
        self.errors: defaultdict[str, float] = defaultdict(float)
        """For each label, the times it was wrongly given and the times it was missed."""

    def add(self, result: CaseResult) -> None:
        gold, given = set(labels_in(result.expected)), set(labels_in(result.got))
        self.cases += 1
        self.correct += result.outcome == "correct"
        self.hits.update(given & gold)
        if result.outcome != "correct":
            for label in given ^ gold:
                # Where any one of several would have been right, they share the miss.
                self.errors[label] += 1 if result.many or label in given else 1 / len(gold)

    def metrics(self) -> dict[str, float]:
        labels = sorted(self.hits.keys() | self.errors.keys())
        f1 = [2 * self.hits[label] / (2 * self.hits[label] + self.errors[label]) for label in labels]
        return {"accuracy": self.correct / self.cases, "macro_f1": fmean(f1 or [0])}


class LabelTally:
    """A `Tally` that also gives accuracy and macro-F1. A case left without a label counts against both."""

    def __init__(self) -> None:
        self._tally = Tally()
        self._fields: defaultdict[str, _Field] = defaultdict(_Field)
        self._failed = 0

    def add(self, results: Iterable[CaseResult]) -> None:
        for result in results:
            self._tally.add(result)
            self._fields[result.field or ""].add(result)
            self._failed += result.got is None

    def close(self, run: RunRecorded) -> RunRecorded:
        fields = {name: field.metrics() for name, field in sorted(self._fields.items())}
        metrics = {key: fmean([each[key] for each in fields.values()] or [0]) for key in ("accuracy", "macro_f1")}
        if len(fields) > 1:
            metrics |= {f"{name}.{key}": value for name, each in fields.items() for key, value in each.items()}
        if self._failed:
            metrics["failed"] = self._failed
        return self._tally.close(replace(run, metrics=metrics))
