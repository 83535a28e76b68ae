"""`Ledger` methods for the record itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .base import Methods

if TYPE_CHECKING:
    from ..log import LogEntry
    from ..rebuild import Rebuild
    from ..replay.run import Replay
    from ..verify import Verification


class HistoryMethods(Methods):
    def log(self, *, type: str | Sequence[str] = (), since: int = 0, follow: bool = False) -> Iterator[LogEntry]:
        """The events after position `since`, oldest first. With `follow`, it waits for more."""
        from ..log import read_log

        return read_log(self.store, [type] if isinstance(type, str) else type, since, follow=follow)

    def verify(self, *, head: str | None = None, projections: bool = False) -> Verification:
        """Check the hash chain and every text, against a `head` kept earlier if given."""
        from ..verify import verify

        return verify(self.store, head, projections=projections)

    def replay(self) -> Replay:
        """Derive every event again from what was recorded, and compare. Calls no model."""
        from ..replay.run import replay

        return replay(self.store)

    def rebuild(self, *projections: str) -> Rebuild:
        """Make the named projections, or all, again from the events."""
        from ..rebuild import rebuild

        return rebuild(self.store, projections)
