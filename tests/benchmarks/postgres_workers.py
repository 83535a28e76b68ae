"""Four `backfill` workers on PostgreSQL beside one, and the most that one chain takes. Every commit is durable.

python tests/benchmarks/postgres_workers.py [--items 8000] [--reply-seconds 0.1] [--only workers|chain]

Each worker is a process with a cache folder of its own, as on another host. The model is a server on loopback that
answers in 100 ms, and each worker keeps 4 calls open. Times run from starting the processes to the last one's exit.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from loopback import MODELS, Answer, Loopback
from postgres_cluster import MISSING, VARIABLE, Cluster, Server, execute, programs

import onrecord
from support import COMMAND, prompt_pack

TARGET = 3.2
WRITER = """
import sys, time, onrecord
ledger, batch, seconds, name = onrecord.open(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), sys.argv[4]
end, number = time.monotonic() + seconds, 0
while time.monotonic() < end:
    ledger.classify([{"subject": f"{name}-{n % 50}", "text": f"refund {n}"} for n in range(number, number + batch)])
    number += batch
ledger.close()
"""


def together(commands, folder, environment):
    """Seconds until all have ended."""
    started = time.monotonic()
    processes = [
        subprocess.Popen(
            command,
            env=os.environ | environment | {"ONRECORD_CACHE": tempfile.mkdtemp(dir=folder)},
            stdout=subprocess.DEVNULL,
        )
        for command in commands
    ]
    assert [process.wait() for process in processes] == [0] * len(processes)
    return time.monotonic() - started


def prepare(url, items):
    with onrecord.open(url) as ledger:
        ledger.pack_ratify(prompt_pack(), prompt_pack("hosted-v1", MODELS["openai"]))
        rows = ({"id": f"i{n}", "subject": f"s{n % 100}", "text": f"refund number {n}"} for n in range(items))
        ledger.classify(rows, prompt="support-v1")


def backfill(server, folder, items, workers, delay):
    with server.database() as url, Loopback() as model:
        model.respond = lambda call: Answer(delay=delay)
        prepare(url, items)
        command = [*COMMAND, "backfill", "--prompt", "hosted-v1", "--concurrency", "4", "--ledger", url]
        took = together([command] * workers, folder, model.environment)
        assert len(model.calls) == len(set(model.texts)) == items
        calling = model.calls[-1].at - model.calls[0].at
        print(f"  {workers} worker(s): {took:.1f} s, {items / took:.1f} items/s; {calling:.1f} s first call to last")
        return took, calling


def chain(server, folder, writers, batch, seconds=10):
    with server.database() as url:
        prepare(url, 1)
        [(before,)] = execute(url, "SELECT max(position) FROM events")
        commands = [[sys.executable, "-c", WRITER, url, str(batch), str(seconds), f"w{n}"] for n in range(writers)]
        together(commands, folder, {})
        span = "extract(epoch FROM max(recorded_at::timestamptz) - min(recorded_at::timestamptz))::float"
        [(events, took)] = execute(url, f"SELECT count(*), {span} FROM events WHERE position > %s", (before,))
        print(f"  {writers} writer(s), {batch} item(s) a call: {events / took:,.0f} events/s")


def measure(server, options):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ONRECORD_CACHE"] = folder
        if options.only != "chain":
            print(f"Backfilling {options.items:,} items (load {os.getloadavg()[0]:.1f})")
            one, four = (backfill(server, folder, options.items, workers, options.reply_seconds) for workers in (1, 4))
            print(f"  {one[0] / four[0]:.2f}x, target {TARGET}x; {one[1] / four[1]:.2f}x without starting up")
        if options.only != "workers":
            print(f"Classifying by keyword into one chain (load {os.getloadavg()[0]:.1f})")
            for writers, batch in ((1, 1), (4, 1), (1, 500), (4, 500)):
                chain(server, folder, writers, batch)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=8000)
    parser.add_argument("--only", choices=["workers", "chain"])
    parser.add_argument("--reply-seconds", type=float, default=0.1)
    options = parser.parse_args()
    if os.environ.get(VARIABLE):
        measure(Server(os.environ[VARIABLE]), options)
    elif programs() is None:
        print(f"Skipped: {MISSING}.")
    else:
        with Cluster(fsync=True) as cluster:
            measure(cluster, options)


if __name__ == "__main__":
    main()
