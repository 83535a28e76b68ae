import hashlib
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import onrecord
from onrecord.commands.evaluation.scoreboard import record_measures, record_run
from onrecord.domain.evaluation.events import RunRecorded, Score
from onrecord.domain.evaluation.report import signed
from onrecord.domain.evaluation.word_problems import matches, read_answer
from support import ROOT, shared_file, sql, write_jsonl

LOSES = "Ann has 6 pens. She loses 2 pens. How many pens does Ann have now?"
FLORPS = LOSES.replace("loses", "florps")
ROWS = [
    {"id": "right", "question": LOSES, "answer": "6 - 2 = 4\n#### 4"},
    {"id": "mislabelled", "question": LOSES, "answer": 8},
    {"id": "unread", "question": FLORPS, "answer": 4, "must": "solve"},
]
ERRATUM = {"id": "mislabelled", "answer": 4, "solution": "6 - 2 = 4"}


def score(result):
    return result["correct"], result["refused"], result["wrong"]


@pytest.mark.parametrize(
    ("cell", "number"),
    [("#### 1,200", "1200"), ("$2.50", "2.50"), ("-1/3", "-1/3"), ("25%", "25")]
    + [(cell, None) for cell in ("1,5", "1/0", "nan", "1e999999", "3 or 4", "9" * 5000)],
    ids=lambda value: str(value)[:12],
)
def test_a_known_answer_is_one_number(cell, number):
    assert read_answer(cell) == number


@pytest.mark.parametrize(
    ("answer", "label", "same"),
    [
        ("1/3", "0.33", True),
        ("0.125", "0.13", True),
        ("1/3", "0.3", False),
        ("4.004", "4", False),
        ("4.004", "4.0", False),
        ("0.333", "1/3", False),
    ],
)
def test_only_a_decimal_label_may_have_been_rounded(answer, label, same):
    assert matches(answer, label) is same


def test_a_wrong_answer_exits_1_and_is_still_recorded(cli):
    result = cli.json("eval", "run", write_jsonl("p.jsonl", ROWS), code=1)
    assert score(result) == (1, 1, 1)
    assert [case["id"] for case in result["wrong_cases"] + result["missed_cases"]] == ["mislabelled", "unread"]
    assert sql("SELECT lane, correct, refused, wrong FROM eval_scoreboard") == [("p.jsonl", 1, 1, 1)]
    assert sql("SELECT count(*) FROM math_solves") == [(3,)]
    assert cli.json("replay")["ok"]


@pytest.mark.parametrize("columns", [{"must": "refuse", "answer": 4}, {"answer": None}, {"answer": "None"}])
def test_answering_what_must_be_refused_is_wrong(ledger, columns):
    result = ledger.eval_run([{"question": LOSES, **columns}, {"question": FLORPS, **columns}])
    assert result.after_errata == Score(0, 1, 1)


def test_scores_before_and_after_errata_stand_side_by_side(cli):
    arguments = ("eval", "run", write_jsonl("p.jsonl", ROWS), "--errata", write_jsonl("e.jsonl", [ERRATUM]))
    result = cli.json(*arguments)
    assert (score(result), score(result["raw"])) == ((2, 1, 0), (1, 1, 1))
    assert "Raw 1/1/1; after 1 erratum 2/1/0" in cli(*arguments).stdout
    assert "1/1/1" in cli("eval", "scoreboard").stdout
    assert cli.json("replay")["ok"]


def test_an_erratum_needs_a_written_solution(ledger):
    with pytest.raises(onrecord.InputError, match="solution"):
        ledger.eval_run(ROWS, errata=[{"id": "mislabelled", "answer": 4}])


def test_each_shipped_erratum_changes_a_label_in_the_study_files():
    files = [shared_file(f"data/math/{name}_study.jsonl") for name in ("gsm8k", "asdiv")]
    labels = {row["id"]: row["answer"] for file in files for row in map(json.loads, file.read_bytes().splitlines())}
    for erratum in map(json.loads, (ROOT / "evals/errata.jsonl").read_bytes().splitlines()):
        assert erratum["id"] not in labels or not matches(erratum["answer"], read_answer(labels[erratum["id"]]))
        assert erratum["solution"]


