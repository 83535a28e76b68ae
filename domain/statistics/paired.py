"""Paired tests and intervals. A cluster is one subject's items, or one item that has no subject."""

import math
from collections.abc import Mapping

import numpy as np

from .columns import Integers

ALPHA = 0.05
RESAMPLES = 2000
FEWEST_CLUSTERS = 6
"""Five fair coins all agree one time in sixteen, which is above alpha."""
SMALLEST_CLUSTERED_P = 1e-12
"""Below this the Fourier transform's rounding is as large as the answer."""
_MAX_DRAWS_AT_ONCE = 1_000_000


def log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def mcnemar(fixed: int, broken: int) -> float:
    """The exact two-sided p-value: how often fair coins split at least this unevenly."""
    n = fixed + broken
    tail = math.fsum(math.exp(log_choose(n, k) - n * math.log(2)) for k in range(min(fixed, broken) + 1))
    return min(1.0, float(f"{2 * tail:.12g}"))


def clustered_mcnemar(nets: Integers) -> float:
    """The exact two-sided p-value when one coin is tossed for each cluster. `nets` is fixed minus broken in each.

    If the versions are equally good, swapping them for a whole cluster changes only the sign of its net. With one
    item in each cluster this is McNemar's test.
    """
    gains, losses = int(nets[nets > 0].sum()), -int(nets[nets < 0].sum())
    sizes, counts = np.unique(np.abs(nets[nets != 0]), return_counts=True)
    if len(sizes) <= 1:
        return mcnemar(int((nets > 0).sum()), int((nets < 0).sum()))
    # The chance of each total of losses is a convolution over clusters, which is a product of spectra.
    length = gains + losses + 1
    turns = np.arange(length // 2 + 1) / length
    spectrum = np.ones(len(turns), dtype=np.complex128)
    for size, count in zip(sizes.tolist(), counts.tolist(), strict=True):
        spectrum *= ((1 + np.exp(-2j * np.pi * size * turns)) / 2) ** count
    tail = float(np.fft.irfft(spectrum, length)[: min(gains, losses) + 1].sum())
    return min(1.0, max(SMALLEST_CLUSTERED_P, round(2 * tail, 12)))


def difference_interval(nets: Integers, sizes: Integers, random: np.random.Generator) -> tuple[float, float] | None:
    """A 95% interval on the change in accuracy, from resampling whole clusters. None with too few."""
    clusters = len(nets)
    if clusters < FEWEST_CLUSTERS:
        return None
    # Clusters with the same net and size are interchangeable, so a resample only draws how many of each kind.
    span = int(sizes.max()) + 1
    kinds, counts = np.unique(nets.astype(np.int64) * span + sizes, return_counts=True)
    kind_nets, kind_sizes = np.divmod(kinds, span)
    batch = max(1, min(RESAMPLES, _MAX_DRAWS_AT_ONCE // len(kinds)))
    differences: list[float] = []
    for _ in range(math.ceil(RESAMPLES / batch)):
        drawn = random.multinomial(clusters, counts / clusters, size=batch)
        differences += ((drawn @ kind_nets) / (drawn @ kind_sizes)).tolist()
    low, high = np.quantile(differences, [ALPHA / 2, 1 - ALPHA / 2]).tolist()
    return round(low, 6), round(high, 6)


def holm(p_values: Mapping[str, float]) -> dict[str, float]:
    """Adjust p-values so that the chance of any false finding among them stays at alpha."""
    adjusted: dict[str, float] = {}
    highest = 0.0
    for rank, name in enumerate(sorted(p_values, key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[name]))
        adjusted[name] = highest
    return adjusted
