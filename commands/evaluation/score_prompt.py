"""Score a prompt version on gold labels."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import msgspec
from msgspec.structs import replace

from ...domain.classification.classifier import Classifier
from ...domain.classification.events import Labels
from ...domain.classification.items import BadRow, Incoming
from ...domain.errors import InputError, OnrecordError
from ...domain.evaluation.events import CaseResult, RunRecorded
from ...domain.evaluation.labels import ENGINE, LabelTally, judge_labels
from ...providers.registry import is_hosted
from ..intake.items import read_items
from ..intake.options import ReadOptions, Source
from ..labelling.asking import label_texts
from ..labelling.budget import OwnBudget
from ..labelling.limits import Limits
from ..labelling.models import labelling_endpoint
from ..labelling.recording import Recorded, record_items
from ..labelling.run import label_items
from ..labelling.selection import EVERYTHING, Selection
from ..labelling.staging import Stage, stage_rows
from ..store import Store
from ..versions import find_classifier, pin
from .results import PAGE, Evaluation, conclude, record_pages

Rows = Iterator[Incoming | BadRow]
Gold = Mapping[str, Sequence[str]]
_LABELLED = """
    SELECT i.gold, c.labels, c.position FROM items i
    LEFT JOIN classifications c ON c.item = i.id AND c.version = ? AND NOT c.stale AND c.source != 'keyword_fallback'
    WHERE i.id = ? AND i.task = ?
"""
_UNSCORED = "The run stopped at --max-cost before every item had a label, so it was not scored."


def score_prompt(
    store: Store, source: Source, reading: ReadOptions, prompt: str, run: RunRecorded, limits: Limits
) -> Evaluation:
    classifier = find_classifier(store, prompt)
    if is_hosted(classifier.pack.model):
        labelling_endpoint(store, classifier, limits).check_price(limits)
    run = replace(run, kind="prompt", engine=ENGINE, version=classifier.version, packs=(classifier.sha,))
    with Stage() as stage:
        rows = _to_score(store, classifier, read_items(source, reading))
        stage_rows(stage, store, classifier, rows, skip_bad_rows=reading.skip_bad_rows)
        if not stage.size:
            column = f"gold_{next(iter(classifier.pack.fields))}"
            raise InputError(
                f"No row has a gold label for {classifier.version} to be scored on. Add the column {column}, "
                f"or name the one that holds it with --map COLUMN={column}. Nothing was recorded."
            )
        run = (_score_unrecorded if run.totals_only else _score_recorded)(store, classifier, stage, run, limits)
    with store.writing():
        pin(store, classifier)
        return conclude(store, run)


def _to_score(store: Store, classifier: Classifier, rows: Rows) -> Rows:
    """The rows with gold, apart from erased ones, whose words must not reach a model again."""
    sql = "SELECT kind, name FROM tombstones WHERE task IN ('', ?)"
    erased = set(store.query(sql, (classifier.task,)) if store.exists() else ())
    for row in rows:
        if isinstance(row, BadRow) or (
            row.facts.gold.keys() & classifier.pack.fields.keys()
            and erased.isdisjoint({("subject", row.subject), ("item", row.id)})
        ):
            yield row


def _score_recorded(
    store: Store, classifier: Classifier, stage: Stage, run: RunRecorded, limits: Limits
) -> RunRecorded:
    """Items are recorded and labelled as by `classify`, so a label already on record costs nothing."""
    for rows in stage.pages():
        stage.note_recorded(filter(None, record_items(store, classifier.task, rows, Recorded())))
    if classifier.pack.model != "external":
        labelled = label_items(store, classifier, Selection(stage.recorded, stage.size, EVERYTHING), stage.size, limits)
        if labelled.stopped:
            raise OnrecordError(f"{_UNSCORED} The labels so far are kept, and the same command goes on from there.")
        run = replace(run, cost_usd=_plus(0.0, labelled.cost_usd))
    tally = LabelTally()
    pages: list[int] = []
    items = stage.recorded()
    while page := list(islice(items, PAGE)):
        with store.writing():
            results = [result for item in page for result in _judge_recorded(store, classifier, item)]
            pages += record_pages(store, run.lane, results)
        tally.add(results)
    return tally.close(replace(run, pages=tuple(pages)))


def _score_unrecorded(
    store: Store, classifier: Classifier, stage: Stage, run: RunRecorded, limits: Limits
) -> RunRecorded:
    tally = LabelTally()
    budget = OwnBudget(limits.max_cost)
    for page in stage.pages():
        trials = label_texts(store, classifier, [staged.row.text for staged in page], limits, budget=budget)
        if trials.stopped:
            raise OnrecordError(f"{_UNSCORED} With --totals-only no label is kept: raise the cap to cover the file.")
        run = replace(run, cost_usd=_plus(run.cost_usd, trials.cost_usd))
        for staged, trial in zip(page, trials.results, strict=True):
            labels = trial.reading.labels if trial and trial.reading else None
            tally.add(_judge(classifier, "", staged.row.facts.gold, labels, None))
    return tally.close(run)


def _judge_recorded(store: Store, classifier: Classifier, item: str) -> Iterator[CaseResult]:
    for gold, labels, position in store.query(_LABELLED, (classifier.version, item, classifier.task)):
        given = None if labels is None else msgspec.json.decode(labels, type=Labels)
        yield from _judge(classifier, item, msgspec.json.decode(gold or "{}"), given, position)


def _judge(
    classifier: Classifier, item: str, gold: Gold, labels: Labels | None, basis: int | None
) -> Iterator[CaseResult]:
    for field in sorted(gold.keys() & classifier.pack.fields.keys()):
        vocabulary = classifier.replies.vocabularies[field]
        right = [vocabulary.find(label) or label for label in gold[field]]
        yield judge_labels(item, field, right, labels, basis, many=classifier.pack.fields[field].many)


def _plus(spent: float | None, more: float | None) -> float | None:
    """None when either price is unknown."""
    return None if spent is None or more is None else round(spent + more, 8)
