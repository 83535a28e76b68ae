"""Labels items: asks the model outside any write, and commits in groups."""

import time
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ...domain.classification.classifier import Classifier
from ...domain.errors import InputError
from ...providers.base import Provider, Reply
from ...providers.registry import build_provider
from ..store import Store
from .committing import Tally, commit
from .pending import Job, pending
from .recording import Recorded

GROUP = 500
GROUP_SECONDS = 1.0


class Run(Struct, frozen=True, kw_only=True):
    """`cached` counts items that needed no call: already labelled, or (`reused`) answered for another version."""

    version: str
    task: str
    items: int
    classified: int
    cached: int
    reused: int
    failed: int
    rejected: int
    cost_usd: float | None
    reasons: dict[str, int]
    """How many items failed for each reason."""
    new: int
    revised: int
    amended: int
    erased: int
    """Rows skipped because their subject or item was erased."""


def summary(classifier: Classifier, tally: Tally, recorded: Recorded | None = None, rejected: int = 0) -> Run:
    recorded = recorded or Recorded()
    return Run(
        version=classifier.version,
        task=classifier.task,
        items=tally.classified + tally.cached + tally.failed,
        classified=tally.classified,
        cached=tally.cached,
        reused=tally.reused,
        failed=tally.failed,
        rejected=rejected,
        cost_usd=None if tally.cost_usd is None else round(tally.cost_usd, 8),
        reasons=tally.reasons,
        new=recorded.new,
        revised=recorded.revised,
        amended=recorded.amended,
        erased=recorded.erased,
    )


def require_model(classifier: Classifier) -> None:
    if classifier.pack.model == "external":
        raise InputError(
            f"{classifier.version} holds labels made elsewhere and has no model to call. Bring labels in with "
            f"`onrecord import FILE --prompt {classifier.version}`, or choose another version with --prompt."
        )


def provider_for(store: Store, classifier: Classifier) -> Provider:
    """Loaded once for each open ledger, and only when an item needs it."""
    key = ("provider", classifier.sha)
    if key not in store.cache:
        store.cache[key] = build_provider(classifier.pack, store.progress)
    return store.cache[key]


def label_items(store: Store, classifier: Classifier, ids: Iterable[str], total: int) -> Tally:
    """Give each item a label under the version, unless it has one. What is answered before a stop is kept."""
    tally = Tally()
    group: list[tuple[Job, Reply]] = []
    due = time.monotonic() + GROUP_SECONDS
    with store.progress(f"Labelling with {classifier.version}", total) as advance:
        try:
            for answered in _answers(store, classifier, pending(store, classifier, ids)):
                advance(1, f"{tally.failed} failed" if tally.failed else "")
                if answered is None:
                    tally.cached += 1
                    continue
                group.append(answered)
                if len(group) >= GROUP or time.monotonic() > due:
                    full, group = group, []
                    commit(store, classifier, full, tally)
                    due = time.monotonic() + GROUP_SECONDS
        finally:
            commit(store, classifier, group, tally)
    return tally


def _answers(store: Store, classifier: Classifier, jobs: Iterable[Job | None]) -> Iterator[tuple[Job, Reply] | None]:
    waiting: list[Job] = []
    for job in jobs:
        if job is None or job.reply is not None:
            yield job and job.reply and (job, job.reply)
            continue
        waiting.append(job)
        if len(waiting) >= provider_for(store, classifier).batch:
            yield from _ask(store, classifier, waiting)
            waiting = []
    if waiting:
        yield from _ask(store, classifier, waiting)


def _ask(store: Store, classifier: Classifier, jobs: list[Job]) -> Iterator[tuple[Job, Reply]]:
    replies = provider_for(store, classifier).label([classifier.model_input(job.target.text) for job in jobs])
    return zip(jobs, replies, strict=True)
