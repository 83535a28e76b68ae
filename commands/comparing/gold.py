"""Record gold labels for known items, without classifying anything."""

import logging
import re
from collections.abc import Iterator

from msgspec import Struct

from ...domain.classification.events import Facts, ItemEvent
from ...domain.classification.items import BadRow
from ...domain.classification.vocabulary import Vocabulary
from ...domain.errors import InputError, excerpt, suggest
from ..intake.cells import Row, RowError, as_list, as_text, undefused
from ..intake.options import ReadOptions, Source
from ..intake.rows import read_rows
from ..labelling.recording import amend_item, known_item
from ..store import Store
from ..versions import find_classifier, pinned_classifier
from .wording import NO_LABEL

PREFIX = "gold_"
_LETTERS_COMPARED = 200
_Gold = dict[str, tuple[str, ...]]
_log = logging.getLogger("onrecord")


class GoldRecorded(Struct):
    """What became of each row."""

    task: str
    recorded: int = 0
    unchanged: int = 0
    blank: int = 0
    erased: int = 0
    rejected: int = 0


def record_gold(store: Store, source: Source, options: ReadOptions, task: str | None) -> GoldRecorded:
    """Every row is checked first, and all are recorded in one write."""
    store.head()
    tally = GoldRecorded(find_classifier(store, None, task).task)
    reader = _Reader(store, tally)
    problems = list(reader.read(read_rows(source, options, required=("id",), aliases={"text": ()})))
    if problems and not options.skip_bad_rows:
        raise InputError("Some rows cannot be used. Fix them, or pass --skip-bad-rows. Nothing was recorded.", problems)
    if not (reader.golds or problems or tally.erased):
        columns = ", ".join(PREFIX + name for name in reader.vocabularies)
        raise InputError(f"No row has a gold label. Fill in {columns}, and save the file. Nothing was recorded.")
    for problem in problems:
        _log.warning("skipped %s", problem)
    tally.rejected = len(problems)
    with store.writing():
        tally.recorded = sum(
            amend_item(store, tally.task, item, Facts(gold=gold)) for item, gold in reader.golds.items()
        )
    tally.unchanged = len(reader.golds) - tally.recorded
    return tally


class _Reader:
    def __init__(self, store: Store, tally: GoldRecorded) -> None:
        self.store, self.tally = store, tally
        self.vocabularies = _vocabularies(store, tally.task)
        self.golds: dict[str, _Gold] = {}

    def read(self, rows: Iterator[Row | BadRow]) -> Iterator[str]:
        """Collects the gold, and yields each problem."""
        for row in rows:
            if isinstance(row, BadRow):
                yield str(row)
                continue
            try:
                self._take(row)
            except RowError as error:
                yield f"{row.place}: {error}"

    def _take(self, row: Row) -> None:
        cells = {name.removeprefix(PREFIX): value for name, value in row.cells.items() if name.startswith(PREFIX)}
        if not cells:
            self.tally.blank += 1
            return
        known = self._item(row)
        if known is None:
            self.tally.erased += 1
            return
        given = {name: self._labels(name, value, known.facts.gold.get(name)) for name, value in sorted(cells.items())}
        earlier = self.golds.get(known.item, {})
        if any(earlier.get(name, labels) != labels for name, labels in given.items()):
            raise RowError(f'an earlier row gives "{excerpt(known.item)}" other gold. Keep one, or list both as a|b.')
        self.golds[known.item] = earlier | {name: labels for name, labels in given.items() if labels}

    def _labels(self, name: str, value: object, recorded: tuple[str, ...] | None) -> tuple[str, ...]:
        parts = tuple(filter(None, (as_text(part).strip() for part in as_list(value))))
        if parts == recorded:
            return parts
        if name not in self.vocabularies:
            hint = suggest(name, self.vocabularies)
            raise RowError(f'the task "{self.tally.task}" has no field "{excerpt(name)}".{hint}')
        vocabulary, labels = self.vocabularies[name], list[str]()
        for written in parts:
            label = vocabulary.find(written) or vocabulary.find(undefused(written))
            if label is None:
                hint = " Leave the cell empty." if written == NO_LABEL else suggest(written, vocabulary.labels)
                raise RowError(f'"{excerpt(written)}" is not a label of "{name}" in any version.{hint}')
            labels.append(label)
        return tuple(dict.fromkeys(labels))

    def _item(self, row: Row) -> ItemEvent | None:
        """The row's item, or None if it was erased."""
        written, task = as_text(row.cells["id"]).strip(), self.tally.task
        known = known_item(self.store, task, written) or known_item(self.store, task, undefused(written))
        if known is None:
            sql = "SELECT 1 FROM tombstones WHERE (kind, task, name) IN (VALUES ('item', ?, ?), ('subject', '', ?))"
            if self.store.query(sql, (task, written, as_text(row.cells.get("subject")))):
                return None
            raise RowError(f'the task "{task}" has no item "{excerpt(written)}". `onrecord labels` lists the ids.')
        if "text" in row.cells and _letters(as_text(row.cells["text"])) != _letters(known.text):
            raise RowError(
                f'the text is not that of "{excerpt(written)}": the item was revised, or a spreadsheet changed the id. '
                "If the gold still holds, pass --map text=ignore."
            )
        return known.event


def _letters(text: str) -> str:
    """What is left of a text whatever a spreadsheet does to its spaces, accents, numbers and length."""
    return re.sub("[^A-Za-z]", "", text)[:_LETTERS_COMPARED].lower()


def _vocabularies(store: Store, task: str) -> dict[str, Vocabulary]:
    """Each field's labels in any version of the task."""
    labels: dict[str, set[str]] = {}
    for (sha,) in store.query("SELECT sha FROM packs WHERE kind = 'prompt' AND task = ? AND latest", (task,)):
        for name, field in pinned_classifier(store, sha).pack.fields.items():
            labels.setdefault(name, set()).update(field.labels)
    return {name: Vocabulary(each) for name, each in sorted(labels.items())}
