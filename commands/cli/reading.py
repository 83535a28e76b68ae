"""The options of commands that read a file of rows."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import click

from ..intake.options import DATE_ORDERS, FORMATS, ReadOptions
from .options import Handler

_TABLE_OPTIONS = {
    "map": click.option(
        "--map", metavar="COLUMN=FIELD", multiple=True, help="Read a column as a field, or as `ignore`. Repeatable."
    ),
    "skip_bad_rows": click.option("--skip-bad-rows", is_flag=True, help="Go on without the rows that cannot be used."),
    "format": click.option(
        "--format", type=click.Choice(FORMATS, case_sensitive=False), help="The file's format. Default: detected."
    ),
    "encoding": click.option("--encoding", metavar="NAME", help="Such as cp1250 or shift_jis. Default: detected."),
    "delimiter": click.option("--delimiter", metavar="CHARACTER", help="One character, or `tab`. Default: detected."),
    "sheet": click.option("--sheet", metavar="NAME", help="The workbook's sheet, by name or number."),
    "header_row": click.option(
        "--header-row", type=click.IntRange(1), metavar="N", help="The line with the column names. Default: detected."
    ),
}
_ITEM_OPTIONS = {
    "dates": click.option(
        "--dates", type=click.Choice(DATE_ORDERS, case_sensitive=False), help="How to read a date such as 03/04/2026."
    ),
    "id_prefix": click.option("--id-prefix", metavar="TEXT", help="Put this before each id, to keep two files apart."),
}


def read_options(handler: Handler) -> Handler:
    """Add the options for a file of items, and pass them as `reading`. Put it above `ledger_command`."""
    return _with_options(handler, _TABLE_OPTIONS | _ITEM_OPTIONS)


def table_options(handler: Handler) -> Handler:
    """`read_options` for a file that holds no items, so without --dates and --id-prefix."""
    return _with_options(handler, _TABLE_OPTIONS)


def _with_options(handler: Handler, options: dict[str, Callable[[Handler], Handler]]) -> Handler:
    @functools.wraps(handler)
    def run(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in options}
        given["map"] = _column_map(given["map"])
        handler(reading=ReadOptions(**given), **arguments)

    command: Handler = run
    for option in reversed(options.values()):
        command = option(command)
    return command


def _column_map(pairs: Sequence[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for pair in pairs:
        column, _, field = pair.rpartition("=")
        if not column.strip() or not field.strip():
            raise click.BadParameter(f"write {pair!r} as COLUMN=FIELD, such as comment=text.", param_hint="--map")
        if fields.setdefault(column, field) != field:
            raise click.BadParameter(f"the column {column!r} is given two fields. Keep one.", param_hint="--map")
    return fields
