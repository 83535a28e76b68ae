"""Checks the hash chain and every text's digest."""

import sqlite3
from collections.abc import Callable, Generator
from contextlib import contextmanager

import msgspec

from ..domain.erasure import TextsErased
from ..domain.hashing import salted_digest
from ..domain.registry import EVENT_TYPES, UPCASTERS, current_type
from .chain import GENESIS, Row, format_head, link_of
from .codec import decode
from .recorder import SqliteRecorder


class Break(msgspec.Struct, frozen=True):
    """The first place where the ledger is not what was written."""

    position: int
    problem: str


class ChainReport(msgspec.Struct, frozen=True):
    events: int
    head: str
    erased: int
    fault: Break | None


class _Digests(msgspec.Struct, gc=False):
    texts: dict[str, str] = msgspec.field(default_factory=dict[str, str])


_DIGESTS = msgspec.json.Decoder(_Digests)


class _BrokenError(Exception):
    def __init__(self, position: int, problem: str) -> None:
        self.fault = Break(position, problem)


def verify_chain(chain: SqliteRecorder, kept: tuple[int, str] | None, advance: Callable[[int], None]) -> ChainReport:
    """Walk one snapshot of the ledger. `kept` is a head from earlier, which must still be on the chain."""
    with chain.file.reading() as connection:
        walk = _Walk(chain)
        try:
            fault = walk.run(kept, advance)
        except sqlite3.OperationalError:
            # Reading leniently is slow, so it comes second.
            with lenient_text(connection):
                fault = walk.run(kept, advance)
        count = walk.position if fault is None else connection.execute("SELECT count(*) FROM events").fetchone()[0]
        with lenient_text(connection):
            return ChainReport(count, format_head(*chain.head()), len(walk.erased), fault)


@contextmanager
def lenient_text(connection: sqlite3.Connection) -> Generator[None]:
    """Text that is not UTF-8 is an alteration to report, so it must be readable."""
    strict, connection.text_factory = connection.text_factory, _leniently
    try:
        yield
    finally:
        connection.text_factory = strict


def _leniently(stored: bytes) -> str:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        # Nothing that onrecord writes holds a NUL, so this cannot pass for the original.
        return stored.decode(errors="replace") + "\0"


class _Walk:
    def __init__(self, chain: SqliteRecorder) -> None:
        self.chain = chain
        self.position = 0
        self.previous = GENESIS
        self.plain = {kind for kind in (*EVENT_TYPES, *UPCASTERS) if current_type(kind) != TextsErased.TYPE}
        self.erased: dict[int, bool] = {}
        """For each event whose texts are gone, whether an erasure has accounted for it."""

    def run(self, kept: tuple[int, str] | None, advance: Callable[[int], None]) -> Break | None:
        try:
            for page in self.chain.pages(after=self.position or -(2**63)):
                self._check_page(page)
                advance(len(page))
            self._check_end(kept)
        except _BrokenError as broken:
            return broken.fault
        return None

    def _check_page(self, page: list[Row]) -> None:
        stored: dict[int, dict[str, str | None]] = {}
        for position, name, salt, text in self.chain.texts(self.position + 1, page[-1][0]):
            stored.setdefault(position, {})[name] = _digest_of(salt, text)
        for row in page:
            position, _, version, kind, _, body, event_hash = row
            self.position += 1
            if position != self.position:
                raise _BrokenError(self.position, f"it is missing: the next event found is at position {position}")
            try:
                expected = link_of(self.previous, row)
            except (AttributeError, TypeError):
                raise _BrokenError(position, "one of its columns holds a value of the wrong type") from None
            if expected != event_hash or type(version) is not int:
                raise _BrokenError(position, f"it was altered: its columns hash to {expected}, not to {event_hash}")
            self.previous = event_hash
            texts = stored.get(position)
            if texts or '"texts"' in body:
                self._check_texts(position, body, texts or {})
            if kind not in self.plain:
                self._check_type(position, kind, body)

    def _check_texts(self, position: int, body: str, stored: dict[str, str | None]) -> None:
        try:
            digests = _DIGESTS.decode(body).texts
        except msgspec.MsgspecError as error:
            raise _BrokenError(position, f"its body is not an event: {error}") from None
        if digests != stored:
            self._explain_texts(position, digests, stored)

    def _explain_texts(self, position: int, digests: dict[str, str], stored: dict[str, str | None]) -> None:
        for name in sorted({*digests, *stored}, key=str):
            if name not in stored:
                raise _BrokenError(position, f'its text "{name}" is missing')
            if name not in digests:
                raise _BrokenError(position, f'the text "{name}" was added to it')
            if stored[name] not in (None, digests[name]):
                raise _BrokenError(position, f'its text "{name}" was altered and no longer matches its digest')
        if any(stored.values()):
            raise _BrokenError(position, "some of its texts were removed, and an erasure removes them all")
        self.erased[position] = False

    def _check_type(self, position: int, kind: str, body: str) -> None:
        """An unknown type is an error, and an erasure accounts for the texts that it removed."""
        event = decode(position, kind, body)
        for covered in event.positions if isinstance(event, TextsErased) else ():
            if covered not in self.erased:
                raise _BrokenError(covered, f"its texts are present, though event {position} erased them")
            self.erased[covered] = True

    def _check_end(self, kept: tuple[int, str] | None) -> None:
        for position, accounted in self.erased.items():
            if not accounted:
                raise _BrokenError(position, "its texts were removed, and no erasure is recorded for them")
        strays = self.chain.file.connection.execute(
            "SELECT position FROM texts WHERE position < 1 OR position > ? OR typeof(position) != 'integer' LIMIT 1",
            (self.position,),
        ).fetchall()
        if kept is not None:
            self._check_kept(*kept)
        if strays:
            raise _BrokenError(self.position + 1, f"a text is stored for position {strays[0][0]}, which has no event")

    def _check_kept(self, position: int, kept_hash: str) -> None:
        if position > self.position:
            raise _BrokenError(self.position + 1, f"it is missing: the head you kept is at position {position}")
        row = self.chain.row(position)
        if (GENESIS if row is None else row[6]) != kept_hash:
            raise _BrokenError(position, "its hash is not the head you kept: the chain was rewritten at or before it")


def _digest_of(salt: object, text: object) -> str | None:
    """None for an erased text; a string that matches no digest for a row that is neither whole nor erased."""
    if isinstance(salt, str) and isinstance(text, str):
        return salted_digest(salt, text)
    return None if salt is None and text is None else "altered"
