"""The outline reader by itself, with no other reader to answer for it or to overrule it."""

import json
from pathlib import Path

import pytest

from onrecord.domain.arithmetic.solver import solve

PROBLEMS = Path(__file__).parent / "problems"


def _cases(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def alone(grammar, monkeypatch):
    unread = solve("Al has 3 pens and 4 pens squared. How many pens does Al have?", grammar)
    assert unread.refusal.code == "unread_quantity"
    monkeypatch.setattr("onrecord.domain.arithmetic.solver._as_story", lambda *_: unread)
    monkeypatch.setattr("onrecord.domain.arithmetic.solver.TOPICS", ())
    return lambda question: solve(question, grammar)


def test_it_solves_the_short_stories(alone):
    cases = [case for case in _cases(PROBLEMS / "short_stories.jsonl") if case["must"] == "solve"]
    assert {case["question"]: alone(case["question"]).answer for case in cases} == {
        case["question"]: case["answer"] for case in cases
    }


def test_no_trap_for_any_construction_fools_it(alone):
    cases = [case for path in sorted(PROBLEMS.glob("*.jsonl")) for case in _cases(path)]
    answers = [(case, alone(case["question"]).answer) for case in cases]
    assert {case["question"]: answer for case, answer in answers if answer not in (None, case["answer"])} == {}


def test_its_steps_quote_the_clauses_and_set_other_things_aside(alone):
    found = alone(
        "Pax has 28 stamps and 9 whistles. He shares the stamps among 4 cousins. How many stamps does each cousin get?"
    )
    assert [step.text for step in found.steps] == [
        '"Pax has 28 stamps": 28 stamps.',
        '"He shares the stamps among 4 cousins": 4 cousins.',
        "Each share: 28 ÷ 4 = 7 stamps.",
    ]
    assert [span.text for span in found.unused] == ["9"]


def test_it_does_not_overrule_a_danger_that_the_story_reader_saw(grammar, request):
    question = "Al bought a plum for 99 cents. How much would 2 plums cost?"
    assert solve(question, grammar).refusal.code == "unit_mismatch"
    assert request.getfixturevalue("alone")(question).answer == "198"
