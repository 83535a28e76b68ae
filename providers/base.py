"""What the one classification path asks of a model."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from ..domain.classification.events import Call
from ..domain.classification.request import Request
from ..domain.errors import ProviderError
from .prices import Pricing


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
    """A model in this process, made ready for one prompt version. Raises `ProviderError` when it cannot be used."""

    batch: int
    """The most texts that one `label` call takes."""

    def label(self, texts: Sequence[str]) -> list[Reply]:
        """One reply for each text, in order."""
        ...


class HostedModel(Protocol):
    """A model that is called once for each text. Only `connect` and `ask` need its SDK or its key."""

    def body(self, request: Request) -> dict[str, Any]:
        """Exactly what is sent."""
        ...

    def max_tokens(self, request: Request) -> int:
        """The most output that a call can be charged for."""
        ...

    def pricing(self, model: str) -> Pricing | None:
        """None when the price is unknown."""
        ...

    def connect(self) -> None:
        """Get ready, with no call. Raises `ProviderError` when the SDK or the key is missing."""
        ...

    def ask(self, request: Request, timeout: float) -> Reply:
        """One attempt, from any thread. Raises `CallError`, or `ProviderError` when no item could succeed."""
        ...


class CallError(Exception):
    """A call failed, and by itself it does not show whether the item or the server is at fault.

    `reason` is a fixed code that is kept in the event. `wait` is how many seconds the server asked for.
    """

    def __init__(
        self, message: str, *, reason: str = "server_error", retry: bool = True, wait: float | None = None
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.retry = retry
        self.wait = wait


class NotInstalledError(ProviderError):
    """A provider's SDK is missing. Even a live call stops at this, since waiting cannot mend it."""
