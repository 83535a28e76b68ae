"""Labels that users already have."""

from pathlib import Path

import pytest

import onrecord
from support import prompt_pack, sql

FIELDS = prompt_pack()["fields"] | {"tags": {"many": True, "labels": {"angry": {}, "urgent": {}}}}


@pytest.fixture
def bring(cli, version):
    version("external", "production", fields=FIELDS)

    def run(table, *options, code=0):
        Path("old.csv").write_text(table, encoding="utf-8")
        arguments = ("import", "old.csv", "--prompt", "production", *options)
        return cli(*arguments, code=code).stderr if code else cli.json(*arguments)

    return run


def labels(ledger):
    return {row.id: row.labels for row in ledger.labels(prompt="production")}


def test_the_first_diff_is_against_production(cli, ledger, bring, version):
    table = "id,text,user,label_intent,label_tags\n1,a refund,ann,Refund,urgent|angry\n2,late parcel,ann,praise,\n"
    run = bring(table)
    assert (run["items"], run["classified"], run["cost_usd"]) == (2, 2, 0)
    assert labels(ledger) == {
        "1": {"intent": "refund", "tags": ("angry", "urgent")},
        "2": {"intent": "praise", "tags": ()},
    }
    assert {row.source for row in ledger.labels()} == {"imported"}
    assert cli.json("profile", "ann")[0]["n"] == 2
    events = sql("SELECT count(*) FROM events")
    assert (bring(table)["cached"], sql("SELECT count(*) FROM events")) == (2, events)
    cli("backfill", "--prompt", version("keyword", "next"))
    assert cli.json("diff", "production", "next")["fields"]["intent"]["flipped"] == 1
    assert cli.json("replay")["ok"]


def test_a_second_import_corrects_labels_and_keeps_the_fields_that_it_leaves_out(cli, ledger, bring):
    bring("id,text,user,label_intent,label_tags\n1,hi,ann,refund,angry\n")
    assert bring("id,text,label_intent\n1,hi,praise\n")["classified"] == 1
    assert labels(ledger) == {"1": {"intent": "praise", "tags": ("angry",)}}
    assert cli.json("profile", "ann")[0]["n"] == 1
    bring("id,text,label_intent\n1,edited,praise\n")
    assert labels(ledger) == {"1": {"intent": "praise", "tags": None}}
    assert cli.json("replay")["ok"]


def test_every_bad_label_is_named_and_nothing_is_recorded(bring):
    table = "text,label_intent\na,refund\nb,refnud\nc,refund|praise\n"
    message = bring(table, code=2)
    assert 'line 3: "refnud"' in message
    assert 'Did you mean "refund"?' in message
    assert "line 4" in message
    assert sql("SELECT * FROM items") == []
    run = bring(table, "--skip-bad-rows")
    assert (run["classified"], run["rejected"]) == (1, 2)


def test_a_missing_or_strange_label_column_says_what_to_do(bring):
    assert "--map COLUMN=label_intent" in bring("text,kind\na,refund\n", code=2)
    assert 'Did you mean "intent"?' in bring("text,label_intnet\na,refund\n", code=2)
    assert bring("text,kind\na,refund\n", "--map", "kind=label_intent")["classified"] == 1


def test_a_row_without_labels_is_recorded_as_an_item_alone(ledger, bring):
    run = bring("id,text,label_intent,label_tags\n1,a,refund,angry\n2,b,,\n")
    assert (run["items"], run["new"], run["remaining"], list(labels(ledger))) == (2, 2, 1, ["1"])


def test_only_an_external_version_takes_labels_and_it_calls_nothing(cli, ledger, bring, version):
    bring("text,label_intent\na,refund\n")
    assert "--model external" in cli("import", "old.csv", "--prompt", version(), code=2).stderr
    assert "onrecord import" in cli("backfill", "--prompt", "production", code=2).stderr


@pytest.mark.parametrize("given", [{}, {"intent": "nope"}, {"mood": "refund"}, {"intent": None}])
def test_an_application_cannot_record_a_label_outside_the_vocabulary(ledger, bring, given):
    with pytest.raises(onrecord.InputError):
        ledger.record_label("hi", given, prompt="production")
    assert sql("SELECT * FROM items") == []
