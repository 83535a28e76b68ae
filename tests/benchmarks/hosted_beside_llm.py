"""CPU, bytes and rate for each label, beside the `llm` package with logging on, against one loopback server.

    python tests/benchmarks/hosted_beside_llm.py --llm-python PATH/TO/A/VENV/WITH/llm/bin/python

Each contender runs in a process of its own, so the server's CPU is never counted. All send the same system prompt, text
and schema. Start-up and a first call are left out for all of them.
"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from loopback import MODELS, Answer, Loopback

CONCURRENCY = 32
DELAY = 0.1
LABELS = ("refund", "delivery", "praise", "account", "other")
WORDS = "my order card parcel was is not still late charged twice please help where why thanks the a again".split()  # noqa: SIM905


def texts(count):
    chance = random.Random(0)
    return [f"{' '.join(chance.choices(WORDS, k=12))} {number}" for number in range(count)]


def pack(version, model):
    labels = {label: {"description": f"The message is about {label}."} for label in LABELS}
    return {"kind": "prompt", "version": version, "task": "t", "model": model, "fields": {"intent": {"labels": labels}}}


def size(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


def measured(work, count, path=None):
    before = size(path) if path else 0
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    return {"cpu_ms": 1000 * cpu / count, "rate": count / wall, "bytes": ((size(path) if path else 0) - before) / count}


def run_onrecord(job):
    import onrecord

    count = job["count"]
    rows = [{"id": number, "text": text} for number, text in enumerate(texts(count + 1))]
    if job["subjects"]:
        rows = [row | {"subject": f"s{row['id'] % 100}"} for row in rows]
    with onrecord.open("x.db") as ledger:
        for version, model in (("v1", "keyword"), ("v2", MODELS[job["protocol"]])):
            Path(f"{version}.json").write_text(json.dumps(pack(version, model)))
            ledger.pack_ratify(f"{version}.json")
        ledger.classify(rows, prompt="v1")
        ledger.backfill("v2", sample=1)
        result = measured(lambda: ledger.backfill("v2", concurrency=job["concurrency"]), count, "x.db")
        assert sum(label.source == "model" for label in ledger.labels(prompt="v2")) == count + 1
    return result


def run_llm(job):
    import llm
    import sqlite_utils

    model, database = llm.get_model("gpt-4o-mini"), sqlite_utils.Database("logs.db")

    def label(text):
        response = model.prompt(f"<text>\n{text}\n</text>", system=job["system"], schema=job["schema"], stream=False)
        assert json.loads(response.text())["intent"] in LABELS
        response.log_to_db(database)

    first, *rest = texts(job["count"] + 1)
    label(first)
    return measured(lambda: [label(text) for text in rest], job["count"], "logs.db")


def run_sdk(job):
    """The SDK alone, from a pool of threads, recording nothing."""
    if job["protocol"] == "openai":
        import openai

        create = openai.OpenAI().chat.completions.create
    else:
        import anthropic

        create = anthropic.Anthropic().messages.create

    def label(text):
        create(**job["body"] | {"messages": [*job["body"]["messages"][:-1], {"role": "user", "content": text}]})

    first, *rest = texts(job["count"] + 1)
    label(first)
    with ThreadPoolExecutor(job["concurrency"]) as pool:
        return measured(lambda: list(pool.map(label, rest)), job["count"])


def contend(server, name, python=sys.executable, **job):
    job = {"protocol": "openai", "concurrency": 8, "subjects": False} | job
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | server.environment | {"LLM_USER_PATH": folder}
        command = [python, str(Path(__file__).resolve()), "--child", name, "--job", json.dumps(job)]
        return json.loads(
            subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True).stdout
        )


def compare_cost(server, options):
    ours = {protocol: contend(server, "onrecord", protocol=protocol, count=options.labels) for protocol in MODELS}
    ours["openai, with profiles"] = contend(server, "onrecord", count=options.labels, subjects=True)
    sent = server.calls[-1]
    job = {"count": options.llm_labels, "system": sent.system, "schema": sent.schema}
    theirs = contend(server, "llm", options.llm_python, **job)
    print(f"llm: {theirs['cpu_ms']:.1f} ms of CPU and {theirs['bytes']:,.0f} bytes a label")
    for name, result in ours.items():
        ratio = theirs["cpu_ms"] / result["cpu_ms"]
        print(f"onrecord, {name}: {result['cpu_ms']:.2f} ms ({ratio:.1f} times less), {result['bytes']:,.0f} bytes")


def compare_rate(server, options):
    """It goes by the clock, so it needs an idle machine."""
    server.respond = lambda call: Answer(delay=DELAY)
    for protocol in MODELS:
        job = {"protocol": protocol, "count": options.labels, "concurrency": CONCURRENCY}
        for name in ("onrecord", "sdk"):
            result = contend(server, name, **job)
            job["body"] = server.calls[-1].body
            rate, cpu = result["rate"], result["cpu_ms"]
            share = rate * DELAY / CONCURRENCY
            print(f"{name}, {protocol}: {rate:.0f} a second, {share:.0%} of the ideal, {cpu:.2f} ms of CPU", flush=True)


def main(options):
    with Loopback() as server:
        if not options.rate_only:
            compare_cost(server, options)
        compare_rate(server, options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llm-python", default=sys.executable)
    parser.add_argument("--rate-only", action="store_true", help="needs no llm")
    parser.add_argument("--labels", type=int, default=2000)
    parser.add_argument("--llm-labels", type=int, default=300)
    parser.add_argument("--child", help=argparse.SUPPRESS)
    parser.add_argument("--job", type=json.loads, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        print(json.dumps({"onrecord": run_onrecord, "llm": run_llm, "sdk": run_sdk}[arguments.child](arguments.job)))
    else:
        main(arguments)
