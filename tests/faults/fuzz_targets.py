"""What must hold for any bytes given to each parser. tests/benchmarks/fuzz.py searches for bytes that break it.

A target works in the current folder. It may refuse its input as the product does, and raises on anything else.
"""

import functools
import io
import json
import zipfile
from pathlib import Path

import msgspec
from openpyxl import Workbook

from onrecord import InputError, ReadOptions
from onrecord.commands.intake.items import read_items
from onrecord.commands.new_pack import new_pack
from onrecord.commands.ratify import examine_builtin
from onrecord.domain.arithmetic.checker import check
from onrecord.domain.arithmetic.solver import BUILTIN_GRAMMAR, load_grammar, solve
from onrecord.domain.classification.classifier import Classifier, Evidence, Target
from onrecord.domain.classification.items import MAX_TEXT_BYTES, Incoming
from onrecord.domain.classification.prompt import PromptPack
from onrecord.domain.classification.replies import READER_REASONS, BadReplyError
from onrecord.domain.classification.request import labelling_template
from onrecord.domain.packs.kinds import KINDS
from onrecord.domain.packs.ratification import examine
from onrecord.ledger.codec import encode
from onrecord.packs.loader import read_pack
from onrecord.providers.scrubbing import storable

ITEM_FILES = ("items.csv", "items.tsv", "items.json", "items.jsonl", "items.xlsx", "sheet.xlsx")
"""The first byte of an input chooses one. For `sheet.xlsx` the rest is a sheet's XML, which no zip checksum guards."""
SHEET = "xl/worksheets/sheet1.xml"
ROUND = {
    "id": "r1",
    "player": "zoë",
    "date": "2026-03-04T09:30:00+01:00",
    "text": 'I "think" so,\nmaybe',
    "options": "stay|go",
    "choice": "go",
    "triggers": "risk|loss",
    "option_drivers": "security|growth",
    "gold_intent": "refund",
    "label_intent": "refund",
    "note": "x",
}
ROUNDS = [ROUND, ROUND | {"id": 2, "date": "13/04/2026 9:30 pm", "choice": 1}, ROUND | {"id": 3.5, "date": 1772616600}]
PACK = {
    "kind": "prompt",
    "version": "v1",
    "task": "support",
    "model": "openai:m",
    "normalize_verbal_style": True,
    "parameters": {"temperature": 0.5},
    "profile": {"alpha": 0.3, "weights": {"duel": 2}},
    "fields": {
        "intent": {"fallback": "other", "labels": {"refund": {"keywords": ["money back"]}, "other": {}, "7": {}}},
        "topics": {"many": True, "labels": {"price": {"examples": ["Too dear"]}, "speed": {"description": "Slow"}}},
    },
}
TEXT = Target("item", "subject", "I think I maybe want my money back.", 1, "digest")


def items(data):
    """Each row is a bad row or an item that a ledger can store."""
    if not data:
        return
    path, content = Path(ITEM_FILES[data[0] % len(ITEM_FILES)]), data[1:]
    path.write_bytes(_zipped(_workbook_parts() | {SHEET: content}) if path.stem == "sheet" else content)
    try:
        rows = list(read_items(path, ReadOptions()))
    except InputError as error:
        assert path.name in str(error), "the message names the file"
        return
    for row in rows:
        stored = msgspec.json.encode(row)
        assert msgspec.json.decode(stored, type=type(row)) == row
        if isinstance(row, Incoming):
            assert row.text.strip() and len(row.text.encode()) <= MAX_TEXT_BYTES
            assert b"\\u0000" not in stored.replace(b"\\\\", b"")
            assert row.facts.chosen is None or 0 <= row.facts.chosen < len(row.details.options)
            assert row.facts.at is None or len(row.facts.at) == len("2026-03-04T09:30:00.000000Z")


