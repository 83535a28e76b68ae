"""Gives items the tags of their scene as they are recorded, beneath any that their author gave."""

from msgspec.structs import replace

from ...domain.classification.events import Details, Facts
from ...domain.classification.items import Incoming, Known
from ...domain.extractions.events import ItemTagged, ScenarioTagged, Tags
from ...domain.extractions.scenes import NO_TAGS, offered_by, overlay, scene_of, tags_of
from ..store import Store

_ANY = "SELECT EXISTS (SELECT 1 FROM scenario_tags WHERE task = ?) OR EXISTS (SELECT 1 FROM item_tags)"
_FOR_SCENE = """SELECT position FROM scenario_tags WHERE scene_key = ? AND task = ?
ORDER BY subject IS NULL AND authored DESC, answered DESC, position DESC LIMIT 1"""
_FOR_ROUND = """SELECT position FROM scenario_tags WHERE scene_key = ?1 AND task = ?2 AND item = ?3 AND authored
UNION ALL SELECT position FROM scenario_tags
WHERE scene_key = ?1 AND task = ?2 AND item IS NULL AND subject = ?4 AND authored ORDER BY 1 DESC LIMIT 1"""


def tagging_of(store: Store, task: str, scene_key: str) -> int | None:
    """The position of the tagging that stands for a scene: the author's own list, else the tagger's latest answer."""
    return next((position for (position,) in store.query(_FOR_SCENE, (scene_key, task))), None)


def given_for_round(store: Store, task: str, scene_key: str, item: str | None, subject: str | None) -> Tags:
    """What the author said of this round in a file that `tag` read."""
    rows = store.query(_FOR_ROUND, (scene_key, task, item, subject))
    return store.event(rows[0][0], ScenarioTagged).given if rows else NO_TAGS


def standing_tags(store: Store, task: str, item: str) -> ItemTagged | None:
    rows = store.query("SELECT position FROM item_tags WHERE item = ? AND task = ?", (item, task))
    return store.event(rows[0][0], ItemTagged) if rows else None


class ItemTags:
    """For one page of items. With nothing tagged it costs one look-up."""

    def __init__(self, store: Store, task: str) -> None:
        self.store, self.task = store, task
        self.any = bool(store.file.connection.execute(_ANY, (task,)).fetchall()[0][0])
        self.events: list[ItemTagged] = []
        self._taggings: dict[str, int | None] = {}

    def settle(self, item: str, row: Incoming, known: Known | None, facts: Facts, details: Details) -> Facts:
        """`facts`, which hold `row` laid over what was known, with the tags that the item should have now."""
        if not self.any:
            return facts
        scene, standing = scene_of(details), known and standing_tags(self.store, self.task, item)
        key = scene.key
        if key not in self._taggings:
            self._taggings[key] = tagging_of(self.store, self.task, key)
        tagging = self._taggings[key]
        if tagging is None and known and standing and scene == scene_of(known.details):
            tagging = standing.tagging  # It came from another subject's round, which has been erased since.
        if tagging is None and standing is None:
            return facts
        before = standing.given if standing else tags_of(facts)
        triggers = before.triggers if row.facts.triggers is None else row.facts.triggers
        given = Tags(triggers, row.facts.option_drivers or before.option_drivers)
        subject = row.subject or (known and known.event.subject)
        given = overlay(given, given_for_round(self.store, self.task, key, item, subject))
        tags = overlay(given, offered_by(self.store.event(tagging, ScenarioTagged))) if tagging else given
        if (given, tags) != ((standing.given, standing.tags) if standing else (tags, given)):
            self.events.append(ItemTagged(task=self.task, item=item, tagging=tagging, given=given, tags=tags))
        return replace(facts, triggers=tags.triggers, option_drivers=tags.option_drivers)

    def commit(self) -> None:
        if self.events:
            self.store.append([(f"tags:{self.task}", event) for event in self.events])
