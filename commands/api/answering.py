"""`Ledger` methods for grounded answers."""

from .base import Methods


class AnsweringMethods(Methods):
    pass
