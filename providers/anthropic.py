"""`anthropic:<model id>`: Claude, through the Messages API."""

import re
from typing import Any, ClassVar

from pydantic import BaseModel

from ..domain.classification.events import Call
from ..domain.classification.request import Parameters, Request
from .base import HostedModel, Reply
from .sdk import Count, SdkModel, default_max_tokens

_ANSWERS_AT_ONCE = re.compile(r"claude-(3|(haiku|sonnet|opus)-4)|(?!claude-[a-z]+-(\d|preview))")
"""Later generations may think before they answer without being asked to."""


class _Block(BaseModel):
    type: str
    text: str | None = None


class _Usage(BaseModel):
    input_tokens: Count = 0
    cache_read_input_tokens: Count = 0
    cache_creation_input_tokens: Count = 0
    output_tokens: Count = 0


class _Message(BaseModel):
    content: list[_Block] | None
    model: str | None = None
    stop_reason: str | None = None
    usage: _Usage | None = None


class _Claude(SdkModel):
    name = "anthropic"
    faults: ClassVar[dict[str, str]] = {
        "max_tokens": "cut_short",
        "model_context_window_exceeded": "too_long",
        "refusal": "refused",
        "schema_enforcement_failed": "schema_failed",
        "pause_turn": "unfinished",
        "tool_use": "unfinished",
    }

    def parameters(self, request: Request) -> Parameters:
        thinks = not _ANSWERS_AT_ONCE.match(request.model)
        return {"max_tokens": default_max_tokens(request, thinks=thinks), **request.parameters}

    def body(self, request: Request) -> dict[str, Any]:
        parameters = self.parameters(request)
        effort = {"effort": parameters.pop("effort")} if "effort" in parameters else {}
        return {
            "model": request.model,
            **parameters,
            "output_config": {"format": {"type": "json_schema", "schema": request.schema}, **effort},
            "system": [{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": request.user}],
        }

    def _open(self, sdk: Any, key: str | None) -> Any:
        client = sdk.Anthropic(api_key=key, max_retries=0)
        return client if client.api_key or client.auth_token or client.credentials else None

    def _send(self, client: Any, body: dict[str, Any], timeout: float) -> bytes:
        return client.post("/v1/messages", body=body, cast_to=bytes, options={"timeout": timeout})

    def _read(self, response: object) -> Reply:
        message = _Message.model_validate(response)
        usage = message.usage or _Usage()
        call = Call(
            answered_by=message.model,
            stop=message.stop_reason,
            # This API counts the cache's tokens apart from `input_tokens`.
            tokens_in=usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
            tokens_cached=usage.cache_read_input_tokens,
            tokens_cache_written=usage.cache_creation_input_tokens,
            tokens_out=usage.output_tokens,
        )
        return Reply(text="".join(each.text or "" for each in message.content or () if each.type == "text"), call=call)


def build(model: str) -> HostedModel:
    return _Claude(model)
