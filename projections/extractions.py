"""What the tagger and the writers of prose gave. Their words stay in `texts`."""

from collections.abc import Sequence

import msgspec

from ..domain.erasure import TextsErased
from ..domain.events import Record
from ..domain.extractions.events import ItemTagged, ProseWritten, ScenarioTagged, cost_of
from ..domain.extractions.scenes import NO_TAGS, Scene, overlay
from .base import Projection, Table, Tables, as_json

SCENARIO_TAGS = Table(
    "scenario_tags",
    "Each time a scenario was tagged. `authored` is 1 when the author gave tags, `answered` when the tagger was "
    "heard, and `untagged` counts the options left without a tag.",
    {
        "position": int,
        "task": str,
        "version": str,
        "subject": str,
        "item": str,
        "scene_key": str,
        "triggers": str,
        "option_drivers": str,
        "authored": int,
        "answered": int,
        "options": int,
        "untagged": int,
        "failure": str,
        "cost_usd": float,
    },
    key=("position",),
    indexes=(("scene_key", "task", "item", "subject"), ("task",)),
)
ITEM_TAGS = Table(
    "item_tags",
    "The items that have tags from the tagger. The event at `position` says which of them are the author's.",
    {"item": str, "task": str, "tagging": int, "position": int},
    key=("item", "task"),
)
PROSE = Table(
    "prose",
    "Each learning note, context block and set of headlines. Its words are in `texts`, under the name 'prose'.",
    {
        "position": int,
        "kind": str,
        "task": str,
        "version": str,
        "subject": str,
        "n": int,
        "source": str,
        "failure": str,
        "cost_usd": float,
        "recorded_at": str,
    },
    key=("position",),
)


def fold(tables: Tables, records: Sequence[Record]) -> None:
    for record in records:
        event = record.event
        if isinstance(event, ScenarioTagged):
            tables.put(SCENARIO_TAGS, _tag_row(tables, record.position, event))
        elif isinstance(event, ItemTagged):
            tables.put(ITEM_TAGS, (event.item, event.task, event.tagging, record.position))
        elif isinstance(event, ProseWritten):
            about = (record.position, event.kind, event.task, event.version, event.subject, len(event.updates))
            cost = cost_of(event.asked, event.asked_shorter)
            tables.put(PROSE, (*about, event.source, event.failure, cost, record.recorded_at))
        elif isinstance(event, TextsErased):
            tables.run_many("DELETE FROM {scenario_tags} WHERE position = ?", zip(event.positions))
            tables.run_many("DELETE FROM {prose} WHERE position = ?", zip(event.positions))
            tables.run_many("DELETE FROM {item_tags} WHERE task = ? AND item = ?", event.items)


def _tag_row(tables: Tables, position: int, event: ScenarioTagged) -> tuple[object, ...]:
    texts = tables.peek("SELECT text FROM texts WHERE position = ? AND name = 'scene'", (position,))
    scene = next((msgspec.json.decode(text, type=Scene) for (text,) in texts if text), Scene())
    tags, options = overlay(event.given, event.found), len(scene.options)
    shown = (None if each is None else as_json(each) for each in (tags.triggers, tags.option_drivers))
    untagged = options - sum(map(bool, tags.option_drivers or ()))
    about = (position, event.task, event.version, event.subject, event.item, scene.key)
    sources = (event.given != NO_TAGS, not (event.asked.fault or event.failure))
    return (*about, *shown, *sources, options, untagged, event.failure, cost_of(event.asked))


PROJECTION = Projection(
    "extractions",
    2,
    tables=(SCENARIO_TAGS, ITEM_TAGS, PROSE),
    handles=(ScenarioTagged, ItemTagged, ProseWritten, TextsErased),
    fold=fold,
)
