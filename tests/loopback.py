"""A model server on loopback that speaks Anthropic's and OpenAI's protocols, answers any schema, and injects faults.

with Loopback() as server:
    server.point_at(monkeypatch)
    server.respond = lambda call: Answer(status=500) if "boom" in call.text else Answer()
"""

import json
import socket
import sys
import threading
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-CANARY-0123456789"
MODELS = {"anthropic": "anthropic:claude-haiku-4-5", "openai": "openai:gpt-4o-mini"}
_STOPS = {
    "anthropic": {"done": "end_turn", "cut": "max_tokens", "refused": "refusal"},
    "openai": {"done": "stop", "cut": "length", "refused": "content_filter"},
}


@dataclass
class Seen:
    """One request. `attempt` counts those with the same text, from 1."""

    protocol: str
    body: dict
    headers: dict
    at: float
    number: int = 0
    attempt: int = 0

    @property
    def user(self):
        return self.body["messages"][-1]["content"]

    @property
    def text(self):
        return self.user.partition("\n")[2].rpartition("\n")[0]

    @property
    def system(self):
        return self.body["system"][0]["text"] if self.protocol == "anthropic" else self.body["messages"][0]["content"]

    @property
    def schema(self):
        if self.protocol == "anthropic":
            return self.body["output_config"]["format"]["schema"]
        return self.body["response_format"]["json_schema"]["schema"]


@dataclass
class Answer:
    """By default a valid reply. `content` is the reply's text, or a value to send as JSON."""

    content: object = None
    stop: str = "done"
    status: int = 200
    error: str = "something went wrong"
    code: str = "api_error"
    headers: dict = field(default_factory=dict)
    delay: float = 0.0
    tokens: tuple | None = (200, 0, 15)
    """In, of which cached, and out."""
    raw: bytes | None = None
    hang_up: bool = False
    trickle: float = 0.0
    """Seconds between the bytes of the body."""


def fill(schema, text):
    """A value that fits the schema. Of an enum, the first that the text names, else one picked by its hash."""
    if "enum" in schema:
        named = [value for value in schema["enum"] if str(value) in text]
        return (named or [schema["enum"][zlib.crc32(text.encode()) % len(schema["enum"])]])[0]
    if "anyOf" in schema:
        return fill(schema["anyOf"][0], text)
    if schema["type"] == "object":
        return {name: fill(part, text) for name, part in schema["properties"].items()}
    if schema["type"] == "array":
        return [fill(schema["items"], text)]
    return {"number": 0.9, "integer": 1, "boolean": True, "null": None}.get(str(schema["type"]), "Some words.")


def _response(call, answer):
    if answer.status != 200:
        return {"type": "error", "error": {"type": answer.code, "code": answer.code, "message": answer.error}}
    content = fill(call.schema, call.text) if answer.content is None else answer.content
    text = content if isinstance(content, str) else json.dumps(content)
    stop = _STOPS[call.protocol].get(answer.stop, answer.stop)
    sent, cached, out = answer.tokens or (0, 0, 0)
    if call.protocol == "anthropic":
        body = {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "text", "text": text}],
            "stop_reason": stop,
        }
        usage = {"input_tokens": sent - cached, "cache_read_input_tokens": cached, "output_tokens": out}
    else:
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": stop}
        body = {"object": "chat.completion", "created": 0, "choices": [choice]}
        usage = {"prompt_tokens": sent, "completion_tokens": out, "total_tokens": sent + out}
        usage["prompt_tokens_details"] = {"cached_tokens": cached}
    body |= {"id": f"reply-{call.number}", "model": f"{call.body['model']}-snapshot"}
    return body | ({"usage": usage} if answer.tokens else {})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        protocol = {"/v1/messages": "anthropic", "/v1/chat/completions": "openai"}[self.path]
        call = Seen(protocol, body, {name.lower(): value for name, value in self.headers.items()}, time.monotonic())
        answer = self.server.take(call)
        if answer.hang_up:
            self.close_connection = True
            return
        payload = json.dumps(_response(call, answer)).encode() if answer.raw is None else answer.raw
        headers = {"content-type": "application/json", "content-length": len(payload), **answer.headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.wfile.write(f"HTTP/1.1 {answer.status} X\r\n{head}\r\n".encode() + (b"" if answer.trickle else payload))
        for byte in payload if answer.trickle else ():
            self.server.closing.wait(answer.trickle)
            self.wfile.write(bytes([byte]))


class Loopback(ThreadingHTTPServer):
    """`respond` maps a `Seen` to an `Answer`. `calls` lists the requests, and `peak` is the most at one time."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.respond = lambda call: Answer()
        self.calls, self.peak = [], 0
        self.closing = threading.Event()
        self._lock = threading.Lock()
        self._attempts, self._busy, self._sockets = {}, 0, []

    @property
    def environment(self):
        urls = {"ANTHROPIC_BASE_URL": self.url, "OPENAI_BASE_URL": f"{self.url}/v1", "NO_PROXY": "127.0.0.1"}
        return urls | {"ANTHROPIC_API_KEY": KEY, "OPENAI_API_KEY": KEY}

    @property
    def texts(self):
        return [call.text for call in self.calls]

    def point_at(self, monkeypatch):
        for name, value in self.environment.items():
            monkeypatch.setenv(name, value)
        return self

    def take(self, call):
        with self._lock:
            self.calls.append(call)
            call.number = len(self.calls)
            call.attempt = self._attempts[call.user] = self._attempts.get(call.user, 0) + 1
            self._busy += 1
            self.peak = max(self.peak, self._busy)
        try:
            answer = self.respond(call)
            self.closing.wait(answer.delay)
            return answer
        finally:
            with self._lock:
                self._busy -= 1

    def process_request(self, request, client_address):
        self._sockets.append(request)
        super().process_request(request, client_address)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError | json.JSONDecodeError):
            super().handle_error(request, client_address)

    def stop(self):
        """Go down: open connections drop and new ones are refused."""
        self.closing.set()
        self.shutdown()
        self.server_close()
        for connection in self._sockets:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stop()
