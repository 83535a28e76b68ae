"""Records replies: each as a classification with its profile update, or as a failure with its fallback."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct, structs

from ...domain.classification.classifier import Classifier, Evidence, Target
from ...domain.classification.events import ClassificationFailed, Classified, Source
from ...domain.classification.replies import BadReplyError
from ...domain.events import Event, Sealed
from ...ledger.address import WriteLostError
from ...ledger.application import seal
from ...providers.base import Reply
from ...providers.scrubbing import storable
from ..activate import activate_if_first
from ..store import Store
from ..versions import pin, version_stream
from .pending import Job
from .profile_updates import next_update

LOST_WRITE_RETRIES = 3
_SOURCES: dict[str, Source] = {"keyword": "keyword", "external": "imported"}


class Tally(Struct):
    """Each item of a run ends in one of `classified`, `cached`, `failed` and `remaining`."""

    classified: int = 0
    cached: int = 0
    reused: int = 0
    failed: int = 0
    cost_usd: float | None = 0.0
    reasons: dict[str, int] = {}
    errors: dict[str, str] = {}
    remaining: int = 0
    stopped: Literal["budget"] | None = None

    def spend(self, cost_usd: float | None) -> None:
        self.cost_usd = None if cost_usd is None or self.cost_usd is None else self.cost_usd + cost_usd

    def add(self, other: "Tally") -> None:
        self.classified += other.classified
        self.cached += other.cached
        self.reused += other.reused
        self.failed += other.failed
        self.spend(other.cost_usd)
        self.reasons = dict(Counter(self.reasons) + Counter(other.reasons))
        self.errors |= other.errors | self.errors


def commit(store: Store, classifier: Classifier, answered: Sequence[tuple[Job, Reply]], tally: Tally) -> None:
    """One atomic write. An item that was labelled, revised or erased while its reply was on the way is left alone."""
    if not answered:
        return None
    # The replies are paid for, so a write that a server's restart cut off is made again.
    for _ in range(LOST_WRITE_RETRIES):
        with suppress(WriteLostError):
            return tally.add(_write(store, classifier, answered))
    return tally.add(_write(store, classifier, answered))


def _write(store: Store, classifier: Classifier, answered: Sequence[tuple[Job, Reply]]) -> Tally:
    with store.writing():
        pin(store, classifier)
        batch = _Batch(store, classifier)
        for job, reply in answered:
            batch.take(job, reply)
        store.append([(version_stream(classifier.version), event) for event in batch.events], batch.sealed)
        if batch.events:
            activate_if_first(store, classifier.task, classifier.version)
    return batch.tally


class _Batch:
    def __init__(self, store: Store, classifier: Classifier) -> None:
        self.store, self.classifier, self.tally = store, classifier, Tally()
        self.head = store.head()
        self.events: list[Event] = []
        self.sealed: list[Sealed] = []

    def take(self, job: Job, reply: Reply) -> None:
        self.tally.spend(reply.call.cost_usd)
        rows = self.store.file.connection.execute(
            "SELECT i.position, i.subject, c.position, NOT c.stale AND c.source != 'keyword_fallback' FROM items AS i "
            "LEFT JOIN classifications AS c ON c.item = i.id AND c.version = ? "
            "WHERE i.id = ? AND i.task = ? AND i.text_position = ?",
            (self.classifier.version, job.target.item, self.classifier.task, job.target.text_position),
        ).fetchall()
        if not rows or (rows[0][3] and not job.corrects):
            self.tally.cached += 1
            return
        item_position, subject, supersedes, _ = rows[0]
        label = self._label(structs.replace(job.target, subject=subject), job, reply, supersedes)
        position = self._add(label)
        if subject is not None and (update := next_update(self.store, self.classifier, item_position, label, position)):
            self._add(update)

    def _label(self, target: Target, job: Job, reply: Reply, supersedes: int | None) -> Classified:
        source = _SOURCES.get(self.classifier.pack.model, "model")
        digest = self._seal(reply.text)
        try:
            if reply.fault is not None:
                raise BadReplyError(reply.fault, reply.error or reply.fault)
            call = reply.call if source == "model" else None
            evidence = Evidence(source=source, reply=reply.text, reply_digest=digest, call=call, reused=job.reused)
            label = self.classifier.classify(target, evidence, supersedes)
        except BadReplyError as error:
            failure = self._fail(target, reply, digest, error)
            return self.classifier.classify(target, Evidence(source="keyword_fallback", failure=failure), supersedes)
        self.tally.classified += job.reused is None
        self.tally.cached += job.reused is not None
        self.tally.reused += job.reused is not None
        return label

    def _fail(self, target: Target, reply: Reply, reply_digest: str | None, error: BadReplyError) -> int:
        self.tally.failed += 1
        self.tally.reasons[error.reason] = self.tally.reasons.get(error.reason, 0) + 1
        message = storable(str(error))
        self.tally.errors.setdefault(error.reason, message)
        texts = {"reply": reply_digest, "error": self._seal(message)}
        return self._add(
            ClassificationFailed(
                texts={name: digest for name, digest in texts.items() if digest},
                task=self.classifier.task,
                item=target.item,
                version=self.classifier.version,
                pack=self.classifier.sha,
                model=self.classifier.pack.model,
                text_position=target.text_position,
                call=reply.call,
                reason=error.reason,
            )
        )

    def _seal(self, text: str | None) -> str | None:
        if text is None:
            return None
        self.sealed.append(seal(text))
        return self.sealed[-1].digest

    def _add(self, event: Event) -> int:
        """Gives the position that the event will take."""
        self.events.append(event)
        return self.head + len(self.events)
