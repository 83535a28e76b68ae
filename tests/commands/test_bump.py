"""A prompt change from end to end, with a model that answers from a table."""

import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

from onrecord.commands.replay import run as replay
from onrecord.commands.store import Store
from onrecord.domain.classification import classifier
from onrecord.domain.classification.events import Call
from onrecord.domain.profiles import update
from onrecord.ledger import recorder
from onrecord.projections import runner
from onrecord.providers import local
from onrecord.providers.base import Reply
from support import pack_with, prompt_pack, sql, tamper

ROWS = [{"id": str(n), "subject": "ann", "text": text} for n, text in enumerate(["a refund", "so late", "hello"])]


class Model:
    """Says `praise` unless `replies` has something else for a text."""

    batch = 1

    def __init__(self):
        self.replies, self.asked = {}, []

    def label(self, texts):
        self.asked += texts
        said = [self.replies.get(text, json.dumps({"intent": "praise", "intent_confidence": 0.9})) for text in texts]
        if KeyboardInterrupt in said:
            raise KeyboardInterrupt
        return [Reply(text=text, call=Call(answered_by="table-1")) for text in said]


@pytest.fixture
def model(ledger, monkeypatch):
    model = Model()
    monkeypatch.setattr(local, "build", lambda pack, progress: model)
    ledger.pack_ratify(prompt_pack("v1"), prompt_pack("v2", "local"))
    ledger.classify(ROWS, prompt="v1")
    return model


def intents(ledger, **options):
    return [row.labels["intent"] for row in ledger.labels(**options)]


def test_a_backfill_changes_nothing_until_activated_and_rollback_calls_no_model(cli, ledger, model):
    before = ledger.profile()
    assert "--allow-partial" in cli("prompt", "activate", "v2", code=2).stderr
    assert ledger.backfill("v2").classified == 3
    assert ledger.profile() == before
    assert ledger.prompt_activate("v2").previous == "v1"
    assert (intents(ledger), ledger.profile()[0].distributions) == (["praise"] * 3, {"intent": {"praise": 1.0}})
    cli("prompt", "activate", "v1")
    assert (ledger.profile(), len(model.asked)) == (before, 3)
    assert ledger.replay().identical == ledger.verify().events
    assert len(model.asked) == 3


def test_an_interrupted_backfill_keeps_its_work_and_resumes(cli, ledger, model):
    model.replies["hello"] = KeyboardInterrupt
    cli("backfill", "--prompt", "v2", code=130)
    model.replies.clear()
    run = ledger.backfill("v2")
    assert (run.items, run.cached, run.classified) == (3, 2, 1)


def test_a_failure_is_recorded_with_a_keyword_fallback_that_the_next_backfill_replaces(cli, ledger, model):
    model.replies["a refund"] = '{"intent": "lawsuit"}'
    assert cli.json("backfill", "--prompt", "v2", code=1)["failed"] == 1
    first = ledger.labels(prompt="v2")[0]
    assert (first.source, first.labels) == ("keyword_fallback", {"intent": "refund"})
    assert sql("SELECT item, reason FROM classification_failures") == [("0", "outside_vocabulary")]
    assert ledger.profile(prompt="v2")[0].fallbacks == 1
    cli("prompt", "activate", "v2", code=2)
    model.replies.clear()
    assert ledger.backfill("v2").classified == 1
    [ann] = ledger.profile(prompt="v2")
    assert (ann.n, ann.fallbacks, ann.distributions) == (3, 0, {"intent": {"praise": 1.0}})
    assert "lawsuit" in cli("explain", "0").stdout
    assert ledger.replay().ok


def test_a_version_that_changes_only_keywords_or_weights_costs_no_calls(ledger, model):
    ledger.backfill("v2")
    same_request = prompt_pack("v3", "local", profile={"alpha": 0.9})
    ledger.pack_ratify(
        pack_with(same_request, "fields.intent.labels.praise.keywords", ["hello"]),
        pack_with(prompt_pack("v4", "local"), "fields.intent.labels.praise.description", "Is glad"),
    )
    assert (ledger.backfill("v3").reused, len(model.asked)) == (3, 3)
    assert ledger.labels(prompt="v3")[2].keywords == {"intent": "praise"}
    assert (ledger.backfill("v4").reused, len(model.asked)) == (0, 6)


def test_disagreements_are_where_both_gave_a_label_and_differ(cli, ledger, model):
    model.replies["so late"] = '{"intent": "delivery"}'
    ledger.backfill("v2")
    assert sql("SELECT version, item, model_label, keyword_label, text FROM classifier_disagreements") == [
        ("v2", "0", "praise", "refund", "a refund")
    ]
    shown = cli.json("disagreements", "--prompt", "v2")
    assert (shown["compared"], shown["rate"], shown["examples"][0]["id"]) == (2, 0.5, "0")
    assert cli("disagreements", "--prompt", "v2", "--nl").stdout.count("\n") == 1


