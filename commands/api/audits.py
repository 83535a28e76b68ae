"""`Ledger` methods for comparing and auditing versions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .base import Methods

if TYPE_CHECKING:
    from ..comparing.results import Diff


class AuditMethods(Methods):
    def diff(self, a: str, b: str, *, top: int = 10, seed: int = 0) -> Diff:
        """Compare version `b` with `a` on the items that both labelled. Calls no model and records nothing."""
        from ..comparing.diff import diff

        return diff(self.store, a, b, top=top, seed=seed)
