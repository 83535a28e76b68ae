from pathlib import Path

import pytest
from msgspec.structs import replace

from onrecord.domain.evaluation.events import CaseResult
from onrecord.evals import pinning
from onrecord.evals.lane import Lane, Report
from onrecord.evals.registry import LANES
from onrecord.evals.word_problems import lane_problems

CASE = CaseResult(id="one", outcome="correct", expected="a", got="a", trace_hash="1")


def test_every_built_in_lane_is_as_pinned(cli):
    assert f"OK: {len(LANES)} lanes as pinned" in cli("eval", "verify").stdout
    assert not Path("onrecord.db").exists()


@pytest.mark.parametrize("name", [name for name, lane in LANES.items() if lane.problems])
def test_each_word_problem_goes_as_its_must_says(name):
    results = LANES[name].run().results
    missed = [case.id for case in results if case.must == "solve" and case.outcome != "correct"]
    assert missed + [case.id for case in results if case.outcome == "wrong"] == []


def test_world_knowledge_is_refused_as_such(ledger):
    result = ledger.eval_run("r7")
    assert result.refusals.classes == (("R7", result.cases),)


def test_the_validation_set_stays_small():
    assert len(lane_problems(LANES["multi-step"].problems)) <= 20


def test_a_recorded_run_of_a_lane_has_the_hash_that_verify_checks(ledger):
    assert ledger.eval_run("r1").report_sha == ledger.eval_verify("r1").lanes[0].report_sha


@pytest.fixture
def toy(monkeypatch, tmp_path):
    """Sets what the lane `toy` finds. It starts pinned."""

    def finds(engine="toy-1", **changes):
        case = replace(CASE, **changes)
        monkeypatch.setitem(LANES, "toy", Lane("toy", "answers", "", lambda: Report(engine, (), [case])))

    monkeypatch.setattr(pinning, "PINS", tmp_path / "pins")
    finds()
    assert pinning.main(["toy"]) == 0
    return finds


def test_a_change_under_the_same_engine_fails_and_cannot_be_pinned(cli, toy):
    cli("eval", "verify", "toy")
    toy(trace_hash="2")
    assert "Behaviour changed while the engine is still toy-1: one" in cli("eval", "verify", "toy", code=1).stdout
    assert pinning.main(["toy"]) == 1


def test_a_new_engine_fails_until_it_is_pinned(cli, toy):
    toy("toy-2", trace_hash="2")
    assert "pinned under toy-1" in cli("eval", "verify", "toy", code=1).stdout
    assert pinning.main(["toy"]) == 0
    cli("eval", "verify", "toy")


def test_a_wrong_answer_is_never_pinned(toy):
    toy("toy-2", outcome="wrong", got="b")
    assert pinning.main(["toy"]) == 1


def test_replay_runs_a_lane_again_and_tells_a_new_engine_from_a_fault(ledger, toy):
    ledger.eval_run("toy")
    assert ledger.replay().identical == 2
    toy("toy-2", outcome="refused", got=None)
    assert (ledger.replay().ok, ledger.replay().engine_changed) == (True, 1)
    toy(outcome="refused", got=None)
    assert not ledger.replay().ok
