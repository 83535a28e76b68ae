"""Record items and label them."""

from collections.abc import Mapping

from msgspec import structs

from .intake.items import item_from, read_items
from .intake.options import ReadOptions, Source
from .labelling.recording import Recorded, record_items
from .labelling.run import Run, label_items, require_model, summary
from .labelling.staging import Stage, Staged, stage_rows
from .labels import LabelRow, label_of
from .store import Store
from .versions import find_classifier


class SingleRun(Run, frozen=True, kw_only=True):
    label: LabelRow | None
    """None when the subject or the item was erased."""


def classify(store: Store, source: Source, reading: ReadOptions, prompt: str | None, task: str | None) -> Run:
    """Check every row, record the items, then label those that the version lacks."""
    classifier = find_classifier(store, prompt, task)
    require_model(classifier)
    recorded = Recorded()
    with Stage() as stage:
        stage_rows(stage, store, classifier, read_items(source, reading), skip_bad_rows=reading.skip_bad_rows)
        with store.progress("Recording", stage.size) as advance:
            for page in stage.pages():
                stage.note_recorded(filter(None, record_items(store, classifier.task, page, recorded)))
                advance(len(page))
        tally = label_items(store, classifier, stage.recorded(), stage.size - recorded.erased)
    return summary(classifier, tally, recorded, stage.rejected)


def classify_one(store: Store, cells: Mapping[str, object], prompt: str | None, task: str | None) -> SingleRun:
    classifier = find_classifier(store, prompt, task)
    require_model(classifier)
    recorded = Recorded()
    [item] = record_items(store, classifier.task, [Staged(item_from(cells, "The item"))], recorded)
    tally = label_items(store, classifier, [item] if item else [], 1)
    label = label_of(store, classifier.version, item) if item else None
    return SingleRun(**structs.asdict(summary(classifier, tally, recorded)), label=label)
