"""An application's own provider, and its threads and tasks."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback import KEY, Answer

import onrecord
from onrecord.providers import registry
from support import sql


@pytest.fixture(autouse=True)
def _no_providers(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})


def test_a_registered_provider_gets_the_request_and_replay_does_without_it(ledger, version):
    seen = []
    onrecord.register_provider("mine", lambda request: seen.append(request) or {"intent": "Praise"})
    run = ledger.classify_text("hello", prompt=version("mine:v7"))
    assert (run.label.labels, run.label.answered_by, run.cost_usd) == ({"intent": "praise"}, "v7", None)
    [request] = seen
    assert (request.model, request.text, request.user) == ("v7", "hello", "<text>\nhello\n</text>")
    assert request.schema["properties"]["intent"]["enum"] == ["delivery", "praise", "refund"]
    registry._registered.clear()
    assert ledger.replay().ok
    with pytest.raises(onrecord.InputError, match="register_provider"):
        ledger.classify_text("again")


def test_a_registered_provider_is_priced_and_capped(ledger, items, version):
    items(30)
    reply = onrecord.Reply(text='{"intent": "refund"}', call=onrecord.Call(tokens_in=1000, tokens_out=0))
    onrecord.register_provider("mine", lambda request: reply, price=onrecord.Price(1, 0))
    run = ledger.backfill(version("mine:v7"), max_cost=0.0105)
    assert (run.classified, run.cost_usd, run.stopped) == (10, 0.01, "budget")


def test_what_a_registered_provider_raises_fails_the_item_retries_it_or_stops_the_run(ledger, items, version):
    items(5)
    faults = {"refund 1": [KeyError(KEY)], "refund 2": [onrecord.CallError("busy")] * 2}

    def ask(request):
        if faults.get(request.text):
            raise faults[request.text].pop()
        if request.text == "refund 3":
            return onrecord.Reply(text="{}", call=onrecord.Call(tokens_in="many"))
        return {"intent": "refund"}

    onrecord.register_provider("mine", ask)
    run = ledger.backfill(version("mine:v7"))
    assert (run.classified, run.reasons) == (3, {"provider_raised": 2})
    assert sql("SELECT * FROM texts WHERE text LIKE '%CANARY%'") == []
    faults["refund 1"] = [onrecord.ProviderError("no licence")]
    with pytest.raises(onrecord.ProviderError, match="no licence"):
        ledger.backfill("hosted")


@pytest.mark.parametrize(("name", "ask"), [("openai", str), ("local", str), ("My Own", str), ("mine", asyncio.sleep)])
def test_a_provider_that_could_not_work_is_refused(name, ask):
    with pytest.raises(onrecord.InputError):
        onrecord.register_provider(name, ask)


def test_many_threads_classify_and_record_each_item_once(ledger, server, version):
    hosted, external = version(), version("external", "production")

    def work(number):
        columns = {"id": number % 20, "subject": f"s{number % 2}"}
        ledger.record_label(f"refund {number % 20}", {"intent": "praise"}, prompt=external, **columns)
        return ledger.classify_text(f"refund {number % 20}", prompt=hosted, **columns).label.labels["intent"]

    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(work, range(40))) == {"refund"}
    assert sql("SELECT count(*) FROM events WHERE type = 'classification.recorded.v1'") == [(40,)]
    assert [profile.n for profile in ledger.profile(prompt=hosted)] == [10, 10]
    assert ledger.verify(projections=True).ok


def test_asyncio_tasks_wait_for_the_model_side_by_side(ledger, server, version):
    hosted, external = version(), version("external", "production")
    together = threading.Barrier(20, timeout=60)
    server.respond = lambda call: (together.wait(), Answer())[1]

    async def main():
        calls = [ledger.aclassify_text(f"refund {number}", prompt=hosted) for number in range(20)]
        return await asyncio.gather(*calls, ledger.arecord_label("hi", {"intent": "praise"}, prompt=external))

    assert [run.label.source for run in asyncio.run(main())] == ["model"] * 20 + ["imported"]


@pytest.mark.parametrize(("slip", "meant"), [("promt", "prompt"), ("version", "prompt"), ("maxcost", "max_cost")])
def test_a_misspelt_option_is_not_taken_for_a_column(ledger, server, version, slip, meant):
    prompt = version()
    with pytest.raises(onrecord.InputError, match=f'Did you mean "{meant}"'):
        ledger.classify_text("my parcel is late", prompt=prompt, **{slip: "1"})
    assert (server.calls, sql("SELECT * FROM items")) == ([], [])
    assert ledger.classify_text("my parcel is late", prompt=prompt, prompt_id="7", subject="ann").classified == 1


def test_a_bare_label_is_for_the_only_field(ledger):
    pack, field = {"kind": "prompt", "model": "external"}, {"labels": {"refund": {}, "praise": {}}}
    ledger.pack_ratify(pack | {"version": "one", "task": "one", "fields": {"intent": field}})
    ledger.pack_ratify(pack | {"version": "two", "task": "two", "fields": {"intent": field, "topic": field}})
    assert ledger.record_label("Thanks!", "Praise", prompt="one").label.labels == {"intent": "praise"}
    with pytest.raises(onrecord.InputError, match="several fields"):
        ledger.record_label("Thanks!", "praise", prompt="two")
