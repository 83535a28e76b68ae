"""The items of a file, one at a time."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

import msgspec
from msgspec.structs import replace

from ...domain.classification.items import BadRow, Incoming
from ...domain.errors import InputError, excerpt, suggest
from .cells import Row, RowError, checked
from .choices import Numbering, option_number
from .columns import EXTRA, IGNORE, Columns
from .dates import DateOrder, depends_on_order, timestamp
from .fields import ALIASES, LABEL_COLUMN, undated_item
from .options import ReadOptions, Source
from .rows import read_rows

_REQUIRED = ("text",)


class _Draft(msgspec.Struct, frozen=True):
    """A row's result, with what only the rest of the file can settle."""

    result: Incoming | None
    bad: BadRow | None = None
    date: str | None = None
    choice_number: int | None = None


def read_items(source: Source, options: ReadOptions) -> Iterator[Incoming | BadRow]:
    """Items in the file's order, with `id_prefix` already before each id that the file gives.

    A problem of the whole file raises InputError, perhaps after some items: record none until the last is read.
    """
    _check_options(options)
    rows = read_rows(source, options, required=_REQUIRED, aliases=ALIASES)
    return _settled(_draft(row, options) for row in rows)


def item_from(cells: Mapping[str, object], place: str) -> Incoming:
    """One item, from the command line or from Python."""
    columns = Columns(_REQUIRED, ALIASES, {})
    try:
        row = Row(place, columns.cells(columns.resolve(list(map(str, cells))), list(cells.values())))
    except RowError as error:
        raise InputError(f"{place}: {error}") from None
    [item] = _settled(iter([_draft(row, ReadOptions())]))
    if isinstance(item, BadRow):
        raise InputError(str(item))
    return item


def _check_options(options: ReadOptions) -> None:
    columns = Columns(_REQUIRED, ALIASES, {})
    for column, target in options.map.items():
        field = columns.field_named(target)
        if field in (*ALIASES, IGNORE, EXTRA) or LABEL_COLUMN.fullmatch(field):
            continue
        known = f"{', '.join(ALIASES)}, gold_<field>, label_<field>, {EXTRA} and {IGNORE}"
        swapped = columns.field_named(column) in ALIASES or LABEL_COLUMN.fullmatch(column)
        hint = suggest(field, ALIASES) or (" The column comes first: COLUMN=FIELD." if swapped else "")
        raise InputError(f"--map: {excerpt(target)!r} is not a field.{hint} The fields are {known}.")
    try:
        checked(options.id_prefix)
    except RowError as error:
        raise InputError(f"--id-prefix {error}") from None


def _draft(row: Row | BadRow, options: ReadOptions) -> _Draft:
    if isinstance(row, BadRow):
        return _Draft(None, row)
    try:
        item = undated_item(row, options.id_prefix or "")
        at = row.cells.get("at")
        waits = options.dates is None and depends_on_order(at)
        if at is not None and not waits:
            item = replace(item, facts=replace(item.facts, at=timestamp(at, options.dates)))
    except RowError as error:
        return _Draft(None, BadRow(row.place, str(error)))
    choice, offered = item.details.choice, item.details.options
    number = option_number(choice, offered) if choice and offered and item.facts.chosen is None else None
    return _Draft(item, date=str(at) if waits else None, choice_number=number)


def _settled(drafts: Iterator[_Draft]) -> Iterator[Incoming | BadRow]:
    for draft in drafts:
        if draft.date is not None or draft.choice_number is not None:
            yield from _settled_by_the_rest(chain([draft], drafts))
        elif result := draft.result or draft.bad:
            yield result


def _settled_by_the_rest(drafts: Iterable[_Draft]) -> Iterator[Incoming | BadRow]:
    """From the first row in doubt, rows wait on disk until the whole file has been seen."""
    dates, numbering = DateOrder(), Numbering()
    with tempfile.SpooledTemporaryFile(max_size=1_000_000) as waiting:
        for draft in drafts:
            if draft.result and draft.date is not None:
                dates.see(draft.date, draft.result.place)
            if draft.result and draft.choice_number is not None:
                numbering.see(draft.choice_number, len(draft.result.details.options or ()))
            waiting.write(msgspec.json.encode(draft) + b"\n")
        order = dates.decide()
        waiting.seek(0)
        for line in waiting:
            draft = msgspec.json.decode(line, type=_Draft)
            if draft.result:
                yield _completed(draft.result, draft, order, numbering)
            elif draft.bad:
                yield draft.bad


def _completed(item: Incoming, draft: _Draft, order: str, numbering: Numbering) -> Incoming | BadRow:
    facts = item.facts
    if draft.choice_number is not None:
        facts = replace(facts, chosen=numbering.index(draft.choice_number))
    if draft.date is not None:
        try:
            facts = replace(facts, at=timestamp(draft.date, order))
        except RowError as error:
            return BadRow(item.place, str(error))
    return replace(item, facts=facts)
