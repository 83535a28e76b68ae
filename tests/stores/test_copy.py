import threading
from pathlib import Path

from postgres_cluster import execute
from store_support import ANNS_WORDS, files_holding, fill

import onrecord
from onrecord.domain.erasure import TombstoneLifted
from support import sql


def test_a_copy_has_the_same_head_rows_and_projections(backend, cli):
    fill()
    cli("forget", "ann", "--yes")
    assert cli.json("copy", "copy.db")["head"] == cli.json("verify")["head"]
    for table in ("events", "texts"):
        statement = f"SELECT * FROM {table} ORDER BY 1, 2"
        assert sql(statement, path="copy.db") == backend.sql(statement)
    assert sql("SELECT count(*) FROM classifications", path="copy.db") == [(2,)]
    assert cli.json("rebuild", "--ledger", "copy.db") == cli.json("rebuild")
    assert not files_holding(*ANNS_WORDS) and not list(Path().glob("*partial*"))


def test_to_postgresql_and_back_keeps_the_head(url, cli):
    fill()
    head = cli.json("verify")["head"]
    assert cli.json("copy", url)["head"] == head
    assert cli.json("labels", "--ledger", url) == cli.json("labels")
    cli("classify", "--text", "late", "--ledger", url)
    later = cli.json("copy", "back.db", "--ledger", url)["head"]
    assert cli.json("verify", "--head", head, "--ledger", "back.db")["head"] == later != head


def test_a_copy_of_a_live_ledger_ends_between_two_writes(backend):
    fill()
    stop = threading.Event()
    with onrecord.open() as ledger:
        before = ledger.store.head()

        def write_in_threes():
            while not stop.wait(0.002):
                ledger.store.append([("notes", TombstoneLifted(subject="x"))] * 3)

        writer = threading.Thread(target=write_in_threes)
        writer.start()
        try:
            copies = [ledger.copy(f"copy{number}.db") for number in range(3)]
        finally:
            stop.set()
            writer.join()
        assert copies[0].events < copies[-1].events
        for made in copies:
            assert (made.events - before) % 3 == 0 and ledger.verify(head=made.head).ok


def test_a_copy_overwrites_no_file(cli):
    fill()
    Path("notes.txt").write_text("mine")
    Path("old.db-wal").write_text("left behind")
    for destination in ("notes.txt", "onrecord.db", ".", "missing/copy.db", "old.db", "", "mysql://localhost/x"):
        cli("copy", destination, code=2)
    assert Path("notes.txt").read_text() == "mine" and cli.json("verify")["ok"]


def test_a_copy_overwrites_no_database(url, cli):
    fill()
    fill(url)
    before = execute(url, "SELECT * FROM events ORDER BY 1")
    assert "never overwrites" in cli("copy", url, code=2).stderr
    assert execute(url, "SELECT * FROM events ORDER BY 1") == before


def test_a_copy_replaces_what_a_killed_one_left_and_is_as_private_as_its_source(cli):
    fill()
    Path("onrecord.db").chmod(0o600)
    Path("copy.db.partial").write_text("half a copy")
    cli("copy", "copy.db")
    assert Path("copy.db").stat().st_mode & 0o777 == 0o600 and not Path("copy.db.partial").exists()