def packs(data):
    """A pack that ratifies can be stored, ratifies the same from its stored body, and can be used."""
    Path("pack.toml").write_bytes(data)
    try:
        pack = examine(read_pack(Path("pack.toml")))
    except InputError:
        return
    encode(pack)
    assert examine(pack.body) == pack
    if pack.kind == "prompt":
        classifier = Classifier(PromptPack.model_validate(pack.body), pack.sha)
        encode(classifier.classify(TEXT, Evidence(source="keyword")))
        json.dumps(labelling_template(classifier.pack).parameters, allow_nan=False)


def replies(data):
    """A reply fails for a known reason, or gives a storable event with only the pack's labels."""
    reply = storable(data.decode(errors="replace"))
    for source in ("model", "imported"):
        try:
            label = _classifier().classify(TEXT, Evidence(source=source, reply=reply, reply_digest="digest"))
        except BadReplyError as error:
            assert error.reason in READER_REASONS and len(str(error)) < 300
            continue
        encode(label)
        assert label.labels["intent"] in {*PACK["fields"]["intent"]["labels"], *([None] * (source == "imported"))}
        assert set(label.labels["topics"] or ()) <= set(PACK["fields"]["topics"]["labels"])
        assert all(0 <= sure <= 1 for sure in label.confidence.values())


def problems(data):
    """A question gets a storable answer or refusal, which the independent checker accepts."""
    question = storable(data.decode(errors="replace"))
    certificate = solve(question, _grammar())
    assert msgspec.json.decode(msgspec.json.encode(certificate), type=type(certificate)) == certificate
    assert check(certificate, question) == []


def item_seeds():
    def table(delimiter):
        lines = [ROUND, *(row.values() for row in ROUNDS)]
        quoted = (['"' + str(cell).replace('"', '""') + '"' for cell in line] for line in lines)
        return "\r\n".join(delimiter.join(line) for line in quoted)

    nested = [row | {"options": ["stay", "go"], "gold_intent": ["a", "b"], "note": {"a": [None]}} for row in ROUNDS]
    return [
        b"\0" + table(",").encode(),
        b"\0" + f"sep=;\nA title\n\n{table(';')}".encode("cp1252"),
        b"\0text,at\nhi,4 March 2026 09:30 UTC\nho,20260304\nhu,46085.5\n",
        b"\1" + table("\t").encode("utf-16"),
        b"\2" + json.dumps(nested).encode(),
        b"\2" + json.dumps({"rows": ROUNDS}, indent=1).encode(),
        b"\3" + "\n".join(map(json.dumps, nested)).encode(),
        b"\4" + _zipped(_workbook_parts()),
        b"\5" + _workbook_parts()[SHEET],
    ]


def pack_seeds():
    templates = [new_pack(kind, "mine").encode() for kind in KINDS]
    return [*templates, json.dumps(PACK).encode(), json.dumps(examine_builtin("en_minimal_v1").body).encode()]


def reply_seeds():
    reply = {"intent": "Refund", "intent_confidence": 0.9, "topics": ["price", "speed"], "verbal_style": "hedged"}
    return [json.dumps(reply).encode(), f"Sure:\n```json\n{json.dumps(reply)}\n```".encode(), b'{"Intent": 7}']


def problem_seeds():
    cases = Path(__file__).parents[2] / "evals" / "cases"
    lines = (line for path in sorted(cases.glob("*.jsonl")) for line in path.read_text(encoding="utf-8").splitlines())
    return [case["question"].encode() for case in map(json.loads, lines) if "must" in case]


TARGETS = {
    "items": (items, item_seeds),
    "packs": (packs, pack_seeds),
    "replies": (replies, reply_seeds),
    "problems": (problems, problem_seeds),
}


@functools.cache
def _classifier():
    return Classifier(PromptPack.model_validate(PACK), "sha")


@functools.cache
def _grammar():
    return load_grammar([examine_builtin(BUILTIN_GRAMMAR).body])


@functools.cache
def _workbook_parts():
    book, saved = Workbook(), io.BytesIO()
    for line in (ROUND, *(row.values() for row in ROUNDS)):
        book.active.append(list(line))
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()
