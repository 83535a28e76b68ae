"""What holds on SQLite and on PostgreSQL alike."""

import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from store_support import ROWS, fill, on_another_host, ratify

import onrecord
from onrecord.commands.store import Store
from onrecord.domain.erasure import TombstoneLifted
from support import COMMAND, prompt_pack, write_jsonl


def note(name):
    return ("notes", TombstoneLifted(subject=name))


def test_a_read_says_there_is_no_ledger_and_makes_none(backend, cli):
    for command in (["verify"], ["log"], ["replay"], ["rebuild"], ["labels"], ["forget", "a", "--yes"], ["copy", "x"]):
        assert "no ledger" in cli(*command, code=2).stderr
    with closing(Store()) as store:
        assert not store.exists()


def test_texts_come_back_as_they_went_in(backend, cli):
    fill()
    with on_another_host(backend.location) as ledger:
        assert {row.id: row.text for row in ledger.labels()} == {row["id"]: row["text"] for row in ROWS}


def test_a_failed_write_leaves_nothing_and_no_gap(backend):
    with closing(Store()) as store:
        store.append([note("first")])
        with pytest.raises(ZeroDivisionError), store.writing():
            store.append([note("lost")])
            raise ZeroDivisionError
        store.append([note("second")])
    assert backend.sql("SELECT position, stream_version, body FROM events ORDER BY 1") == [
        (1, 1, '{"subject":"first"}'),
        (2, 2, '{"subject":"second"}'),
    ]


def test_writers_that_start_together_each_decide_on_the_latest_state(backend, cli):
    ledgers = [on_another_host(backend.location, f"host{number}") for number in range(4)]

    def count_up(ledger):
        with ledger:
            for _ in range(15):
                with ledger.store.writing():
                    ledger.store.append([note(str(ledger.store.head() + 1))])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_up, ledgers))
    assert [entry["body"]["subject"] for entry in cli.json("log")] == [str(number) for number in range(1, 61)]
    assert cli.json("verify")["ok"]


def test_processes_that_classify_one_file_record_each_row_once(backend, cli):
    fill(rows=ROWS[:1])
    write_jsonl("many.jsonl", [{"id": f"m{n}", "subject": f"s{n % 7}", "text": f"refund {n}"} for n in range(300)])
    workers = [subprocess.Popen([*COMMAND, "classify", "many.jsonl"], stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [worker.wait(120) for worker in workers] == [0, 0]
    assert len(cli.json("log", "--type", "classification")) == 301
    assert cli.json("verify", "--projections")["ok"]


def test_a_reader_sees_what_another_host_wrote_since(backend):
    fill()
    with onrecord.open() as here, on_another_host(backend.location) as there:
        assert len(list(here.labels())) == 4
        following = here.log(since=here.store.head(), follow=True)
        there.classify(write_jsonl("more.jsonl", [{"id": "c1", "subject": "cy", "text": "late again"}]))
        assert next(following).body["item"] == "c1"
        assert len(list(here.labels())) == 5
        assert here.rebuild().projections == there.rebuild().projections


def test_a_snapshot_does_not_move_while_others_write(backend):
    with closing(Store()) as store, on_another_host(backend.location) as there:
        store.append([note("first")])
        with store.reading():
            there.store.append([note("second")])
            assert store.head() == 1
        assert store.head() == 2


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET body = '{}' WHERE position = 2",
        "DELETE FROM events WHERE position = 2",
        "INSERT INTO events VALUES (99, 's', 1, 't', 'now', '{}', 'h')",
        "UPDATE texts SET text = 'other'",
        "DELETE FROM texts",
    ],
)
def test_plain_sql_cannot_change_history(backend, statement):
    fill()
    with pytest.raises((sqlite3.Error, psycopg.Error), match=r"append-only|can be erased"):
        backend.sql(statement)


@pytest.mark.parametrize(
    ("statement", "position"),
    [
        ("UPDATE events SET recorded_at = '2001' WHERE position = 3", 3),
        ("UPDATE events SET body = 'not json' WHERE position = 3", 3),
        ("DELETE FROM events WHERE position = 4", 4),
        ("UPDATE texts SET text = 'other' WHERE position = 3", 3),
        ("UPDATE texts SET text = NULL, salt = NULL WHERE position = 3", 3),
    ],
)
def test_an_edit_is_found_by_a_reader_that_saw_the_ledger_whole_and_by_a_new_one(backend, cli, statement, position):
    fill()
    assert cli.json("verify")["ok"]
    backend.tamper(statement)
    assert not cli.json("replay", code=1)["ok"]
    assert cli.json("verify", code=1)["first_bad"] == position
    with on_another_host(backend.location) as there:
        assert there.verify().first_bad == position
    assert "Nothing was copied" in cli("copy", "copy.db", code=1).stderr


def test_the_log_shows_the_stored_rows(backend, cli):
    fill()
    backend.tamper("UPDATE events SET recorded_at = '2001' WHERE position = 3")
    assert cli.json("log")[2]["recorded_at"] == "2001"


def test_a_cut_tail_fails_against_a_kept_head(backend, cli):
    fill()
    before = cli.json("verify")
    backend.tamper(f"DELETE FROM events WHERE position = {before['events']}")
    assert cli.json("verify", "--head", before["head"], code=1)["first_bad"] == before["events"]


def test_lost_triggers_are_put_back_with_a_warning(backend, cli):
    fill()
    backend.tamper("SELECT 1")
    assert "put back" in cli("labels").stderr
    with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
        backend.sql("DELETE FROM events")


def test_a_newer_format_is_refused(backend, cli):
    fill()
    backend.sql("UPDATE ledger_meta SET value = '2' WHERE key = 'format'")
    for command in (["labels"], ["verify"], ["classify", "rows.jsonl"]):
        assert "Upgrade onrecord" in cli(*command, code=3).stderr


def test_someone_elses_tables_are_left_alone(backend, cli):
    backend.sql("CREATE TABLE events (title text)")
    assert "not an onrecord ledger" in cli("solve", "What is 2 plus 2?", code=3).stderr
    assert backend.sql("SELECT * FROM events") == []


def test_the_commands_run_and_their_events_replay(backend, cli):
    fill()
    with onrecord.open() as ledger:
        ratify(ledger, prompt_pack("support-v2"))
    assert cli.json("backfill", "--prompt", "support-v2")["classified"] == 4
    for command in (
        ["prompt", "activate", "support-v2"],
        ["prompt", "list"],
        ["pack", "list"],
        ["profile", "ann"],
        ["explain", "a1"],
        ["disagreements"],
        ["solve", "Tom has 3 apples. He buys 4 more apples. How many apples does Tom have?"],
        ["diff", "support-v1", "support-v2"],
        ["audit", "style", "--prompt", "support-v2"],
        ["audit", "drift"],
        ["ask", "What is truth?"],
        ["eval", "scoreboard"],
        ["forget", "bob", "--yes"],
        ["readmit", "bob"],
        ["rebuild"],
    ):
        cli.json(*command)
    assert cli.json("verify", "--projections")["ok"]
    replayed = cli.json("replay")
    assert replayed["ok"] and [(replayed["checked"],)] == backend.sql("SELECT count(*) FROM events")
