import os
import signal

import pytest
from hypothesis import settings

import onrecord
from onrecord.domain.classification.prompt import PromptPack
from onrecord.domain.progress import silent
from onrecord.providers.registry import build_provider
from support import Cli, prompt_pack

# Test workers share the cores, where the threads of a BLAS would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A shell starts a background job with Ctrl-C ignored, and the children that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, and no test can reach a hosted model."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_")) or name == "ONRECORD_LEDGER":
            monkeypatch.delenv(name)
    monkeypatch.setenv("ONRECORD_DEBUG", "1")


@pytest.fixture
def cli():
    """Runs the command line in this process, on ./onrecord.db."""
    return Cli()


@pytest.fixture
def ledger(_own_folder):
    """The library, on the same file as `cli`."""
    with onrecord.open("onrecord.db") as opened:
        yield opened


@pytest.fixture(scope="session")
def embedded_model():
    """Skips the test when the local model is neither cached nor downloadable."""
    try:
        build_provider(PromptPack.model_validate(prompt_pack(model="local")), silent)
    except onrecord.ProviderError as error:
        pytest.skip(str(error))
