"""`Ledger` methods for predictions, tags and summaries."""

from .base import Methods


class ExtractionMethods(Methods):
    pass
