"""Finds real shifts in a classifier's rates over time, and says what kind of harm each is.

Signal is *missing* when items have no label from the model: profiles are thin, but not wrong. It is *contaminated*
when labels keep coming and no longer mean the same: nothing fails, and profiles go wrong.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ..hashing import digest
from .columns import ABSENT, Integers, Mask, totals
from .events import DriftRecorded, Flag, Harm, Measure, ModelSpan, Series
from .rates import fisher_greater, rate

ENGINE = "drift-1"
FALSE_ALARMS = 0.01
"""The most that an audit of a steady classifier may flag, over all of its rates and windows."""
LEAST_SHIFT = 0.03
MOST_MISSING = 0.05
"""More than this is flagged even if it has always been so."""
_MISSING: tuple[Measure, ...] = ("coverage", "fallback", "unlabelled")


@dataclass(frozen=True)
class Timeline:
    """Each item's window and subject."""

    window: Integers
    windows: int
    subjects: Integers

    def series(self, measure: Measure, hits: Mask, among: Mask, field: str | None = None) -> Series:
        counts = (tuple(totals(self.window, rows, self.windows).tolist()) for rows in (hits & among, among))
        series = Series(measure=measure, field=field, hits=next(counts), n=next(counts))
        span = _sharpest(series)
        return replace(series, design_effect=self._design_effect(hits, among, span)) if span else series

    def _design_effect(self, hits: Mask, among: Mask, span: range) -> float:
        """The variance of the shift with subjects as clusters, over its variance with independent items."""
        inside = (self.window >= span.start) & (self.window < span.stop)
        pull = np.zeros(len(hits))
        for rows, sign in ((among & inside, 1), (among & ~inside, -1)):
            pull[rows] = sign * (hits[rows] - hits[rows].mean()) / rows.sum()
        alone = self.subjects == ABSENT
        clustered = (np.bincount(self.subjects[~alone], pull[~alone]) ** 2).sum() + (pull[alone] ** 2).sum()
        independent = (pull**2).sum()
        return round(max(1.0, float(clustered / independent)), 3) if independent else 1.0


def judged(audit: DriftRecorded) -> DriftRecorded:
    """`audit` with the flags that its counts give."""
    flags = tuple(_flags(audit.series, audit.models))
    found = [(flag.signal, flag.measure, flag.field, flag.label, flag.first, flag.last) for flag in flags]
    return replace(audit, flags=flags, engine=ENGINE, trace_hash=digest([ENGINE, audit.pack, audit.series, found]))


def _flags(all_series: Sequence[Series], models: Sequence[ModelSpan]) -> Iterator[Flag]:
    if len(models) > 1:
        yield Flag(signal="contaminated", measure="model")
    tests = sum(len(_spans(len(series.n))) for series in all_series)
    for series in all_series:
        if flag := _shift(series, tests) or _always_missing(series):
            yield flag


def _shift(series: Series, tests: int) -> Flag | None:
    span = _sharpest(series)
    if span is None:
        return None
    inside, outside = _contrast(series, span)
    during, before = rate(*inside), rate(*outside)
    if abs(during - before) < LEAST_SHIFT:
        return None
    higher, lower = (inside, outside) if during > before else (outside, inside)
    p_value = 2 * tests * fisher_greater(*(round(count / series.design_effect) for count in (*higher, *lower)))
    if p_value >= FALSE_ALARMS:
        return None
    return Flag(
        signal=_harm(series, span, during - before),
        measure=series.measure,
        field=series.field,
        label=series.label,
        first=span.start,
        last=span.stop - 1,
        before=before,
        during=during,
        p_value=float(f"{p_value:.3g}"),
    )


def _always_missing(series: Series) -> Flag | None:
    if series.measure not in _MISSING or not sum(series.n):
        return None
    overall = rate(sum(series.hits), sum(series.n))
    if round(1 - overall if series.measure == "coverage" else overall, 6) <= MOST_MISSING:
        return None
    return Flag(signal="missing", measure=series.measure, field=series.field, during=overall)


def _harm(series: Series, span: range, shift: float) -> Harm:
    if series.measure in _MISSING:
        return "missing"
    if any(series.keyword_hits):
        # Keywords cannot drift. If they find the label more or less often too, it is the texts that changed.
        inside, outside = _split(series.keyword_hits, series.n, span)
        recall = min(1.0, sum(series.keyword_hits) / max(1, sum(series.hits)))
        if (rate(*inside) - rate(*outside)) / (shift * recall) >= 0.5 and _z(inside, outside) >= 2:
            return "population"
    return "contaminated"


def _spans(windows: int) -> list[range]:
    """Every run of windows that could differ from the rest. One from the first window is the rest of another."""
    return [range(start, stop) for start in range(1, windows) for stop in range(start + 1, windows + 1)]


def _sharpest(series: Series) -> range | None:
    contrasts = {span: _contrast(series, span) for span in _spans(len(series.n))}
    scores = {span: _z(*pair) for span, pair in contrasts.items() if series.measure != "sync" or _fell(*pair)}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _contrast(series: Series, span: range) -> tuple[tuple[int, int], tuple[int, int]]:
    """A sync score rises as profiles fill, so it is held only against the windows before, and only a fall counts."""
    end = span.stop if series.measure == "sync" else None
    return _split(series.hits[:end], series.n[:end], span)


def _fell(inside: tuple[int, int], outside: tuple[int, int]) -> bool:
    return inside[0] * outside[1] < outside[0] * inside[1]


def _split(hits: Sequence[int], n: Sequence[int], span: range) -> tuple[tuple[int, int], tuple[int, int]]:
    inside = sum(hits[span.start : span.stop]), sum(n[span.start : span.stop])
    return inside, (sum(hits) - inside[0], sum(n) - inside[1])


def _z(first: tuple[int, int], second: tuple[int, int]) -> float:
    if not (first[1] and second[1]):
        return 0.0
    pooled = (first[0] + second[0]) / (first[1] + second[1])
    variance = pooled * (1 - pooled) * (1 / first[1] + 1 / second[1])
    return abs(first[0] / first[1] - second[0] / second[1]) / math.sqrt(variance) if variance else 0.0
