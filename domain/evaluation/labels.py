"""Judges a prompt version's labels against gold ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import msgspec
from msgspec.structs import replace

from ..classification.events import Label
from ..hashing import canonical
from .events import CaseResult, RunRecorded
from .report import Tally

ENGINE = "gold-labels-1"


def as_labels(label: Label) -> list[str]:
    return [label] if isinstance(label, str) else list(label or ())


def judge_labels(
    item: str, field: str, gold: Sequence[str], given: Sequence[str] | None, basis: int | None
) -> CaseResult:
    """`given` is None where the model failed, and empty where it chose no label. Any gold label is right."""
    return CaseResult(
        id=item,
        field=field,
        outcome="refused" if not given else "correct" if set(given) <= set(gold) else "wrong",
        expected=canonical(gold).decode(),
        got=None if given is None else canonical(given).decode(),
        basis=basis,
    )


class _Field:
    def __init__(self) -> None:
        self.cases = self.correct = 0
        self.hits: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        """For each label, the times it was wrongly given and the times it was missed."""

    def add(self, result: CaseResult) -> None:
        gold, given = (msgspec.json.decode(labels or "[]", type=list[str]) for labels in (result.expected, result.got))
        hits = [label for label in given if label in gold]
        self.cases += 1
        self.correct += result.outcome == "correct"
        self.hits.update(hits)
        self.errors.update(label for label in given if label not in gold)
        self.errors.update(() if hits else gold[:1])

    def metrics(self) -> dict[str, float]:
        labels = sorted(self.hits | self.errors)
        f1 = [2 * self.hits[label] / (2 * self.hits[label] + self.errors[label]) for label in labels]
        return {"accuracy": self.correct / self.cases, "macro_f1": fmean(f1 or [0])}


class LabelTally:
    """A `Tally` that also gives accuracy and macro-F1. A case left without a label counts against both."""

    def __init__(self, results: Iterable[CaseResult] = ()) -> None:
        self._tally = Tally()
        self._fields: defaultdict[str, _Field] = defaultdict(_Field)
        self._failed = 0
        for result in results:
            self.add(result)

    def add(self, result: CaseResult) -> None:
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
