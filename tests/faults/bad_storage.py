"""Commands against a disk that fills at any point, a folder that is read-only, and files that are no whole ledger."""

import os
import random
import resource
import shutil
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner
from kill_rounds import rows
from killing import exit_code, start
from pretend import pack, register_model

import onrecord
from onrecord.commands.cli.main import cli

NOBODY = 65534
WRITING = (
    ["classify", "--text", "refund please", "--subject", "s1"],
    ["backfill", "--prompt", "first"],
    ["rebuild"],
    ["forget", "s0", "--yes"],
    ["ask", "What is truth?"],
)
READING = (["verify"], ["labels"], ["replay"])


def whole_ledger(path):
    """Gives its head."""
    register_model()
    with onrecord.open(path) as ledger:
        ledger.pack_ratify(pack("words"), pack("first"))
        ledger.classify(rows(0, 120), prompt="words")
        return ledger.verify().head


def fill_the_disk(times, folder, seed):
    """Each command runs where no file may pass a random size. Gives how many stopped, and how many had room."""
    rng, outcomes = random.Random(seed), Counter()
    base, path = folder / "whole.db", folder / "full.db"
    head = whole_ledger(base)
    for turn in range(times):
        command = WRITING[turn % len(WRITING)]
        room = int(2 * base.stat().st_size * rng.random() ** 2)
        shutil.copy(base, path)

        def run_short_of_room(command=command, room=room):
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
            result = _invoke(command, path)
            is_clear = result.exit_code == 0 or (result.exit_code == 3 and "space" in result.stderr)
            assert is_clear, (command, room, result.output)
            os._exit(result.exit_code)

        code = exit_code(start(run_short_of_room))
        assert code in (0, 3), (command, room)
        outcomes["stopped" if code else "had room"] += 1
        with onrecord.open(path) as ledger:
            assert ledger.verify(head=head, projections=True).ok, (command, room)
            assert ledger.store.query("PRAGMA integrity_check") == [("ok",)]
        assert _invoke(command, path).exit_code == 0
    return outcomes


def use_a_read_only_folder():
    """Gives how many commands were refused, and how many could still read."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        path, rehearsal = folder / "whole.db", folder / "rehearsal.db"
        whole_ledger(path)
        # The rehearsal loads every module, which another user may have no right to read.
        shutil.copy(path, rehearsal)
        assert all(_invoke(command, rehearsal).exit_code == 0 for command in (*WRITING, *READING))
        before = {file: file.read_bytes() for file in folder.iterdir()}
        folder.chmod(0o555)

        def run_unprivileged():
            if os.geteuid() == 0:
                os.setuid(NOBODY)
            for command in WRITING:
                result = _invoke(command, path)
                assert result.exit_code == 3 and "permissions" in result.stderr, (command, result.output)
            assert all(_invoke(command, path).exit_code == 0 for command in READING)

        assert exit_code(start(run_unprivileged)) == 0
        assert {file: file.read_bytes() for file in folder.iterdir()} == before
    return {"refused": len(WRITING), "read": len(READING)}


def open_wrong_files(cuts, folder, seed):
    """Gives how many files of each kind every command refused and left alone."""
    rng, refused = random.Random(seed), Counter()
    base, path = folder / "uncut.db", folder / "wrong.db"
    whole_ledger(base)
    whole = base.read_bytes()
    sizes = [rng.randrange(1, len(whole)) for _ in range(cuts)]
    wrong = [
        # Half are cut between two pages, where the file's size gives nothing away.
        *(("truncated", whole[: size if n % 2 else size // 4096 * 4096 or 4096]) for n, size in enumerate(sizes)),
        ("foreign", rng.randbytes(8192)),
        ("foreign", b"id,text\n1,hello\n"),
        ("foreign", _after(folder / "other.db", "CREATE TABLE events (name)")),
        ("newer", _after(base, "UPDATE ledger_meta SET value = '2' WHERE key = 'format'")),
    ]
    for kind, content in wrong:
        path.write_bytes(content)
        for command in (*WRITING, *READING):
            result = _invoke(command, path)
            assert result.exit_code == 3 and "left as it is" in result.stderr, (kind, len(content), result.output)
        assert path.read_bytes() == content
        refused[kind] += 1
    return refused


def _after(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)
    return path.read_bytes()


def _invoke(command, path):
    return CliRunner().invoke(cli, [*command, "--ledger", str(path)], catch_exceptions=False)
