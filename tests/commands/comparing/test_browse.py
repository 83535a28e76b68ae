import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import quote

import pytest
from comparisons import ratify
from loopback import MODELS, Answer, Loopback

from onrecord.commands.browse import saved_queries
from support import COMMAND, ROOT, sql

EXPECTED = {
    "current_labels": (3, ("support", "i1", "ann", "a refund", "intent", "refund", "keyword")),
    "label_counts": (4, ("b", "intent", "praise", 2)),
    "flips": (1, ("b", "i1", "intent", "refund", "praise", "a refund")),
    "least_sure": (2, ("b", "i1", "intent", "praise", 0.4, "a refund")),
    "disagreements": (1, ("b", "intent", "praise", "refund", 1, "a refund")),
    "top_labels": (2, ("support", "ann", 2, "intent", "praise", 0.555556)),
    "spend": (2, ("b", "gpt-4o-mini-snapshot", 3, 0.000117)),
    "failures": (1, ("b", "not_json", 1)),
    "provenance": (6, ("i1", '{"intent":"praise"}', "b")),
    "scoreboard": (1, ("audit noise", "a", "audit-1", 3)),
}
"""For each query, how many rows it gives, and a run of cells in one of them."""


@pytest.fixture
def filled(ledger, monkeypatch):
    ratify(ledger, "a", "keyword")
    ratify(ledger, "b", MODELS["openai"])
    rows = [("i1", "ann", "a refund"), ("i2", "ann", "thanks"), ("i3", "bo", "my parcel")]
    ledger.classify([dict(zip(("id", "subject", "text"), row, strict=True)) for row in rows], prompt="a")
    reply = {"intent": "praise", "intent_confidence": 0.4}
    with Loopback() as server:
        server.point_at(monkeypatch).respond = lambda call: Answer("nonsense" if "parcel" in call.text else reply)
        ledger.backfill("b")
    ledger.audit_noise("a")


def test_each_documented_query_is_a_saved_one_and_runs_in_plain_sqlite(filled):
    documented = re.findall(r"```sql\n(.*?);\n```", (ROOT / "docs/queries.md").read_text(encoding="utf-8"), re.DOTALL)
    assert documented == [query["sql"] for query in saved_queries().values()]
    for query, (name, (count, cells)) in zip(documented, EXPECTED.items(), strict=True):
        rows = sql(query)
        assert len(rows) == count, name
        assert any(row[start : start + len(cells)] == cells for row in rows for start in range(len(row))), rows


def test_browse_serves_described_tables_and_saved_queries_and_changes_nothing(ledger, filled):
    pytest.importorskip("datasette")
    head = ledger.verify().head
    with subprocess.Popen([*COMMAND, "browse", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])

            def get(path, **headers):
                with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                    connection.request("GET", path, headers=headers)
                    response = connection.getresponse()
                    return response.status, response.read().decode()

            described = json.loads(get("/-/metadata.json")[1])["databases"]["onrecord"]["tables"]
            assert set(described) >= {
                name for (name,) in sql("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
            }
            assert "The latest labels of each item" in get("/onrecord/classifications")[1]
            for name, (count, _) in EXPECTED.items():
                assert len(json.loads(get(f"/onrecord/{name}.json")[1])["rows"]) == count
            assert get(f"/onrecord.json?sql={quote('DELETE FROM items')}")[0] == 400
            assert get("/", Host="elsewhere.example")[0] == 403
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 130
    assert ledger.verify(projections=True).head == head


def test_browse_names_what_it_lacks(cli, ledger, monkeypatch):
    assert "ledger" in cli("browse", code=2).stderr
    ratify(ledger, "a")
    monkeypatch.setitem(sys.modules, "datasette.app", None)
    assert "onrecord[browse]" in cli("browse", code=2).stderr
