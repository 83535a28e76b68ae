"""Each file in `problems/` holds model-labelled problems for one construction: those it solves, and traps."""

import json
from pathlib import Path

import pytest

from onrecord.domain.arithmetic.solver import solve

FILES = sorted((Path(__file__).parent / "problems").glob("*.jsonl"))


def _allowed(case):
    return {"solve": [case["answer"]], "refuse": [None], "not_be_wrong": [case["answer"], None]}[case["must"]]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_construction_solves_its_problems_and_no_trap_fools_it(path, grammar):
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    answers = [(case, solve(case["question"], grammar).answer) for case in cases]
    assert cases
    assert {case["question"]: answer for case, answer in answers if answer not in _allowed(case)} == {}
