import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

import onrecord
from onrecord.commands.solve import current_solver, record_solves
from onrecord.domain.arithmetic import solver
from onrecord.domain.arithmetic.certificate import trace_hash
from support import run, sql, write_jsonl

APPLES = "Tom has 7 apples. Jerry has 3 times as many apples. How many apples do they have together?"
FLORPS = "Ann has 6 pens. She florps 2 pens. How many pens does Ann have now?"
MY_WORDS = {"kind": "grammar", "id": "my-words", "verbs": {"lose": ["florp"]}}


def problems(count):
    question = "Ann has {} pens. She {} 2 pens. How many pens does Ann have now?"
    return [{"id": f"p{n}", "question": question.format(n + 2, "loses" if n % 3 else "florps")} for n in range(count)]


def record_as(ledger, question, engine, like=None, **changes):
    """Record a solve as another engine might have, with the certificate of `like` and a hash that fits."""
    event = current_solver(ledger.store).solve(like or question)
    certificate = event.certificate | changes
    digest = trace_hash(certificate, question, engine, *event.packs)
    forged = {"question": question, "certificate": certificate, "answer": certificate["answer"], "trace_hash": digest}
    record_solves(ledger.store, [replace(event, engine=engine, **forged)])


def test_an_answer_has_its_unit_and_numbered_steps_that_quote_the_question(cli):
    shown = cli("solve", APPLES).stdout
    assert shown.startswith("Answer: 28 apples\n")
    assert " 1. " in shown
    assert 'from "Tom has 7 apples' in shown


def test_a_refusal_marks_the_phrase_and_is_recorded(cli):
    shown = cli("solve", FLORPS).stdout
    assert shown.startswith("Refused. ")
    assert "florps" in shown[shown.index("[[") : shown.index("]]")]
    assert sql("SELECT question, status, answer FROM math_solves") == [(FLORPS, "refused", None)]


def test_the_event_holds_the_certificate_and_what_decided_it(cli):
    result = cli.json("solve", APPLES)
    assert (result["status"], result["answer"], result["reason"]) == ("answered", "28", None)
    assert result["branches_enumerated"] >= 1
    [event] = [entry["body"] for entry in cli.json("log", "--type", "math")]
    assert event["packs"] == [sha for (sha,) in sql("SELECT sha FROM packs")]
    assert (event["engine"], event["trace_hash"]) == (solver.ENGINE, result["trace_hash"])
    assert event["certificate"]["steps"] == result["steps"] != []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "  ",
        "¿Cuántas manzanas hay?",
        "Ann has 2 pens. " * 20_000,
        "(" * 900,
        f"Ann has {'9' * 900} pens. How many?",
    ],
    ids=["empty", "blank", "Spanish", "long", "nested", "huge number"],
)
def test_text_beyond_the_limits_is_a_short_refusal(cli, text):
    shown = cli("solve", text).stdout
    assert shown.startswith("Refused. ")
    assert len(shown) < 1000


def test_a_question_cannot_steer_the_terminal(cli):
    assert "\x1b" not in cli("solve", "Ann has \x1b[2J 2 pens. How many pens does Ann have?").stdout


def test_text_that_cannot_be_stored_is_an_error(ledger):
    with pytest.raises(onrecord.InputError, match="surrogate"):
        ledger.solve("Ann has \ud800 pens.")
    assert not Path("onrecord.db").exists()


def test_the_hash_is_the_same_in_any_ledger_process_and_hash_seed(ledger):
    ledger.solve(FLORPS)
    here = ledger.solve(APPLES).trace_hash
    for seed in ("1", "2"):
        done = run("solve", APPLES, "--json", "--ledger", f"{seed}.db", env=os.environ | {"PYTHONHASHSEED": seed})
        assert json.loads(done.stdout)["trace_hash"] == here


def test_a_ratified_pack_teaches_a_verb_and_replay_lists_the_gain(ledger):
    assert ledger.solve(FLORPS).status == "refused"
    [pack] = ledger.pack_ratify(MY_WORDS)
    taught = ledger.solve(FLORPS)
    assert (taught.answer, taught.packs[1:]) == ("4", (pack.sha,))
    replay = ledger.replay()
    assert (replay.ok, replay.engine_changed) == (True, 1)
    assert replay.deltas[0].detail.startswith("gained: ")
    assert "was refused, and is 4 under today's grammar" in replay.deltas[0].detail


