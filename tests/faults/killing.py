"""Runs work on a ledger in a child process, and kills it with SIGKILL at a chosen SQL statement."""

import os
import signal
import sqlite3
import tempfile
import time
import traceback
from collections import Counter
from dataclasses import dataclass

import onrecord

_ACKNOWLEDGED = "acknowledged"


@dataclass(frozen=True)
class Moment:
    """The start of the `nth` statement that begins with `verb`.

    With a `delay` in seconds the child runs on for that long, so the kill can land inside a commit or a VACUUM.
    """

    verb: str
    nth: int
    delay: float | None = None


@dataclass(frozen=True)
class Outcome:
    killed: bool
    acknowledged: int
    """How many steps returned to their caller."""
    verbs: list[str]
    """The first word of each statement that the child began."""


def start(work):
    """Fork, which spares each child the imports. No ledger may be open: SQLite's locks do not survive a fork."""
    if child := os.fork():
        return child
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def exit_code(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def run_steps(path, steps, kill_at=None):
    """Call each step with the ledger at `path`, until they are done or the moment comes."""
    reached, announce = os.pipe()
    with tempfile.TemporaryFile(buffering=0) as journal:

        def work():
            _trace_statements(journal, kill_at, announce)
            with onrecord.open(path) as ledger:
                for step in steps:
                    step(ledger)
                    journal.write(f"{_ACKNOWLEDGED}\n".encode())

        child = start(work)
        os.close(announce)
        if os.read(reached, 1):
            time.sleep(kill_at.delay)
            os.kill(child, signal.SIGKILL)
        code = exit_code(child)
        os.close(reached)
        journal.seek(0)
        lines = journal.read().decode().split()
    assert code in (0, -signal.SIGKILL), "the child failed by itself"
    return Outcome(code != 0, lines.count(_ACKNOWLEDGED), [line for line in lines if line != _ACKNOWLEDGED])


def _trace_statements(journal, kill_at, announce):
    begun, connect = Counter(), sqlite3.connect

    def trace(statement):
        verb = statement.split(maxsplit=1)[0].rstrip(";").upper()
        if not verb.isalpha():
            return
        begun[verb] += 1
        journal.write(f"{verb}\n".encode())
        if kill_at and (verb, begun[verb]) == (kill_at.verb, kill_at.nth):
            if kill_at.delay is None:
                os.kill(os.getpid(), signal.SIGKILL)
            os.write(announce, b"!")

    def traced_connect(*arguments, **options):
        connection = connect(*arguments, **options)
        # A connection with no `uri` is to a scratch database, not to a ledger.
        if options.get("uri"):
            connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = traced_connect
