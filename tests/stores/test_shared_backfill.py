"""Several workers on one PostgreSQL backfill, each as on a host of its own."""

import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback import MODELS, Answer, Loopback
from postgres_cluster import execute
from store_support import fill, on_another_host, ratify

import onrecord
from onrecord.commands.labelling.leasing import leased_share
from support import prompt_pack

ITEMS = 60
SHORT_LEASE = 1.0
WORKER = f"""
import onrecord, sys
from onrecord.ledger import postgres_leases
postgres_leases.LEASE_SECONDS = {SHORT_LEASE}
onrecord.open(sys.argv[1]).backfill("hosted-v1", concurrency=4)
"""


@pytest.fixture
def model(monkeypatch):
    with Loopback() as server:
        server.respond = lambda call: Answer(delay=0.05)
        yield server.point_at(monkeypatch)


def prepare(url):
    fill(url, [{"id": f"i{n}", "subject": f"s{n % 5}", "text": f"refund number {n}"} for n in range(ITEMS)])
    with onrecord.open(url) as ledger:
        ratify(ledger, prompt_pack("hosted-v1", MODELS["openai"]))


def backfill_together(url, workers, **options):
    def work(ledger):
        with ledger:
            return ledger.backfill("hosted-v1", concurrency=2, **options)

    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(work, [on_another_host(url, f"host{number}") for number in range(workers)]))


def assert_each_item_has_one_label(url):
    with onrecord.open(url) as ledger:
        labels = [entry.body for entry in ledger.log(type="classification.recorded")]
        assert Counter(body["item"] for body in labels if body["version"] == "hosted-v1") == {
            f"i{n}": 1 for n in range(ITEMS)
        }
        assert ledger.verify(projections=True).ok and ledger.replay().ok


def test_workers_share_a_job_and_no_item_is_paid_for_twice(url, model):
    prepare(url)
    runs = backfill_together(url, 3)
    assert len(model.calls) == sum(run.classified for run in runs) == ITEMS
    assert sum(run.classified > 0 for run in runs) > 1 and {run.items for run in runs} == {ITEMS}
    assert_each_item_has_one_label(url)


def test_workers_share_one_budget_and_a_later_run_has_its_own(url, model):
    prepare(url)
    # With only output priced, a call sets aside far more than the 15 tokens that it uses.
    price, cap = onrecord.Price(0, 1000), 0.015 * 20
    with onrecord.open(url) as ledger:
        ratify(ledger, prompt_pack("hosted-v2", MODELS["openai"], parameters={"max_tokens": 60}))

    def work(ledger):
        return ledger.backfill("hosted-v2", concurrency=2, max_cost=cap, price=price)

    with on_another_host(url, "a") as one, on_another_host(url, "b") as two, on_another_host(url, "c") as late:
        with ThreadPoolExecutor(2) as pool:
            runs = [*pool.map(work, [one, two]), work(late)]
        assert {run.stopped for run in runs} == {"budget"}
        assert cap - 0.06 <= sum(run.cost_usd for run in runs) <= cap and runs[-1].classified == 0
        assert work(late).classified > 10
    assert len(model.texts) == len(set(model.texts))


def test_a_killed_workers_items_are_taken_over(url, model, monkeypatch):
    monkeypatch.setattr("onrecord.ledger.postgres_leases.LEASE_SECONDS", SHORT_LEASE)
    prepare(url)
    asked = threading.Event()
    model.respond = lambda call: asked.set() or Answer(delay=60)
    with subprocess.Popen([sys.executable, "-c", WORKER, url]) as doomed:
        try:
            assert asked.wait(120)
            with on_another_host(url) as ledger, ThreadPoolExecutor(1) as pool:
                model.respond = lambda call: Answer() if call.number > 1 else Answer(delay=60)
                survivor = pool.submit(ledger.backfill, "hosted-v1")
                with pytest.raises(TimeoutError):
                    survivor.result(timeout=3 * SHORT_LEASE)
                assert max(Counter(model.texts).values()) == 1
                doomed.kill()
                assert survivor.result(timeout=60).failed == 0
        finally:
            doomed.kill()
    assert ITEMS < len(model.calls) <= ITEMS + 8
    assert_each_item_has_one_label(url)


def test_restarting_the_server_mid_run_loses_nothing_and_pays_for_nothing_twice(cluster, model):
    def restart_twice(call):
        if call.number in (10, 40):
            with restarting:
                cluster.restart()
        return Answer(delay=0.05)

    restarting = threading.Lock()
    with cluster.database() as url:
        prepare(url)
        model.respond = restart_twice
        assert sum(run.classified for run in backfill_together(url, 3)) == len(model.calls) == ITEMS
        assert_each_item_has_one_label(url)


def test_a_worker_that_stops_frees_its_items_at_once(url):
    prepare(url)
    ids = ["a", "b", "c"]
    with onrecord.open(url) as here, on_another_host(url) as there:
        with leased_share(here.store.mirror, "job", ids, None) as staying:
            with leased_share(there.store.mirror, "job", ids, None) as leaving:
                assert leaving.claim(2) == ["a", "b"] and staying.claim(2) == ["c"] and staying.claim(2) is None
                leaving.finish(["a"])
                staying.finish(["c"])
            assert staying.wait_for_more() and staying.claim(2) == ["b"]
            assert not staying.wait_for_more()
        assert execute(url, "SELECT count(*) FROM lease_holders WHERE NOT gone") == [(0,)]


def test_a_failed_item_is_tried_once_in_a_job_and_again_in_the_next(url, model):
    prepare(url)
    model.respond = lambda call: Answer(content="nonsense" if call.text.endswith(" 7") else None, delay=0.05)
    assert sum(run.failed for run in backfill_together(url, 2)) == 1 and len(model.calls) == ITEMS
    model.respond = lambda call: Answer()
    assert backfill_together(url, 1)[0].classified == 1
