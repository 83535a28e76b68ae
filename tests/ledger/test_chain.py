import hashlib
import json
import sqlite3
import subprocess
from pathlib import Path

import pytest

import onrecord
from onrecord.domain.erasure import TombstoneLifted
from onrecord.domain.packs.events import PackRatified
from onrecord.ledger.application import seal
from support import COMMAND, prompt_pack, sql, tamper


@pytest.fixture
def three(ledger):
    """Two ratifications, then an event with a text."""
    ledger.pack_ratify(prompt_pack("v1"), prompt_pack("v2"))
    words = seal("my own words")
    ledger.store.append([("erasures", TombstoneLifted(subject="s", texts={"note": words.digest}))], [words])
    head = ledger.verify().head
    ledger.close()
    return head


def framed(*parts):
    return hashlib.sha256(b"".join(b"%d:%b" % (len(p), p) for p in (str(p).encode() for p in parts))).hexdigest()


def test_another_program_can_check_the_chain_and_the_texts(three):
    previous = "0" * 64
    for *columns, stored in sql("SELECT position, stream, stream_version, type, recorded_at, body, hash FROM events"):
        previous = framed(previous, *columns)
        assert previous == stored
    assert three == f"3:{previous}"
    [(salt, text, body)] = sql("SELECT salt, text, body FROM texts JOIN events USING (position)")
    assert json.loads(body)["texts"] == {"note": framed(salt, text)}
    assert "my own words" not in body


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET body = '{}'",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT * FROM events WHERE position = 1",
        "INSERT OR REPLACE INTO events SELECT 4, stream, stream_version, type, recorded_at, body, hash FROM events",
        "UPDATE texts SET text = 'other words'",
        "DELETE FROM texts",
        "INSERT OR REPLACE INTO texts SELECT position, name, salt, 'other words' FROM texts",
    ],
)
def test_sql_cannot_rewrite_history(three, statement):
    with pytest.raises(sqlite3.IntegrityError):
        sql(statement)


@pytest.mark.parametrize(
    ("statement", "position"),
    [
        ("UPDATE events SET body = replace(body, 'keyword', 'local') WHERE position = 2", 2),
        ("UPDATE events SET recorded_at = '2020-01-01' WHERE position = 2", 2),
        ("UPDATE events SET stream = 'other' WHERE position = 2", 2),
        ("UPDATE events SET stream_version = 9 WHERE position = 2", 2),
        ("UPDATE events SET type = 'os.system' WHERE position = 2", 2),
        ("UPDATE events SET hash = 'x' WHERE position = 3", 3),
        ("UPDATE events SET body = CAST(body AS BLOB) WHERE position = 1", 1),
        ("DELETE FROM events WHERE position = 2", 2),
        ("UPDATE texts SET text = 'other words'", 3),
        ("UPDATE texts SET salt = 'ab'", 3),
        ("UPDATE texts SET name = 'other'", 3),
        ("UPDATE texts SET text = NULL, salt = NULL", 3),
        ("DELETE FROM texts", 3),
    ],
)
def test_verify_and_replay_name_the_first_altered_event(three, cli, statement, position):
    tamper(statement)
    verdict = cli.json("verify", code=1)
    assert (verdict["ok"], verdict["first_bad"]) == (False, position)
    assert cli.json("replay", code=1)["first_bad"] == position


def test_only_a_kept_head_shows_a_cut_tail(three, cli):
    tamper("DELETE FROM texts")
    tamper("DELETE FROM events WHERE position = 3")
    assert cli.json("verify")["ok"]
    assert cli.json("verify", "--head", three, code=1)["first_bad"] == 3


def test_a_kept_head_still_holds_after_more_events(three, cli, ledger):
    ledger.pack_ratify(prompt_pack("v3"))
    assert cli.json("verify", "--head", three)["events"] == 4
    assert "POSITION:HASH" in cli("verify", "--head", "abc", code=2).stderr


def test_missing_triggers_are_put_back_with_a_warning(three, cli):
    tamper("SELECT 1")
    assert "triggers" in cli("log").stderr
    with pytest.raises(sqlite3.IntegrityError):
        sql("DELETE FROM events")


@pytest.mark.parametrize("command", ["log", "verify", "replay", "rebuild"])
def test_an_event_type_from_a_newer_release_is_an_error(three, cli, command):
    columns = (4, "future", 1, "pack.ratified.v99", "2030-01-01T00:00:00.000Z", "{}")
    sql("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", (*columns, framed(three[2:], *columns)))
    assert "upgrade onrecord" in cli(command, code=3).stderr


def test_an_older_event_type_is_read_through_its_upcaster(three, cli, monkeypatch):
    from onrecord.domain.registry import UPCASTERS

    def upcast(body):
        return {"id": body.pop("name"), **body}

    monkeypatch.setitem(UPCASTERS, "pack.ratified.v0", (PackRatified.TYPE, upcast))
    body = json.loads(sql("SELECT body FROM events")[0][0])
    body |= {"name": body.pop("id"), "revision": 2}
    columns = (4, "pack:v1", 2, "pack.ratified.v0", "2020-01-01T00:00:00.000Z", json.dumps(body))
    sql("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", (*columns, framed(three[2:], *columns)))
    assert cli.json("pack", "show", "v1")["revision"] == 2
    assert cli.json("replay")["identical"] == 4


@pytest.mark.parametrize("command", ["log", "verify", "replay", "rebuild"])
def test_a_command_that_only_reads_creates_no_ledger(cli, command):
    assert "no ledger" in cli(command, code=2).stderr
    assert list(Path().iterdir()) == []


def test_eight_processes_can_open_a_new_ledger_at_once(cli):
    for n in range(8):
        Path(f"{n}.json").write_text(json.dumps(prompt_pack(f"v{n}")))
    running = [subprocess.Popen([*COMMAND, "pack", "ratify", f"{n}.json"], stdout=subprocess.DEVNULL) for n in range(8)]
    assert [process.wait() for process in running] == [0] * 8
    assert cli.json("verify")["events"] == 8


def test_the_librarys_own_variables_cannot_redirect_events(monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.sqlite")
    monkeypatch.setenv("SQLITE_DBNAME", "elsewhere.db")
    with onrecord.open("here.db") as ledger:
        ledger.pack_ratify(prompt_pack())
    assert sql("SELECT type FROM events", path="here.db") == [("pack.ratified.v1",)]
    assert not Path("elsewhere.db").exists()


def test_a_failed_write_leaves_nothing(ledger):
    ledger.pack_ratify(prompt_pack("v1"))
    with pytest.raises(ZeroDivisionError), ledger.store.writing():
        ledger.pack_ratify(prompt_pack("v2"))
        raise ZeroDivisionError
    assert sql("SELECT id FROM packs") == [("v1",)]
    assert ledger.verify().events == 1
