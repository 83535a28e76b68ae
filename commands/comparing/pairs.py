"""Reads both versions' labels for every item, a page at a time, into columns."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...domain.classification.style import normalize
from ...domain.hashing import canonical
from ...domain.statistics.columns import ABSENT, Codes, Column, FieldPairs, Integers, Mask
from ..store import Store
from .label_codes import FieldReader, LabelCodes
from .sides import COMPARED, PAIRED, Sides

PAGE = 10_000
MAX_STYLED = 2000
"""When neither version recorded verbal style, it is read from the texts of a task this small. That is slow."""
_GROUPS = ("subject", "category", "mode", "verbal_style")
_TEXT = "(SELECT text FROM texts WHERE position = i.text_position AND name = 'text')"
_SIDE = (
    "{0}.labels, {0}.source = 'imported', nullif({0}.confidence, '{{}}'), {0}.cost_usd, "
    "CASE WHEN {0}.source != 'keyword' AND {0}.keywords != '{{}}' THEN {0}.keywords END"
)
_EXAMPLES = f"""SELECT number, {_TEXT} FROM items AS i WHERE +task = ? AND text_position IN (
  SELECT position FROM texts WHERE name = 'text' AND trim(text, char(9, 10, 13, 32)) IN (SELECT value FROM json_each(?))
)"""


@dataclass
class Totals:
    """What one version's classifications add up to on the compared items. The counters are by field."""

    cost_usd: float | None = 0.0
    confidence: dict[str, float] = field(default_factory=dict[str, float])
    with_confidence: Counter[str] = field(default_factory=Counter[str])
    second_opinions: Counter[str] = field(default_factory=Counter[str])
    disagreements: Counter[str] = field(default_factory=Counter[str])


@dataclass(frozen=True)
class Pairs:
    """The compared items. `numbers` holds each one's number in the order of recording."""

    numbers: Integers
    subjects: Column
    groups: dict[str, Column]
    fields: dict[str, FieldPairs]
    totals: tuple[Totals, Totals]


def load_pairs(store: Store, sides: Sides, items: int) -> Pairs:
    recorded = sides.a.pack.normalize_verbal_style or sides.b.pack.normalize_verbal_style
    from_texts = not recorded and items <= MAX_STYLED
    style = f"verbal_style({_TEXT})" if from_texts else "coalesce(b.verbal_style, a.verbal_style)"
    sql = (
        f"SELECT i.number, i.subject, i.category, i.mode, {style}, i.gold, {_SIDE.format('a')}, "
        f"{_SIDE.format('b')} {PAIRED} WHERE +i.task = :task AND {COMPARED}"
    )
    columns = _Columns(sides)
    with store.reading() as connection:
        if from_texts:
            connection.create_function("verbal_style", 1, _style_of)
        cursor = connection.execute(sql, sides.parameters)
        while rows := cursor.fetchmany(PAGE):
            columns.add(list(zip(*rows, strict=True)))
    return columns.pairs()


def pack_examples(store: Store, sides: Sides, pairs: Pairs) -> dict[str, Mask]:
    """For each field with gold, which items are examples for it in either pack."""
    examples = {
        name: {
            example.strip()
            for side in (sides.a, sides.b)
            for spec in side.pack.fields[name].labels.values()
            for example in spec.examples
        }
        for name, field in pairs.fields.items()
        if field.judged.any()
    }
    wanted = set[str]().union(*examples.values())
    found = store.query(_EXAMPLES, (sides.task, canonical(wanted).decode())) if wanted else []
    return {
        name: np.isin(pairs.numbers, [number for number, text in found if text.strip() in texts])
        for name, texts in examples.items()
    }


def _style_of(text: str) -> str:
    return normalize(text)[1]


class _Columns:
    def __init__(self, sides: Sides) -> None:
        self.many = sides.many
        self.totals = (Totals(), Totals())
        self.group_codes = {name: Codes[str]() for name in _GROUPS}
        self.labels = LabelCodes(sides)
        self.confidence = FieldReader(sides.fields, float | None)
        self.pages: dict[tuple[str, str], list[Integers]] = {}

    def add(self, page: list[tuple[Any, ...]]) -> None:
        self._keep("item", "number", np.array(page[0], dtype=np.int64))
        for name, values in zip(_GROUPS, page[1:5], strict=True):
            self._keep("item", name, self.group_codes[name].of(values))
        for name, codes in self.labels.split(page[5]).items():
            self._keep("gold", name, np.where(codes == self.labels.codes[name][()], ABSENT, codes))
        # Most items have the same labels on both sides, so read together they are decoded once.
        both, size = self.labels.split(page[6] + page[11]), len(page[0])
        self._add_side("a", self.totals[0], {name: codes[:size] for name, codes in both.items()}, *page[7:11])
        self._add_side("b", self.totals[1], {name: codes[size:] for name, codes in both.items()}, *page[12:16])

    def pairs(self) -> Pairs:
        groups = {name: Column(self._whole("item", name), list(self.group_codes[name])) for name in _GROUPS}
        fields = {
            name: FieldPairs(
                a=self._whole("a", name),
                b=self._whole("b", name),
                gold=self._whole("gold", name),
                names=[names or () for names in codes],
                many=self.many[name],
            )
            for name, codes in self.labels.codes.items()
        }
        return Pairs(self._whole("item", "number"), groups.pop("subject"), groups, fields, self.totals)

    def _add_side(self, side: str, totals: Totals, labels: dict[str, Integers], *columns: tuple[Any, ...]) -> None:
        imported, confidence, costs, keywords = columns
        totals.cost_usd = None if totals.cost_usd is None or None in costs else totals.cost_usd + sum(costs)
        sure = self.confidence.columns(filter(None, confidence))
        may_lack_labels = np.array(imported, dtype=np.bool_)
        opinions = self.labels.split(keywords)
        for name, codes in labels.items():
            none_applies = self.labels.codes[name][()]
            codes[(codes == ABSENT) & ~may_lack_labels] = none_applies
            self._keep(side, name, codes)
            given = [each for each in sure[name] if each is not None]
            totals.confidence[name] = totals.confidence.get(name, 0.0) + sum(given)
            totals.with_confidence[name] += len(given)
            both = (opinions[name] != ABSENT) & (codes != ABSENT) & (codes != none_applies)
            totals.second_opinions[name] += int(both.sum())
            totals.disagreements[name] += int((both & (opinions[name] != codes)).sum())

    def _keep(self, kind: str, name: str, codes: Integers) -> None:
        self.pages.setdefault((kind, name), []).append(codes)

    def _whole(self, kind: str, name: str) -> Integers:
        return np.concatenate(self.pages.pop((kind, name), [np.zeros(0, np.int32)]))
