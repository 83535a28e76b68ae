"""The two stores behind one face, and a small ledger to put in either."""

import json
import os
from pathlib import Path

from postgres_cluster import execute

import onrecord
from support import prompt_pack, sql, tamper, write_jsonl

ROWS = [
    {"id": "a1", "subject": "ann", "text": "refund my zebrafish tank", "note": "lives in Ouagadougou"},
    {"id": "a2", "subject": "ann", "text": "the quokka parcel is late"},
    {"id": "b1", "subject": "bob", "text": "thanks for the axolotl, שלום 🙂 \\N \t 100%s '; --"},
    {"id": "n1", "text": "refund the narwhal"},
]
ANNS_WORDS = ("zebrafish", "Ouagadougou", "quokka")


class FileStore:
    location = "onrecord.db"
    sql = staticmethod(sql)
    tamper = staticmethod(tamper)


class ServerStore:
    def __init__(self, url):
        self.location = url

    def sql(self, statement):
        return execute(self.location, statement)

    def tamper(self, statement):
        """Edit the tables as their owner could: triggers first."""
        self.sql(f"ALTER TABLE events DISABLE TRIGGER USER; ALTER TABLE texts DISABLE TRIGGER USER; {statement}")


def ratify(ledger, pack):
    Path("pack.json").write_text(json.dumps(pack))
    ledger.pack_ratify("pack.json")


def fill(location=None, rows=ROWS):
    with onrecord.open(location) as ledger:
        ratify(ledger, prompt_pack())
        ledger.classify(write_jsonl("rows.jsonl", rows), prompt="support-v1")


def on_another_host(location, name="elsewhere"):
    """The same ledger, opened with a cache folder of its own."""
    here = os.environ["ONRECORD_CACHE"]
    os.environ["ONRECORD_CACHE"] = str(Path(name).resolve())
    try:
        return onrecord.open(location)
    finally:
        os.environ["ONRECORD_CACHE"] = here


def files_holding(*words, folder="."):
    """The database files under `folder`, with their WALs, whose bytes hold any of `words`."""
    files = [path for path in Path(folder).rglob("*.db*") if not path.name.endswith(("-shm", ".lock"))]
    assert files
    return [path.name for path in files if any(word.encode() in path.read_bytes() for word in words)]
