"""Audit how a version's labels have moved over time."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ...domain.errors import InputError
from ...domain.statistics import drift
from ...domain.statistics.events import DriftRecorded, Flag, Measure, ModelSpan, Series
from ...domain.statistics.rates import rate
from ..evaluation.scoreboard import record_measures
from ..store import Store
from ..versions import coverage, find_classifier, pin, version_stream
from .drift_series import label_series, load_history, model_spans, sync_series
from .sides import Sides

_RATES: dict[Measure, str] = {
    "coverage": "coverage",
    "fallback": "the fallback rate",
    "unlabelled": "the share of items with no label for {field}",
    "disagreement": "the rate at which keywords disagree on {field}",
    "alignment": "the rate at which stated and chosen drivers align",
    "sync": "the sync score",
    "share": "the share of {label} in {field}",
}


class Window(Struct, frozen=True):
    """A rate is None where no item of the window counts toward it."""

    name: str
    items: int
    coverage: float | None
    fallback_rate: float | None
    disagreement_rate: float | None
    alignment_rate: float | None
    sync_rate: float | None
    shares: dict[str, dict[str, float]]


class Alert(Struct, frozen=True):
    signal: str
    measure: str
    field: str | None
    label: str | None
    windows: tuple[str, ...]
    before: float | None
    during: float | None
    p_value: float | None
    """Corrected for every rate and run of windows that was looked at."""
    message: str


class Drift(Struct, frozen=True, kw_only=True):
    verdict: Literal["steady", "population", "missing", "contaminated"]
    """The gravest signal among the flags."""
    task: str
    version: str
    items: int
    by: str
    flags: list[Alert]
    windows: list[Window]
    models: tuple[ModelSpan, ...]
    position: int


def audit_drift(store: Store, prompt: str | None, task: str | None, by: str | None) -> Drift:
    with store.reading():
        classifier = find_classifier(store, prompt, task)
        version = classifier.version
        covered = coverage(store, classifier.task, version)
        if not covered.labelled + covered.fallbacks:
            raise InputError(f"{version} has labelled nothing yet. Run `onrecord backfill --prompt {version}`.")
        sides = Sides(store, version, version)
        history = load_history(store, sides, by)
        series = [*label_series(history, sides), *sync_series(store, history, version)]
        models = model_spans(store, version)
    counted = DriftRecorded(
        task=classifier.task,
        version=version,
        pack=classifier.sha,
        by=history.by,
        windows=tuple(history.windows),
        series=tuple(each for each in series if any(each.n)),
        models=models,
        flags=(),
        engine=drift.ENGINE,
        trace_hash="",
    )
    audit = drift.judged(counted)
    with store.writing():
        pin(store, classifier)
        [record] = store.append([(version_stream(version), audit)])
        record_measures(
            store,
            "audit drift",
            _metrics(audit),
            engine=drift.ENGINE,
            cases=covered.items,
            version=version,
            packs=[classifier.sha],
            basis=record.position,
        )
    return _result(audit, covered.items, record.position)


def _result(audit: DriftRecorded, items: int, position: int) -> Drift:
    gravest = ("contaminated", "missing", "population")
    flags = sorted(audit.flags, key=lambda flag: (gravest.index(flag.signal), flag.measure == "share"))
    return Drift(
        verdict=flags[0].signal if flags else "steady",
        task=audit.task,
        version=audit.version,
        items=items,
        by=audit.by,
        flags=[_alert(audit, flag) for flag in flags],
        windows=[_window(audit, index) for index in range(len(audit.windows))],
        models=audit.models,
        position=position,
    )


def _window(audit: DriftRecorded, index: int) -> Window:
    shares: dict[str, dict[str, float]] = {}
    for each in audit.series:
        if each.field and each.label and each.hits[index]:
            shares.setdefault(each.field, {})[each.label] = rate(each.hits[index], each.n[index])
    items = next(each.n[index] for each in audit.series if each.measure == "coverage")
    return Window(
        name=audit.windows[index], items=items, shares=shares, **_rates(audit.series, slice(index, index + 1))
    )


def _rates(series: Sequence[Series], windows: slice) -> dict[str, float | None]:
    """Disagreement counts each field of each item."""
    rates: dict[str, float | None] = {}
    for name in ("coverage", "fallback_rate", "disagreement_rate", "alignment_rate", "sync_rate"):
        chosen = [each for each in series if each.measure == name.removesuffix("_rate")]
        n = sum(sum(each.n[windows]) for each in chosen)
        rates[name] = rate(sum(sum(each.hits[windows]) for each in chosen), n) if n else None
    return rates


def _metrics(audit: DriftRecorded) -> dict[str, float | None]:
    return _rates(audit.series, slice(None)) | {"flags": len(audit.flags)}


def _alert(audit: DriftRecorded, flag: Flag) -> Alert:
    windows = audit.windows[flag.first : flag.last + 1] if flag.last is not None else ()
    figures = (flag.before, flag.during, flag.p_value)
    return Alert(flag.signal, flag.measure, flag.field, flag.label, windows, *figures, _message(audit, flag, windows))


def _message(audit: DriftRecorded, flag: Flag, windows: Sequence[str]) -> str:
    if flag.measure == "model":
        spans = (f"{each.model} ({each.items:,} items, from position {each.first_position})" for each in audit.models)
        return f"the model that answered changed: {', then '.join(spans)}"
    what = _RATES[flag.measure].format(field=flag.field, label=flag.label)
    if flag.before is None or flag.during is None:
        return f"{what} is {flag.during:.1%} overall"
    first, last = windows[0], windows[-1]
    if audit.by == "items":
        when = f"in items {first.partition('-')[0]} to {last.partition('-')[2]}"
    else:
        when = f"in {first}" if first == last else f"from {first} to {last}"
    return (
        f"{what} {'rose' if flag.during > flag.before else 'fell'} from {flag.before:.1%} to {flag.during:.1%} {when}"
    )
