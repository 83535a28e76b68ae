"""What changed in one field: from which label to which, and in which kinds of item."""

from collections import Counter

import numpy as np
from msgspec import Struct

from ..classification.events import Label
from .columns import ABSENT, Column, FieldPairs, Names, totals
from .rates import rate

MAX_TRANSITIONS = 10_000
MAX_SLICES = 100


class Transition(Struct, frozen=True):
    """`n` items had the label `a` and now have `b`. A label of None says that none applied."""

    a: Label
    b: Label
    n: int


class LabelShift(Struct, frozen=True):
    label: str
    share_a: float
    share_b: float
    gained: int
    lost: int


class Slice(Struct, frozen=True):
    """`fixed` and `broken` count the items with gold. They describe, and are not tested."""

    value: str
    n: int
    flipped: int
    flip_rate: float
    fixed: int
    broken: int


def as_label(names: Names, *, many: bool) -> Label:
    return names if many else next(iter(names), None)


def from_to(pairs: FieldPairs) -> tuple[list[Transition], list[LabelShift]]:
    """The from-to table with its largest cells first, and each label's share with the largest shifts first."""
    cells = sorted(pairs.count(pairs.a, pairs.b, pairs.compared), key=lambda cell: (-cell[2], cell))
    kept, gained, lost = Counter[str](), Counter[str](), Counter[str]()
    for before, after, n in cells:
        for name in before:
            (kept if name in after else lost)[name] += n
        for name in after:
            if name not in before:
                gained[name] += n
    total = sum(n for _, _, n in cells)
    names = sorted(kept + gained + lost, key=lambda name: (-abs(gained[name] - lost[name]), name))
    shifts = [
        LabelShift(n, rate(kept[n] + lost[n], total), rate(kept[n] + gained[n], total), gained[n], lost[n])
        for n in names
    ]
    table = [
        Transition(as_label(before, many=pairs.many), as_label(after, many=pairs.many), n)
        for before, after, n in cells[:MAX_TRANSITIONS]
    ]
    return table, shifts


def slices(pairs: FieldPairs, columns: dict[str, Column]) -> dict[str, list[Slice]]:
    """For each column that has values, its largest groups, those that flip most first."""
    columns = {name: column for name, column in columns.items() if len(column.values) > 1}
    if not columns:
        return {}
    right_a, right_b = pairs.right
    counted = (pairs.compared, pairs.flipped, right_b & ~right_a, right_a & ~right_b)
    found: dict[str, list[Slice]] = {}
    for name, column in columns.items():
        counts = np.array([totals(column.codes, rows, len(column.values)) for rows in counted]).T
        counts[ABSENT] = 0
        groups: list[Slice] = []
        for code in np.argsort(-counts[:, 0], kind="stable")[:MAX_SLICES].tolist():
            n, flipped, fixed, broken = counts[code].tolist()
            if n:
                groups.append(Slice(column.values[int(code)] or "", n, flipped, rate(flipped, n), fixed, broken))
        found[name] = sorted(groups, key=lambda group: (-group.flip_rate, group.value))
    return found
