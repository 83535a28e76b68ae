"""`Ledger` methods for reading labels and profiles."""

from .base import Methods


class LabelMethods(Methods):
    pass
