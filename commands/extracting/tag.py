"""Tag scenarios and their options. The tags reach every item with the same scene, now or when it arrives."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ...domain.classification.events import Details, Facts
from ...domain.classification.items import Incoming, read_details
from ...domain.errors import InputError
from ...domain.extractions.events import Asked, ScenarioTagged, Tags, cost_of
from ...domain.extractions.exchange import ABSENT, Answer, is_embedded
from ...domain.extractions.scenes import NO_TAGS, Scene, overlay, scene_of, tags_of
from ...domain.extractions.tagging import NOT_NEEDED, needs_tagger, tagged, tagger_data, tagger_prompt
from ...domain.hashing import canonical
from ...providers.registry import is_hosted
from ..intake.options import ReadOptions, Source
from ..labelling.limits import Limits
from ..labelling.recording import Recorded, known_item, record_items
from ..labelling.staging import Staged
from ..store import Store
from ..versions import pin, profile_classifier, version_stream
from .consulting import Consultant, is_erased, sealed_texts
from .item_tags import standing_tags
from .tag_rows import SceneRow, read_scene_rows

SCENES_A_WRITE = 50
ITEMS_A_PAGE = 1000
_ANSWERED = "SELECT max(position) FROM scenario_tags WHERE scene_key = ? AND +task = ? AND version = ? AND answered"
_OF_ROW = """SELECT max(position) FROM scenario_tags
WHERE scene_key = ? AND task = ? AND item IS ? AND subject IS ?"""
_ITEMS = """SELECT i.number, i.id, t.text FROM items AS i JOIN texts AS t ON t.position = i.position
WHERE i.task = ? AND i.number > ? AND t.name = 'details' ORDER BY i.number LIMIT ?"""


class TaggedRow(Struct, frozen=True):
    """A tag is None where neither the author nor the tagger gave one. `given` holds the author's."""

    id: str | None
    subject: str | None
    scenario: str | None
    options: tuple[str, ...]
    triggers: tuple[str, ...] | None
    option_drivers: tuple[str | None, ...] | None
    given: Tags
    failure: str | None
    position: int


class Tagging(Struct, kw_only=True):
    """Each row read is one of `tagged`, `cached`, `failed`, `skipped`, `erased` and `rejected`."""

    version: str
    task: str
    scenarios: int = 0
    tagged: int = 0
    cached: int = 0
    failed: int = 0
    skipped: int = 0
    """Rows with neither a scenario nor options."""
    erased: int = 0
    rejected: int = 0
    amended: int = 0
    """Recorded items whose tags changed."""
    cost_usd: float | None = 0.0
    rows: list[TaggedRow] = []


def tag(
    store: Store, source: Source, reading: ReadOptions, prompt: str | None, task: str | None, limits: Limits
) -> Tagging:
    classifier = profile_classifier(store, prompt, task)
    rows, rejected = read_scene_rows(source, reading)
    run = _Run(Consultant(store, classifier, limits))
    run.result.rejected = rejected
    scenes = run.by_scene(rows)
    if not scenes and not run.result.erased:
        raise InputError(
            'No row has a "scenario" or "options" to tag. Name those columns with --map COLUMN=scenario and '
            "--map COLUMN=options. Nothing was recorded."
        )
    waiting = list(scenes.items())
    with store.progress("Tagging", len(waiting)) as advance:
        for start in range(0, len(waiting), SCENES_A_WRITE):
            run.take(page := dict(waiting[start : start + SCENES_A_WRITE]))
            advance(len(page))
    run.reach_items(scenes)
    return run.finish()


_Numbered = list[tuple[int, SceneRow]]


