"""A provider that a user wrote: a function from a request to a reply."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from ..domain.classification.events import Call
from ..domain.classification.request import Request
from ..domain.classification.request_size import ample_reply_tokens
from ..domain.errors import ProviderError
from .base import CallError, Reply
from .prices import Price, Pricing
from .scrubbing import Scrubber

Ask = Callable[[Request], str | Mapping[str, object] | Reply]


def plain_body(request: Request) -> dict[str, Any]:
    return msgspec.structs.asdict(request) | {"user": request.user}


class CustomModel:
    def __init__(self, function: Ask, price: Price | None) -> None:
        self._function = function
        self._price = price
        self._scrubber = Scrubber()

    def body(self, request: Request) -> dict[str, Any]:
        return plain_body(request)

    def max_tokens(self, request: Request) -> int:
        given = request.parameters.get("max_tokens")
        return given if isinstance(given, int) else ample_reply_tokens(request.schema)

    def pricing(self, model: str) -> Pricing | None:
        return self._price

    def connect(self) -> None:
        self._scrubber = Scrubber()

    def ask(self, request: Request, timeout: float) -> Reply:
        scrubber = self._scrubber
        try:
            reply = _as_reply(self._function(request))
        except ProviderError as error:
            raise ProviderError(scrubber.message(str(error))) from None
        except CallError as error:
            said = scrubber.message(str(error))
            raise CallError(said, reason=error.reason, retry=error.retry, wait=error.wait) from None
        except Exception as error:  # The user's code may raise anything.
            said = scrubber.message(f"{type(error).__name__}: {error}")
            raise CallError(said, reason="provider_raised", retry=False) from None
        call = msgspec.structs.replace(
            reply.call,
            answered_by=reply.call.answered_by or request.model,
            parameters=reply.call.parameters or request.parameters,
            cost_usd=reply.call.cost_usd or None,
        )
        text = reply.text and scrubber.text(reply.text, request.system)
        return Reply(text=text, call=call, fault=reply.fault, error=reply.error and scrubber.message(reply.error))


def _as_reply(answer: str | Mapping[str, object] | Reply) -> Reply:
    if isinstance(answer, Reply):
        # A struct is not checked when it is made, and one bad value would fail the commit of many replies.
        call = msgspec.json.decode(msgspec.json.encode(answer.call), type=Call)
        return msgspec.convert(msgspec.structs.asdict(answer) | {"call": call}, Reply)
    text = answer if isinstance(answer, str) else json.dumps(dict(answer), ensure_ascii=False)
    return Reply(text=text, call=Call())
