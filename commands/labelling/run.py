"""Labels items: asks the model outside any write, and commits in groups."""

import logging
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct

from ...domain.classification.classifier import Classifier
from ...domain.errors import ProviderError
from ...domain.progress import Advance
from ...providers.base import Reply
from ...providers.registry import is_hosted
from ..store import Store
from .committing import Tally, commit
from .dispatch import Dispatcher
from .limits import DEFAULT_LIMITS, Limits
from .models import labelling_endpoint, provider_for
from .pending import PAGE, Job, failed_before, pending
from .recording import Recorded
from .sharing import Share, share_of

GROUP = 500
GROUP_SECONDS = 0.5
"""Replies wait no longer than this for their commit, which bounds what a killed run must pay for again."""
WARN_AFTER_FAILURES = 25
_log = logging.getLogger("onrecord")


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
    errors: dict[str, str]
    """The first message for each reason."""
    remaining: int
    """Items left without a label: the budget ran out, or an imported row had none."""
    stopped: Literal["budget"] | None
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
        items=tally.classified + tally.cached + tally.failed + tally.remaining,
        classified=tally.classified,
        cached=tally.cached,
        reused=tally.reused,
        failed=tally.failed,
        rejected=rejected,
        cost_usd=None if tally.cost_usd is None else round(tally.cost_usd, 8),
        reasons=tally.reasons,
        errors=tally.errors,
        remaining=tally.remaining,
        stopped=tally.stopped,
        new=recorded.new,
        revised=recorded.revised,
        amended=recorded.amended,
        erased=recorded.erased,
    )


def label_items(
    store: Store,
    classifier: Classifier,
    ids: Iterable[str],
    total: int,
    limits: Limits = DEFAULT_LIMITS,
    *,
    job: str | None = None,
) -> Tally:
    """Give each item a label under the version, unless it has one. What is answered before a stop is kept.

    Under a cap, `ids` is gone through twice. Workers that name the same `job` may share it.
    """
    title = f"Labelling with {classifier.version}"
    with share_of(store, job, ids, limits) as share, store.progress(title, total) as advance:
        run = _Labelling(store, classifier, share, advance)
        try:
            finished = run.with_hosted_model(limits) if is_hosted(classifier.pack.model) else run.in_this_process()
        except ProviderError as error:
            run.commit()
            if not run.tally.classified:
                raise
            kept = f"The {run.tally.classified:,} labels so far are kept, and the same command goes on from there."
            raise type(error)(f"{error} {kept}") from None
        finally:
            run.commit()
    tally = run.tally
    if not finished:
        tally.stopped = "budget"
        tally.remaining = max(0, sum(map(bool, pending(store, classifier, ids))) - tally.failed)
    if job is not None or not finished:
        # This worker never saw the items that others finished, nor those after the place where it stopped.
        tally.cached = max(tally.cached, total - tally.classified - tally.failed - tally.remaining)
    return tally


class _Labelling:
    """One worker's run: from claimed ids to replies, and from replies to commits."""

    def __init__(self, store: Store, classifier: Classifier, share: Share, advance: Advance) -> None:
        self.store, self.classifier, self.share, self.advance = store, classifier, share, advance
        self.tally = Tally()
        self._group: list[tuple[Job, Reply]] = []
        self._due = time.monotonic() + GROUP_SECONDS
        self._warned = False

    def with_hosted_model(self, limits: Limits) -> bool:
        def own_fault(job: Job, reason: str) -> bool:
            return failed_before(self.store, self.classifier.version, job.target.item, reason)

        endpoint = labelling_endpoint(self.store, self.classifier, limits)
        dispatcher = Dispatcher(endpoint, limits, self.share, self._take, own_fault)
        while dispatcher.run(((job, job.target.text) for job in self._jobs(2 * limits.concurrency)), self._tick):
            if not self._more_to_come():
                return True
        return False

    def in_this_process(self) -> bool:
        while True:
            jobs = self._jobs(PAGE)
            for first in jobs:
                provider = provider_for(self.store, self.classifier)
                batch = [first, *islice(jobs, provider.batch - 1)]
                replies = provider.label([self.classifier.model_input(job.target.text) for job in batch])
                for job, reply in zip(batch, replies, strict=True):
                    self._take(job, reply)
                self._tick()
            if not self._more_to_come():
                return True

    def commit(self) -> None:
        """The group is let go only once it is on the record, so an interrupted commit is made again."""
        if self._group:
            commit(self.store, self.classifier, self._group, self.tally)
            group, self._group = self._group, []
            self.share.finish([job.target.item for job, _ in group])
        self._due = time.monotonic() + GROUP_SECONDS

    def _more_to_come(self) -> bool:
        self.commit()
        return self.share.wait_for_more()

    def _jobs(self, few: int) -> Iterator[Job]:
        """The jobs that need the model. Ids are claimed `few` at a time, or a page while none of them does."""
        most = few
        while ids := self.share.claim(min(most, PAGE)):
            jobs = list(pending(self.store, self.classifier, ids))
            if labelled := [item for item, job in zip(ids, jobs, strict=True) if job is None]:
                self.tally.cached += len(labelled)
                self.share.finish(labelled)
                self.advance(len(labelled), self._note())
            most = PAGE
            for job in filter(None, jobs):
                if job.reply is None:
                    most = few
                    yield job
                else:
                    self._take(job, job.reply)
            self._tick()

    def _take(self, job: Job, reply: Reply) -> None:
        self._group.append((job, reply))
        self.advance(1, self._note())

    def _tick(self) -> None:
        if len(self._group) >= GROUP or time.monotonic() > self._due:
            self.commit()
        if self.tally.failed >= WARN_AFTER_FAILURES and not (self.tally.classified or self._warned):
            self._warned = True
            reason, message = next(iter(self.tally.errors.items()))
            _log.warning("Every call so far has failed (%s: %s). Ctrl-C stops the run.", reason, message)

    def _note(self) -> str:
        tally = self.tally
        if not is_hosted(self.classifier.pack.model):
            return f"{tally.failed:,} failed" if tally.failed else ""
        return f"{tally.failed:,} failed, " + ("cost unknown" if tally.cost_usd is None else f"${tally.cost_usd:,.4f}")
