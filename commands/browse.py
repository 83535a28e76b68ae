"""Serve the ledger through Datasette, read-only and on loopback."""

import re
import socket
from collections.abc import Awaitable, Callable
from importlib import import_module
from importlib.resources import files
from typing import Any

from ..domain.errors import InputError
from ..projections.registry import PROJECTIONS
from ..projections.schema import CHECKPOINTS
from .store import Store

HOST = "127.0.0.1"
USUAL_PORT = 8001
_SETTINGS = {"sql_time_limit_ms": 10_000, "allow_download": False, "suggest_facets": False}
_LEDGER_TABLES = {
    "events": "Every decision, in order and never changed. `body` is JSON, and `hash` chains it to the one before.",
    "texts": "Subjects' words and models' replies, by the position of their event. Null once erased.",
    "ledger_meta": "The format of this file.",
    CHECKPOINTS.name: CHECKPOINTS.about,
}
App = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


def browse(store: Store, port: int | None, ready: Callable[[str], None]) -> None:
    """Runs until interrupted. `ready` is given the address once it accepts connections."""
    app = browser_app(store)
    uvicorn = import_module("uvicorn")
    with _listening(port) as listener:
        ready(f"http://{HOST}:{listener.getsockname()[1]}/")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="on")).run(sockets=[listener])


def browser_app(store: Store) -> App:
    with store.reading():
        pass  # Brings the read models up to date, which Datasette cannot do.
    try:
        datasette = import_module("datasette.app")
    except ImportError:
        raise InputError("`browse` needs Datasette. Install it with: pip install 'onrecord[browse]'") from None
    path = store.file.path
    described = _LEDGER_TABLES | {each.name: each.about for p in PROJECTIONS for each in (*p.tables, *p.views)}
    database = {
        "tables": {name: {"description": about} for name, about in described.items()},
        "queries": saved_queries(),
    }
    metadata = {"title": f"onrecord: {path.name}", "databases": {path.stem: database}}
    # Datasette opens a file with mode=ro. Calling it immutable would hide what is still in the write-ahead log.
    return _for_this_machine(datasette.Datasette([str(path)], metadata=metadata, settings=_SETTINGS).app())


def saved_queries() -> dict[str, dict[str, str]]:
    """The title and SQL of each query in `queries.sql`, by name."""
    text = files(__package__ or "").joinpath("queries.sql").read_text(encoding="utf-8")
    found = re.findall(r"^-- (\w+): ([^\n]+)\n(.*?);$", text, re.MULTILINE | re.DOTALL)
    return {name: {"title": title, "sql": sql} for name, title, sql in found}


def _for_this_machine(app: App) -> App:
    """A web page can point its own name at 127.0.0.1 and read what answers, so any other name is turned away."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        host: bytes = dict(scope.get("headers", ())).get(b"host", b"")
        if scope["type"] == "lifespan" or re.fullmatch(rb"(127\.0\.0\.1|localhost)(:\d+)?", host):
            await app(scope, receive, send)
            return
        await send({"type": "http.response.start", "status": 403, "headers": [(b"content-type", b"text/plain")]})
        await send({"type": "http.response.body", "body": b"Open this as 127.0.0.1 or localhost.\n"})

    return guarded


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listening(0)
        raise InputError(f"--port: {port} cannot be used ({error}). Choose another, or 0 for any free one.") from None