def test_a_revised_text_is_missing_under_other_versions_until_they_are_backfilled(ledger, model):
    ledger.backfill("v2")
    ledger.classify([ROWS[0] | {"text": "never mind"}], prompt="v1")
    assert [row.id for row in ledger.labels(prompt="v2")] == ["1", "2"]
    assert ledger.backfill("v2").classified == 1
    assert ledger.profile(prompt="v2")[0].n == 3


def test_replay_fails_on_another_result_from_the_same_engine_and_reports_one_from_a_newer(cli, model, monkeypatch):
    monkeypatch.setattr(classifier.KeywordDetector, "detect", lambda self, text: {"intent": ("refund", 0.5)})
    same = cli.json("replay", code=1)
    assert (same["mismatched"], same["engine_changed"]) == (2, 0)
    assert "delivery" in same["mismatches"][0]["detail"]
    monkeypatch.setattr(classifier, "ENGINE", "classify-next")
    monkeypatch.setattr(update, "ENGINE", "profile-next")
    newer = cli.json("replay")
    assert (newer["ok"], newer["mismatched"], newer["engine_changed"]) == (True, 0, 2)


@pytest.mark.parametrize("page", [1, 3, 1000])
def test_a_rebuild_gives_the_rows_that_appending_gave(ledger, model, monkeypatch, page):
    model.replies["so late"] = ""
    ledger.backfill("v2")
    model.replies.clear()
    ledger.backfill("v2")
    ledger.classify([ROWS[0] | {"text": "thanks"}, ROWS[1] | {"at": "2026-01-01", "gold_intent": "delivery"}])
    incremental = ledger.store.runner.digests(ledger.store.runner.projections)
    monkeypatch.setattr(recorder, "PAGE", page)
    monkeypatch.setattr(runner, "SWAP_WITHIN", 2)
    assert ledger.rebuild().projections == incremental


def test_a_label_appended_during_a_rebuild_gives_the_tables_of_a_clean_one(ledger, model, monkeypatch):
    @contextmanager
    def writes_meanwhile(title, total):
        def advance(steps, note=""):
            if not sql("SELECT 1 FROM items WHERE id = 'meanwhile'"):
                ledger.classify_text("thanks", id="meanwhile", subject="ann")

        yield advance

    monkeypatch.setattr(runner, "SWAP_WITHIN", 2)
    with closing(Store("onrecord.db", writes_meanwhile)) as other:
        other.runner.rebuild(other.runner.projections)
    assert sql("SELECT n FROM profiles") == [(4,)]
    assert ledger.verify(projections=True).ok


def test_a_projection_edited_or_dropped_by_hand_comes_back(cli, ledger, model):
    before = cli.json("labels")
    sql("""UPDATE classifications SET labels = '{"intent":"praise"}'""")
    assert "rebuild" in cli("verify", "--projections", code=1).stdout
    cli("rebuild", "classifications")
    sql("DROP TABLE items")
    assert cli.json("labels") == before


def test_a_users_own_view_survives_a_rebuild(ledger, model):
    sql("CREATE VIEW mine AS SELECT count(*) FROM classifications")
    ledger.rebuild()
    with closing(sqlite3.connect("onrecord.db")) as connection:
        assert connection.execute("SELECT * FROM mine").fetchall() == [(3,)]


def test_the_log_filters_by_type_and_position(cli, model):
    entries = cli.json("log", "--type", "classification")
    assert [entry["type"] for entry in entries] == ["classification.recorded.v1"] * 3
    assert cli.json("log", "--type", "classification", "--since", entries[0]["position"]) == entries[1:]
    assert "Did you mean" in cli("log", "--type", "pack.ratifed.v1", code=2).stderr


def test_following_the_log_gives_events_appended_later(ledger, model):
    following = ledger.log(type="item", since=ledger.verify().events, follow=True)
    ledger.classify_text("thanks", id="later")
    assert next(following).body["item"] == "later"


def test_replay_in_worker_processes_finds_what_one_process_finds(ledger, model, monkeypatch, caplog):
    ledger.backfill("v2")
    alone = ledger.replay()
    monkeypatch.setattr(replay, "SPAN", 3)
    monkeypatch.setattr(replay, "EVENTS_A_WORKER", 1)
    monkeypatch.setattr(replay, "cores", lambda: 2)
    assert ledger.replay() == alone
    assert not caplog.records
    tamper("UPDATE texts SET text = CAST(x'ff' AS TEXT) WHERE text = 'so late'")
    assert ledger.replay().first_bad == ledger.verify().first_bad == 4


def test_a_usage_error_echoes_no_password(cli):
    message = cli("verify", "postgresql://me:CANARY@db.example.com/labels", code=2).stderr
    assert "unexpected extra argument" in message
    assert "CANARY" not in message