class _Run:
    def __init__(self, consultant: Consultant) -> None:
        self.consultant, self.store, self.classifier = consultant, consultant.store, consultant.classifier
        self.task = self.classifier.task
        self.result = Tagging(version=self.classifier.version, task=self.task)
        self.recorded = Recorded()
        self.turns: list[Asked] = []
        self.shown: dict[int, TaggedRow] = {}

    def by_scene(self, rows: Sequence[SceneRow]) -> dict[Scene, _Numbered]:
        scenes: dict[Scene, _Numbered] = {}
        for number, row in enumerate(map(self._completed, rows)):
            if is_erased(self.store, self.task, row.subject, row.item):
                self.result.erased += 1
            elif row.scene.parts:
                scenes.setdefault(row.scene, []).append((number, row))
            else:
                self.result.skipped += 1
        self.result.scenarios = len(scenes)
        return scenes

    def take(self, page: dict[Scene, _Numbered]) -> None:
        answers = self._answers(page)
        with self.store.writing():
            pin(self.store, self.classifier)
            for scene, rows in page.items():
                answer = answers[scene]
                self.turns.append(answer.asked)
                for number, row in rows:
                    if is_erased(self.store, self.task, row.subject, row.item):
                        self.result.erased += 1
                    else:
                        self.shown[number] = self._record(row, answer)
                        # The call is paid for once, by the scene's first row.
                        answer = replace(answer, asked=Asked(fault=answer.asked.fault))

    def reach_items(self, scenes: dict[Scene, _Numbered]) -> None:
        """Record each item that has one of these scenes again, as it is. That lays the tags beneath its own."""
        after = 0
        while page := self.store.query(_ITEMS, (self.task, after, ITEMS_A_PAGE)):
            after = page[-1][0]
            with self.store.writing():
                for _, item, details in page:
                    if scene_of(read_details(details)) in scenes:
                        self._amend(item, NO_TAGS, Scene())

    def finish(self) -> Tagging:
        rows = [self.shown[number] for number in sorted(self.shown)]
        return replace(self.result, rows=rows, amended=self.recorded.amended, cost_usd=cost_of(*self.turns))

    def _completed(self, row: SceneRow) -> SceneRow:
        """A row takes what it lacks from the item with its id. An id whose item has another scene is no item's."""
        if not self.store.exists():
            return row
        if row.item and (known := known_item(self.store, self.task, row.item)):
            recorded = scene_of(known.details)
            scene = Scene(row.scene.scenario or recorded.scenario, row.scene.options or recorded.options)
            agreed = Scene(recorded.scenario or scene.scenario, recorded.options or scene.options) == scene
            subject = known.event.subject or row.subject
            if not agreed or row.subject not in (None, subject):
                return replace(row, item=None)
            standing = standing_tags(self.store, self.task, row.item)
            given = overlay(row.given, standing.given if standing else tags_of(known.event.facts))
            return SceneRow(row.item, subject, scene, given)
        [(position,)] = self.store.query(_OF_ROW, (row.scene.key, self.task, row.item, row.subject))
        return (
            replace(row, given=overlay(row.given, self.store.event(position, ScenarioTagged).given))
            if position
            else row
        )

    def _answers(self, page: dict[Scene, _Numbered]) -> dict[Scene, Answer]:
        answers: dict[Scene, Answer] = {}
        for scene, rows in page.items():
            if earlier := self._earlier(scene):
                answers[scene] = earlier
            elif not any(needs_tagger(self.classifier, scene, row.given) for _, row in rows):
                answers[scene] = NOT_NEEDED
        new = sorted((scene for scene in page if scene not in answers), key=lambda scene: len(scene.options))
        return answers | dict(zip(new, self._ask(new), strict=True))

    def _earlier(self, scene: Scene) -> Answer | None:
        key = (scene.key, self.task, self.classifier.version)
        position = self.store.query(_ANSWERED, key)[0][0] if self.store.exists() else None
        return Answer(Asked(), self.store.log.texts(position).get("reply")) if position else None

    def _ask(self, scenes: list[Scene]) -> Iterator[Answer]:
        model = self.classifier.pack.extraction_model
        if is_hosted(model):
            for options, group in groupby(scenes, key=lambda scene: len(scene.options)):
                yield from self.consultant.ask(tagger_prompt(self.classifier, options), [*map(tagger_data, group)])
        elif is_embedded(self.classifier.pack) and scenes:
            yield from self.consultant.read([scene.parts for scene in scenes])
        else:
            yield from [Answer(Asked()) if model == "keyword" else ABSENT] * len(scenes)

    def _record(self, row: SceneRow, answer: Answer) -> TaggedRow:
        texts, sealed = sealed_texts({"scene": canonical(row.scene).decode(), "reply": answer.reply})
        classifier = self.classifier
        draft = ScenarioTagged(
            texts=texts,
            task=self.task,
            version=classifier.version,
            pack=classifier.sha,
            model=classifier.pack.extraction_model,
            asked=answer.asked,
            subject=row.subject,
            item=row.item,
            given=row.given,
        )
        event = tagged(draft, classifier, row.scene, answer.reply)
        [(position,)] = self.store.query(_OF_ROW, (row.scene.key, self.task, row.item, row.subject))
        if position and not event.failure and _outcome(self.store.event(position, ScenarioTagged)) == _outcome(event):
            self.result.cached += 1
        else:
            position = self.store.append([(version_stream(classifier.version), event)], sealed)[0].position
            self.result.failed += event.failure is not None
            self.result.tagged += event.failure is None
        if row.item:
            self._amend(row.item, row.given, row.scene)
        tags, scene = overlay(event.given, event.found), row.scene
        shown = (scene.scenario, scene.options, tags.triggers, tags.option_drivers)
        return TaggedRow(row.item, row.subject, *shown, event.given, event.failure, position)

    def _amend(self, item: str, given: Tags, scene: Scene) -> None:
        if known := known_item(self.store, self.task, item):
            facts = Facts(triggers=given.triggers, option_drivers=given.option_drivers)
            details = Details(scenario=scene.scenario, options=scene.options or None)
            row = Incoming(place=item, text=known.text, id=item, facts=facts, details=details)
            record_items(self.store, self.task, [Staged(row)], self.recorded)


def _outcome(event: ScenarioTagged) -> tuple[object, ...]:
    return event.pack, event.given, event.found, event.failure
