import json
import tomllib
from pathlib import Path

import pytest

import onrecord
from support import pack_with, prompt_pack, sql, write_jsonl

TOML = """
kind = "prompt"
version = "support-v1"
task = "support"
model = "keyword"
[fields.intent.labels.refund]
description = "Wants money back"
keywords = ["refund"]
[fields.intent.labels.other]
"""


def test_key_order_spacing_format_and_spelled_out_defaults_change_nothing(cli):
    Path("a.toml").write_text(TOML)
    reordered = dict(reversed(tomllib.loads(TOML).items())) | {"normalize_verbal_style": False}
    Path("b.json").write_text(json.dumps(reordered, indent=7))
    first, second = cli.json("pack", "ratify", "a.toml", "b.json")
    assert (first["new"], second["new"]) == (True, False)
    assert first["sha"] == second["sha"]
    [(body,)] = sql("SELECT body FROM events")
    assert json.loads(body)["body"]["fields"]["intent"]["labels"]["refund"]["keywords"] == ["refund"]
    assert [gate["name"] for gate in json.loads(body)["gates"]] == ["vocabulary", "examples", "guidance", "keywords"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_saved_by_a_windows_editor_is_the_same_pack(ledger, encoding):
    Path("a.toml").write_text(TOML)
    Path("b.toml").write_text(TOML, encoding=encoding, newline="\r\n")
    assert [result.new for result in ledger.pack_ratify("a.toml", "b.toml")] == [True, False]


def test_every_error_is_listed_with_its_key_and_nothing_is_recorded(cli):
    broken = prompt_pack(model="gpt", api_key="sk-CANARY")
    broken["fields"]["intent"] |= {"fallback": "refunds", "many": "yes"}
    Path("good.json").write_text(json.dumps(prompt_pack("good")))
    Path("bad.json").write_text(json.dumps(broken))
    message = cli("pack", "ratify", "good.json", "bad.json", code=2).stderr
    for part in ("bad.json", "model:", "api_key:", "fields.intent.many:", "fields.intent.fallback:", '"refund"?'):
        assert part in message
    assert "CANARY" not in message
    assert not Path("onrecord.db").exists()


@pytest.mark.parametrize(
    ("path", "value", "key"),
    [
        ("fields.intent.labels.Refund", {}, "fields.intent.labels.refund"),
        ("fields.intent.labels.refund.keywords", ["*"], "keywords"),
        ("fields.intent_confidence", {"labels": {"a": {}}}, "fields.intent_confidence"),
        ("parameters.api_key", "x", "parameters.api_key"),
        ("model", "openai:http://host/v1", "model"),
        ("profile.alpha", 0, "profile.alpha"),
        ("profile.driver_field", "missing", "profile.driver_field"),
        ("version", "../up", "version"),
        ("kind", "promt", "kind"),
    ],
)
def test_a_gate_names_the_key_at_fault(ledger, path, value, key):
    with pytest.raises(onrecord.InputError) as raised:
        ledger.pack_ratify(pack_with(prompt_pack(), path, value))
    assert key in raised.value.problems[0].partition(": ")[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('kind = "prompt', "pack.toml"),
        ('{"kind": "prompt", "kind": "prompt"}', "twice"),
        ('{"a":' * 100_000, "nested"),
        ("a = " + "[" * 40 + "]" * 40, "nested"),
        ('{"kind": "\\ud800"}', "surrogate"),
        ('kind = "a\\u0000"', "NUL"),
        ("", "kind"),
    ],
    ids=["syntax", "repeated key", "deep json", "deep toml", "surrogate", "nul", "empty"],
)
def test_an_unreadable_pack_gets_its_cause(cli, content, cause):
    Path("pack.toml").write_text(content)
    assert cause in cli("pack", "ratify", "pack.toml", code=2).stderr


def test_a_pack_over_the_limit_is_refused_unread(cli):
    with Path("huge.toml").open("wb") as file:
        file.truncate(50_000_001)
    assert "50 MB" in cli("pack", "ratify", "huge.toml", code=2).stderr


def test_an_unused_version_can_be_revised_and_a_used_one_cannot(ledger):
    [first] = ledger.pack_ratify(prompt_pack())
    [second] = ledger.pack_ratify(prompt_pack(instructions="Be brief."))
    assert (second.revision, ledger.pack_show("support-v1", revision=1).sha) == (2, first.sha)
    ledger.classify_text("a refund please")
    with pytest.raises(onrecord.InputError, match="never changes"):
        ledger.pack_ratify(prompt_pack())
    assert not ledger.pack_ratify(prompt_pack(instructions="Be brief."))[0].new
    assert ledger.replay().ok


def test_a_built_in_version_cannot_be_replaced(ledger):
    with pytest.raises(onrecord.InputError, match="built-in"):
        ledger.pack_ratify(prompt_pack("cd-baseline"))


def test_listing_and_drafting_need_no_ledger(cli):
    assert {"cd-baseline", "cd-2026-06-01-verbal-style-norm"} <= {pack["id"] for pack in cli.json("pack", "list")}
    cli("prompt", "new", "mine", "--from", "cd-baseline", "--model", "keyword", "-o", "mine.toml")
    assert [path.name for path in Path().iterdir()] == ["mine.toml"]
    assert "# " in Path("mine.toml").read_text()
    cli("pack", "ratify", "mine.toml")
    mine, original = (cli.json("pack", "show", name)["body"] for name in ("mine", "cd-baseline"))
    assert mine == original | {"version": "mine", "model": "keyword"}


@pytest.mark.parametrize("kind", ["prompt", "identity", "lexicon", "grammar"])
def test_each_template_ratifies_as_it_stands(cli, kind):
    cli("pack", "new", kind, "mine")
    assert [(pack["id"], pack["kind"]) for pack in cli.json("pack", "ratify", "mine.toml")] == [("mine", kind)]
    assert "--force" in cli("pack", "new", kind, "mine", code=2).stderr


@pytest.mark.parametrize("name", ["v1.toml", "v1.json"])
def test_a_draft_from_labels_keeps_n_examples_of_each_and_any_text(cli, name):
    odd = 'a "quoted"\n[fields.x]\\ text'
    rows = [{"text": f"{kind} {n}", "category": kind} for kind in ("card lost?", "a.b") for n in range(5)]
    write_jsonl("gold.jsonl", [*rows, {"text": odd, "category": "rare"}])
    cli(
        "prompt",
        "new",
        "v1",
        "--labels-from",
        "gold.jsonl",
        "--map",
        "category=gold_intent",
        "--examples",
        2,
        "-o",
        name,
    )
    cli("pack", "ratify", name)
    labels = cli.json("pack", "show", "v1")["body"]["fields"]["intent"]["labels"]
    assert {label: len(spec["examples"]) for label, spec in labels.items()} == {"card lost?": 2, "a.b": 2, "rare": 1}
    assert labels["rare"]["examples"] == [odd]


def test_a_file_without_labels_says_how_to_name_them(cli):
    write_jsonl("plain.jsonl", [{"text": "hello", "category": "greeting"}])
    assert "--map" in cli("prompt", "new", "v1", "--labels-from", "plain.jsonl", code=2).stderr
