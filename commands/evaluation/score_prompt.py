"""Score a prompt version on gold labels."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ...domain.classification.classifier import Classifier
from ...domain.classification.events import Labels
from ...domain.classification.items import BadRow, Incoming
from ...domain.errors import InputError
from ...domain.evaluation.events import CaseResult, RunRecorded
from ...domain.evaluation.labels import ENGINE, LabelTally, as_labels, judge_labels
from ..intake.items import read_items
from ..intake.options import ReadOptions, Source
from ..labelling.recording import Recorded, record_items
from ..labelling.run import label_items, require_model
from ..labelling.staging import Stage, stage_rows
from ..pack_lookup import show_pack
from ..ratify import ratify
from ..store import Store
from ..versions import find_classifier, pin
from .results import PAGE, Evaluation, conclude, record_pages

Rows = Iterator[Incoming | BadRow]
_LABELLED = """
    SELECT i.gold, c.labels, c.position FROM items i
    LEFT JOIN classifications c ON c.item = i.id AND c.version = ? AND NOT c.stale AND c.source != 'keyword_fallback'
    WHERE i.id = ? AND i.task = ?
"""


def score_prompt(store: Store, source: Source, reading: ReadOptions, prompt: str, run: RunRecorded) -> Evaluation:
    """The items with gold are recorded and labelled as by `classify`, so a label already on record costs nothing."""
    classifier = find_classifier(store, prompt)
    run = replace(run, kind="prompt", engine=ENGINE, version=classifier.version, packs=(classifier.sha,))
    rows = _to_score(store, classifier, read_items(source, reading))
    if not run.totals_only:
        run = _score(store, classifier, rows, reading, run)
    else:
        require_model(classifier)
        # A ledger of its own, deleted afterwards, keeps every text and label off the real one.
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Store(Path(folder, "held-out.db"), store.progress)) as own,
        ):
            ratify(own, [show_pack(store, classifier.version).body])
            run = _score(own, classifier, rows, reading, run)
    with store.writing():
        pin(store, classifier)
        return conclude(store, run)


def _score(store: Store, classifier: Classifier, rows: Rows, reading: ReadOptions, run: RunRecorded) -> RunRecorded:
    tally = LabelTally()
    pages: list[int] = []
    with Stage() as stage:
        _label(store, classifier, stage, rows, reading)
        items = stage.recorded()
        while page := list(islice(items, PAGE)):
            results = _judge(store, classifier, page)
            for result in results:
                tally.add(result)
            if not run.totals_only:
                pages += record_pages(store, run.lane, results)
    return tally.close(replace(run, pages=tuple(pages)))


def _label(store: Store, classifier: Classifier, stage: Stage, rows: Rows, reading: ReadOptions) -> None:
    stage_rows(stage, store, classifier, rows, skip_bad_rows=reading.skip_bad_rows)
    if not stage.size:
        column = f"gold_{next(iter(classifier.pack.fields))}"
        raise InputError(
            f"No row has a gold label for {classifier.version} to be scored on. Add the column {column}, "
            f"or name the one that holds it with --map COLUMN={column}. Nothing was recorded."
        )
    recorded = Recorded()
    for page in stage.pages():
        stage.note_recorded(filter(None, record_items(store, classifier.task, page, recorded)))
    if classifier.pack.model != "external":
        label_items(store, classifier, stage.recorded(), stage.size - recorded.erased)


def _to_score(store: Store, classifier: Classifier, rows: Rows) -> Rows:
    """The rows with gold. Erased ones are dropped here, since a temporary ledger would know nothing of them."""
    sql = "SELECT kind, name FROM tombstones WHERE task IN ('', ?)"
    erased = set(store.query(sql, (classifier.task,)) if store.exists() else ())
    for row in rows:
        if isinstance(row, BadRow) or (
            row.facts.gold.keys() & classifier.pack.fields.keys()
            and erased.isdisjoint({("subject", row.subject), ("item", row.id)})
        ):
            yield row


def _judge(store: Store, classifier: Classifier, items: Sequence[str]) -> list[CaseResult]:
    results: list[CaseResult] = []
    with store.reading() as connection:
        for item in items:
            for gold, labels, position in connection.execute(_LABELLED, (classifier.version, item, classifier.task)):
                known = msgspec.json.decode(gold or "{}", type=dict[str, list[str]])
                given = msgspec.json.decode(labels or "null", type=Labels | None)
                for field in sorted(known.keys() & classifier.pack.fields.keys()):
                    vocabulary = classifier.replies.vocabularies[field]
                    right = [vocabulary.find(label) or label for label in known[field]]
                    found = None if given is None else as_labels(given.get(field))
                    results.append(judge_labels(item, field, right, found, position))
    return results
