import json
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from onrecord.domain.arithmetic.checker import check
from onrecord.domain.arithmetic.solver import solve

TRAPS = [json.loads(line) for line in (Path(__file__).parent / "closed_traps.jsonl").read_text().splitlines()]
SHOPPING = "Eve has $50. She buys 4 pens for $8 each. How much money does she have left?"
SOLVED = [
    ("add", "Al has 3 red pens and 4 blue pens. How many pens does he have?", "7"),
    ("subtract", "There are 9 birds on a wall. 4 fly away. How many birds are left?", "5"),
    ("transfer", "Al has 9 pens. Bo has 2 pens. Al gives Bo 4 pens. How many pens does Bo have now?", "6"),
    ("multiply", "Al buys 3 boxes of 12 eggs. How many eggs does he buy?", "36"),
    ("divide", "A van holds 8 people. How many vans are needed for 30 people?", "4"),
    ("divide", "Zoe shares 23 plums equally among 5 friends. How many plums are left over?", "3"),
    ("apply_rate", "Ida reads 15 pages a day. How many pages does she read in 2 weeks?", "210"),
    ("compare_additive", "Al has 5 more than twice as many pens as Bo. Al has 21 pens. How many does Bo have?", "8"),
    ("compare_additive", "Al and Bo have 30 pens together. Al has 4 more pens than Bo. How many does Bo have?", "13"),
    ("compare_multiplicative", "Mia is 10. In two years she will be twice as old as Leo. How old is Leo now?", "4"),
    ("divide", "The ratio of cats to dogs is 2:3. There are 12 dogs. How many cats are there?", "8"),
    ("percent", "A club has 40 members. 25% of them are girls and the rest are boys. How many boys are there?", "30"),
    ("accumulate", "Al had 9 pens. He lost 2 pens and bought 5 more. How many pens does he have now?", "12"),
    ("multiply", "A rug is 3 feet wide and 5 feet long. What is the area of the rug?", "15"),
]


@pytest.mark.parametrize(("operation", "question", "answer"), SOLVED)
def test_each_operation_gives_a_derivation_that_checks(operation, question, answer, grammar):
    certificate = solve(question, grammar)
    assert certificate.answer == answer
    assert operation in {step.operation for step in certificate.steps}
    assert check(certificate, question) == []


@pytest.mark.parametrize(
    ("stage", "question"),
    [
        ("limits", " "),
        ("limits", "Сколько яблок у Тома, если у него было семь?"),
        ("limits", "Al has 3 pens. " * 200),
        ("limits", f"Al has {'9' * 40} pens. How many pens does he have?"),
        ("limits", f"Al has {'3 more than ' * 100}8 pens. How many pens does he have?"),
        ("no_branch", "Al has 3 pens. Which pen is the best?"),
        ("complete", "Al has at least 6 pens. Bo has 2 more pens than Al. How many pens does Bo have?"),
        ("accounted", "Al has 9 pens. He buys 2 more. A thief robs Al. How many pens does Al have now?"),
        ("grounded", "Al has 4 cows and 2 hens. How many legs do they have?"),
        ("determined", "Al has 3 pens. He gives 5 pens to Bo. How many pens does Al have left?"),
        ("unanimous", "Al has 7 pens. Bo has 4 pens. Cy has twice as many pens. How many pens does Cy have?"),
    ],
)
def test_each_stage_refuses_what_it_guards(stage, question, grammar):
    certificate = solve(question, grammar)
    assert (certificate.answer, certificate.refusal.stage) == (None, stage)
    assert check(certificate, question) == []


def test_traps_that_once_fooled_it_are_right_or_refused(grammar):
    answers = {trap["question"]: (solve(trap["question"], grammar).answer, trap["answer"]) for trap in TRAPS}
    assert {question: pair for question, pair in answers.items() if pair[0] not in (None, pair[1])} == {}


def test_assumptions_are_stated_in_the_steps(grammar):
    question = "Tom has 7 apples. Jerry has 3 times more apples. How many apples do they have together?"
    certificate = solve(question, grammar)
    assert any("N times as many" in step.text for step in certificate.steps)
    assert certificate.assumptions


def test_scrambled_problems_never_raise(grammar):
    chance = random.Random(7)
    words = " ".join(question for _, question, _ in SOLVED).split()
    for _, question, _ in SOLVED * 20:
        edited = question.split()
        for _ in range(chance.randint(1, 3)):
            edited[chance.randrange(len(edited))] = chance.choice(words)
        text = " ".join(edited)
        assert check(solve(text, grammar), text) == []


def _first_changed(items, **changes):
    return (replace(items[0], **changes), *items[1:])


@pytest.mark.parametrize(
    ("forge", "complaint"),
    [
        (lambda honest: replace(honest, answer="19"), "not the value of the target"),
        (lambda honest: replace(honest, givens=_first_changed(honest.givens, value="51")), "is not 51"),
        (lambda honest: replace(honest, givens=_first_changed(honest.givens, span=None)), "neither the text"),
        (lambda honest: replace(honest, variables=_first_changed(honest.variables, value="49")), "does not hold"),
        (lambda honest: replace(honest, equations=_first_changed(honest.equations, right="v1")), "do not fix"),
        (lambda honest: replace(honest, equations=_first_changed(honest.equations, right="50")), "cannot be evaluated"),
        (lambda honest: replace(honest, steps=honest.steps[1:]), "do not cover"),
    ],
)
def test_the_checker_finds_a_forged_certificate(forge, complaint, grammar):
    assert any(complaint in problem for problem in check(forge(solve(SHOPPING, grammar)), SHOPPING))


def test_the_checker_finds_a_number_that_was_passed_over(grammar):
    problems = check(solve(SHOPPING, grammar), f"{SHOPPING} She also loses $3.")
    assert any("neither used nor listed" in problem for problem in problems)
