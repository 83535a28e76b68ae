from pathlib import Path

from support import run, write_jsonl

TICKETS = [
    {"text": "Give me my money back", "subject": "a", "gold_intent": "refund"},
    {"text": "My money, please", "subject": "a", "gold_intent": "refund"},
    {"text": "Where is my parcel?", "subject": "b", "gold_intent": "delivery"},
]


def keyword_version(ledger):
    write_jsonl("tickets.jsonl", TICKETS)
    ledger.prompt_new("v1", labels_from="tickets.jsonl", model="keyword", output="v1.toml")
    ledger.pack_ratify("v1.toml")


def test_a_keyword_pack_drafted_from_labels_can_label(ledger):
    keyword_version(ledger)
    ledger.classify([{"text": "my money is gone"}, {"text": "late delivery"}], prompt="v1")
    assert [row.labels["intent"] for row in ledger.labels()] == ["refund", "delivery"]
    assert "parcel" not in ledger.pack_show("v1").body["fields"]["intent"]["labels"]["refund"]["keywords"]


def test_a_file_given_as_a_version_is_sent_to_ratify():
    Path("v1.toml").touch()
    assert "looks like a file" in run("classify", "--text", "hello", "--prompt", "v1.toml", code=2).stderr


def test_a_position_before_any_profile_says_so(ledger):
    keyword_version(ledger)
    ledger.classify("tickets.jsonl", prompt="v1")
    assert "No profile yet at position 1" in run("profile", "a", "--prompt", "v1", "--at", "1").stdout
