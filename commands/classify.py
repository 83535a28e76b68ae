"""Record items and label them."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from ..domain.classification.classifier import Classifier
from ..domain.classification.events import Call
from ..domain.errors import ProviderError
from ..providers.base import NotInstalledError, Reply
from ..providers.registry import is_hosted
from .intake.items import item_from, read_items
from .intake.options import ReadOptions, Source
from .labelling.committing import Tally, commit
from .labelling.dispatch import KEEP_GOING_HINT
from .labelling.estimate import Estimate, estimate, staged_texts
from .labelling.limits import DEFAULT_LIMITS, Limits
from .labelling.models import labelling_endpoint, require_model
from .labelling.pending import pending
from .labelling.recording import Recorded, record_items
from .labelling.run import Run, label_items, summary
from .labelling.selection import EVERYTHING, Sample, Selection
from .labelling.staging import Stage, Staged, stage_rows
from .labels import LabelRow, label_of
from .store import Store
from .versions import find_classifier

LIVE_RETRIES = 2
_log = logging.getLogger("onrecord")


class SingleRun(Run, frozen=True, kw_only=True):
    label: LabelRow | None
    """None when the subject or the item was erased, or the budget allowed no call."""
    fallback: bool
    """Whether keywords stand in for the model. `errors` then says why."""


def classify(
    store: Store,
    source: Source,
    reading: ReadOptions,
    prompt: str | None,
    task: str | None,
    limits: Limits = DEFAULT_LIMITS,
    sample: Sample = EVERYTHING,
) -> Run:
    """Check every row, record the items, then label those that the version lacks."""
    classifier = _classifier(store, prompt, task)
    recorded = Recorded()
    with Stage() as stage:
        stage_rows(stage, store, classifier, read_items(source, reading), skip_bad_rows=reading.skip_bad_rows)
        try:
            _get_ready(store, classifier, limits)
        except ProviderError:
            if any(staged_texts(store, classifier, stage)):
                raise
        with store.progress("Recording", stage.size) as advance:
            for page in stage.pages():
                stage.note_recorded(filter(None, record_items(store, classifier.task, page, recorded)))
                advance(len(page))
        ids = Selection(stage.recorded, stage.size - recorded.erased, sample)
        tally = label_items(store, classifier, ids, ids.total, limits)
    return summary(classifier, tally, recorded, stage.rejected)


def estimate_classify(
    store: Store,
    source: Source,
    reading: ReadOptions,
    prompt: str | None,
    task: str | None,
    limits: Limits,
    sample: Sample,
) -> Estimate:
    classifier = _classifier(store, prompt, task)
    with Stage() as stage:
        stage_rows(stage, store, classifier, read_items(source, reading), skip_bad_rows=reading.skip_bad_rows)
        total = sum(1 for _ in staged_texts(store, classifier, stage)) if sample.size else stage.size
        texts = Selection(lambda: staged_texts(store, classifier, stage), total, sample)
        return structs.replace(estimate(store, classifier, texts, limits), rejected=stage.rejected)


def classify_one(
    store: Store, cells: Mapping[str, object], prompt: str | None, task: str | None, limits: Limits = DEFAULT_LIMITS
) -> SingleRun:
    """Someone is waiting for this label, so when a hosted model is unusable, keywords stand in."""
    classifier = _classifier(store, prompt, task)
    row = item_from(cells, "The item")
    limits = replace(limits, retries=min(limits.retries, LIVE_RETRIES))
    try:
        _get_ready(store, classifier, limits)
    except NotInstalledError:
        raise
    except ProviderError:
        pass  # It comes again below, if the item needs a call.
    recorded = Recorded()
    [item] = record_items(store, classifier.task, [Staged(row)], recorded)
    ids = [item] if item else []
    try:
        tally = label_items(store, classifier, ids, len(ids), limits)
    except ProviderError as error:
        if not is_hosted(classifier.pack.model):
            raise
        cause = str(error).removesuffix(KEEP_GOING_HINT)
        _log.warning("%s Keywords stand in.", cause)
        tally = Tally()
        failure = Reply(text=None, call=Call(), fault="unavailable", error=cause)
        commit(store, classifier, [(job, failure) for job in pending(store, classifier, ids) if job], tally)
    return single_run(store, classifier, item, tally, recorded)


def single_run(store: Store, classifier: Classifier, item: str | None, tally: Tally, recorded: Recorded) -> SingleRun:
    label = label_of(store, classifier.version, item) if item else None
    fallback = label is not None and label.source == "keyword_fallback"
    return SingleRun(**structs.asdict(summary(classifier, tally, recorded)), label=label, fallback=fallback)


def _classifier(store: Store, prompt: str | None, task: str | None) -> Classifier:
    classifier = find_classifier(store, prompt, task)
    require_model(classifier)
    return classifier


def _get_ready(store: Store, classifier: Classifier, limits: Limits) -> None:
    """Find a missing price, key or SDK before anything is recorded."""
    if is_hosted(classifier.pack.model):
        endpoint = labelling_endpoint(store, classifier, limits)
        endpoint.check_price(limits)
        endpoint.model.connect()
