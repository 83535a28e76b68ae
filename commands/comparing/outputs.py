"""Opens the files that a diff is written to."""

import os
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ...domain.errors import InputError

_DATABASE_SUFFIXES = ("-wal", "-shm")


@contextmanager
def output_file(path: str | os.PathLike[str], *, replace: bool) -> Generator[TextIO]:
    target = Path(path)
    try:
        if _is_database(target):
            raise InputError(f"{target} is a database, and would be lost. Choose another name.")
        stream = target.open("w" if replace else "x", encoding="utf-8", newline="")
    except FileExistsError:
        raise InputError(f"{target} already exists. Choose another name, or pass --force to replace it.") from None
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror}. Choose another path.") from error
    with stream:
        yield stream


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    # Closing a file drops this process's SQLite locks on it, so one that may be open is known by its companions.
    if path.name.endswith(_DATABASE_SUFFIXES) or Path(f"{path.resolve()}-shm").exists():
        return True
    with path.open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\x00"
