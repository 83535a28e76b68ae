"""A fault of one item is a recorded failure. A fault of the whole run stops it and fails no item."""

import json
import time
from email.utils import formatdate
from pathlib import Path

import pytest
from click.testing import CliRunner
from loopback import KEY, Answer

from onrecord.commands.cli.main import cli as command
from onrecord.commands.labelling import retrying
from support import sql

QUOTA = Answer(status=429, code="insufficient_quota", error="You exceeded your current quota.")
ITEM_FAULTS = {
    "empty": Answer(""),
    "cut_short": Answer(stop="cut"),
    "refused": Answer("I cannot help with that.", stop="refused"),
    "outside_vocabulary": Answer({"intent": "nul\x00l"}),
    "missing_field": Answer({"other": "refund"}),
    "not_json": Answer('{"intent": "ref\x00\ud800'),
    "too_long": Answer(status=400, error="prompt is too long: 300000 tokens"),
    "bad_request": Answer(status=400, error="something about this one"),
    "server_error": Answer(status=500),
    "rate_limited": Answer(status=429),
    "connection_lost": Answer(hang_up=True),
    "bad_response": Answer(raw=b"<html>a proxy's page \xff</html>"),
}


def sources():
    return dict(sql("SELECT source, count(*) FROM classifications WHERE version = 'hosted' GROUP BY source"))


def test_each_fault_of_one_item_is_a_failure_that_the_next_backfill_mends(cli, server, items, version, protocol):
    items(2 * len(ITEM_FAULTS))
    reasons = {str(2 * index + 1): reason for index, reason in enumerate(ITEM_FAULTS)}
    server.respond = lambda call: ITEM_FAULTS.get(reasons.get(call.text.split()[1]), Answer())
    run = cli.json("backfill", "--prompt", version(protocol), code=1)
    assert (run["classified"], run["failed"]) == (len(reasons), len(reasons))
    assert dict(sql("SELECT item, reason FROM classification_failures")) == reasons
    assert sql("SELECT DISTINCT labels FROM classifications WHERE source = 'keyword_fallback'") == [
        ('{"intent":"refund"}',)
    ]
    assert sql("SELECT * FROM texts WHERE instr(CAST(text AS BLOB), x'00')") == []
    assert cli.json("backfill", "--prompt", "hosted", code=1)["failed"] == len(reasons)

    server.respond, server.calls = lambda call: Answer(), []
    assert cli.json("backfill", "--prompt", "hosted")["classified"] == len(server.calls) == len(reasons)
    assert sources() == {"model": 2 * len(reasons)}
    assert cli.json("replay")["ok"]


@pytest.mark.parametrize(
    "stop", ["schema_enforcement_failed", "model_context_window_exceeded", "pause_turn", "tool_use"]
)
def test_valid_json_is_no_label_after_a_stop_that_says_otherwise(ledger, server, version, stop):
    server.respond = lambda call: Answer(stop=stop)
    assert ledger.classify_text("hello", prompt=version("anthropic")).fallback


def test_a_refusal_beside_the_content_is_a_failure(ledger, server, version):
    choice = {"message": {"content": None, "refusal": "No."}, "finish_reason": "stop"}
    server.respond = lambda call: Answer(raw=json.dumps({"choices": [choice]}).encode())
    assert ledger.classify_text("hello", prompt=version()).reasons == {"refused": 1}


def test_replies_that_are_all_cut_short_are_paid_once_and_the_request_never_grows(cli, server, items, version):
    items(30)
    server.respond = lambda call: Answer('{"inte', stop="cut")
    result = cli("backfill", "--prompt", version(), "--price", "1,0", code=1)
    assert "max_tokens" in result.stdout
    assert "Cost: $0.0060" in result.stdout
    first = {call.text: call.body for call in server.calls}
    cli("backfill", "--prompt", "hosted", code=1)
    assert len(server.calls) == 60
    assert all(call.body == first[call.text] for call in server.calls)


