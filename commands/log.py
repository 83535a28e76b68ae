"""Read the events in order."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, cast

import msgspec

from ..domain.errors import InputError, excerpt, suggest
from ..domain.registry import EVENT_TYPES, UPCASTERS
from ..ledger.codec import decode
from ..ledger.recorder import Link
from .store import Store

PAGE = 200
POLL_SECONDS = 0.2


class LogEntry(msgspec.Struct, frozen=True):
    position: int
    type: str
    recorded_at: str
    stream: str
    hash: str
    body: dict[str, Any]


def read_log(store: Store, types: Sequence[str] = (), since: int = 0, *, follow: bool = False) -> Iterator[LogEntry]:
    """The events after position `since`. A type may be given by its beginning, such as `classification`."""
    topics = [name for given in types for name in _types_named(given)]
    store.head()
    return _entries(store, topics, since, follow)


def _entries(store: Store, topics: Sequence[str], since: int, follow: bool) -> Iterator[LogEntry]:
    while True:
        page = store.log.notification_log.select(since, PAGE, topics=topics, inclusive_of_start=False)
        for link in cast(Sequence[Link], page):
            decode(link.id, link.topic, link.state)
            body = msgspec.json.decode(link.state)
            yield LogEntry(link.id, link.topic, link.recorded_at, str(link.originator_id), link.hash, body)
            since = link.id
        if len(page) < PAGE:
            if not follow:
                return
            time.sleep(POLL_SECONDS)


def _types_named(given: str) -> list[str]:
    known = sorted((*EVENT_TYPES, *UPCASTERS))
    found = [name for name in known if name == given or name.startswith(given.rstrip(".*") + ".")]
    if not found:
        raise InputError(
            f'--type: "{excerpt(given)}" is not an event type.{suggest(given, known)} The types: {", ".join(known)}.'
        )
    return found
