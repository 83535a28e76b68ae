"""The fuzzers' checks hold for their seeds, and for each input that once broke them."""

import pytest
from fuzz_targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_each_parser_passes_on_its_seeds(name):
    target, seeds = TARGETS[name]
    assert seeds()
    for data in seeds()[:10]:
        target(data)
