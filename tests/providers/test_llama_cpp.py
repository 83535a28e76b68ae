"""The whole loop against a real llama.cpp server on loopback. docs/providers.md says how to get one."""

import os
import shutil
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest

from support import sql, write_jsonl

PROGRAM = shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))
WEIGHTS = os.environ.get("LLAMA_GGUF") and Path(os.environ["LLAMA_GGUF"]).resolve()
pytestmark = pytest.mark.skipif(not (PROGRAM and WEIGHTS), reason="needs llama-server, and LLAMA_GGUF naming a model")
TEXTS = ["I want my money back", "Where is my parcel?", "I love this shop", "order {#12 is {{late}} %s"]


@pytest.fixture
def llama(server, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        "1024",
        "-np",
        "1",
        "-t",
        "1",
        "--api-key",
        "the-real-key",
    ]
    with subprocess.Popen([PROGRAM, "-m", WEIGHTS, *options], stderr=subprocess.DEVNULL) as process:
        try:
            wait_until_healthy(f"http://127.0.0.1:{port}/health")
            monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
            monkeypatch.setenv("OPENAI_API_KEY", "the-real-key")
            yield process
        finally:
            process.kill()


def wait_until_healthy(url):
    for _ in range(240):
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=5).close()
        except OSError:
            time.sleep(0.5)
    pytest.fail("llama-server did not start")


def test_the_loop_runs_on_a_real_server(cli, llama, version, monkeypatch):
    write_jsonl("a.jsonl", [{"text": text, "subject": "ann"} for text in TEXTS])
    cli("classify", "a.jsonl", "--prompt", version("keyword", "plain"))
    backfill = ("backfill", "--prompt", version("openai:smollm"), "--concurrency", 2, "--timeout", 300)
    plan = cli.json(*backfill, "--dry-run")
    assert cli.json(*backfill, "--sample", 2)["classified"] == 2
    assert cli.json(*backfill, "--max-cost", 1, "--price", "1,1")["classified"] == 2
    [(tokens, cached)] = sql(
        "SELECT sum(body ->> '$.call.tokens_in'), sum(body ->> '$.call.tokens_cached') FROM events"
    )
    assert 0.5 < plan["tokens_in"] / tokens < 2
    assert cached > 0
    assert cli.json("diff", "plain", "hosted")["compared"] == 4
    cli("prompt", "activate", "hosted")

    assert cli.json("classify", "--text", "word " * 3000, code=1)["reasons"] == {"too_long": 1}
    short = version("openai:smollm", "short", parameters={"max_tokens": 3})
    assert cli.json("classify", "--text", "thanks", "--prompt", short, code=1)["reasons"] == {"cut_short": 1}
    monkeypatch.setenv("OPENAI_API_KEY", "another-key")
    assert "OPENAI_API_KEY" in cli("backfill", code=3).stderr
    llama.kill()
    llama.wait()
    assert "cannot connect" in cli("backfill", code=3).stderr
    assert cli.json("replay")["ok"]
