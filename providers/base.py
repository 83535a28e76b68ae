"""What the one classification path asks of a model."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from ..domain.classification.events import Call


class Reply(Struct, frozen=True, kw_only=True):
    """What came back for one text.

    `text` is JSON with a key for each field, holding a label or a list of labels, and optionally
    `<field>_confidence` from 0 to 1. `fault` names a failure of this item alone, and `error` describes it.
    """

    text: str | None
    call: Call
    fault: str | None = None
    error: str | None = None


class Provider(Protocol):
    """A model, made ready for one prompt version. Raises `ProviderError` when it cannot be used at all."""

    batch: int
    """The most texts that one `label` call takes."""

    def label(self, texts: Sequence[str]) -> list[Reply]:
        """One reply for each text, in order."""
        ...
