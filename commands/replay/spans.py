"""Replays one span of positions. Spans are independent, so they can run side by side."""

import sqlite3
from collections import Counter
from contextlib import nullcontext, suppress
from functools import cached_property

from msgspec import Struct

from ...domain.errors import OnrecordError
from ...domain.events import Event, Record
from ...domain.packs.events import PackRatified
from ...ledger.chain import Row
from ...ledger.codec import UnknownTypeError, UnreadableEventError, decode
from ...ledger.verification import lenient_text
from ..store import Store
from . import answers, audits, evals, extractions, labels, packs, solves
from .base import Check, Finding, NotDerivableError, Past

CHECKS: dict[type[Event], Check] = {
    **packs.CHECKS,
    **labels.CHECKS,
    **audits.CHECKS,
    **extractions.CHECKS,
    **solves.CHECKS,
    **evals.CHECKS,
    **answers.CHECKS,
}
Span = tuple[int, int]
"""After the first position, up to and including the second."""


class Difference(Struct, frozen=True):
    position: int
    type: str
    detail: str


class Findings(Struct):
    counts: Counter[str]
    mismatches: list[Difference]
    deltas: list[Difference]
    shifts: dict[int, str]
    """By position, whether the answer of a solve was gained, lost or changed."""


class SpanReplayer:
    """In a worker process it opens the ledger's file for itself."""

    def __init__(self, store: Store, altered: int | None = None) -> None:
        self.store = store
        self.altered = altered
        self.packs = _ratifications(store)

    def __getstate__(self) -> object:
        return str(self.store.file.path), self.altered, self.packs

    def __setstate__(self, state: tuple[str, int | None, list[tuple[str, int]]]) -> None:
        path, self.altered, self.packs = state
        self.store = Store(path)

    @cached_property
    def past(self) -> Past:
        return Past(self.store, self.packs)

    def __call__(self, span: Span) -> Findings:
        found = Findings(Counter(), [], [], {})
        with self.store.file.reading() as connection, lenient_text(connection) if self.altered else nullcontext():
            for page in self.store.log.chain.pages(*span):
                for (position, _, _, kind, *_), finding in zip(page, self._findings(page), strict=True):
                    if position == self.altered and finding.outcome != "mismatched":
                        finding = Finding("mismatched", finding.detail or "it is not what was written")
                    found.counts[finding.outcome] += 1
                    if finding.shift:
                        found.shifts[position] = finding.shift
                    if finding.outcome in ("mismatched", "engine_changed"):
                        listed = found.mismatches if finding.outcome == "mismatched" else found.deltas
                        listed.append(Difference(position, str(kind), finding.detail))
        return found

    def _findings(self, page: list[Row]) -> list[Finding]:
        events: dict[int, Event] = {}
        unreadable: dict[int, Finding] = {}
        for position, _, _, kind, _, body, _ in page:
            try:
                events[position] = decode(position, kind, body)
            except (UnknownTypeError, UnreadableEventError) as error:
                unreadable[position] = Finding("mismatched", str(error))
        with suppress(sqlite3.OperationalError):  # Only a shortcut, and an altered text may not be UTF-8.
            self.past.turn_to(events)
        return [unreadable.get(row[0]) or self._check(Record(row[0], row[4], events[row[0]])) for row in page]

    def _check(self, record: Record) -> Finding:
        try:
            return CHECKS[type(record.event)](self.past, record, record.event)
        except (OnrecordError, NotDerivableError) as error:
            return Finding("mismatched", str(error))
        except (LookupError, ValueError, TypeError) as error:
            if record.position != self.altered:
                raise
            return Finding("mismatched", f"it makes no sense as it stands ({type(error).__name__})")


def _ratifications(store: Store) -> list[tuple[str, int]]:
    """Every ratification is in a stream named `pack:…`, so the index of streams finds them without a scan."""
    with store.file.reading() as connection, lenient_text(connection):
        rows = connection.execute(
            "SELECT json_extract(body, '$.sha'), position FROM events "
            "WHERE stream >= 'pack:' AND stream < 'pack;' AND type LIKE ? AND json_valid(body) ORDER BY +position",
            (PackRatified.TYPE.rpartition(".")[0] + ".%",),
        )
        return rows.fetchall()
