"""Audit whether a version's labels hold when it is asked again (noise), or in other words (style)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

from msgspec import Struct

from ...domain.classification.events import Classified, Label
from ...domain.errors import InputError
from ...domain.events import Record
from ...domain.statistics import probes
from ...domain.statistics.events import Audit, AuditRecorded, Finding, Probed, Wording
from ...domain.statistics.probes import Pair
from ...domain.statistics.rates import rate
from ...domain.statistics.rewording import reworded
from ...domain.statistics.verdicts import NoiseFloor
from ..evaluation.scoreboard import record_measures
from ..labelling.limits import Limits
from ..labelling.models import require_model
from ..labelling.selection import Sample
from ..store import Store
from ..versions import find_classifier, version_stream
from .noise_floor import noise_floor
from .probing import Sampled, draw, probe

MAX_SAMPLE = 10_000
EXAMPLES = 10


class ProbeFlip(Struct, frozen=True):
    """`text` is what the model was given."""

    id: str
    field: str
    wording: Wording
    before: Label
    after: Label
    text: str


class Stability(Struct, frozen=True, kw_only=True):
    """`compared`, `flipped` and `flip_rate` count each wording of each item once, whichever fields flipped."""

    audit: Audit
    task: str
    version: str
    seed: int
    sample: int
    compared: int
    flipped: int
    flip_rate: float | None
    failed: int
    """Calls that gave no usable label. They count as no flip and in no rate."""
    reasons: dict[str, int]
    stopped: str | None
    cost_usd: float | None
    findings: tuple[Finding, ...]
    noise_floors: dict[str, NoiseFloor]
    """By field, where a noise audit of the version is on record."""
    examples: list[ProbeFlip]
    position: int


def audit_stability(
    store: Store, kind: Audit, prompt: str | None, task: str | None, sample: int, seed: int, limits: Limits
) -> Stability:
    if not 1 <= sample <= MAX_SAMPLE or seed < 0:
        raise InputError(f"--sample takes 1 to {MAX_SAMPLE:,} items, and --seed a number from 0 up.")
    store.head()
    classifier = find_classifier(store, prompt, task)
    require_model(classifier)
    items = draw(store, classifier, Sample(sample, seed))
    records, stopped = probe(store, classifier, items, probes.WORDINGS[kind], limits, seed)
    begun = AuditRecorded(
        audit=kind,
        task=classifier.task,
        version=classifier.version,
        pack=classifier.sha,
        seed=seed,
        sample=len(items),
        pairs=tuple(_paired(items, records)),
        findings=(),
        stopped="budget" if stopped else None,
        engine=probes.ENGINE,
        trace_hash="",
    )
    with store.writing():
        events = {each: store.log.record(each).event for pair in begun.pairs for each in pair}
        pairs = [(cast(Classified | Probed, events[base]), cast(Probed, events[again])) for base, again in begun.pairs]
        audit = probes.concluded(begun, pairs, list(classifier.pack.fields))
        [record] = store.append([(version_stream(audit.version), audit)])
        result = _result(store, audit, pairs, [cast(Probed, each.event) for each in records], record.position)
        record_measures(
            store,
            f"audit {kind}",
            _metrics(result),
            engine=audit.engine,
            cases=result.compared,
            version=audit.version,
            packs=[audit.pack],
            basis=record.position,
        )
    return result


def _paired(items: Sequence[Sampled], records: Sequence[Record]) -> Iterator[tuple[int, int]]:
    bases = {each.item: each.labelled_at for each in items}
    for record in records:
        event = cast(Probed, record.event)
        if event.failure is not None:
            continue
        if event.wording == "original":
            bases[event.item] = record.position
        elif base := bases[event.item]:
            yield base, record.position


def _result(store: Store, audit: AuditRecorded, pairs: list[Pair], asked: list[Probed], position: int) -> Stability:
    flipped = [pair for pair in pairs if probes.flipped_fields(pair)]
    reasons = Counter(each.failure for each in asked if each.failure)
    costs = [each.call.cost_usd for each in asked if each.call]
    floors = {each.field: noise_floor(store, [audit.version], each.field) for each in audit.findings}
    return Stability(
        audit=audit.audit,
        task=audit.task,
        version=audit.version,
        seed=audit.seed,
        sample=audit.sample,
        compared=len(pairs),
        flipped=len(flipped),
        flip_rate=rate(len(flipped), len(pairs)) if pairs else None,
        failed=reasons.total(),
        reasons=dict(reasons),
        stopped=audit.stopped,
        cost_usd=None if None in costs else round(sum(cost or 0.0 for cost in costs), 8),
        findings=audit.findings,
        noise_floors={field: floor for field, floor in floors.items() if floor},
        examples=list(islice(_examples(store, flipped), EXAMPLES)),
        position=position,
    )


def _examples(store: Store, flipped: Sequence[Pair]) -> Iterator[ProbeFlip]:
    for base, again in flipped:
        if (text := store.log.texts(again.text_position).get("text")) is not None:
            field = probes.flipped_fields((base, again))[0]
            labels = base.labels.get(field), again.labels[field]
            yield ProbeFlip(again.item, field, again.wording, *labels, reworded(text, again.phrasing))


def _metrics(result: Stability) -> dict[str, float | None]:
    """The scoreboard's line pools the fields. The `audits` table has each."""
    metrics = {"flip_rate": result.flip_rate}
    for wording in probes.WORDINGS["style"]:
        shifts = [
            f.confidence_shift for f in result.findings if f.wording == wording and f.confidence_shift is not None
        ]
        metrics[f"{wording}_confidence_shift"] = sum(shifts) / len(shifts) if shifts else None
    return metrics
