"""`Ledger` methods for prompt versions."""

from .base import Methods


class PromptMethods(Methods):
    pass
