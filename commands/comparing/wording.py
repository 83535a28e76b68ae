"""A diff in words, the same in the terminal, the JSON and the HTML report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, cast

from ...domain.classification.events import Label
from ...domain.errors import excerpt
from ...domain.statistics.accuracy import Gold, PairedTest
from ...domain.statistics.pack_changes import PackChange
from ...domain.statistics.paired import ALPHA, FEWEST_CLUSTERS
from ..extracting.predict_better import PredictionDiff
from .movers import Mover
from .results import Diff, FieldDiff, Shift

NO_LABEL = "(none)"


def summary(diff: Diff) -> str:
    """The answer to "should I ship this?", on one line."""
    a, b = diff.a, diff.b
    deciding = {name: field for name, field in diff.fields.items() if field.verdict == diff.verdict and field.gold}
    evidence = "; ".join(f"{name} {_evidence(field.gold)}" for name, field in deciding.items() if field.gold)
    flips = f"{diff.flipped:,} of {diff.compared:,} items flipped"
    same = f"{b} gives the same labels as {a} on all {diff.compared:,} items compared"
    if diff.verdict == "worse":
        gains = [name for name, field in diff.fields.items() if field.verdict == "better"]
        return f"{b} is worse than {a}: {evidence}." + (f" It is better on {', '.join(gains)}." if gains else "")
    if diff.verdict == "better":
        return f"{b} is better than {a}: {evidence}."
    if diff.verdict == "inconclusive":
        if not evidence:
            return f"{a} and {b} have no labels for the same items, so there is nothing to compare."
        if not diff.flipped:
            return f"{same}, so it is just as accurate.{_reweighed(diff)}"
        return f"gold cannot tell {b} from {a}: {evidence}."
    if diff.verdict == "within_noise":
        return f"{flips} from {a} to {b}, no more than labelling them again would flip."
    if diff.verdict == "identical":
        return f"{same}.{_reweighed(diff)}"
    reshaped = ", and the fields differ" if diff.fields_added or diff.fields_removed else ""
    return f"{flips} from {a} to {b}{reshaped}. {_without_gold(diff)}"


def warnings(diff: Diff) -> Iterator[str]:
    for version, covered in diff.coverage.items():
        if covered.labelled < covered.items:
            yield (
                f"{version} has labelled {covered.labelled:,} of {covered.items:,} items; the rest are not compared. "
                f"`onrecord backfill --prompt {version}` labels them."
            )
    for name, field in diff.fields.items():
        if field.gold:
            yield from _gold_warnings(name, field.gold)


def _gold_warnings(name: str, gold: Gold) -> Iterator[str]:
    if gold.mostly_flips:
        yield (
            f"{name}: the gold is mostly on flips. That gives the paired test, not overall accuracy: "
            f"the accuracies, F1 and interval hold only for those {gold.n:,} items."
        )
    if gold.pack_examples:
        rest = gold.without_examples
        yield (
            f"{name}: {gold.pack_examples:,} of the {gold.n:,} items with gold are examples in one of the packs, "
            "which inflates its accuracy." + (f" On the other {rest.n:,}: {_tested(rest)}." if rest else "")
        )
    if gold.subjects is not None and gold.subjects < FEWEST_CLUSTERS:
        yield (
            f"{name}: the test counts each subject once, and needs gold from at least {FEWEST_CLUSTERS} subjects "
            f"to tell a gain from chance. This has {gold.subjects}."
        )


def field_facts(field: FieldDiff) -> Iterator[tuple[str, str]]:
    """A field's figures, each with its name."""
    missing = f"; {field.missing:,} more lack this label" if field.missing else ""
    yield "Flipped", f"{field.flipped:,} of {field.compared:,} ({field.flip_rate:.1%}){missing}"
    if floor := field.noise_floor:
        standing = {"changed": "; the flips are beyond it", "within_noise": "; the flips are within it"}
        yield "Noise floor", f"{floor.flip_rate:.1%} of {floor.n:,} labelled again{standing.get(field.change, '')}"
    if gold := field.gold:
        span = f", 95% interval {points(gold.interval[0])} to {points(gold.interval[1])}" if gold.interval else ""
        change = f"{points(gold.difference)} points{span}"
        yield "Accuracy", f"{gold.accuracy_a:.1%} → {gold.accuracy_b:.1%} on {gold.n:,} with gold ({change})"
        yield "Macro-F1", f"{gold.macro_f1_a:.3f} → {gold.macro_f1_b:.3f}"
        method = f"clustered by subject, {gold.subjects:,} in all" if gold.subjects else "exact McNemar"
        corrected = f"; {p_value(gold.p_adjusted)} over all fields" if gold.p_adjusted != gold.p_value else ""
        yield "Paired test", f"{_tested(gold)} ({method}){corrected}"
    if shown := shift(field.confidence, ".2f"):
        yield "Mean confidence", shown
    if shown := shift(field.disagreement_rate, ".1%"):
        yield "Keywords disagree", shown
    for title, labels in (("Labels added", field.labels_added), ("Labels removed", field.labels_removed)):
        if labels:
            yield title, ", ".join(labels)


