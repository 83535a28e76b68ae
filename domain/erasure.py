"""Erasure: the words go, and an event says which and whose."""

from collections.abc import Iterable, Iterator
from typing import cast

from .events import Event

STREAM = "erasures"
QUOTED_FROM = 24
"""A text of this many characters is recognised inside a longer one. A shorter one must match whole."""


class TextsErased(Event, frozen=True, kw_only=True):
    """The texts of the events at `positions` are gone. It is also the tombstone of the subject or the items."""

    TYPE = "texts.erased.v1"
    subject: str | None = None
    items: tuple[tuple[str, str], ...] = ()
    """The task and id of each erased item."""
    positions: tuple[int, ...] = ()
    packs: tuple[str, ...] = ()
    """The packs that quote an erased text. A pack is part of the chain, so the words stay there."""


class TombstoneLifted(Event, frozen=True, kw_only=True):
    """Rows of an erased subject or item may be recorded again."""

    TYPE = "tombstone.lifted.v1"
    subject: str | None = None
    items: tuple[tuple[str, str], ...] = ()


def quotes(body: object, texts: Iterable[str]) -> bool:
    """Whether a pack's body holds one of `texts`, whatever their case and spacing."""
    phrases = {_plain(phrase) for phrase in _phrases(body)}
    together = "\n".join(phrases)
    return any(text in phrases or (len(text) >= QUOTED_FROM and text in together) for text in map(_plain, texts))


def _phrases(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _phrases(list(cast(dict[str, object], value).values()))
    elif isinstance(value, list):
        for part in cast(list[object], value):
            yield from _phrases(part)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
