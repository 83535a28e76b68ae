"""`openai:<model id>`: Chat Completions, from OpenAI or any server at OPENAI_BASE_URL that speaks it."""

import os
import re
from typing import Any, ClassVar

from pydantic import BaseModel

from ..domain.classification.events import Call
from ..domain.classification.request import Parameters, Request
from .base import HostedModel, Reply
from .sdk import Count, SdkModel, default_max_tokens

_OPENAIS_OWN = re.compile(r"(ft:)?(gpt-\d|o\d|chatgpt-)")
_THINKS = re.compile(r"^(ft:)?o\d|gpt-([5-9]|oss)|qwen3|qwq|deepseek-r|think|reason", re.IGNORECASE)


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None


class _CacheUsage(BaseModel):
    cached_tokens: Count = 0
    cache_write_tokens: Count = 0


class _Usage(BaseModel):
    prompt_tokens: Count = 0
    completion_tokens: Count = 0
    prompt_tokens_details: _CacheUsage | None = None


class _Completion(BaseModel):
    choices: list[_Choice]
    model: str | None = None
    usage: _Usage | None = None


class _Chat(SdkModel):
    name = "openai"
    faults: ClassVar[dict[str, str]] = {
        "length": "cut_short",
        "content_filter": "refused",
        "tool_calls": "unfinished",
        "function_call": "unfinished",
        "abort": "unfinished",
        "error": "unfinished",
    }

    def parameters(self, request: Request) -> Parameters:
        given = dict(request.parameters)
        thinks = bool(_THINKS.search(request.model)) or "reasoning_effort" in given
        # OpenAI's newer models refuse `max_tokens`, and some other servers ignore its successor.
        newer = "max_completion_tokens" in given or _OPENAIS_OWN.match(request.model)
        most = given.pop("max_tokens", default_max_tokens(request, thinks=thinks))
        # Reasoning models refuse a temperature.
        steady: Parameters = {} if thinks else {"temperature": 0}
        return {"max_completion_tokens" if newer else "max_tokens": most, **steady, **given}

    def body(self, request: Request) -> dict[str, Any]:
        """These servers cache the longest start that requests share, so the fixed part needs no mark but its place."""
        schema = {"name": "reply", "strict": True, "schema": request.schema}
        return {
            "model": request.model,
            **self.parameters(request),
            "response_format": {"type": "json_schema", "json_schema": schema},
            "messages": [{"role": "system", "content": request.system}, {"role": "user", "content": request.user}],
        }

    def _open(self, sdk: Any, key: str | None) -> Any:
        if key is None and (_OPENAIS_OWN.match(self.model) or not os.environ.get("OPENAI_BASE_URL")):
            return None
        # A local server needs no key, but the SDK does.
        return sdk.OpenAI(api_key=key or "none", max_retries=0)

    def _send(self, client: Any, body: dict[str, Any], timeout: float) -> bytes:
        options = {"timeout": timeout, "security": {"bearer_auth": True}}
        return client.post("/chat/completions", body=body, cast_to=bytes, options=options)

    def _read(self, response: object) -> Reply:
        completion = _Completion.model_validate(response)
        choice = next(iter(completion.choices), _Choice())
        message, usage = choice.message or _Message(), completion.usage or _Usage()
        cache = usage.prompt_tokens_details or _CacheUsage()
        call = Call(
            answered_by=completion.model,
            stop=choice.finish_reason,
            tokens_in=usage.prompt_tokens,
            tokens_cached=cache.cached_tokens,
            tokens_cache_written=cache.cache_write_tokens,
            tokens_out=usage.completion_tokens,
        )
        if message.refusal:
            return Reply(text=message.refusal, call=call, fault="refused", error="the model refused")
        content = message.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
        return Reply(text=text, call=call)


def build(model: str) -> HostedModel:
    return _Chat(model)
