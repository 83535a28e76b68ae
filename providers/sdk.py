"""What the Anthropic and OpenAI providers share. Their SDKs have the same design and the same errors."""

import json
import os
import re
import threading
from abc import ABC, abstractmethod
from importlib import import_module
from typing import Annotated, Any, ClassVar, cast
from urllib.parse import urlsplit

from msgspec.structs import replace
from pydantic import BeforeValidator

from ..domain.classification.request import Parameters, Request
from ..domain.classification.request_size import ample_reply_tokens
from ..domain.errors import InputError, ProviderError
from .base import CallError, NotInstalledError, Reply
from .faults import read_error
from .prices import Pricing, list_pricing
from .scrubbing import Scrubber

THINKING_TOKENS = 2000
"""Added to the default `max_tokens` of a model that reasons first, since reasoning counts as output."""
MAX_REPLY_CHARACTERS = 1_000_000
MAX_COUNT = 10**9
_OUR_KEYS = {"model", "messages", "system", "stream", "n", "tools", "response_format", "output_config"}


def _count(value: object) -> int:
    return int(value) if isinstance(value, int | float) and 0 <= value <= MAX_COUNT else 0


Count = Annotated[int, BeforeValidator(_count)]
"""A count of tokens. Servers leave these out or send null, which must not cost the label."""


