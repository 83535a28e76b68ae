"""Dry runs, budgets, samples, pace, and runs that are cut off."""

import os
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from loopback import MODELS, Answer

import onrecord
from support import COMMAND, sql, write_jsonl

PRICE = ("--price", "1,1")


def labelled(version="hosted"):
    return {item for (item,) in sql("SELECT item FROM classifications WHERE version = ?", (version,))}


def test_a_dry_run_calls_nothing_records_nothing_and_needs_no_key(cli, server, items, version, protocol, monkeypatch):
    items(20)
    cli("backfill", "--prompt", version(protocol), "--sample", 5)
    monkeypatch.delenv(f"{protocol.upper()}_API_KEY")
    before = sql("SELECT count(*) FROM events")
    plan = cli.json("backfill", "--prompt", "hosted", "--dry-run")
    assert (plan["items"], plan["cached"], plan["calls"], plan["classified"]) == (20, 5, 15, 0)
    assert plan["tokens_in"] / 15 == pytest.approx(
        len(server.calls[0].system + str(server.calls[0].schema)) / 4, rel=0.2
    )
    assert plan["cost_usd"] > 0
    assert (len(server.calls), sql("SELECT count(*) FROM events")) == (5, before)


def test_a_dry_run_of_a_file_counts_only_new_and_edited_rows(cli, server, version):
    rows = [{"id": "a", "text": "one"}, {"id": "b", "text": "two"}, {"text": "three"}]
    cli("classify", write_jsonl("a.jsonl", rows), "--prompt", version())
    write_jsonl("a.jsonl", [rows[0], {"id": "b", "text": "edited"}, rows[2], rows[2], {"text": "four"}])
    plan = cli.json("classify", "a.jsonl", "--dry-run")
    run = cli.json("classify", "a.jsonl")
    assert (
        (plan["items"], plan["calls"], plan["cached"]) == (run["items"], run["classified"], run["cached"]) == (5, 3, 2)
    )


def test_a_dry_run_creates_no_ledger(cli):
    assert cli.json("classify", write_jsonl("a.jsonl", [{"text": "hi"}]), "--dry-run")["calls"] == 1
    assert cli.json("classify", "--text", "hi", "--dry-run")["cost_usd"] == 0
    assert not Path("onrecord.db").exists()


def test_an_unknown_price_is_shown_can_be_given_and_stops_a_cap(cli, server, items, version):
    items(3)
    backfill = ("backfill", "--prompt", version("openai:home-made"))
    assert cli.json(*backfill, "--dry-run")["cost_usd"] is None
    assert "unknown" in cli(*backfill, "--dry-run").stdout
    assert "--price" in cli(*backfill, "--max-cost", 5, code=2).stderr
    cli("classify", write_jsonl("a.jsonl", [{"text": "new"}]), "--prompt", "hosted", "--max-cost", 5, code=2)
    assert (server.calls, sql("SELECT count(*) FROM items")) == ([], [(3,)])
    plan = cli.json(*backfill, "--dry-run", *PRICE)
    assert plan["cost_usd"] == pytest.approx((plan["tokens_in"] + plan["tokens_out"]) / 1e6, rel=0.01)
    assert cli.json(*backfill, "--max-cost", 5, *PRICE)["cost_usd"] == pytest.approx(3 * 215 / 1e6)


@pytest.mark.parametrize("tokens", [(200, 0, 15), (200, 0, 149), (3000, 0, 900)])
def test_the_cap_holds_with_calls_in_flight_and_is_mostly_used(cli, server, items, version, tokens):
    items(60)
    each = (tokens[0] + tokens[2]) / 1e6
    server.respond = lambda call: Answer(tokens=tokens, delay=0.02)
    capped = ("backfill", "--prompt", version(), "--concurrency", 32, "--max-cost", 20.5 * each, *PRICE)
    run = cli.json(*capped, code=1)
    assert 18 <= len(server.calls) == run["classified"] <= 20
    assert server.peak > 1
    assert (run["stopped"], run["items"], run["remaining"]) == ("budget", 60, 60 - run["classified"])
    assert run["cost_usd"] == pytest.approx(each * len(server.calls))
    assert "Stopped at the budget" in cli(*capped, code=1).stdout
    cli("backfill", "--prompt", "hosted")
    assert len(server.calls) == 60


@pytest.mark.parametrize("answer", [Answer(""), Answer(tokens=None), Answer(hang_up=True)])
def test_calls_that_fail_or_hide_their_cost_use_up_the_budget_too(cli, server, items, version, answer):
    items(50)
    server.respond = lambda call: Answer() if call.number % 2 else answer
    assert cli.json("backfill", "--prompt", version(), "--max-cost", 0.00215, *PRICE, code=1)["stopped"] == "budget"
    assert 2 <= len(server.calls) <= 10


