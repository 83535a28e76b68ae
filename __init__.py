"""onrecord puts every language decision on the record.

with onrecord.open("onrecord.db") as ledger:
    ledger.classify("rounds.csv")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .commands.api.ledger import Ledger, open
    from .domain.errors import InputError, OnrecordError, ProviderError, StorageError

__all__ = ["InputError", "Ledger", "OnrecordError", "ProviderError", "StorageError", "open"]

_HOMES = {
    "Ledger": ".commands.api.ledger",
    "open": ".commands.api.ledger",
    "InputError": ".domain.errors",
    "OnrecordError": ".domain.errors",
    "ProviderError": ".domain.errors",
    "StorageError": ".domain.errors",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'onrecord' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
