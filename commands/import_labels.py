"""Record labels that were made elsewhere, under a version whose model is `external`."""

import json
from collections.abc import Collection, Mapping, Sequence

import msgspec

from ..domain.classification.classifier import Classifier, Target
from ..domain.classification.events import Call, Labels
from ..domain.classification.items import BadRow, Incoming
from ..domain.errors import InputError, excerpt, suggest
from ..domain.hashing import salted_digest
from ..providers.base import Reply
from .classify import SingleRun, single_run
from .intake.items import item_from, read_items
from .intake.options import ReadOptions, Source
from .labelling.committing import Tally, commit
from .labelling.pending import Job
from .labelling.recording import Recorded, record_items
from .labelling.run import Run, summary
from .labelling.staging import Stage, Staged, stage_rows
from .store import Store
from .versions import find_classifier


def import_labels(store: Store, source: Source, reading: ReadOptions, prompt: str | None, task: str | None) -> Run:
    """Check every row, then record new items and their labels. Other labels for a known item correct the old ones."""
    classifier = _external(store, prompt, task)
    fields: set[str] = set()

    def check(row: Incoming) -> BadRow | None:
        fields.update(row.labels)
        return _bad_labels(classifier, row)

    tally, recorded = Tally(), Recorded()
    with Stage() as stage:
        rows = read_items(source, reading)
        stage_rows(stage, store, classifier, rows, skip_bad_rows=reading.skip_bad_rows, check=check)
        if stage.size and not fields:
            wanted = [f"label_{name}" for name in sorted(classifier.pack.fields)]
            raise InputError(
                f"No row has a label. {classifier.version} reads them from {', '.join(wanted)}; name another column "
                f"with --map COLUMN={wanted[0]}. Nothing was recorded."
            )
        with store.progress("Importing", stage.size) as advance:
            for page in stage.pages():
                _record(store, classifier, page, fields & classifier.pack.fields.keys(), tally, recorded)
                advance(len(page))
    return summary(classifier, tally, recorded, stage.rejected)


def import_one(
    store: Store, cells: Mapping[str, object], labels: Mapping[str, object] | str, prompt: str | None, task: str | None
) -> SingleRun:
    classifier = _external(store, prompt, task)
    if isinstance(labels, str):
        field, *others = sorted(classifier.pack.fields)
        if others:
            raise InputError(f'{classifier.version} has several fields. Give the labels by field: {{"{field}": ...}}.')
        labels = {field: labels}
    row = item_from({**cells, **{f"label_{name}": label for name, label in labels.items()}}, "The item")
    if bad := _bad_labels(classifier, row):
        raise InputError(str(bad))
    fields = labels.keys() & classifier.pack.fields.keys()
    if not _given(classifier, row, fields):
        raise InputError(f"The item has no label. {classifier.version} takes {', '.join(classifier.pack.fields)}.")
    tally, recorded = Tally(), Recorded()
    [item] = _record(store, classifier, [Staged(row)], fields, tally, recorded)
    return single_run(store, classifier, item, tally, recorded)


def _external(store: Store, prompt: str | None, task: str | None) -> Classifier:
    classifier = find_classifier(store, prompt, task)
    if classifier.pack.model != "external":
        raise InputError(
            f"{classifier.version} has the model {classifier.pack.model}, and labels made elsewhere go under a version "
            f"whose model is external. Make one: onrecord prompt new NAME --from {classifier.version} --model external "
            "-o NAME.toml"
        )
    return classifier


def _bad_labels(classifier: Classifier, row: Incoming) -> BadRow | None:
    for name, written in row.labels.items():
        vocabulary = classifier.replies.vocabularies.get(name)
        if vocabulary is None:
            hint = suggest(name, classifier.pack.fields) or f" Drop it with --map label_{excerpt(name)}=ignore."
            return BadRow(row.place, f"label_{excerpt(name)}: {classifier.version} has no such field.{hint}")
        for label in written:
            if vocabulary.find(label) is None:
                hint = suggest(label, vocabulary.labels) or " Correct it, or add it to the pack."
                return BadRow(
                    row.place, f'"{excerpt(label)}" is not a label of "{name}" in {classifier.version}.{hint}'
                )
        if not classifier.pack.fields[name].many and len(set(map(vocabulary.find, written))) > 1:
            return BadRow(row.place, f'"{name}" takes one label, and has {len(written)}. Keep one.')
    return None


def _given(classifier: Classifier, row: Incoming, fields: Collection[str]) -> dict[str, object]:
    """The row's labels as written. An empty cell of a `many` field says that none applies, unless all are empty."""
    many = {name for name in fields if classifier.pack.fields[name].many}
    if not row.labels and len(many) < len(fields):
        return {}
    return {**dict.fromkeys(many, ()), **{name: each if name in many else each[0] for name, each in row.labels.items()}}


def _record(
    store: Store,
    classifier: Classifier,
    page: Sequence[Staged],
    fields: Collection[str],
    tally: Tally,
    recorded: Recorded,
) -> list[str | None]:
    """Items and their labels, in one write."""
    with store.writing():
        ids = record_items(store, classifier.task, page, recorded)
        jobs = [
            _job(store, classifier, item, _given(classifier, staged.row, fields), tally)
            for item, staged in zip(ids, page, strict=True)
            if item is not None
        ]
        commit(store, classifier, [(job, job.reply) for job in jobs if job and job.reply], tally)
    return ids


def _job(store: Store, classifier: Classifier, item: str, given: dict[str, object], tally: Tally) -> Job | None:
    """None, and counted, when there is nothing to record. A field that the row leaves out keeps its label."""
    [(subject, text_position, salt, text, stored)] = store.query(
        "SELECT i.subject, i.text_position, t.salt, t.text, c.labels FROM items AS i "
        "JOIN texts AS t ON t.position = i.text_position AND t.name = 'text' "
        "LEFT JOIN classifications AS c ON c.item = i.id AND c.version = ? AND NOT c.stale "
        "WHERE i.id = ? AND i.task = ?",
        (classifier.version, item, classifier.task),
    )
    standing = msgspec.json.decode(stored or "{}", type=Labels)
    if not (given or standing):
        tally.remaining += 1
        return None
    kept = {name: label for name, label in standing.items() if label is not None}
    reply = json.dumps(kept | given, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    if standing and classifier.replies.read(reply, partial=True).labels == standing:
        tally.cached += 1
        return None
    target = Target(item, subject, text, text_position, salted_digest(salt, text))
    return Job(target, Reply(text=reply, call=Call()), corrects=True)
