"""`Ledger` methods for word problems."""

from .base import Methods


class SolvingMethods(Methods):
    pass
