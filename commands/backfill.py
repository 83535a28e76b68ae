"""Label the recorded items that a version lacks."""

from ..domain.classification.classifier import Classifier
from ..providers.registry import is_hosted
from .labelling.estimate import Estimate, estimate, recorded_texts
from .labelling.limits import DEFAULT_LIMITS, Limits
from .labelling.models import labelling_endpoint, require_model
from .labelling.pending import task_items
from .labelling.run import Run, label_items, summary
from .labelling.selection import EVERYTHING, Sample, Selection
from .store import Store
from .versions import coverage, find_classifier


def backfill(
    store: Store,
    prompt: str | None,
    task: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
    sample: Sample = EVERYTHING,
) -> Run:
    """It covers the version's task, tries failed items again, and goes on where an earlier run stopped."""
    classifier = find_classifier(store, prompt, task)
    ids = _selected(store, classifier, sample)
    if is_hosted(classifier.pack.model):
        labelling_endpoint(store, classifier, limits).check_price(limits)
    job = classifier.version if sample.size is None else f"{classifier.version} {sample.size} {sample.seed}"
    return summary(classifier, label_items(store, classifier, ids, ids.total, limits, job=job))


def estimate_backfill(store: Store, prompt: str | None, task: str | None, limits: Limits, sample: Sample) -> Estimate:
    classifier = find_classifier(store, prompt, task)
    ids = _selected(store, classifier, sample)
    return estimate(store, classifier, recorded_texts(store, classifier, ids), limits)


def _selected(store: Store, classifier: Classifier, sample: Sample) -> Selection[str]:
    require_model(classifier)
    total = coverage(store, classifier.task, classifier.version).items
    return Selection(lambda: task_items(store, classifier.task), total, sample)