def test_a_cap_below_one_call_makes_none(cli, server, items, version):
    items(2)
    assert cli.json("backfill", "--prompt", version(), "--max-cost", 0, code=1)["remaining"] == 2
    assert not server.calls
    assert cli.json("backfill", "--prompt", "hosted", "--max-cost", 0, "--price", "0,0")["classified"] == 2


def test_a_reply_for_text_that_changed_meanwhile_still_counts_as_cost(ledger, server, items, version):
    items(1)

    def revise(call):
        ledger.classify([{"id": 0, "text": "edited"}], prompt="plain")
        return Answer()

    server.respond = revise
    run = ledger.backfill(version())
    assert (run.classified, labelled()) == (0, set())
    assert run.cost_usd > 0


@pytest.mark.parametrize(
    "option",
    ["--max-cost=nan", "--max-cost=-1", "--price=1", "--price=a,b", "--price=-1,1", "--concurrency=0", "--sample=0"],
)
def test_a_senseless_limit_is_refused(cli, option):
    assert option.partition("=")[0] in cli("backfill", option, code=2).stderr


def test_a_sample_is_the_same_for_every_version_and_is_not_repeated(ledger, server, items, version):
    items(40)
    assert ledger.backfill(version(), sample=10).classified == 10
    assert ledger.backfill("hosted", sample=10).cached == 10
    ledger.backfill(version("keyword", "same"), sample=10)
    ledger.backfill(version("keyword", "other"), sample=10, seed=1)
    assert labelled("same") == labelled() != labelled("other")
    assert labelled() != set(map(str, range(10)))
    assert ledger.diff("plain", "hosted").compared == 10
    assert ledger.backfill("hosted").classified == 30
    assert len(server.texts) == len(set(server.texts)) == 40


def test_a_sample_of_a_file_records_every_item(cli, version):
    write_jsonl("a.jsonl", [{"text": f"text {number}"} for number in range(12)])
    assert cli.json("classify", "a.jsonl", "--prompt", version(), "--sample", 4, "--dry-run")["calls"] == 4
    assert cli.json("classify", "a.jsonl", "--sample", 4)["classified"] == 4
    assert cli.json("backfill")["classified"] == 8


def test_concurrency_is_reached_and_never_passed(ledger, server, items, version):
    items(20)
    together = threading.Barrier(5, timeout=30)
    server.respond = lambda call: (together.wait(), Answer(delay=0.02))[1]
    assert ledger.backfill(version(), concurrency=5).classified == 20
    assert server.peak == 5


def test_the_rate_limit_spaces_calls_and_retries(ledger, server, items, version):
    items(4)
    server.respond = lambda call: Answer(status=500 if call.attempt == 1 else 200)
    ledger.backfill(version(), sample=1)
    started = time.monotonic()
    ledger.backfill("hosted", rate_limit=600)
    assert len(server.calls) == 8
    assert server.calls[-1].at - started >= 0.5


def test_progress_tells_failures_and_spend(server, items, version):
    items(4)
    notes = []

    @contextmanager
    def progress(title, total):
        yield lambda steps, note="": notes.append((steps, note))

    server.respond = lambda call: Answer("", delay=0) if call.number == 1 else Answer(delay=0.7 * (call.number == 4))
    name = version()
    with onrecord.open("onrecord.db", progress=progress) as ledger:
        ledger.backfill(name, concurrency=1, price=onrecord.Price(10, 0))
    assert sum(steps for steps, _ in notes) == 4
    assert notes[-1][1].startswith("1 failed, $0.00")


def backfill_until(server, calls):
    """A backfill in a process of its own, once the server has seen so many calls."""
    command = [*COMMAND, "backfill", "--prompt", "hosted", "--concurrency", "4"]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    deadline = time.monotonic() + 120
    while len(server.calls) < calls and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.005)
    return process


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_without_waiting_for_a_slow_server_and_keeps_finished_work(cli, server, items, version):
    items(50)
    version()
    server.respond = lambda call: Answer(delay=600 * (call.number > 5))
    process = backfill_until(server, 9)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert (process.returncode, len(labelled())) == (130, 5)
    server.respond = lambda call: Answer()
    assert cli.json("backfill", "--prompt", "hosted")["classified"] == 45


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_after_a_kill_only_the_last_second_is_repeated_and_nothing_is_recorded_twice(cli, server, items, version):
    items(120)
    version(MODELS["openai"])
    server.respond = lambda call: Answer(delay=0.1)
    process = backfill_until(server, 90)
    process.kill()
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    server.respond = lambda call: Answer()
    cli("backfill", "--prompt", "hosted")
    assert len(server.calls) - 120 <= 4 + 4 / 0.1
    counts = sql(
        "SELECT count(*) FROM events WHERE body ->> 'version' = 'hosted' AND body ->> 'item' NOTNULL GROUP BY type"
    )
    assert counts == [(120,), (120,)]
    assert cli.json("verify", "--projections")["ok"]
