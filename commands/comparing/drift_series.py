"""Counts a version's rates in each window of time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ...domain.statistics import windows
from ...domain.statistics.columns import ABSENT, Codes, Integers, Names, totals
from ...domain.statistics.drift import Timeline
from ...domain.statistics.events import ModelSpan, Series
from ..extracting.sync import outcomes_by_item
from ..store import Store
from .label_codes import LabelCodes
from .pairs import PAGE
from .sides import Sides

MAX_LABELS = 100
"""Shares are followed for this many of a field's labels, the commonest."""
MAX_MODELS = 100
_SOURCES = (None, "keyword_fallback", "keyword", "model", "imported")
_ITEMS = """SELECT i.number, substr(coalesce(i.at, e.recorded_at), 1, 10), i.subject, c.source,
  (SELECT json_extract(body, '$.authentic') FROM profile_updates AS u JOIN events USING (position)
   WHERE u.subject = i.subject AND u.version = :a AND u.item = i.id),
  c.labels, c.keywords
FROM items AS i JOIN events AS e ON e.position = i.text_position
LEFT JOIN classifications AS c ON c.item = i.id AND c.version = :a AND NOT c.stale
WHERE i.task = :task ORDER BY coalesce(i.at, e.recorded_at), i.number"""
_MODELS = """SELECT answered_by, n, first, (SELECT recorded_at FROM events WHERE position = first),
  (SELECT recorded_at FROM events WHERE position = last)
FROM (SELECT answered_by, count(*) AS n, min(position) AS first, max(position) AS last FROM classifications
      WHERE version = ? AND source = 'model' AND answered_by NOT NULL GROUP BY 1) ORDER BY first LIMIT ?"""


@dataclass(frozen=True)
class History:
    """A task's items in time order. `numbers` holds each one's number in the order of recording."""

    by: str
    windows: list[str]
    timeline: Timeline
    numbers: Integers
    sources: Integers
    aligned: Integers
    """1 or 0 where the item has both a stated and a chosen driver, else -1."""
    labels: dict[str, Integers]
    keywords: dict[str, Integers]
    names: dict[str, list[Names]]


def load_history(store: Store, sides: Sides, by: str | None) -> History:
    days, subjects, coder = Codes[str](), Codes[str](), LabelCodes(sides)
    pages: list[list[Integers]] = []
    with store.reading() as connection:
        cursor = connection.execute(_ITEMS, sides.parameters)
        while rows := cursor.fetchmany(PAGE):
            number, day, subject, source, aligned, labels, keywords = zip(*rows, strict=True)
            plain = (number, list(map(_SOURCES.index, source)), [-1 if each is None else each for each in aligned])
            by_field = (*coder.split(labels).values(), *coder.split(keywords).values())
            pages.append([days.of(day), subjects.of(subject), *map(np.array, plain), *by_field])
    day_codes, subject_codes, numbers, sources, alignment, *fields = map(np.concatenate, zip(*pages, strict=True))
    unit, names, window = windows.cut([day for day in days if day], day_codes - 1, by)
    return History(
        by=unit,
        windows=names,
        timeline=Timeline(window, len(names), subject_codes),
        numbers=numbers,
        sources=sources,
        aligned=alignment,
        labels=dict(zip(sides.fields, fields, strict=False)),
        keywords=dict(zip(sides.fields, fields[len(sides.fields) :], strict=True)),
        names={name: [each or () for each in codes] for name, codes in coder.codes.items()},
    )


def label_series(history: History, sides: Sides) -> Iterator[Series]:
    """Fallbacks count as missing and in nothing else, so that an outage does not look like a biased model."""
    timeline, sources = history.timeline, history.sources
    tried, fallback = sources != _SOURCES.index(None), sources == _SOURCES.index("keyword_fallback")
    answered = tried & ~fallback
    yield timeline.series("coverage", tried, np.ones_like(tried))
    yield timeline.series("fallback", fallback, tried)
    yield timeline.series("alignment", history.aligned == 1, answered & (history.aligned >= 0))
    for field, labels in history.labels.items():
        keywords, names = history.keywords[field], history.names[field]
        labelled = answered & np.array([bool(each) for each in names])[labels]
        second_opinion = labelled & (keywords != ABSENT) & (sources != _SOURCES.index("keyword"))
        yield timeline.series("disagreement", labels != keywords, second_opinion, field)
        if not sides.many[field] and (answered & ~labelled).any():
            yield timeline.series("unlabelled", ~labelled, answered, field)
        among = answered if sides.many[field] else labelled
        for label in _commonest(labels[among], names):
            has_label = np.array([label in each for each in names])
            by_keywords = totals(timeline.window, has_label[keywords] & among, timeline.windows)
            share = timeline.series("share", has_label[labels], among, field)
            yield replace(share, label=label, keyword_hits=tuple(by_keywords.tolist()))


def sync_series(store: Store, history: History, version: str) -> Iterator[Series]:
    """How often the ensemble's predictions came true, if it made any."""
    if outcomes := outcomes_by_item(store, version):
        right = [number for number, correct in outcomes.items() if correct]
        yield history.timeline.series("sync", np.isin(history.numbers, right), np.isin(history.numbers, [*outcomes]))


def model_spans(store: Store, version: str) -> tuple[ModelSpan, ...]:
    return tuple(ModelSpan(*row) for row in store.query(_MODELS, (version, MAX_MODELS)))


def _commonest(codes: Integers, names: list[Names]) -> list[str]:
    counts: dict[str, int] = {}
    for labels, n in zip(names, np.bincount(codes).tolist(), strict=False):
        for label in labels if n else ():
            counts[label] = counts.get(label, 0) + n
    return sorted(counts, key=lambda label: (-counts[label], label))[:MAX_LABELS]
