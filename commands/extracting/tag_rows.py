"""The rows of a file to tag. They need a scenario or options, and no reason."""

import logging
from itertools import islice

from msgspec import Struct

from ...domain.classification.items import BadRow
from ...domain.errors import MAX_LISTED, InputError
from ...domain.extractions.events import Tags
from ...domain.extractions.scenes import MAX_OPTIONS, Scene, scene_of, tags_of
from ..intake.cells import Row, RowError
from ..intake.fields import ALIASES, undated_item
from ..intake.options import ReadOptions, Source
from ..intake.rows import read_rows

MAX_ROWS = 200_000
_log = logging.getLogger("onrecord")


class SceneRow(Struct, frozen=True, gc=False):
    item: str | None
    subject: str | None
    scene: Scene
    given: Tags


def read_scene_rows(source: Source, reading: ReadOptions) -> tuple[list[SceneRow], int]:
    """Every usable row, and how many were not. A bad one stops the command, unless `skip_bad_rows`."""
    rows: list[SceneRow] = []
    problems: list[str] = []
    scenes: dict[Scene, Scene] = {}
    found = read_rows(source, reading, required=(), aliases=ALIASES)
    for row in islice(found, MAX_ROWS):
        try:
            if isinstance(row, BadRow):
                problems.append(str(row))
            else:
                rows.append(_scene_row(row, reading, scenes))
        except RowError as error:
            problems.append(f"{row.place}: {error}")
    if next(found, None) is not None:
        raise InputError(f"`tag` takes up to {MAX_ROWS:,} rows at a time. Split the file. Nothing was recorded.")
    if problems and not reading.skip_bad_rows:
        raise InputError(
            "Some rows cannot be used. Nothing was recorded: correct the input, or pass --skip-bad-rows.", problems
        )
    if problems:
        _log.warning("Skipped rows: %d.%s", len(problems), "".join(f"\n  {each}" for each in problems[:MAX_LISTED]))
    return rows, len(problems)


def _scene_row(row: Row, reading: ReadOptions, scenes: dict[Scene, Scene]) -> SceneRow:
    item = undated_item(Row(row.place, {**row.cells, "text": ""}), reading.id_prefix or "")
    scene = scene_of(item.details)
    if len(scene.options) > MAX_OPTIONS:
        raise RowError(f"there are {len(scene.options)} options, and the limit is {MAX_OPTIONS}.")
    return SceneRow(item.id, item.subject, scenes.setdefault(scene, scene), tags_of(item.facts))
