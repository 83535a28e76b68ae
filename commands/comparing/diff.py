"""Compare two prompt versions, and say whether the second is better."""

import numpy as np
from msgspec.structs import replace

from ...domain.classification.classifier import Classifier
from ...domain.classification.tasks import Coverage
from ...domain.errors import InputError
from ...domain.statistics import accuracy, changes, verdicts
from ...domain.statistics.accuracy import Gold
from ...domain.statistics.columns import FieldPairs, Integers
from ...domain.statistics.pack_changes import pack_changes
from ...domain.statistics.paired import holm
from ...domain.statistics.rates import rate
from ..extracting.predict_better import predict_better
from ..store import Store
from ..versions import coverage
from . import wording
from .flips import Flip, flips_of_item
from .movers import profile_impact
from .noise_floor import noise_floor
from .pairs import Pairs, load_pairs, pack_examples
from .results import Diff, FieldDiff, Shift
from .sides import PAIRED, Sides

MAX_TOP = 10_000


def diff(store: Store, a: str, b: str, *, top: int = 10, seed: int = 0) -> Diff:
    """`top` bounds the examples of each field and the profiles listed. `seed` moves only the intervals."""
    if not 0 <= top <= MAX_TOP or seed < 0:
        raise InputError(f"--top takes 0 to {MAX_TOP:,}, and --seed a number from 0 up.")
    with store.reading():
        sides = Sides(store, a, b)
        [(items,)] = store.query("SELECT count(*) FROM items WHERE task = ?", (sides.task,))
        pairs = load_pairs(store, sides, items)
        covered = {side.version: _coverage(store, side, items, len(pairs.numbers)) for side in (sides.a, sides.b)}
        golds = _scores(store, sides, pairs, seed)
        fields = {name: _field(store, sides, pairs, name, golds.get(name), top) for name in sides.fields}
        profiles = profile_impact(store, sides, pairs, top)
        fallbacks = _fallbacks(store, sides) if any(each.fallbacks for each in covered.values()) else 0
        predictions = predict_better(store, sides.a, sides.b, seed) if profiles.compared else None
        position = store.head()
    added, removed = (sorted(side.pack.fields.keys() - fields.keys()) for side in (sides.b, sides.a))
    found: list[verdicts.Verdict] = [field.verdict for field in fields.values() if field.compared]
    result = Diff(
        verdict=verdicts.overall([*found, "changed"] if added or removed else found),
        a=sides.a.version,
        b=sides.b.version,
        task=sides.task,
        position=position,
        items=items,
        compared=len(pairs.numbers),
        missing=items - len(pairs.numbers) - fallbacks,
        fallbacks=fallbacks,
        flipped=int(np.any([field.flipped for field in pairs.fields.values()], axis=0).sum()),
        profiles_moved=profiles.moved,
        coverage=covered,
        cost_usd=Shift(*(None if each.cost_usd is None else round(each.cost_usd, 6) for each in pairs.totals)),
        fields=fields,
        fields_added=added,
        fields_removed=removed,
        profiles=profiles,
        predictions=predictions,
        pack_changes=pack_changes(sides.a.pack, sides.b.pack),
    )
    return replace(result, summary=wording.summary(result), warnings=tuple(wording.warnings(result)))


def _coverage(store: Store, side: Classifier, items: int, compared: int) -> Coverage:
    """When every item was compared, there is no need to count again."""
    covered = Coverage(items, items, 0) if compared == items else coverage(store, side.task, side.version)
    if not covered.labelled + covered.fallbacks:
        raise InputError(f"{side.version} has labelled nothing yet. Run `onrecord backfill --prompt {side.version}`.")
    return covered


def _scores(store: Store, sides: Sides, pairs: Pairs, seed: int) -> dict[str, Gold]:
    scored: dict[str, Gold] = {}
    for name, examples in pack_examples(store, sides, pairs).items():
        if gold := accuracy.score(pairs.fields[name], pairs.subjects, examples, np.random.default_rng(seed)):
            scored[name] = gold
    adjusted = holm({name: gold.p_value for name, gold in scored.items()})
    return {name: replace(gold, p_adjusted=adjusted[name]) for name, gold in scored.items()}


def _field(store: Store, sides: Sides, pairs: Pairs, name: str, gold: Gold | None, top: int) -> FieldDiff:
    field = pairs.fields[name]
    compared, flipped = int(field.compared.sum()), int(field.flipped.sum())
    floor = noise_floor(store, (sides.a.version, sides.b.version), name)
    change = verdicts.change_of(flipped, compared, floor, len(pairs.fields))
    from_to, shares = changes.from_to(field)
    return FieldDiff(
        verdict=verdicts.verdict_of(change, gold) if compared else "inconclusive",
        change=change,
        compared=compared,
        missing=len(pairs.numbers) - compared,
        flipped=flipped,
        flip_rate=rate(flipped, compared),
        many=field.many,
        gold=gold,
        noise_floor=floor,
        confidence=Shift(*(_mean(t.confidence.get(name, 0), t.with_confidence[name]) for t in pairs.totals)),
        disagreement_rate=Shift(*(_mean(t.disagreements[name], t.second_opinions[name]) for t in pairs.totals)),
        labels_added=sides.only_in(sides.b, name),
        labels_removed=sides.only_in(sides.a, name),
        from_to=from_to,
        shares=shares,
        slices=changes.slices(field, pairs.groups),
        examples=_examples(store, sides, name, pairs.numbers[_telling(field, pairs.numbers)[:top]].tolist()),
    )


def _telling(field: FieldPairs, numbers: Integers) -> Integers:
    """The flipped rows: first one of each kind of flip, commonest kind first, then the rest in recorded order."""
    rows = np.flatnonzero(field.flipped)
    rows = rows[np.argsort(numbers[rows])]
    kinds = field.a[rows].astype(np.int64) * len(field.names) + field.b[rows]
    _, firsts, counts = np.unique(kinds, return_index=True, return_counts=True)
    return np.concatenate([rows[firsts[np.lexsort((firsts, -counts))]], np.delete(rows, firsts)])


def _examples(store: Store, sides: Sides, name: str, numbers: list[int]) -> list[Flip]:
    return [flip for number in numbers for flip in flips_of_item(store, sides, number) if flip.field == name]


def _fallbacks(store: Store, sides: Sides) -> int:
    sql = f"SELECT count(*) {PAIRED} WHERE +i.task = :task AND 'keyword_fallback' IN (a.source, b.source)"
    with store.reading() as connection:
        return connection.execute(sql, sides.parameters).fetchone()[0]


def _mean(total: float, n: int) -> float | None:
    return rate(total, n) if n else None
