"""Eight writing processes on one ledger, beside one that reads and one that rebuilds."""

import json
import time
from collections import Counter
from functools import partial

from kill_rounds import rows, small_batches
from killing import exit_code, start
from pretend import pack, register_model

import onrecord

WRITERS = 8
SHARED_EVERY = 5
"""Every fifth write of each writer is the same item, so they race to record it."""


def write_together(writes, folder):
    """Each writer labels `writes` items, one call at a time. Any failed write, read or rebuild is an error."""
    register_model()
    path, done = folder / "crowd.db", folder / "done"
    with onrecord.open(path) as ledger:
        ledger.pack_ratify(pack("first"))
        ledger.classify(rows(0, 60), prompt="first")
    with small_batches():
        others = [start(partial(_repeat, work, path, done)) for work in (_read, _rebuild)]
        writers = [start(partial(_write, path, writer, writes)) for writer in range(WRITERS)]
        codes = [exit_code(child) for child in writers]
        done.touch()
        codes += [exit_code(child) for child in others]
    assert codes == [0] * (WRITERS + 2)
    written = {_item(writer, n) for writer in range(WRITERS) for n in range(writes)}
    with onrecord.open(path) as ledger:
        assert {row.id for row in ledger.labels() if row.id.startswith("w")} == written
        counts = Counter(entry.type for entry in ledger.log())
        once_each = ("item.recorded.v1", "classification.recorded.v1", "profile.updated.v1")
        assert [counts[kind] for kind in once_each] == [60 + len(written)] * 3
        assert ledger.verify(projections=True).ok and ledger.replay().ok
    reports = {report.stem: json.loads(report.read_text()) for report in folder.glob("*.json")}
    return {
        "writes": WRITERS * writes,
        "slowest_write_seconds": round(max(reports[f"writer{writer}"] for writer in range(WRITERS)), 2),
        "reads": reports["_read"],
        "rebuilds": reports["_rebuild"],
    }


def _item(writer, n):
    return f"w{'all' if n % SHARED_EVERY == 0 else writer}-{n}"


def _write(path, writer, writes):
    slowest = 0
    with onrecord.open(path) as ledger:
        for n in range(writes):
            began, item = time.monotonic(), _item(writer, n)
            result = ledger.classify_text(f"refund {item}", id=item, subject=f"s{n % 20}")
            assert result.label.source == "model"
            slowest = max(slowest, time.monotonic() - began)
    (path.parent / f"writer{writer}.json").write_text(json.dumps(slowest))


def _repeat(work, path, done):
    times = 0
    with onrecord.open(path) as ledger:
        while not (times and done.exists()):
            work(ledger)
            times += 1
    (path.parent / f"{work.__name__}.json").write_text(json.dumps(times))


def _read(ledger):
    """A label and its profile update commit together, so no snapshot has one without the other."""
    with ledger.store.reading():
        assert len(ledger.labels()) == sum(profile.n for profile in ledger.profile()) >= 60
    assert ledger.verify().ok


def _rebuild(ledger):
    ledger.rebuild()