def test_refusals_are_counted_by_stage_and_class_and_ranked(ledger):
    legs = "A farmer has 5 cows. How many legs do the cows have?"
    result = ledger.eval_run([{"question": question, "answer": 4} for question in (legs, FLORPS, FLORPS, "?" * 99999)])
    assert sum(dict(result.refusals.stages).values()) == 4
    assert dict(result.refusals.stages)["limits"] == dict(result.refusals.classes)["R7"] == 1
    assert (result.blockers[0].refused, result.blockers[0].example) == (2, "2")


def test_totals_only_records_one_event_and_keeps_no_question(cli, ledger, monkeypatch):
    path = write_jsonl("p.jsonl", ROWS)
    shown = cli("eval", "run", path, "--totals-only", code=1).stdout
    as_json = cli("eval", "run", path, "--totals-only", "--json", "--ledger", "other.db", code=1).stdout
    [(kind, body)] = sql("SELECT type, body FROM events WHERE type NOT LIKE 'pack.%'")
    assert kind == "eval.run_recorded.v1"
    assert hashlib.sha256(Path(path).read_bytes()).hexdigest() in body
    assert not any(word in shown + as_json + body for word in ("florp", "pens", "mislabelled"))
    with monkeypatch.context() as patched:
        patched.delattr("onrecord.domain.evaluation.solves.solve")
        assert ledger.replay().ok
    assert ledger.eval_run(path).report_sha == json.loads(as_json)["report_sha"]


def test_the_scoreboard_shows_gains_and_losses_and_rebuilds_the_same(cli, ledger):
    ledger.eval_run(ROWS, lane="mine", errata=[ERRATUM])
    ledger.pack_ratify({"kind": "grammar", "id": "my-words", "verbs": {"lose": ["florp"]}})
    result = ledger.eval_run(ROWS, lane="mine")
    assert (result.gained_ids, result.lost_ids) == (["unread"], ["mislabelled"])
    assert [(row["gained"], row["lost"]) for row in cli.json("eval", "scoreboard")] == [(1, 1)]
    assert len(cli.json("eval", "scoreboard", "mine", "--all")) == 2
    assert ledger.verify(projections=True).ok


def test_another_question_under_the_same_id_is_neither_gained_nor_lost(ledger):
    ledger.eval_run([{"question": LOSES, "answer": 4}])
    result = ledger.eval_run([{"question": FLORPS, "answer": 4}])
    assert (result.gained, result.lost) == (0, 0)


def test_totals_only_runs_are_compared_by_their_net_change(ledger):
    ledger.eval_run(ROWS, totals_only=True)
    ledger.pack_ratify({"kind": "grammar", "id": "my-words", "verbs": {"lose": ["florp"]}})
    result = ledger.eval_run(ROWS, totals_only=True)
    assert (result.gained, result.change) == (None, 1)


def test_an_audit_shows_its_metrics_without_a_score(cli, ledger):
    record_measures(ledger.store, "audit noise", {"flip_rate": 0.025, "unknown": None}, engine="e", cases=40)
    [row] = cli.json("eval", "scoreboard")
    assert (row["correct"], row["metrics"]) == (None, {"flip_rate": 0.025})
    assert "flip_rate 0.025" in cli("eval", "scoreboard").stdout


def test_replay_fails_on_totals_that_the_cases_do_not_add_up_to(ledger):
    run = ledger.store.event(ledger.eval_run(ROWS).position, RunRecorded)
    record_run(ledger.store, signed(replace(run, score=Score(3, 0, 0))))
    assert "score was recorded as" in ledger.replay().mismatches[0].detail


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"question": LOSES}], 'line 1: there is no "answer"'),
        ([{"question": LOSES, "answer": "four"}], "not one number"),
        ([{"question": LOSES, "answer": 4, "must": "try"}], "Use one of solve"),
        ([ROWS[0], ROWS[0]], "line 2: the id"),
    ],
)
def test_a_file_that_cannot_be_scored_records_nothing(cli, rows, message):
    assert message in cli("eval", "run", write_jsonl("p.jsonl", rows), code=2).stderr
    assert not Path("onrecord.db").exists()


def test_a_mistyped_lane_is_named(cli):
    assert 'Did you mean "traps"' in cli("eval", "run", "trap", code=2).stderr
