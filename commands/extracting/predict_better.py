"""Whether one version's profiles predict recorded choices better than another's: evidence that needs no gold."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ...domain.classification.classifier import Classifier
from ...domain.extractions.backtest import Step, walk
from ...domain.extractions.prediction import MAX_HISTORY
from ...domain.extractions.rule import FEWEST_ROUNDS, pick_by_labels, rule_forecast
from ...domain.hashing import digest
from ...domain.statistics.paired import ALPHA, clustered_mcnemar, difference_interval, holm
from ...domain.statistics.rates import rate
from ..store import Store
from .rounds import load_steps, subjects_with_choices

MAX_ITEMS = 3000
"""Subjects are drawn until this many of their items have been read."""
Hits = list[tuple[bool, bool]]
"""For each round of one subject, whether each version's profile predicted it."""


class PairedAccuracy(Struct, frozen=True):
    """The test and the interval take a subject's rounds as one cluster."""

    n: int
    accuracy_a: float
    accuracy_b: float
    fixed: int
    broken: int
    p_value: float
    interval: tuple[float, float] | None


class PredictionDiff(Struct, frozen=True, kw_only=True):
    verdict: Literal["better", "worse", "inconclusive", "unchanged"]
    subjects: int
    sampled: bool
    rule: PairedAccuracy
    """The rule predictor, which also goes by the authors' tags and the options' words. No prompt changes those."""
    labels_alone: PairedAccuracy | None
    """From the stated drivers alone. None when no option has a tag or a keyword."""


def predict_better(store: Store, a: Classifier, b: Classifier, seed: int) -> PredictionDiff | None:
    """None when no subject has a round to predict under both. It calls no model."""
    rounds = subjects_with_choices(store, a.task)
    subjects = sorted((name for name, n in rounds.items() if n > FEWEST_ROUNDS), key=digest)
    by_rule: list[Hits] = []
    by_labels: list[Hits] = []
    read = longest = 0
    for subject in subjects:
        if read >= MAX_ITEMS:
            break
        items, hits = _hits(store, a, b, subject)
        read, longest = read + items, max(longest, rounds[subject])
        by_rule.append([(first[0], second[0]) for first, second in hits])
        by_labels.append([(x, y) for (_, x), (_, y) in hits if x is not None and y is not None])
    rule, labels_alone = _paired(by_rule, seed), _paired(by_labels, seed)
    if rule is None:
        return None
    return PredictionDiff(
        verdict=_verdict([rule, labels_alone] if labels_alone else [rule]),
        subjects=sum(map(bool, by_rule)),
        sampled=len(by_rule) < len(subjects) or longest > MAX_HISTORY,
        rule=rule,
        labels_alone=labels_alone,
    )


_Outcome = tuple[bool, bool | None]
"""Whether the rule predictor was right, and whether the labels alone were."""


def _hits(store: Store, a: Classifier, b: Classifier, subject: str) -> tuple[int, list[tuple[_Outcome, _Outcome]]]:
    """How many items were read, and the outcomes. Both sides learn from the same items: those that both labelled."""
    sides = [load_steps(store, side.task, side.version, subject, MAX_HISTORY) for side in (a, b)]
    usable = [
        all(step.update and step.update.source != "keyword_fallback" for step in pair)
        for pair in zip(*sides, strict=True)
    ]
    first, second = (
        [step if keep else replace(step, update=None) for step, keep in zip(steps, usable, strict=True)]
        for steps in sides
    )
    return len(usable), list(zip(_outcomes(a, first), _outcomes(b, second), strict=True))


def _outcomes(classifier: Classifier, steps: list[Step]) -> Iterator[_Outcome]:
    for step, memory in walk(steps):
        if forecast := rule_forecast(classifier, memory, step.question):
            by_labels = pick_by_labels(classifier, memory, step.question)
            yield forecast.pick.option == step.chosen, None if by_labels is None else by_labels == step.chosen


def _paired(subjects: list[Hits], seed: int) -> PairedAccuracy | None:
    subjects = [hits for hits in subjects if hits]
    if not subjects:
        return None
    pairs = [pair for hits in subjects for pair in hits]
    nets = np.array([sum(b - a for a, b in hits) for hits in subjects])
    return PairedAccuracy(
        n=len(pairs),
        accuracy_a=rate(sum(a for a, _ in pairs), len(pairs)),
        accuracy_b=rate(sum(b for _, b in pairs), len(pairs)),
        fixed=pairs.count((False, True)),
        broken=pairs.count((True, False)),
        p_value=clustered_mcnemar(nets),
        interval=difference_interval(nets, np.array([len(hits) for hits in subjects]), np.random.default_rng(seed)),
    )


def _verdict(tests: list[PairedAccuracy]) -> Literal["better", "worse", "inconclusive", "unchanged"]:
    if not any(test.fixed or test.broken for test in tests):
        return "unchanged"
    adjusted = holm({str(index): test.p_value for index, test in enumerate(tests)})
    gains = {test.fixed > test.broken for index, test in enumerate(tests) if adjusted[str(index)] < ALPHA}
    if len(gains) != 1:
        return "inconclusive"
    return "better" if gains.pop() else "worse"
