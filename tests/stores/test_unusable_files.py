"""Full disks, read-only folders and files that are not whole ledgers."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from store_support import fill

from support import run, sql, write_jsonl

resource = pytest.importorskip("resource")

# Root may write anywhere. The first round loads every module, which the other user may have no right to read.
UNPRIVILEGED = """
import os, sys, onrecord
with onrecord.open("onrecord.db") as ledger:
    list(ledger.labels()), ledger.verify(), ledger.replay(), ledger.copy("first.db"), ledger.forget("bob")
if os.geteuid() == 0:
    os.setuid(65534)
with onrecord.open(sys.argv[1]) as ledger:
    print(len(list(ledger.labels())), ledger.verify().ok, ledger.replay().ok, ledger.copy(sys.argv[2]).events > 0)
    try:
        ledger.forget("ann")
    except onrecord.StorageError as error:
        print(error)
    print(len(list(ledger.labels())))
"""


@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "what"), [(0o555, 0o666, "its folder"), (0o777, 0o444, "the file")]
)
def test_a_read_only_ledger_can_be_read_and_copied_but_not_written(folder_mode, file_mode, what):
    fill()
    with tempfile.TemporaryDirectory() as kept, tempfile.TemporaryDirectory() as free:
        path = Path(shutil.copy("onrecord.db", kept))
        before = path.read_bytes()
        path.chmod(file_mode)
        Path(kept).chmod(folder_mode)
        Path(free).chmod(0o777)
        done = subprocess.run(
            [sys.executable, "-c", UNPRIVILEGED, path, f"{free}/c.db"], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        read, refusal, read_again = done.stdout.splitlines()
        assert (read, read_again) == ("4 True True True", "4") and f"{what} is read-only" in refusal
        assert path.read_bytes() == before and list(Path(kept).iterdir()) == [path]


def with_room_for(size):
    """No file can grow past `size`, which is how a full disk looks to one process."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_a_full_disk_stops_a_run_and_loses_nothing(cli):
    fill()
    head = cli.json("verify")["head"]
    write_jsonl("many.jsonl", [{"id": f"m{n}", "text": f"refund {n} " * 20} for n in range(1500)])
    failed = run("classify", "many.jsonl", code=3, **with_room_for(1_200_000))
    assert "free space" in failed.stderr and "Traceback" not in failed.stderr
    assert cli.json("verify", "--head", head, "--projections")["ok"]
    assert cli.json("classify", "many.jsonl")["items"] == 1500 and len(cli.json("labels")) == 1504


def test_a_ledger_on_a_disk_with_no_room_at_all_can_still_be_read():
    fill()
    assert "zebrafish" in run("labels", **with_room_for(0)).stdout
    assert "space" in run("forget", "ann", "--yes", code=3, **with_room_for(0)).stderr
    assert "space" in run("copy", "copy.db", code=3, **with_room_for(20_000)).stderr
    assert not Path("copy.db").exists() and not list(Path().glob("*partial*"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[:1],
        lambda whole: whole[:99],
        lambda whole: whole[:4096],
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-4096],
        lambda whole: whole[:-512],
        lambda whole: whole[:-1],
        lambda whole: b"id,text\n1,hello\n",
        lambda whole: random.Random(0).randbytes(8192),
    ],
)
def test_a_cut_or_foreign_file_is_refused_and_left_as_it_is(cli, damage):
    fill()
    damaged = damage(Path("onrecord.db").read_bytes())
    Path("onrecord.db").write_bytes(damaged)
    for command in (["verify"], ["labels"], ["rebuild"], ["classify", "rows.jsonl"], ["copy", "copy.db"]):
        assert "left as it is" in cli(*command, code=3).stderr
    assert Path("onrecord.db").read_bytes() == damaged


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        (["CREATE TABLE ledger_meta (other)", "CREATE TABLE events (a)", "CREATE TABLE texts (a)"], "not an onrecord"),
        (["CREATE TABLE ledger_meta (key, value)", "INSERT INTO ledger_meta VALUES ('format', '7')"], "format 7"),
    ],
)
def test_a_database_of_another_shape_is_named_for_what_it_is(cli, statements, message):
    for statement in statements:
        sql(statement)
    before = Path("onrecord.db").read_bytes()
    assert message in cli("classify", "--text", "hello", code=3).stderr
    assert Path("onrecord.db").read_bytes() == before


def test_a_ledger_that_another_writer_is_just_making_is_not_taken_for_read_only(cli, monkeypatch):
    access = os.access

    def made_meanwhile(path, mode):
        allowed = access(path, mode)
        if Path(path).name == "onrecord.db":
            Path(path).touch()
        return allowed

    monkeypatch.setattr(os, "access", made_meanwhile)
    assert cli.json("solve", "Al has 3 pens. He buys 4 pens. How many pens does Al have?")["answer"] == "7"
