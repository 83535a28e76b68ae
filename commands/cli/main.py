"""The `onrecord` command: its table of commands, and errors as messages and exit codes."""

import io
import logging
import os
import sqlite3
import sys
from typing import Any, NoReturn

import click

from ...domain.errors import OnrecordError
from ...ledger.address import without_password
from . import (
    answering,
    audits,
    classifying,
    custody,
    demo,
    evals,
    extractions,
    history,
    labels,
    packs,
    prompts,
    solving,
)
from .output import safe, warn

SECTIONS: dict[str, tuple[click.Command, ...]] = {
    "Start": demo.COMMANDS,
    "Classify": (*classifying.COMMANDS, *prompts.COMMANDS, *packs.COMMANDS),
    "Inspect and compare": (*labels.COMMANDS, *audits.COMMANDS, *extractions.COMMANDS),
    "Answer with no model": (*solving.COMMANDS, *answering.COMMANDS, *evals.COMMANDS),
    "Keep the record": (*history.COMMANDS, *custody.COMMANDS),
}


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(f"Warning: {record.getMessage()}")


class _Main(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(each.name or "", each.get_short_help_str(90)) for each in commands])

    def invoke(self, ctx: click.Context) -> Any:
        logger, handler = logging.getLogger("onrecord"), _Warnings(logging.WARNING)
        logger.addHandler(handler)
        try:
            return super().invoke(ctx)
        except OnrecordError as error:
            _stop(f"Error: {error}", error.exit_code)
        except (KeyboardInterrupt, click.Abort):
            _stop("Interrupted. Finished work is kept, and the same command goes on from there.", 130)
        except BrokenPipeError:
            # The reader, such as `head`, has what it wanted. Python would complain while flushing at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        except click.ClickException as error:
            error.message = safe(without_password(error.message))
            raise
        except click.exceptions.Exit:
            raise
        except (OSError, sqlite3.OperationalError) as error:
            _stop(f"Error: {error}. Check the path, its permissions and the free space.", 3)
        except Exception as error:
            if os.environ.get("ONRECORD_DEBUG"):
                raise
            _stop(f"Error: a fault in onrecord itself ({type(error).__name__}). ONRECORD_DEBUG=1 shows where.", 3)
        finally:
            logger.removeHandler(handler)


def _stop(message: str, code: int) -> NoReturn:
    warn(without_password(message))
    sys.exit(code)


@click.group(
    "onrecord",
    cls=_Main,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="onrecord")
def cli() -> None:
    """Put every language decision on the record. Start with `onrecord demo`."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="onrecord")
