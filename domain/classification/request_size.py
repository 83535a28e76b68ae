"""How many tokens a request and its reply take. Tokenizers differ, so there is a guess and a bound."""

import json
from typing import Any

from .request import Request, Schema

BYTES_PER_TOKEN = 4
FRAMING_TOKENS = 12
MOST_FRAMING_TOKENS = 300
"""For what a provider adds of its own, such as its instructions on the reply's format."""
_FREE_TEXT = "x" * 1000


def likely_tokens(text: str) -> int:
    """A character outside ASCII counts for more, by the bytes that it adds."""
    size = len(text.encode())
    return -(-(size + (size - len(text)) // 2) // BYTES_PER_TOKEN)


def likely_fixed_tokens(request: Request) -> int:
    return likely_tokens(_fixed_part(request)) + FRAMING_TOKENS


def most_fixed_tokens(request: Request) -> int:
    """No token is shorter than a byte."""
    return len(_fixed_part(request).encode()) + MOST_FRAMING_TOKENS


def likely_reply_tokens(schema: Schema) -> int:
    """JSON has more tokens for its length than prose."""
    return len(json.dumps(_reply(schema, 1), ensure_ascii=False).encode()) // 3 + 1


def ample_reply_tokens(schema: Schema) -> int:
    """Room for a long reply, laid out with spaces and line breaks."""
    return 100 + len(json.dumps(_reply(schema, 20), ensure_ascii=False).encode())


def _fixed_part(request: Request) -> str:
    return request.system + json.dumps(request.schema, ensure_ascii=False)


def _reply(schema: Schema, entries: int) -> Any:
    """A reply with the longest labels, and up to `entries` in each list."""
    if "enum" in schema:
        return max(schema["enum"], key=lambda value: len(str(value)))
    if "properties" in schema:
        return {name: _reply(part, entries) for name, part in schema["properties"].items()}
    if "items" in schema:
        return [_reply(schema["items"], entries)] * min(entries, len(schema["items"].get("enum", "...")))
    return _FREE_TEXT if schema.get("type") == "string" else 0.85
