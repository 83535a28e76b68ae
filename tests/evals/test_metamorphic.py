from functools import cache

import pytest
from metamorphic import EDITS, Solved, verdict

from onrecord.domain.arithmetic.solver import solve
from onrecord.evals.registry import LANES
from onrecord.evals.word_problems import builtin_grammar, lane_problems


@cache
def answer(question):
    return solve(question, builtin_grammar()[0])


@cache
def answered():
    questions = [each.question for lane in LANES.values() if lane.problems for each in lane_problems(lane.problems)]
    return [Solved(question, answer(question), answer) for question in questions if answer(question).answer]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_to_any_answered_case_has_its_known_effect(edit):
    variants = [(solved, variant) for solved in answered() for variant in edit(solved)]
    verdicts = [verdict(*each) for each in variants]
    assert [each for each in verdicts if each not in ("held", "refused")] == []
    assert variants, "the edit applies to no case"
    if any(variant.formula or variant.answer is not None for _, variant in variants):
        assert "held" in verdicts, "every variant was refused, so the edit shows nothing"


@pytest.mark.parametrize("edit", EDITS)
def test_each_edit_catches_a_solver_that_gives_every_variant_one_answer(edit):
    stock_reply = answer("Pat has 9001 pins. How many pins does Pat have?")
    solved, variant = next((solved, variant) for solved in answered() for variant in edit(solved))
    careless = Solved(solved.question, solved.certificate, lambda question: stock_reply)
    assert verdict(careless, variant).startswith("gave")
