"""The tags that options had when they were offered before, for a prediction that is given only their words."""

from collections.abc import Iterator

import msgspec

from ...domain.classification.events import ItemEvent
from ...domain.extractions.events import ScenarioTagged, Tags
from ...domain.extractions.scenes import Scene, overlay, tags_of
from ...domain.hashing import canonical
from ..store import Store

MAX_SEARCHED = 5000
MAX_SIGHTINGS = 10
_SIGHTINGS = """SELECT t.position, t.text FROM ({latest} LIMIT ?) AS latest
CROSS JOIN texts AS t ON t.position = latest.position AND t.name = ? WHERE instr(t.text, ?) LIMIT ?"""
_SOURCES = {
    "details": _SIGHTINGS.format(latest="SELECT position FROM items WHERE task = ? ORDER BY number DESC"),
    "scene": _SIGHTINGS.format(latest="SELECT position FROM scenario_tags WHERE task = ? ORDER BY position DESC"),
}
"""By the name of the text that holds the options."""


def with_seen_tags(store: Store, task: str, scene: Scene, tags: Tags) -> Tags:
    """`tags`, and for an option without one, the tag that it has had wherever it was seen lately."""
    given = tags.option_drivers or [None] * len(scene.options)
    with store.reading():
        seen = [tag or _agreed_tag(store, task, option) for option, tag in zip(scene.options, given, strict=False)]
    return overlay(tags, Tags(option_drivers=tuple(seen)))


def _agreed_tag(store: Store, task: str, option: str) -> str | None:
    """Items come first, since their authors' tags win. An option such as "Yes" has had many, and gets none."""
    for name in _SOURCES:
        if found := set(_tags_in(store, task, name, option)):
            return found.pop() if len(found) == 1 else None
    return None


def _tags_in(store: Store, task: str, name: str, option: str) -> Iterator[str]:
    wanted = (task, MAX_SEARCHED, name, canonical(option).decode(), MAX_SIGHTINGS)
    for position, words in store.query(_SOURCES[name], wanted):
        if name == "details":
            tags = tags_of(store.event(position, ItemEvent).facts)
        else:
            tagging = store.event(position, ScenarioTagged)
            tags = overlay(tagging.given, tagging.found)
        offered = zip(msgspec.json.decode(words, type=Scene).options, tags.option_drivers or (), strict=False)
        yield from (tag for text, tag in offered if tag and text == option)