@pytest.mark.parametrize(
    ("answer", "cause", "most_calls"),
    [
        (Answer(status=401), "_API_KEY", 4),
        (QUOTA, "quota", 4),
        (Answer(status=429, error="Quota exceeded for this month"), "quota", 4),
        (Answer(status=400, error="Your credit balance is too low"), "credit", 4),
        (Answer(status=404, error="model: nope"), "model id", 4),
        (Answer(status=400, error="Unsupported parameter: top_k"), "top_k", 4),
        (Answer(status=400, error="max_tokens is too large: 900000"), "parameters", 4),
        (Answer(status=400, error="who knows"), "who knows", 12),
        (Answer(status=503), "HTTP 503", 60),
        (Answer(raw=b"[]"), "protocol", 24),
    ],
)
def test_a_fault_of_the_whole_run_stops_it(cli, server, items, version, protocol, answer, cause, most_calls):
    items(100)
    server.respond = lambda call: answer
    result = cli("backfill", "--prompt", version(protocol), "--concurrency", 4, code=3)
    assert cause in result.stderr
    assert len(server.calls) <= most_calls
    assert sources() == {}


def test_a_server_that_is_down_is_named(cli, server, items, version, protocol):
    items(2)
    server.stop()
    assert f"127.0.0.1:{server.server_port}" in cli("backfill", "--prompt", version(protocol), code=3).stderr
    assert sources() == {}


@pytest.mark.parametrize("answer", [QUOTA, Answer(status=529)])
def test_a_fault_midway_keeps_what_was_paid_for(cli, server, items, version, answer):
    items(60)
    server.respond = lambda call: Answer(delay=0.1 * (call.number == 20)) if call.number <= 20 else answer
    assert "20 labels so far are kept" in cli("backfill", "--prompt", version(), code=3).stderr
    assert sources() == {"model": 20}


@pytest.mark.parametrize(("answered", "code", "fallbacks"), [(5, 3, 0), (9, 1, 1)])
def test_near_the_end_an_outage_is_told_from_a_bad_last_item(cli, server, items, version, answered, code, fallbacks):
    items(10)
    server.respond = lambda call: Answer(status=200 if int(call.text.split()[1]) < answered else 503)
    cli("backfill", "--prompt", version(), code=code)
    assert (sources()["model"], sources().get("keyword_fallback", 0)) == (answered, fallbacks)


def test_many_scattered_bad_items_are_no_outage(ledger, server, items, version):
    items(80)
    server.respond = lambda call: Answer(status=500 if int(call.text.split()[1]) % 4 == 0 else 200)
    assert ledger.backfill(version(), concurrency=1, retries=1).failed == 20
    assert ledger.backfill("hosted", concurrency=1, retries=1).failed == 20


def failing(numbers, status):
    return lambda call: Answer(status=status if int(call.text.split()[1]) in numbers else 200)


@pytest.mark.parametrize("concurrency", [1, 8])
@pytest.mark.parametrize(("bad", "status"), [(range(20), 500), (range(10, 40), 422), (range(55, 60), 400)])
def test_bad_neighbours_fail_and_the_run_finishes(ledger, server, items, version, bad, status, concurrency):
    items(60)
    server.respond = failing(bad, status)
    run = ledger.backfill(version(), concurrency=concurrency, retries=0)
    assert (run.classified, run.failed, len(server.calls)) == (60 - len(bad), len(bad), 60)


def test_an_outage_costs_one_call_further_on(cli, server, items, version):
    items(60)
    server.respond = failing(range(5, 60), 503)
    cli("backfill", "--prompt", version(), "--concurrency", "1", "--retries", "0", code=3)
    assert [int(call.text.split()[1]) for call in server.calls] == [*range(13), 59]
    assert sources() == {"model": 5}


def test_keep_going_finishes_a_file_whose_end_looks_like_an_outage(cli, server, items, version):
    items(30)
    server.respond = failing(range(10, 30), 500)
    assert "--keep-going" in cli("backfill", "--prompt", version(), code=3).stderr
    assert cli.json("backfill", "--prompt", "hosted", "--keep-going", code=1)["failed"] == 20
    assert sources() == {"model": 10, "keyword_fallback": 20}


