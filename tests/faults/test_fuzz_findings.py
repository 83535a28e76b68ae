"""The fuzzers' checks hold for their seeds, and for each input that once broke them."""

import pytest
from fuzz_targets import TARGETS, problems


@pytest.mark.parametrize("name", TARGETS)
def test_each_parser_passes_on_its_seeds(name):
    target, seeds = TARGETS[name]
    assert seeds()
    for data in seeds()[:10]:
        target(data)


def test_a_number_run_into_the_word_before_it_is_no_fault():
    problems(
        b"Mara is 4 years older than Ned. Ned is old as Ola. Ola is 5 years3 times as old as Ola. "
        b"Ola is 5 years old. How old will Mara be in 2 years?"
    )
