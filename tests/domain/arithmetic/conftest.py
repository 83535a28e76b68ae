import pytest

from onrecord.domain.arithmetic.solver import BUILTIN_GRAMMAR, load_grammar
from onrecord.packs.loader import builtin_packs, read_pack


@pytest.fixture(scope="session")
def builtin_body():
    return read_pack(builtin_packs()[BUILTIN_GRAMMAR])


@pytest.fixture(scope="session")
def grammar(builtin_body):
    return load_grammar([builtin_body])
