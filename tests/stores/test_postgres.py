"""What is PostgreSQL's alone: local files, broken connections and passwords."""

import select
import socket
import sys
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from postgres_cluster import execute
from store_support import ANNS_WORDS, files_holding, fill, on_another_host

import onrecord
from onrecord.commands.store import Store
from onrecord.domain.erasure import TombstoneLifted
from onrecord.ledger.address import WriteLostError
from support import sql

END_SESSIONS = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid != pg_backend_pid()"
)


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr("onrecord.ledger.postgres_recorder.GIVE_WAY_SECONDS", 0.01)
    monkeypatch.setattr("onrecord.ledger.postgres_recorder.READER_WAIT_SECONDS", 0.5)


def note(name):
    return [("notes", TombstoneLifted(subject=name))]


def notes(url):
    return [name for (name,) in execute(url, "SELECT body::json ->> 'subject' FROM events ORDER BY position")]


def local_file():
    [path] = Path("cache/mirrors").glob("*.db")
    return path


@pytest.mark.parametrize("command", ["labels", "verify", "log"])
def test_an_erasure_reaches_another_reader_at_its_next_command(url, cli, command):
    fill(url)
    with on_another_host(url) as there:
        there.forget("ann")
    assert files_holding(*ANNS_WORDS, folder="cache")
    cli(command, "--ledger", url)
    assert not files_holding(*ANNS_WORDS)


def test_an_erasure_leaves_the_servers_data_files(cluster):
    with cluster.database() as url:
        fill(url)
        execute(url, "ANALYZE")
        [(number,)] = execute(url, "SELECT oid FROM pg_database WHERE datname = current_database()")

        def holding(word):
            execute(url, "CHECKPOINT")
            return [path for path in (cluster.folder / f"data/base/{number}").iterdir() if word in path.read_bytes()]

        with onrecord.open(url) as ledger, psycopg.connect(url) as reader:
            reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").execute("SELECT 1 FROM events")
            assert not ledger.forget("ann").scrubbed and holding(b"zebrafish")
            reader.rollback()
            result = ledger.forget("ann")
        assert result.scrubbed and not holding(b"zebrafish") and holding(b"narwhal")
        assert any("PostgreSQL's own logs" in line for line in result.remains)


def test_an_edited_local_file_is_replaced_and_never_copied(url, cli):
    fill(url)
    sql("UPDATE texts SET text = 'forged'", path=local_file())
    cli("copy", "copy.db", "--ledger", url)
    assert not files_holding("forged")
    assert cli.json("labels", "--ledger", url) == cli.json("labels", "--ledger", "copy.db")


def test_the_local_file_can_be_deleted_and_takes_no_writes_of_its_own(url, cli):
    fill(url)
    labels = cli.json("labels", "--ledger", url)
    assert "Pass --ledger with the URL" in cli("classify", "--text", "late", "--ledger", local_file(), code=3).stderr
    local_file().write_bytes(b"damaged")
    assert "delete the file" in cli("labels", "--ledger", url, code=3).stderr
    local_file().unlink()
    assert cli.json("labels", "--ledger", url) == labels


