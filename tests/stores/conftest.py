import os

import pytest
from postgres_cluster import MISSING, VARIABLE, Cluster, Server, programs
from store_support import FileStore, ServerStore


@pytest.fixture(autouse=True)
def _own_cache(_own_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("ONRECORD_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def cluster():
    """A server that a test may stop and start."""
    if programs() is None:
        assert not os.environ.get("ONRECORD_TEST_REQUIRE_POSTGRES"), MISSING
        pytest.skip(MISSING if VARIABLE not in os.environ else "it needs PostgreSQL installed here, to restart it")
    with Cluster() as started:
        yield started


@pytest.fixture(scope="session")
def server(request):
    return Server(os.environ[VARIABLE]) if os.environ.get(VARIABLE) else request.getfixturevalue("cluster")


@pytest.fixture
def url(server):
    with server.database() as empty:
        yield empty


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request, monkeypatch):
    """Each store in turn, as the ledger that commands use."""
    chosen = FileStore() if request.param == "sqlite" else ServerStore(request.getfixturevalue("url"))
    monkeypatch.setenv("ONRECORD_LEDGER", chosen.location)
    return chosen
