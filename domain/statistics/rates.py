"""Intervals on a rate, and tests between two."""

import math

from .paired import log_choose

Z_95 = 1.959963984540054


def rate(part: float, whole: float) -> float:
    return round(part / whole, 6) if whole else 0.0


def wilson(hits: int, n: int) -> tuple[float, float]:
    """The 95% score interval."""
    if not n:
        return 0.0, 1.0
    middle = (hits + Z_95**2 / 2) / (n + Z_95**2)
    half = Z_95 * math.sqrt(hits * (n - hits) / n + Z_95**2 / 4) / (n + Z_95**2)
    return round(max(0.0, middle - half), 6), round(min(1.0, middle + half), 6)


def fisher_greater(hits: int, n: int, other_hits: int, other_n: int) -> float:
    """Fisher's exact one-sided p-value for the first rate being the higher."""
    total = hits + other_hits
    ways = log_choose(n + other_n, total)
    tail = (log_choose(n, k) + log_choose(other_n, total - k) - ways for k in range(hits, min(n, total) + 1))
    return min(1.0, math.fsum(map(math.exp, tail)))
