"""The options that commands share."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ...domain.errors import InputError
from .output import Output

if TYPE_CHECKING:
    from ..api.ledger import Ledger

Handler = Callable[..., None]
POSITION = click.IntRange(0, 2**62)

prompt_option = click.option("--prompt", metavar="VERSION", help="The prompt version. Default: the active one.")
task_option = click.option("--task", metavar="TASK", help="The task, where several are in use.")


def ledger_command(*, rows: bool = False, default: str | None = None) -> Callable[[Handler], Handler]:
    """Add --ledger and the output formats, and call the handler with `(ledger, out, ...)`. Put it nearest `def`."""
    formats = {"json": "Print one JSON value."}
    if rows:
        formats |= {"nl": "Print a JSON object on each line.", "csv": "Print CSV that is safe in a spreadsheet."}

    def decorate(handler: Handler) -> Handler:
        @functools.wraps(handler)
        def run(location: str | None, **arguments: Any) -> None:
            chosen = [name for name in formats if arguments.pop(f"as_{name}")]
            if len(chosen) > 1:
                raise click.UsageError(f"Choose one of --{' and --'.join(chosen)}.")
            _check_encoding(arguments)
            with open_ledger(location or os.environ.get("ONRECORD_LEDGER") or default) as ledger:
                handler(ledger, Output(chosen[0] if chosen else "text"), **arguments)

        command = run
        for name, about in reversed(formats.items()):
            command = click.option(f"--{name}", f"as_{name}", is_flag=True, help=about)(command)
        about = f"The ledger. Default: ONRECORD_LEDGER, else ./{default or 'onrecord.db'}."
        return click.option("--ledger", "location", metavar="PATH_OR_URL", help=about)(command)

    return decorate


def open_ledger(location: str | None) -> Ledger:
    from ..api.ledger import Ledger
    from .progress import progress_bar

    return Ledger(location, progress=progress_bar)


def _check_encoding(arguments: dict[str, Any]) -> None:
    """Bytes that are not UTF-8 arrive as lone surrogates, which neither JSON nor SQLite can hold."""
    for parameter in click.get_current_context().command.params:
        if isinstance(parameter.type, click.Path):
            continue
        value: Any = arguments.get(parameter.name or "") or ()
        try:
            "".join(map(str, value if parameter.multiple or parameter.nargs != 1 else [value])).encode()
        except UnicodeEncodeError:
            raise InputError(f"{parameter.opts[0]}: this is not valid UTF-8. Check the terminal's encoding.") from None
