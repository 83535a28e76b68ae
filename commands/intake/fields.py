"""One row's cells as an item."""

import re
from collections.abc import Mapping
from typing import cast

from ...domain.classification.events import Details, Facts
from ...domain.classification.items import MAX_TEXT_BYTES, Incoming
from ...domain.errors import excerpt
from .cells import Row, RowError, as_list, as_text, is_blank
from .choices import named_option
from .columns import SET_ASIDE
from .limits import MAX_NAME_CHARACTERS

ALIASES: dict[str, tuple[str, ...]] = {
    "text": ("rationale", "message"),
    "id": (),
    "subject": ("player", "user", "user_id"),
    "at": ("timestamp", "date", "created_at"),
    **dict.fromkeys(
        ("category", "mode", "game_type", "scenario", "options", "choice", "triggers", "option_drivers"), ()
    ),
}
LABEL_COLUMN = re.compile(r"(gold|label)[_.](.+)")


def undated_item(row: Row, id_prefix: str = "") -> Incoming:
    """All of the item that its own row settles. The time, and a choice given by number, may take the whole file."""
    cells = row.cells
    if isinstance(cells["text"], list | dict):
        raise RowError('"text" holds a list or an object. Make it one string, or name another column with --map.')
    labels, extra = _other_columns(cells)
    options = _options(cells)
    choice = _words(cells, "choice")
    facts = Facts(
        category=_name(cells, "category"),
        mode=_name(cells, "mode"),
        game_type=_name(cells, "game_type"),
        chosen=named_option(choice, options) if choice and options else None,
        triggers=_labels("triggers", cells["triggers"]) if "triggers" in cells else None,
        option_drivers=_option_drivers(cells.get("option_drivers"), options),
        gold=labels["gold"],
    )
    given_id = _name(cells, "id")
    return Incoming(
        place=row.place,
        text=_within_limit("text", as_text(cells["text"])),
        id=given_id and id_prefix + given_id,
        subject=_name(cells, "subject"),
        facts=facts,
        details=Details(scenario=_words(cells, "scenario"), options=options, choice=choice, extra=extra),
        labels=labels["label"],
    )


def _other_columns(cells: Mapping[str, object]) -> tuple[dict[str, dict[str, tuple[str, ...]]], dict[str, str]]:
    """The `gold_` and `label_` columns, and the rest. Both are sorted, so that the order of columns changes nothing."""
    labels: dict[str, dict[str, tuple[str, ...]]] = {"gold": {}, "label": {}}
    extra: dict[str, str] = {}
    for column in sorted(cells.keys() - ALIASES.keys()):
        if match := LABEL_COLUMN.fullmatch(column):
            if found := _labels(column, cells[column]):
                labels[match[1]][match[2]] = found
        elif text := as_text(cells[column]):
            extra[column.removeprefix(SET_ASIDE)] = _within_limit(column, text)
    return labels, dict(sorted(extra.items()))


def _within_limit(column: str, text: str) -> str:
    if len(text) > MAX_TEXT_BYTES // 4 and (size := len(text.encode())) > MAX_TEXT_BYTES:
        raise RowError(f'"{excerpt(column)}" takes {size:,} bytes, and the limit is 1 MB. Shorten or split it.')
    return text


def _words(cells: Mapping[str, object], column: str) -> str | None:
    return _within_limit(column, as_text(cells.get(column)).strip()) or None


def _name(cells: Mapping[str, object], column: str) -> str | None:
    return _short_text(column, cells[column]) or None if column in cells else None


def _short_text(column: str, value: object) -> str:
    if isinstance(value, list | dict):
        raise RowError(
            f'"{excerpt(column)}" holds a list or an object where one value belongs. '
            "Make it one, or set the column aside with --map COLUMN=extra."
        )
    text = as_text(value).strip()
    if len(text) > MAX_NAME_CHARACTERS:
        raise RowError(
            f'"{excerpt(column)}" has {len(text):,} characters, and the limit is {MAX_NAME_CHARACTERS:,}. '
            "Shorten it, or set the column aside with --map COLUMN=extra."
        )
    return text


def _labels(column: str, value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_short_text(column, part) for part in as_list(value) if not is_blank(part)))


def _options(cells: Mapping[str, object]) -> tuple[str, ...] | None:
    parts = as_list(cells.get("options"))
    if any(isinstance(part, list | dict) for part in parts):
        raise RowError('"options" must be a list of texts, or texts parted by |. Put their tags in "option_drivers".')
    options = tuple(as_text(part).strip() for part in parts)
    _within_limit("options", "".join(options))
    return options if any(options) else None


def _option_drivers(value: object, options: tuple[str, ...] | None) -> tuple[str | None, ...] | None:
    """One tag for each option, in their order or under their texts. An empty place is an option without a tag."""
    if isinstance(value, dict):
        by_option = {named_option(key, options or ()): tag for key, tag in cast(dict[str, object], value).items()}
        if None in by_option:
            raise RowError('"option_drivers" has a key that is none of the options. Give a list in their order.')
        value = [by_option.get(index) for index in range(len(options or ()))]
    tags = tuple(_short_text("option_drivers", part) or None for part in as_list(value))
    if any(tags) and options and len(tags) != len(options):
        raise RowError(
            f'there are {len(options)} options but {len(tags)} "option_drivers". '
            "Give one for each option, leaving a place empty for an option without a tag."
        )
    return tags if any(tags) else None
