import json
from pathlib import Path

import pytest
from loopback import MODELS, Loopback

from support import prompt_pack, sql, tamper, write_jsonl

ROWS = [
    {"id": "a", "text": "I want a refund", "gold_intent": "refund"},
    {"id": "b", "text": "money back please", "gold_intent": "Refund"},
    {"id": "c", "text": "my refund is here, wonderful", "gold_intent": "praise"},
    {"id": "d", "text": "the parcel is lost", "gold_intent": ["refund", "delivery"]},
    {"id": "e", "text": "where is my package", "gold_intent": "delivery"},
    {"id": "f", "text": "no gold on this one"},
]


@pytest.fixture(autouse=True)
def _versions(ledger):
    better = prompt_pack("support-v2")
    labels = better["fields"]["intent"]["labels"]
    labels["delivery"]["keywords"].append("package")
    labels["refund"]["keywords"].remove("money back")
    ledger.pack_ratify(prompt_pack(), better)
    write_jsonl("gold.jsonl", ROWS)


def test_a_version_is_scored_by_accuracy_and_macro_f1(cli):
    result = cli.json("eval", "run", "gold.jsonl", "--prompt", "support-v1")
    assert (result["correct"], result["refused"], result["wrong"]) == (3, 1, 1)
    f1 = {"refund": 4 / 5, "delivery": 2 / 3, "praise": 0}
    assert result["metrics"] == pytest.approx({"accuracy": 3 / 5, "macro_f1": sum(f1.values()) / 3}, abs=1e-6)
    assert sql("SELECT lane, version, correct FROM eval_scoreboard") == [("gold.jsonl", "support-v1", 3)]
    assert sql("SELECT count(*) FROM classifications") == [(5,)]


def test_the_next_version_shows_what_it_gained_and_lost(cli, ledger):
    ledger.eval_run("gold.jsonl", prompt="support-v1")
    result = ledger.eval_run("gold.jsonl", prompt="support-v2")
    assert (result.gained_ids, result.lost_ids) == (["e"], ["b"])
    assert [(row["version"], row["gained"]) for row in cli.json("eval", "scoreboard")] == [
        ("support-v1", None),
        ("support-v2", 1),
    ]
    assert ledger.replay().ok


def test_totals_only_keeps_no_item_and_gives_the_same_report(cli, ledger):
    shown = cli("eval", "run", "gold.jsonl", "--prompt", "support-v1", "--totals-only", "--json").stdout
    assert sql("SELECT type FROM events WHERE type NOT LIKE 'pack.%'") == [("eval.run_recorded.v1",)]
    assert sql("SELECT count(*) FROM texts") == [(0,)]
    assert "praise" not in shown
    assert json.loads(shown)["report_sha"] == ledger.eval_run("gold.jsonl", prompt="support-v1").report_sha


def test_min_accuracy_sets_the_exit_code(cli):
    cli("eval", "run", "gold.jsonl", "--prompt", "support-v1", "--min-accuracy", "0.6")
    assert "60.0%" in cli("eval", "run", "gold.jsonl", "--prompt", "support-v1", "--min-accuracy", "0.7", code=1).stderr


def test_a_file_without_gold_records_nothing(cli):
    Path("plain.csv").write_text("text,label\nrefund,refund\n")
    assert "--map COLUMN=gold_intent" in cli("eval", "run", "plain.csv", "--prompt", "support-v1", code=2).stderr
    assert sql("SELECT count(*) FROM events WHERE type NOT LIKE 'pack.%'") == [(0,)]
    assert cli.json("eval", "run", "plain.csv", "--prompt", "support-v1", "--map", "label=gold_intent")["correct"] == 1


def test_each_field_has_its_own_metrics(ledger):
    pack = prompt_pack("two", task="two")
    pack["fields"]["tone"] = {"labels": {"polite": {"keywords": ["please"]}, "blunt": {"keywords": ["now"]}}}
    ledger.pack_ratify(pack)
    rows = [{"text": "refund please", "gold_intent": "refund", "gold_tone": "blunt"}]
    metrics = ledger.eval_run(rows, prompt="two").metrics
    assert (metrics["intent.accuracy"], metrics["tone.accuracy"], metrics["accuracy"]) == (1, 0, 0.5)


def test_replay_names_a_case_that_does_not_follow_from_its_label(ledger):
    ledger.eval_run("gold.jsonl", prompt="support-v1")
    tamper("""UPDATE events SET body = replace(body, '"wrong"', '"correct"') WHERE type = 'eval.cases_scored.v1'""")
    assert 'the case "c" does not follow' in ledger.replay().mismatches[0].detail


@pytest.mark.parametrize("totals_only", [False, True])
def test_an_erased_subject_is_not_labelled_again(cli, ledger, totals_only):
    rows = [row | {"subject": "ann" if row["id"] == "a" else "bo"} for row in ROWS]
    ledger.eval_run(rows, prompt="support-v1")
    cli("forget", "ann", "--yes")
    assert ledger.eval_run(rows, prompt="support-v1", totals_only=totals_only).cases == 4
    assert ledger.replay().ok


@pytest.mark.parametrize("many", [False, True])
def test_the_metrics_are_those_that_diff_gives(cli, ledger, many):
    for version in ("one", "two"):
        pack = prompt_pack(version, task="other")
        pack["fields"]["intent"]["many"] = many
        ledger.pack_ratify(pack)
    rows = [
        *ROWS,
        {"id": "g", "text": "thanks", "gold_intent": "refund|delivery"},
        {"id": "h", "text": "late parcel, refund it", "gold_intent": "refund|delivery"},
    ]
    metrics = ledger.eval_run(rows, prompt="one").metrics
    ledger.eval_run(rows, prompt="two")
    gold = cli.json("diff", "one", "two")["fields"]["intent"]["gold"]
    assert metrics == pytest.approx({"accuracy": gold["accuracy_a"], "macro_f1": gold["macro_f1_a"]}, abs=1e-4)
    assert ledger.replay().ok


def test_an_external_version_is_scored_on_its_imported_labels(ledger):
    ledger.pack_ratify(prompt_pack("theirs", "external"))
    ledger.import_labels([row | {"label_intent": "refund"} for row in ROWS[:3]], prompt="theirs")
    result = ledger.eval_run(ROWS, prompt="theirs")
    assert (result.correct, result.refused, result.wrong) == (2, 2, 1)


@pytest.mark.parametrize("options", [(), ("--totals-only",)])
def test_a_hosted_run_keeps_its_cap_and_reports_its_cost(cli, ledger, monkeypatch, options):
    ledger.pack_ratify(prompt_pack("hosted", MODELS["openai"]))
    arguments = ("eval", "run", "gold.jsonl", "--prompt", "hosted", *options)
    with Loopback() as server:
        server.point_at(monkeypatch)
        assert "not scored" in cli(*arguments, "--max-cost", "0.0000001", code=1).stderr
        assert sql("SELECT count(*) FROM eval_scoreboard") == [(0,)]
        result = cli.json(*arguments, "--max-cost", "1")
    assert result["cases"] == 5
    assert result["cost_usd"] > 0