def scope(diff: Diff) -> str:
    parts = [f"Compared {diff.compared:,} of {diff.items:,} items."]
    if diff.missing or diff.fallbacks:
        parts.append(f"Left out: {diff.missing:,} with a missing label, {diff.fallbacks:,} with a keyword fallback.")
    if diff.cost_usd != Shift(0, 0):
        a, b = ("unknown" if cost is None else f"${cost:,.4f}" for cost in (diff.cost_usd.a, diff.cost_usd.b))
        parts.append(f"Cost: {a} → {b}.")
    for title, names in (("Fields added", diff.fields_added), ("Fields removed", diff.fields_removed)):
        if names:
            parts.append(f"{title}: {', '.join(names)}.")
    return " ".join(parts)


def profile_line(diff: Diff) -> str:
    impact = diff.profiles
    return f"{impact.moved:,} of {impact.compared:,} moved; the top label changed for {impact.top_changed:,}."


def prediction_facts(predictions: PredictionDiff) -> Iterator[tuple[str, str]]:
    for title, test in (("rule predictor", predictions.rule), ("labels alone", predictions.labels_alone)):
        if test is not None:
            counts = f"{test.fixed:,} fixed, {test.broken:,} broken, {p_value(test.p_value)}"
            yield title, f"{test.accuracy_a:.1%} → {test.accuracy_b:.1%} of {test.n:,} choices ({counts})"
    yield "subjects", f"{predictions.subjects:,}" + (", a sample" if predictions.sampled else "")


def _without_gold(diff: Diff) -> str:
    if diff.predictions and diff.predictions.verdict in ("better", "worse"):
        return f"There are no gold labels, but the profiles of {diff.b} predict choices {diff.predictions.verdict}."
    return "Without gold labels, neither can be called better."


def move(mover: Mover) -> str:
    tops = [
        f"top {name} {label(each.top_a)} → {label(each.top_b)}"
        for name, each in mover.fields.items()
        if each.top_a != each.top_b
    ]
    return "; ".join([f"moved {mover.distance:.0%}", *tops])


def pack_change(change: PackChange, limit: int = 60) -> tuple[str, str]:
    """Where, and what."""
    where, a, b = ".".join(change.path), change.a, change.b
    if isinstance(a, list) and isinstance(b, list):
        lists = (("added", cast(list[str], b)), ("removed", cast(list[str], a)))
        parts = [f"{verb} {len(each):,}: {excerpt('; '.join(each), limit)}" for verb, each in lists if each]
        return where, ", ".join(parts) or "reordered"
    if dict in (type(change.a), type(change.b)):
        return where, "added" if change.a is None else "removed"
    if isinstance(change.a, str) and isinstance(change.b, str):
        return where, " → ".join(_setting(text, limit) for text in _from_first_difference(change.a, change.b, limit))
    return where, f"{_setting(change.a, limit)} → {_setting(change.b, limit)}"


def pack_totals(changes: Sequence[PackChange]) -> str:
    """How many examples, keywords and descriptions came and went, over all labels."""
    totals: Counter[str] = Counter()
    for change in changes:
        for verb, entries in (("added", change.b), ("removed", change.a)):
            if isinstance(entries, list):
                totals[f"{change.path[-1].removesuffix('s')}s {verb}"] += len(cast(list[str], entries))
    return f"In all: {', '.join(f'{n:,} {what}' for what, n in (+totals).items())}." if +totals else ""


def label(value: Label) -> str:
    return (value if isinstance(value, str) else " | ".join(value or ())) or NO_LABEL


def points(difference: float) -> str:
    return f"{100 * difference:+.1f}"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def shift(figure: Shift, style: str) -> str:
    if figure.a is None and figure.b is None:
        return ""
    return " → ".join("-" if value is None else format(value, style) for value in (figure.a, figure.b))


def _reweighed(diff: Diff) -> str:
    moved = diff.profiles_moved
    return f" Its profile settings move {moved:,} profile{'s' * (moved > 1)}." if moved else ""


def _evidence(gold: Gold) -> str:
    counts = f"{gold.fixed:,} fixed, {gold.broken:,} broken, {p_value(gold.p_adjusted)}"
    if gold.pack_examples and gold.p_adjusted < ALPHA and not _holds_without_examples(gold):
        counts += ", but only thanks to items that are examples in a pack"
    return f"({counts})" if gold.mostly_flips else f"accuracy {gold.accuracy_a:.1%} → {gold.accuracy_b:.1%} ({counts})"


def _holds_without_examples(gold: Gold) -> bool:
    rest = gold.without_examples
    return rest is not None and rest.p_value < ALPHA and (rest.fixed > rest.broken) == (gold.fixed > gold.broken)


def _tested(test: PairedTest) -> str:
    return f"{test.fixed:,} fixed, {test.broken:,} broken, {p_value(test.p_value)}"


def _setting(value: Any, limit: int) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "(not set)" if value in (None, "") else excerpt(str(value), limit)


def _from_first_difference(a: str, b: str, limit: int) -> tuple[str, str]:
    """Two long texts often start alike, and cutting them short would hide what differs."""
    same = next((n for n, (old, new) in enumerate(zip(a, b, strict=False)) if old != new), min(len(a), len(b)))
    start = a.rfind(" ", 0, max(0, same - 10)) + 1
    return ("…" + a[start:], "…" + b[start:]) if start and max(len(a), len(b)) > limit else (a, b)