def test_the_order_of_ratifying_changes_no_hash():
    packs = [MY_WORDS, {"kind": "grammar", "id": "more-words", "verbs": {"gain": ["snib"]}}]
    with onrecord.open("a.db") as first, onrecord.open("b.db") as second:
        first.pack_ratify(*packs)
        second.pack_ratify(*reversed(packs))
        assert first.solve(FLORPS).trace_hash == second.solve(FLORPS).trace_hash


def test_replay_lists_what_a_newer_engine_gains_loses_and_changes(ledger):
    record_as(ledger, APPLES, "arithmetic-0")
    record_as(ledger, APPLES, "arithmetic-0", like=FLORPS)
    record_as(ledger, FLORPS, "arithmetic-0", like=APPLES)
    record_as(ledger, APPLES, "arithmetic-0", answer="7")
    replay = ledger.replay()
    assert replay.ok
    assert [delta.detail.split(":")[0] for delta in replay.deltas] == ["gained", "lost", "changed"]


def test_replay_fails_when_the_same_engine_reads_a_question_otherwise(ledger):
    record_as(ledger, APPLES, solver.ENGINE, branches_enumerated=999)
    assert not ledger.replay().ok


def test_replay_fails_on_a_certificate_that_does_not_hold(ledger):
    record_as(ledger, APPLES, solver.ENGINE, answer="7")
    assert "certificate does not hold" in ledger.replay().mismatches[0].detail


def test_a_file_is_solved_in_order_and_an_empty_question_is_refused(cli):
    write_jsonl("p.jsonl", [{"id": "x", "question": APPLES}, {"question": FLORPS}, {"id": 7, "question": ""}])
    results = cli.json("solve", "--file", "p.jsonl")
    assert [(each["id"], each["answer"]) for each in results] == [("x", "28"), ("2", None), ("7", None)]
    assert "3 problems: 1 answered, 2 refused" in cli("solve", "--file", "-", input=Path("p.jsonl").read_text()).stdout


def test_a_bad_row_stops_a_file_before_anything_is_recorded(cli):
    Path("p.jsonl").write_text(json.dumps({"question": APPLES}) + '\n{"q": 1}\n')
    assert "p.jsonl, line 2" in cli("solve", "--file", "p.jsonl", code=2).stderr
    assert not Path("onrecord.db").exists()
    assert len(cli.json("solve", "--file", "p.jsonl", "--skip-bad-rows")) == 1


def test_workers_give_what_one_process_gives_even_from_threads(caplog):
    def solve_with(jobs):
        with onrecord.open(f"{jobs}.db") as ledger:
            ledger.pack_ratify(MY_WORDS)
            return ledger.solve_file(problems(120), jobs=jobs)

    with ThreadPoolExecutor() as threads:
        alone, shared = threads.map(solve_with, (1, 2))
    assert alone == shared
    assert [each.answer for each in shared] == [str(n) for n in range(120)]
    assert not caplog.records


def test_a_script_needs_no_main_guard_to_use_workers():
    write_jsonl("p.jsonl", problems(3))
    Path("script.py").write_text("import onrecord\nprint(len(onrecord.open().solve_file('p.jsonl', jobs=2)))\n")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("3\n", "")


def test_the_work_is_done_here_when_no_worker_can_start(ledger, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", str(Path("no-such-python").absolute()))
    assert [each.answer for each in ledger.solve_file(problems(3), jobs=2)] == [None, "1", "2"]
    assert "could not start" in caplog.text


def test_a_fault_in_the_solver_refuses_one_problem_and_the_file_goes_on(ledger, monkeypatch):
    def faulty(question, grammar):
        return [][0] if question == FLORPS else solver.solve(question, grammar)

    monkeypatch.setattr("onrecord.domain.evaluation.solves.solve", faulty)
    failed, solved = ledger.solve_file([{"question": FLORPS}, {"question": APPLES}])
    assert (failed.refusal.code, solved.answer) == ("solver_fault", "28")
