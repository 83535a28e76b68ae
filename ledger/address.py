"""Tells a file from a server, and keeps passwords out of messages. It imports nothing heavy."""

import re

from ..domain.errors import InputError, StorageError

_IN_URL = re.compile(r"(://?[^\s:/@]*:)\S*@")
_AS_SETTING = re.compile(r"(password\s*=\s*)[^\s&]+", re.IGNORECASE)


class NoLedgerError(InputError):
    """A command that only reads was pointed at a ledger that does not exist."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"There is no ledger at {name}. Name one with --ledger or ONRECORD_LEDGER, "
            "or start one with `onrecord classify FILE`."
        )


class WriteLostError(StorageError):
    """A write was cut off and another writer went first. None of it was recorded, so it is safe to decide again."""


def is_postgres(location: str) -> bool:
    """Whether `location` is a PostgreSQL URL. Anything else that looks like a server is refused, and never echoed."""
    if location.startswith(("postgresql://", "postgres://")):
        return True
    if "://" in location or re.match(r"\s*postgres(ql)?:", location, re.IGNORECASE) or _AS_SETTING.search(location):
        raise InputError(
            "A ledger is the path of a SQLite file or a URL such as postgresql://USER@HOST/DATABASE, "
            "and this is neither."
        )
    return False


def without_password(text: str) -> str:
    return _AS_SETTING.sub(r"\1***", _IN_URL.sub(r"\1***@", text))
