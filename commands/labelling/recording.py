"""Records rows as new items, revisions or amendments."""

from collections.abc import Sequence

import msgspec

from ...domain.classification import items
from ...domain.classification.events import Details, Facts, ItemAmended, ItemEvent, ItemRecorded
from ...domain.classification.items import Incoming, Known
from ...domain.errors import InputError
from ...domain.events import Sealed
from ...domain.hashing import canonical
from ...ledger.application import seal
from ..extracting.item_tags import ItemTags
from ..extracting.scoring import Scorer
from ..store import Store
from .profile_updates import refresh_profiles
from .staging import Staged


class Recorded(msgspec.Struct):
    """What became of some rows."""

    new: int = 0
    revised: int = 0
    amended: int = 0
    erased: int = 0


def record_items(store: Store, task: str, rows: Sequence[Staged], tally: Recorded) -> list[str | None]:
    """Record what is new in `rows`, in one write. Gives each row's id, or None for one that was erased."""
    with store.writing():
        page = _Page(store, task, tally)
        ids = [page.take(staged) for staged in rows]
        page.commit()
    return ids


def amend_item(store: Store, task: str, item: str, facts: Facts) -> bool:
    """Lay `facts`, such as gold labels or tags, over a known item. Gives whether anything changed."""
    with store.writing():
        known = known_item(store, task, item)
        if known is None:
            raise InputError(f'The task "{task}" has no item "{item}". `onrecord labels` lists the ids.')
        tally = Recorded()
        record_items(store, task, [Staged(Incoming(place=item, text=known.text, id=item, facts=facts))], tally)
    return tally.amended > 0


def known_item(store: Store, task: str, item: str) -> Known | None:
    with store.reading():
        for position, text_position in store.query(
            "SELECT position, text_position FROM items WHERE id = ? AND task = ?", (item, task)
        ):
            texts = store.log.texts(position)
            text = (texts if position == text_position else store.log.texts(text_position))["text"]
            details = items.read_details(texts.get("details"))
            return Known(store.event(position, ItemEvent), position, text or "", details)
    return None


class _Page:
    """The events of one write. No id comes twice in it."""

    def __init__(self, store: Store, task: str, tally: Recorded) -> None:
        self.store, self.task, self.tally = store, task, tally
        self.db = store.file.connection
        self.stream = f"items:{task}"
        self.before = store.log.chain.stream_version(self.stream)
        self.events: list[ItemEvent] = []
        self.sealed: list[Sealed] = []
        self.latest: dict[str, str] = {}
        self.any_erased = bool(self.db.execute("SELECT 1 FROM tombstones LIMIT 1").fetchall())
        self.tags = ItemTags(store, task)
        self.scorer = Scorer(store, task)

    def take(self, staged: Staged) -> str | None:
        row = staged.row
        if self.any_erased and self._erased(row):
            self.tally.erased += 1
            return None
        item = self._known_id(staged)
        known = None if item is None else known_item(self.store, self.task, item)
        if known is None:
            return self._add(staged)
        if bad := items.clash(row, known.event.subject, known.text):
            raise InputError(str(bad))
        self._change(row, known)
        return item

    def commit(self) -> None:
        records = self.store.append([(self.stream, event) for event in self.events], self.sealed)
        self.tags.commit()
        self.scorer.commit(records)
        refresh_profiles(self.store, [record for record in records if isinstance(record.event, ItemAmended)])

    def _erased(self, row: Incoming) -> bool:
        sql = "SELECT 1 FROM tombstones WHERE kind = ? AND task = ? AND name = ?"
        keys = (("subject", "", row.subject), ("item", self.task, row.id))
        return any(self.db.execute(sql, key).fetchall() for key in keys)

    def _known_id(self, staged: Staged) -> str | None:
        row = staged.row
        if row.id is not None:
            found = self.db.execute("SELECT id FROM items WHERE id = ? AND task = ?", (row.id, self.task)).fetchall()
        else:
            key = items.fingerprint(row.subject, row.facts.at, row.details.scenario, row.text, staged.repeat or 0)
            found = self.db.execute(
                "SELECT id FROM items WHERE fingerprint = ? AND +task = ?", (key, self.task)
            ).fetchall()
        return found[0][0] if found else None

    def _add(self, staged: Staged) -> str:
        row = staged.row
        number = self.before + len(self.events) + 1
        texts = self._seal(row.text, row.details)
        item = row.id or items.derived_id(number, texts["text"])
        self.scorer.see(item, None, row.facts, row.details)
        event = ItemRecorded(
            texts=texts,
            task=self.task,
            item=item,
            subject=row.subject,
            revision=1,
            order=(self._time_of(row), number),
            facts=self.tags.settle(item, row, None, row.facts, row.details),
            repeat=None if row.id else staged.repeat or 0,
        )
        self.events.append(event)
        self.tally.new += 1
        return event.item

    def _change(self, row: Incoming, known: Known) -> None:
        old = known.event
        facts, details = items.merged(known, row.facts, row.details)
        facts = self.tags.settle(old.item, row, known, facts, details)
        subject = row.subject or old.subject
        revised = not items.same_text(row.text, known.text)
        if not revised and (facts, details, subject) == (old.facts, known.details, old.subject):
            return
        self.scorer.see(old.item, known, facts, details)
        self.tally.revised += revised
        self.tally.amended += not revised
        self.events.append(
            (ItemRecorded if revised else ItemAmended)(
                texts=self._seal(row.text if revised else None, details),
                task=self.task,
                item=old.item,
                subject=subject,
                revision=old.revision + revised,
                order=(facts.at or old.order[0], old.order[1]),
                facts=facts,
                previous=known.position,
            )
        )

    def _time_of(self, row: Incoming) -> str:
        """An undated item follows everything recorded of its subject so far."""
        if row.subject is None:
            return row.facts.at or ""
        if row.subject not in self.latest:
            sql = "SELECT max(order_at) FROM items WHERE subject = ? AND task = ?"
            self.latest[row.subject] = self.db.execute(sql, (row.subject, self.task)).fetchall()[0][0] or ""
        self.latest[row.subject] = max(self.latest[row.subject], row.facts.at or "")
        return row.facts.at or self.latest[row.subject]

    def _seal(self, text: str | None, details: Details) -> dict[str, str]:
        words = {"text": text, "details": canonical(details).decode() if details != _NO_DETAILS else None}
        sealed = {name: seal(value) for name, value in words.items() if value is not None}
        self.sealed += sealed.values()
        return {name: each.digest for name, each in sealed.items()}


_NO_DETAILS = Details()
