"""`Ledger` methods for comparing and auditing versions."""

from .base import Methods


class AuditMethods(Methods):
    pass
