"""`Ledger` methods for eval lanes."""

from .base import Methods


class EvalMethods(Methods):
    pass
