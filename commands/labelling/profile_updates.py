"""Keeps profiles in step with labels and amendments, in the write that records those."""

from collections.abc import Sequence

from ...domain.classification.classifier import Classifier
from ...domain.classification.events import Classified, ItemEvent
from ...domain.events import Record
from ...domain.profiles.events import ProfileUpdated
from ...domain.profiles.update import profile_update
from ...ledger.application import Streamed
from ..store import Store
from ..versions import pinned_classifier, version_stream


def next_update(
    store: Store, classifier: Classifier, item_position: int, label: Classified, label_position: int
) -> ProfileUpdated | None:
    """The update that `label` gives, superseding the one that stands for its item. None without a subject."""
    item = store.event(item_position, ItemEvent)
    standing = store.query(
        "SELECT position FROM profile_updates WHERE subject = ? AND version = ? AND item = ?",
        (item.subject, label.version, item.item),
    )
    supersedes = standing[0][0] if standing else None
    return profile_update(
        classifier, item, label, item_position=item_position, classification=label_position, supersedes=supersedes
    )


def refresh_profiles(store: Store, amendments: Sequence[Record]) -> None:
    """A new time, category, choice or tag changes what an item adds under every version that labelled it."""
    events: list[Streamed] = []
    for record in amendments:
        item = record.event
        if not isinstance(item, ItemEvent) or item.subject is None:
            continue
        sql = "SELECT position FROM classifications WHERE item = ? AND task = ? AND NOT stale ORDER BY version"
        for (position,) in store.query(sql, (item.item, item.task)):
            label = store.event(position, Classified)
            update = next_update(store, pinned_classifier(store, label.pack), record.position, label, position)
            if update is not None and _changes_profile(store, update):
                events.append((version_stream(label.version), update))
    store.append(events)


def _changes_profile(store: Store, update: ProfileUpdated) -> bool:
    if update.supersedes is None:
        return True
    standing = store.event(update.supersedes, ProfileUpdated)
    return (standing.trace_hash, standing.order) != (update.trace_hash, update.order)
