"""Labels a sample again for an audit, and records each reply as a probe."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from ...domain.classification.classifier import Classifier
from ...domain.errors import InputError
from ...domain.events import Record, Sealed
from ...domain.statistics import probes
from ...domain.statistics.events import Probed, Wording
from ...domain.statistics.rewording import PHRASINGS, reworded
from ...ledger.application import seal
from ...providers.scrubbing import storable
from ..labelling.asking import Trial, label_texts
from ..labelling.budget import OwnBudget
from ..labelling.limits import Limits
from ..labelling.selection import Sample
from ..store import Store
from ..versions import pin, version_stream

PAGE = 100
"""Items between commits, which bounds what an interrupted audit has paid for and not recorded."""
_LABELLED = (
    "SELECT i.id, i.subject, i.text_position, c.position FROM items AS i "
    "CROSS JOIN classifications AS c ON c.item = i.id AND c.version = :version "
    "WHERE i.task = :task AND NOT c.stale AND c.source IN ('model', 'keyword') ORDER BY i.number"
)
_ALL = "SELECT id, subject, text_position, NULL FROM items WHERE task = :task ORDER BY number"


class Sampled(Struct, frozen=True):
    """`labelled_at` is the position of the item's labels under the version, if it has any."""

    item: str
    subject: str | None
    text_position: int
    labelled_at: int | None


class _Question(Struct, frozen=True):
    about: Sampled
    wording: Wording
    phrasing: str | None
    text: str


def draw(store: Store, classifier: Classifier, sample: Sample) -> list[Sampled]:
    """From the items that the version has labelled; if there are none, from all of its task."""
    names = {"version": classifier.version, "task": classifier.task}
    with store.reading() as connection:
        for sql in (_LABELLED, _ALL):
            [(total,)] = connection.execute(f"SELECT count(*) FROM ({sql})", names)
            if total:
                places = sample.places(total)
                rows = enumerate(connection.execute(sql, names))
                return [Sampled(*row) for place, row in rows if places is None or place in places]
    raise InputError(f'The task "{classifier.task}" has no items to audit. Record some with `onrecord classify FILE`.')


def probe(
    store: Store,
    classifier: Classifier,
    items: Sequence[Sampled],
    wordings: Sequence[Wording],
    limits: Limits,
    seed: int,
) -> tuple[list[Record], bool]:
    """The recorded probes, and whether the budget ran out first. No earlier reply is reused."""
    budget, random = OwnBudget(limits.max_cost), np.random.default_rng(seed)
    records: list[Record] = []
    for start in range(0, len(items), PAGE):
        page = items[start : start + PAGE]
        questions = [question for item in page for question in _questions(store, item, wordings, random)]
        trials = label_texts(store, classifier, [question.text for question in questions], limits, budget=budget)
        answers = [(question, trial) for question, trial in zip(questions, trials.results, strict=True) if trial]
        records += _record(store, classifier, answers)
        if trials.stopped:
            return records, True
    return records, False


def _questions(
    store: Store, item: Sampled, wordings: Sequence[Wording], random: np.random.Generator
) -> list[_Question]:
    text = store.log.texts(item.text_position).get("text")
    if text is None:
        return []
    questions = [] if item.labelled_at else [_Question(item, "original", None, text)]
    for wording in wordings:
        choices = PHRASINGS.get(wording)
        phrasing = choices[int(random.integers(len(choices)))] if choices else None
        questions.append(_Question(item, wording, phrasing, reworded(text, phrasing)))
    return questions


def _record(store: Store, classifier: Classifier, answers: Sequence[tuple[_Question, Trial]]) -> list[Record]:
    with store.writing():
        pin(store, classifier)
        # An item that was erased while the model answered must not leave a reply behind.
        kept = [each for each in answers if store.log.texts(each[0].about.text_position).get("text") is not None]
        made = [_probed(classifier, *answer) for answer in kept]
        stream = version_stream(classifier.version)
        return store.append([(stream, event) for event, _ in made], [text for _, texts in made for text in texts])


def _probed(classifier: Classifier, question: _Question, trial: Trial) -> tuple[Probed, list[Sealed]]:
    words = {"reply": trial.reply.text, "error": trial.reply.error and storable(trial.reply.error)}
    sealed = {name: seal(text) for name, text in words.items() if text is not None}
    event = Probed(
        texts={name: each.digest for name, each in sealed.items()},
        task=classifier.task,
        item=question.about.item,
        subject=question.about.subject,
        version=classifier.version,
        pack=classifier.sha,
        model=classifier.pack.model,
        text_position=question.about.text_position,
        call=trial.reply.call,
        wording=question.wording,
        phrasing=question.phrasing,
        engine=probes.ENGINE,
        trace_hash="",
    )
    return probes.answered(event, trial.reading, trial.failure), list(sealed.values())
