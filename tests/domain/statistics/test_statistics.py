import itertools
from collections import Counter

import numpy as np
import pytest
from comparisons import simulated_drift, simulated_verdict
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from onrecord.domain.statistics import paired
from onrecord.domain.statistics.accuracy import macro_f1
from onrecord.domain.statistics.columns import FieldPairs, is_right
from onrecord.domain.statistics.paired import clustered_mcnemar, difference_interval, holm, mcnemar
from onrecord.domain.statistics.rates import fisher_greater, wilson
from onrecord.domain.statistics.verdicts import NoiseFloor, change_of

counts = st.integers(0, 3000)


@given(counts, counts)
def test_mcnemar_agrees_with_scipy(fixed, broken):
    expected = stats.binomtest(fixed, fixed + broken).pvalue if fixed + broken else 1
    assert mcnemar(fixed, broken) == pytest.approx(expected, rel=1e-8, abs=1e-300)


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=10))
def test_the_clustered_test_agrees_with_scipys_exact_permutation_test(nets):
    expected = stats.permutation_test(
        (np.array(nets),), lambda x, axis: x.sum(axis), permutation_type="samples", n_resamples=np.inf
    )
    assert clustered_mcnemar(np.array(nets)) == pytest.approx(expected.pvalue, abs=1e-10)


def test_the_clustered_test_holds_for_thousands_of_subjects():
    nets = np.random.default_rng(1).integers(-5, 6, 20_000)
    expected = 2 * stats.norm.sf((abs(nets.sum()) - 1) / np.sqrt((nets**2).sum()))
    assert clustered_mcnemar(nets) == pytest.approx(expected, rel=0.01)


@given(st.lists(st.integers(0, 200), min_size=4, max_size=4))
def test_fisher_agrees_with_scipy(cells):
    a, b, c, d = cells
    expected = stats.fisher_exact([[a, b], [c, d]], alternative="greater").pvalue
    assert fisher_greater(a, a + b, c, c + d) == pytest.approx(expected, rel=1e-8)


@given(counts, st.integers(1, 3000))
def test_wilson_agrees_with_scipy(hits, misses):
    expected = stats.binomtest(hits, hits + misses).proportion_ci(method="wilson")
    assert wilson(hits, hits + misses) == pytest.approx(tuple(expected), abs=1e-6)


def test_the_interval_agrees_with_scipys_bootstrap_of_subjects():
    random = np.random.default_rng(2)
    sizes = random.integers(1, 30, 120)
    nets = random.binomial(sizes, 0.2) - random.binomial(sizes, 0.1)
    expected = stats.bootstrap(
        (nets, sizes), lambda n, s, axis: n.sum(axis) / s.sum(axis), paired=True, method="percentile", rng=random
    )
    assert difference_interval(nets, sizes, random) == pytest.approx(tuple(expected.confidence_interval), abs=0.003)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=5))
def test_holm_is_the_closed_bonferroni_test(p_values):
    named = {str(index): p for index, p in enumerate(p_values)}
    groups = [group for size in range(1, 6) for group in itertools.combinations(named, size)]
    for name, adjusted in holm(named).items():
        expected = max(min(1, len(group) * min(map(named.get, group))) for group in groups if name in group)
        assert adjusted == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=1, max_size=40))
def test_macro_f1_is_the_mean_harmonic_mean_of_precision_and_recall(rows):
    labels, gold = map(np.array, zip(*rows, strict=True))
    scores = []
    for label in {*labels, *gold}:
        hits = ((labels == label) & (gold == label)).sum()
        scores.append(stats.hmean([hits / (labels == label).sum(), hits / (gold == label).sum()]) if hits else 0)
    pairs = FieldPairs(labels, labels, gold, [(), *((name,) for name in "abcde")], many=False)
    assert macro_f1(pairs, labels) == pytest.approx(np.mean(scores), abs=1e-6)


@pytest.mark.parametrize(
    ("flipped", "floor", "expected"),
    [
        (0, None, "identical"),
        (3, None, "changed"),
        (110, (20, 200), "within_noise"),
        (180, (20, 200), "changed"),
        (1, (0, 200), "changed"),
        (450, (1, 5), "changed"),
    ],
)
def test_only_a_real_noise_floor_excuses_flips(flipped, floor, expected):
    floor = floor and NoiseFloor(floor[1], floor[0], floor[0] / floor[1], (1,))
    assert change_of(flipped, 1000, floor, fields=1) == expected


def shares_of_verdicts(monkeypatch, runs, **world):
    monkeypatch.setattr(paired, "RESAMPLES", 2)
    random = np.random.default_rng(0)
    found = Counter(simulated_verdict(random, **world)[0] for _ in range(runs))
    return found["better"] / runs, found["worse"] / runs


@pytest.mark.parametrize("world", [{}, {"subjects": 40, "lean": 0.8}])
def test_equally_good_versions_seldom_get_a_verdict(monkeypatch, world):
    assert sum(shares_of_verdicts(monkeypatch, 1000, items=1000, flips=0.1, **world)) <= 0.06


def test_a_test_that_ignored_subjects_would_be_fooled(monkeypatch):
    world = {"items": 1000, "flips": 0.1, "subjects": 40, "lean": 0.8, "clustered": False}
    assert sum(shares_of_verdicts(monkeypatch, 200, **world)) > 0.2


def test_a_gain_of_three_points_is_found(monkeypatch):
    better, worse = shares_of_verdicts(monkeypatch, 300, items=2000, flips=0.1, gain=0.03)
    assert better >= 0.9
    assert worse == 0


def test_drift_is_flagged_when_it_is_real_and_seldom_otherwise():
    random = np.random.default_rng(0)
    assert sum(bool(simulated_drift(random, habit=0.5)) for _ in range(60)) <= 2
    assert sum(bool(simulated_drift(random, shift=0.15)) for _ in range(20)) >= 19


@given(st.lists(st.tuples(*[st.integers(0, 5)] * 3), min_size=1), st.booleans())
def test_right_columns_agree_with_the_rule_for_one_item(rows, many):
    names = [(), (), ("x",), ("y",), ("z",), ("x", "y")]
    rows = [row if many else (min(row[0], 4), min(row[1], 4), row[2]) for row in rows]
    pairs = FieldPairs(*map(np.array, zip(*rows, strict=True)), names, many)
    for side in (0, 1):
        expected = [all(row) and is_right(names[row[side]], names[row[2]], many=many) for row in rows]
        assert pairs.right[side].tolist() == expected
