"""`Ledger` methods for labelling items."""

from .base import Methods


class ClassifyingMethods(Methods):
    pass
