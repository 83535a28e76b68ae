"""Writes the files that commands make for users."""

import os
from pathlib import Path

from ..domain.errors import InputError


def write_new(path: str | os.PathLike[str], text: str, *, force: bool = False) -> None:
    """Write a file that the user will edit. One that is already there may hold their edits, so it stays."""
    try:
        with Path(path).open("w" if force else "x", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
    except FileExistsError:
        raise InputError(f"{path} already exists. Choose another name, or pass --force to replace it.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another path.") from error
