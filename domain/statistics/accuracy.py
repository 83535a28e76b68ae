"""Scores two versions against gold labels."""

from collections import defaultdict

import numpy as np
from msgspec import Struct

from .columns import ABSENT, Column, FieldPairs, Integers, Mask, is_right, totals
from .paired import clustered_mcnemar, difference_interval
from .rates import fisher_greater, rate

SELECTIVE_P = 1e-4


class PairedTest(Struct, frozen=True, kw_only=True):
    n: int
    fixed: int
    broken: int
    p_value: float
    subjects: int | None
    """How many clusters the test rests on, when some subject has several items. None for plain McNemar."""


class Gold(PairedTest, frozen=True, kw_only=True):
    accuracy_a: float
    accuracy_b: float
    difference: float
    interval: tuple[float, float] | None
    """95%, on `difference`."""
    macro_f1_a: float
    macro_f1_b: float
    p_adjusted: float
    """Corrected for the number of fields with gold. The verdict rests on it."""
    mostly_flips: bool
    """Gold was given mainly where the versions differ, so the accuracies are not those of all items."""
    pack_examples: int
    """Items with gold whose text is an example in either pack."""
    without_examples: PairedTest | None


def score(pairs: FieldPairs, subjects: Column, examples: Mask, random: np.random.Generator) -> Gold | None:
    """None when no compared item has gold. `examples` marks the items that either pack learns from."""
    judged = pairs.judged
    if not judged.any():
        return None
    right_a, right_b = pairs.right
    test, nets, sizes = _test(right_a, right_b, subjects, judged)
    seen = int((judged & examples).sum())
    return Gold(
        n=test.n,
        fixed=test.fixed,
        broken=test.broken,
        p_value=test.p_value,
        subjects=test.subjects,
        accuracy_a=rate(int(right_a.sum()), test.n),
        accuracy_b=rate(int(right_b.sum()), test.n),
        difference=rate(test.fixed - test.broken, test.n),
        interval=difference_interval(nets, sizes, random),
        macro_f1_a=macro_f1(pairs, pairs.a),
        macro_f1_b=macro_f1(pairs, pairs.b),
        p_adjusted=test.p_value,
        mostly_flips=_mostly_flips(pairs),
        pack_examples=seen,
        without_examples=_test(right_a, right_b, subjects, judged & ~examples)[0] if 0 < seen < test.n else None,
    )


def macro_f1(pairs: FieldPairs, given: Integers) -> float:
    """The mean F1 of the labels given or expected. Where any of several is right, a miss is shared among them."""
    hits, misses = defaultdict[str, float](float), defaultdict[str, float](float)
    for names, gold, n in pairs.count(given, pairs.gold, pairs.judged):
        if not pairs.many and is_right(names, gold, many=False):
            hits[names[0]] += n
            continue
        for name in names:
            (hits if name in gold else misses)[name] += n
        for name in gold:
            if name not in names:
                misses[name] += n if pairs.many else n / len(gold)
    scores = [2 * hits[name] / (2 * hits[name] + misses[name]) for name in sorted(hits.keys() | misses.keys())]
    return rate(sum(scores), len(scores))


def _test(right_a: Mask, right_b: Mask, subjects: Column, rows: Mask) -> tuple[PairedTest, Integers, Integers]:
    """The test, and each cluster's net and size."""
    fixed, broken = rows & right_b & ~right_a, rows & right_a & ~right_b
    length = len(subjects.values) + len(rows)
    clusters = np.where(subjects.codes == ABSENT, np.arange(len(subjects.values), length), subjects.codes)
    sizes = totals(clusters, rows, length)
    nets = (totals(clusters, fixed, length) - totals(clusters, broken, length))[sizes > 0]
    n = int(rows.sum())
    test = PairedTest(
        n=n,
        fixed=int(fixed.sum()),
        broken=int(broken.sum()),
        p_value=clustered_mcnemar(nets),
        subjects=len(nets) if len(nets) < n else None,
    )
    return test, nets, sizes[sizes > 0]


def _mostly_flips(pairs: FieldPairs) -> bool:
    judged, others, flipped = pairs.judged, pairs.compared & ~pairs.judged, pairs.flipped
    with_gold = int((judged & flipped).sum()), int(judged.sum())
    without = int((others & flipped).sum()), int(others.sum())
    only_flips = with_gold[0] == with_gold[1] and without[0] < without[1]
    return only_flips or fisher_greater(*with_gold, *without) < SELECTIVE_P
