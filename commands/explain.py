"""An item's whole history: its texts, every attempt to label it, and what each added to a profile."""

from collections.abc import Iterator
from typing import Any

import msgspec

from ..domain.classification.events import Classified, ItemEvent
from ..domain.errors import InputError, excerpt
from ..domain.events import Record
from ..domain.profiles.events import ProfileUpdated
from .labels import LabelRow, label_of
from .store import Store


class Step(msgspec.Struct, frozen=True):
    position: int
    type: str
    recorded_at: str
    hash: str
    body: dict[str, Any]
    texts: dict[str, str | None]


class Explanation(msgspec.Struct, frozen=True):
    id: str
    task: str
    subject: str | None
    text: str | None
    revision: int
    active: str | None
    labels: list[LabelRow]
    """Those that stand now, one for each version."""
    history: list[Step]


def explain(store: Store, item: str, task: str | None = None) -> Explanation:
    with store.reading():
        task, subject, revision, position, text_position = _find(store, item, task)
        sql = "SELECT version, position FROM classifications WHERE item = ? AND task = ? ORDER BY position"
        versions = store.query(sql, (item, task))
        latest: list[int] = [position, *(at for _, at in versions)]
        sql = "SELECT position FROM profile_updates WHERE subject = ? AND version = ? AND item = ?"
        latest += [at for version, _ in versions for (at,) in store.query(sql, (subject, version, item))]
        history = [_step(store, record) for record in sorted(_with_past(store, latest), key=lambda r: r.position)]
        active = next((name for (name,) in store.query("SELECT active FROM tasks WHERE task = ?", (task,))), None)
        labels = [label for version, _ in versions if (label := label_of(store, version, item))]
        text = store.log.texts(text_position).get("text")
    return Explanation(item, task, subject, text, revision, active, labels, history)


def _find(store: Store, item: str, task: str | None) -> tuple[str, str | None, int, int, int]:
    sql = "SELECT task, subject, revision, position, text_position FROM items WHERE id = ? ORDER BY task"
    found = [row for row in store.query(sql, (item,)) if task in (None, row[0])]
    if len(found) > 1:
        tasks = ", ".join(row[0] for row in found)
        raise InputError(f'Several tasks have an item "{excerpt(item)}": {tasks}. Choose one with --task.')
    if not found:
        erased = store.query("SELECT position FROM tombstones WHERE kind = 'item' AND name = ?", (item,))
        if erased:
            raise InputError(f'The item "{excerpt(item)}" was erased by event {erased[0][0]}.')
        raise InputError(
            f'There is no item "{excerpt(item)}", or its subject was erased. `onrecord labels` lists the ids.'
        )
    return found[0]


def _with_past(store: Store, positions: list[int]) -> Iterator[Record]:
    """The events at `positions`, and all that they follow or replace."""
    while positions:
        record = store.log.record(positions.pop())
        yield record
        match record.event:
            case ItemEvent(previous=before) | ProfileUpdated(supersedes=before):
                earlier = [before]
            case Classified(supersedes=before, failure=failure):
                earlier = [before, failure]
            case _:
                earlier = []
        positions += [position for position in earlier if position is not None and position < record.position]


def _step(store: Store, record: Record) -> Step:
    [(body, event_hash)] = store.query("SELECT body, hash FROM events WHERE position = ?", (record.position,))
    texts = store.log.texts(record.position)
    return Step(record.position, record.event.TYPE, record.recorded_at, event_hash, msgspec.json.decode(body), texts)
