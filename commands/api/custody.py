"""`Ledger` methods for erasing and copying."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .base import Methods, PathLike

if TYPE_CHECKING:
    from ..copy import Copy
    from ..forget import Erasure
    from ..readmit import Readmission


class CustodyMethods(Methods):
    def forget(
        self, subject: str | None = None, *, item: str | None = None, task: str | None = None, dry_run: bool = False
    ) -> Erasure:
        """Erase a subject's words, or one item's, for good. Check `scrubbed` and read `remains` in the result."""
        from ..forget import forget

        return forget(self.store, subject, item, task, dry_run=dry_run)

    def readmit(self, subject: str | None = None, *, item: str | None = None, task: str | None = None) -> Readmission:
        """Let rows of a forgotten subject or item be recorded again."""
        from ..readmit import readmit

        return readmit(self.store, subject, item, task)

    def copy(self, destination: PathLike) -> Copy:
        """Make a verified copy of the ledger as it is now, in a new file or an empty PostgreSQL database."""
        from ..copy import copy

        return copy(self.store, destination)