def test_keep_going_still_stops_at_a_fault_of_the_whole_run(cli, server, items, version):
    items(30)
    server.respond = lambda call: QUOTA
    cli("backfill", "--prompt", version(), "--keep-going", code=3)
    assert sources() == {}


def test_passing_faults_are_retried(ledger, server, items, version, protocol):
    items(10)
    faults = {1: Answer(status=529), 2: Answer(hang_up=True), 3: Answer(status=429)}
    server.respond = lambda call: faults.get(call.attempt, Answer())
    run = ledger.backfill(version(protocol))
    assert (run.classified, run.failed, len(server.calls)) == (10, 0, 40)


@pytest.mark.parametrize("header", ["retry-after", "retry-after-ms", "date"])
def test_retry_after_holds_back_every_call(ledger, server, items, version, monkeypatch, header):
    monkeypatch.setattr(retrying, "MAX_WAIT", 0.4)
    items(3)
    headers = {
        "retry-after": {"retry-after": 0.3},
        "retry-after-ms": {"retry-after-ms": 300},
        "date": {"retry-after": formatdate(time.time() + 3600, usegmt=True)},
    }
    server.respond = lambda call: Answer(status=429, headers=headers[header]) if call.number == 1 else Answer()
    assert ledger.backfill(version(), concurrency=1).classified == 3
    assert 0.3 <= server.calls[1].at - server.calls[0].at < 60


@pytest.mark.parametrize("answer", [Answer(delay=600), Answer(trickle=0.1)])
def test_a_call_that_never_ends_times_out(ledger, server, items, version, answer):
    items(3)
    server.respond = lambda call: answer if call.text == "refund 1" else Answer()
    run = ledger.backfill(version(), timeout=1, retries=0)
    assert (run.classified, run.reasons) == (2, {"timeout": 1})


@pytest.mark.parametrize("answer", [Answer(status=401), QUOTA, Answer(status=503)])
def test_a_live_call_falls_back_and_says_so(cli, server, version, answer):
    server.respond = lambda call: answer
    run = cli.json("classify", "--text", "my parcel is late", "--subject", "ann", "--prompt", version(), code=1)
    assert (run["fallback"], run["label"]["source"]) == (True, "keyword_fallback")
    assert run["label"]["labels"] == {"intent": "delivery"}
    assert str(answer.status) in run["errors"]["unavailable"]
    assert "--keep-going" not in run["errors"]["unavailable"]
    cli("backfill", code=3)
    server.respond = lambda call: Answer()
    assert cli.json("backfill")["classified"] == cli.json("profile", "ann")[0]["n"] == 1


@pytest.mark.parametrize(
    "answer",
    [
        Answer(status=401, error=f"Incorrect API key provided: {KEY}"),
        Answer(status=401, error=f"Incorrect API key provided: {KEY[:9]}***6789"),
        Answer(status=500, error=f"{'x' * 280} {KEY}"),
        Answer(f"Your key is {KEY}"),
        Answer({"intent": KEY}),
        Answer({"intent": "refund", "note": KEY}, stop=KEY),
        Answer(raw=f"no JSON, {KEY}".encode()),
    ],
)
def test_an_echoed_key_reaches_no_ledger_and_no_message(server, items, version, protocol, answer):
    items(1)
    server.respond = lambda call: answer
    runs = (["backfill"], ["classify", "--text", "hi"], ["classify", "--text", "ho", "--json"])
    name = version(protocol)
    printed = "".join(
        CliRunner().invoke(command, [*run, "--prompt", name], catch_exceptions=False).output for run in runs
    )
    assert len(server.calls) >= 3
    assert "CANARY" not in printed
    assert not [path for path in Path().glob("onrecord.db*") if b"CANARY" in path.read_bytes()]
