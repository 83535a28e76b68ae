"""Label the recorded items that a version lacks."""

from .labelling.pending import task_items
from .labelling.run import Run, label_items, require_model, summary
from .store import Store
from .versions import coverage, find_classifier


def backfill(store: Store, prompt: str | None, task: str | None = None) -> Run:
    """It covers the version's task, tries failed items again, and goes on where an earlier run stopped."""
    classifier = find_classifier(store, prompt, task)
    require_model(classifier)
    total = coverage(store, classifier.task, classifier.version).items
    return summary(classifier, label_items(store, classifier, task_items(store, classifier.task), total))