class SdkModel(ABC):
    """One attempt at a time through an official SDK. Its own retries are off: each attempt must pass the budget."""

    name: ClassVar[str]
    """Of the provider, its package and its extra. In capitals it starts its environment variables."""
    faults: ClassVar[dict[str, str]]
    """The stop reasons after which a reply is never a label, with the failure that each is recorded as."""

    def __init__(self, model: str) -> None:
        self.model = model
        self._prefix = self.name.upper()
        self._lock = threading.Lock()
        self._sdk: Any = None
        self._client: Any = None
        self._scrubber = Scrubber()

    @abstractmethod
    def parameters(self, request: Request) -> Parameters:
        """The pack's settings over our defaults."""

    @abstractmethod
    def body(self, request: Request) -> dict[str, Any]: ...

    @abstractmethod
    def _open(self, sdk: Any, key: str | None) -> Any:
        """The SDK's client, or None when a key is needed."""

    @abstractmethod
    def _send(self, client: Any, body: dict[str, Any], timeout: float) -> bytes:
        """Through the client's `post`, which sends the body exactly as shown and takes less CPU than `create`."""

    @abstractmethod
    def _read(self, response: object) -> Reply:
        """Raises ValueError for what is not a response of this protocol."""

    def max_tokens(self, request: Request) -> int:
        parameters = self.parameters(request)
        most = parameters.get("max_completion_tokens", parameters.get("max_tokens"))
        if not isinstance(most, int) or isinstance(most, bool) or most < 1:
            raise InputError("parameters.max_tokens: give a whole number, 1 or more, in a new version.")
        if taken := sorted(_OUR_KEYS & parameters.keys()):
            raise InputError(f"parameters.{taken[0]}: onrecord sets this itself. Leave it out in a new version.")
        return most

    def pricing(self, model: str) -> Pricing | None:
        return list_pricing(self.name, model)

    def connect(self) -> None:
        with self._lock:
            if self._client is None:
                self._client = self._new_client()

    def ask(self, request: Request, timeout: float) -> Reply:
        try:
            content = self._send(self._client, self.body(request), timeout)
        except self._sdk.APIStatusError as error:
            said = self._scrubber.message(_error_text(error.body))
            label = f"{self.name}:{self.model}"
            reply = read_error(error.status_code, error.response.headers, said, model=label, prefix=self._prefix)
            return replace(reply, call=replace(reply.call, parameters=self.parameters(request)))
        except self._sdk.APIConnectionError as error:
            raise self._connection_error(error, timeout) from None
        except Exception as error:  # Such as a credential helper that fails. Its message may hold a key.
            raise ProviderError(f"{self.name}:{self.model}: {self._scrubber.message(repr(error))}") from None
        try:
            return self._scrubbed(self._read(json.loads(content)), request)
        except (ValueError, RecursionError):
            said = self._scrubber.message(content.decode(errors="replace"))
            raise CallError(f"the response is not in the {self.name} protocol: {said}", reason="bad_response") from None

    def _new_client(self) -> Any:
        try:
            self._sdk = import_module(self.name)
        except ImportError:
            raise NotInstalledError(
                f"{self.name}:{self.model} needs the {self.name} extra. Run: pip install 'onrecord[{self.name}]'"
            ) from None
        key = os.environ.get(f"{self._prefix}_API_KEY", "").strip() or None
        if key and not re.fullmatch(r"[ -~]+", key):
            raise ProviderError(f"{self._prefix}_API_KEY holds a character that no key has. Copy it again.")
        if not re.match(r"https?://[^/\s]", os.environ.get(f"{self._prefix}_BASE_URL", "http://default")):
            raise ProviderError(f"{self._prefix}_BASE_URL must start with http:// or https://. Correct it or unset it.")
        self._scrubber = Scrubber()
        try:
            client = self._open(self._sdk, key)
        except Exception as error:  # A bad URL, proxy, certificate or profile: each library raises its own type.
            said = self._scrubber.message(str(error))
            raise ProviderError(f"The {self.name} client cannot start: {said}. Check {self._prefix}_*.") from None
        if client is None:
            raise ProviderError(f"{self.name}:{self.model} needs a key. Set {self._prefix}_API_KEY in the environment.")
        return client

    def _connection_error(self, error: Exception, timeout: float) -> CallError:
        cause = error.__cause__ or error
        said = self._scrubber.message(str(cause)) or type(cause).__name__
        if type(cause).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError"):
            host = urlsplit(str(self._client.base_url)).netloc.rpartition("@")[2]
            message = f"cannot connect to the server at {host} ({said}); is {self._prefix}_BASE_URL right?"
            return CallError(message, reason="unreachable")
        if isinstance(error, self._sdk.APITimeoutError):
            return CallError(f"the call timed out after {timeout:g} s", reason="timeout")
        return CallError(f"the connection was lost ({said})", reason="connection_lost")

    def _scrubbed(self, reply: Reply, request: Request) -> Reply:
        clean, call = self._scrubber.text, reply.call
        stop = call.stop and clean(call.stop)[:40]
        fault = reply.fault or self.faults.get(stop or "")
        cached = min(call.tokens_cached, call.tokens_in)
        return Reply(
            text=reply.text and clean(reply.text, request.system)[:MAX_REPLY_CHARACTERS],
            call=replace(
                call,
                answered_by=call.answered_by and clean(call.answered_by, self.model)[:200],
                stop=stop,
                parameters=self.parameters(request),
                tokens_cached=cached,
                tokens_cache_written=min(call.tokens_cache_written, call.tokens_in - cached),
                cost_usd=None,
            ),
            fault=fault,
            error=fault and self._scrubber.message(reply.error or _explained(fault, stop)),
        )


def default_max_tokens(request: Request, *, thinks: bool) -> int:
    """No more than is needed, because a budget must set aside all of it for each call in flight."""
    return ample_reply_tokens(request.schema) + (THINKING_TOKENS if thinks else 0)


def _explained(fault: str, stop: str | None) -> str:
    advice = "; a version with a higher `max_tokens` under [parameters] gives it room" if fault == "cut_short" else ""
    return f'the model stopped with "{stop}"{advice}'


def _error_text(body: object) -> str:
    if not isinstance(body, dict):
        return str(body or "no details")
    error = cast(dict[str, object], body)
    if isinstance(error.get("error"), dict):
        error = cast(dict[str, object], error["error"])
    parts = [error.get(key) for key in ("code", "type", "error", "message", "detail")]
    return ": ".join(dict.fromkeys(part for part in parts if isinstance(part, str))) or json.dumps(body)
