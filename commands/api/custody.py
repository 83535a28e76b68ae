"""`Ledger` methods for erasing and copying."""

from .base import Methods


class CustodyMethods(Methods):
    pass
