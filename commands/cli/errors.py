"""Turns errors into messages and exit codes, and the library's warnings into lines on standard error."""

import logging
import os
import sqlite3
import sys
from collections.abc import Generator
from contextlib import contextmanager
from typing import NoReturn

import click

from ...domain.errors import OnrecordError
from ...ledger.address import without_password
from .output import safe, warn


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(f"Warning: {record.getMessage()}")


@contextmanager
def reported() -> Generator[None]:
    logger, handler = logging.getLogger("onrecord"), _Warnings(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    except OnrecordError as error:
        _stop(f"Error: {error}", error.exit_code)
    except (KeyboardInterrupt, click.Abort):
        _stop("Interrupted. Finished work is kept, and the same command goes on from there.", 130)
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Python would complain while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        raise click.UsageError(safe(without_password(error.format_message())), error.ctx) from None
    except (click.ClickException, click.exceptions.Exit):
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
