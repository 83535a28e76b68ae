import pytest
from loopback import MODELS, Loopback
from planted import game_pack


@pytest.fixture
def game(ledger):
    ledger.pack_ratify(game_pack())
    return ledger


@pytest.fixture
def server(monkeypatch):
    with Loopback() as started:
        started.point_at(monkeypatch)
        yield started


@pytest.fixture
def hosted(ledger, server):
    """Keywords classify, and a hosted model does the extractions."""
    ledger.pack_ratify(game_pack(extractions={"model": MODELS["openai"], "predictor": "Guess well."}))
    return ledger


@pytest.fixture(autouse=True)
def _everything_replays(request, ledger):
    """Whatever a test recorded must replay, and rebuild to the same tables."""
    yield
    if ledger.store.exists() and "tampers" not in request.fixturenames:
        assert ledger.replay().mismatches == []
        assert ledger.verify(projections=True).ok


@pytest.fixture
def tampers():
    """For a test that makes replay fail on purpose."""