def test_a_database_made_anew_replaces_the_local_file_with_a_warning(url, cli):
    fill(url)
    execute(url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert "no ledger" in cli("labels", "--ledger", url, code=2).stderr
    assert "no longer has the head" in cli("pack", "ratify", "pack.json", "--ledger", url).stderr
    assert not files_holding(*ANNS_WORDS) and cli.json("verify", "--projections", "--ledger", url)["events"] == 1


def test_each_schema_holds_a_ledger_of_its_own(url):
    execute(url, "CREATE SCHEMA one; CREATE SCHEMA two")
    for schema, writes in (("one", 1), ("two", 3)):
        with closing(Store(f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{schema}")) as store:
            store.append(note(schema) * writes)
    assert execute(url, "SELECT (SELECT count(*) FROM one.events), (SELECT count(*) FROM two.events)") == [(1, 3)]


def test_a_connection_that_can_only_read_can_read_and_verify(url, cli):
    fill(url)
    execute(url, f"ALTER DATABASE {urlsplit(url).path[1:]} SET default_transaction_read_only = on")
    assert len(cli.json("labels", "--ledger", url)) == 4 and cli.json("verify", "--ledger", url)["ok"]
    assert "can only read" in cli("classify", "--text", "late", "--ledger", url, code=3).stderr


def test_a_restart_between_writes_or_inside_one_loses_nothing(cluster):
    with cluster.database() as url, closing(Store(url)) as store:
        store.append(note("before"))
        cluster.restart()
        with store.writing():
            store.append(note("during"))
            cluster.restart()
        store.append(note("after"))
        assert notes(url) == ["before", "during", "after"]


def test_a_server_that_stays_down_is_an_error_and_the_write_is_not_kept(cluster, monkeypatch):
    monkeypatch.setattr("onrecord.ledger.postgres.RECONNECT_SECONDS", 0.2)
    with cluster.database() as url, closing(Store(url)) as store:
        store.append(note("before"))
        try:
            with pytest.raises(onrecord.StorageError, match="cannot be reached"), store.writing():
                store.append(note("unsent"))
                cluster.stop()
        finally:
            cluster.start()
        store.append(note("after"))
        assert notes(url) == ["before", "after"]


def test_a_write_that_was_overtaken_is_not_laid_over_the_other(url):
    with closing(Store(url)) as store, on_another_host(url) as there:
        with pytest.raises(WriteLostError), store.writing():
            store.append(note("stale"))
            execute(url, END_SESSIONS)
            there.store.append(note("first"))
        store.append(note("again"))
        assert notes(url) == ["first", "again"] and there.verify().ok


@contextmanager
def cutting_relay(url, armed, *, deliver):
    """A URL through a relay that, once `armed` is set, hangs up at a COMMIT: before the server has it, or after."""
    parts = urlsplit(url)

    def relay(client):
        with suppress(OSError), client, socket.create_connection((parts.hostname, parts.port)) as server:
            while data := (ready := select.select([client, server], [], [])[0][0]).recv(65536):
                if ready is client and armed.is_set() and b"COMMIT\0" in data:
                    armed.clear()
                    if deliver:
                        server.sendall(data)
                        server.recv(65536)
                    return
                (server if ready is client else client).sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield url.replace(f":{parts.port}/", f":{listener.getsockname()[1]}/")
        listener.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize("deliver", [True, False])
def test_a_commit_whose_outcome_is_unknown_is_recorded_once(cluster, deliver):
    armed = threading.Event()
    with cluster.database() as url, cutting_relay(url, armed, deliver=deliver) as relayed:
        with closing(Store(relayed)) as store:
            with store.writing():
                store.append(note("once"))
                armed.set()
            assert not armed.is_set()
            store.append(note("after"))
        assert notes(url) == ["once", "after"]


def test_no_password_is_printed_or_stored(cluster, cli):
    fill()
    with cluster.database() as url:
        secret, address = cluster.password, url.partition("@")[2]
        runs = [
            (2, "verify", "--ledger", url),
            (0, "copy", url),
            (2, "copy", url),
            (2, "forget", "nobody", "--yes", "--ledger", url),
            (2, "pack", "show", "nothing", "--ledger", f"postgresql://{address}?user=tester&password={secret}"),
            (2, "verify", url),
            (2, "classify", url),
            (3, "verify", "--ledger", url + "_missing"),
            (3, "verify", "--ledger", url.replace(secret, secret + "-wrong")),
            *((2, "verify", "--ledger", url.replace(secret, odd + secret)) for odd in ("x@", "x/", "%zz", "x@y/")),
            (2, "verify", "--ledger", url + "?nonsense=1"),
            (2, "verify", "--ledger", url.replace("postgresql", "postgresql+psycopg")),
            (2, "verify", "--ledger", Path(url)),
            (2, "verify", "--ledger", f"host=127.0.0.1 password={secret}"),
        ]
        for code, *command in runs:
            assert secret not in cli(*command, code=code).output, command
    assert not files_holding(secret) and not list(Path().rglob(f"*{secret}*"))


def test_without_the_driver_the_error_names_the_install_command(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "onrecord.ledger.postgres_mirror", raising=False)
    monkeypatch.setitem(sys.modules, "onrecord.ledger.postgres", None)
    assert "onrecord[postgres]" in cli("verify", "--ledger", "postgresql:///x", code=3).stderr


def test_an_unknown_setting_in_the_url_is_not_blamed_on_the_password_alone(cli):
    message = cli("verify", "--ledger", "postgresql://me:hunter2@127.0.0.1/labels?ssl_mode=require", code=2).stderr
    assert "sslmode=require" in message and "hunter2" not in message
