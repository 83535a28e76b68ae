"""What tests share."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from onrecord.commands.cli.main import cli

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "onrecord"]


class Cli:
    def __call__(self, *arguments, code=0, input=None):
        result = CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)


def run(*arguments, code=0, **options):
    """Run the command line in a process of its own."""
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def shared_file(name):
    """A file of the public data kept beside the checkout. Skips the test without it."""
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is not there")
    return SHARED / name


def sql(statement, parameters=(), path="onrecord.db"):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def tamper(statement, parameters=(), path="onrecord.db"):
    """Edit the file as someone with write access could: triggers first."""
    for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'trigger'", path=path):
        sql(f"DROP TRIGGER {name}", path=path)
    sql(statement, parameters, path)


def prompt_pack(version="support-v1", model="keyword", **changes):
    labels = {
        "refund": {"description": "Wants money back", "keywords": ["refund", "money back"]},
        "delivery": {"description": "Asks where a parcel is", "keywords": ["parcel", "late"]},
        "praise": {"description": "Is pleased with the service", "keywords": ["love", "thanks"]},
    }
    pack = {"kind": "prompt", "version": version, "task": "support", "model": model}
    return pack | {"fields": {"intent": {"labels": labels}}} | changes


def write_jsonl(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return name


def pack_with(base, path, value):
    """A copy of a pack with the dotted `path` set."""
    pack = json.loads(json.dumps(base))
    *parents, last = path.split(".")
    table = pack
    for key in parents:
        table = table.setdefault(key, {})
    table[last] = value
    return pack
