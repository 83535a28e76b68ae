import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from store_support import ANNS_WORDS, ROWS, files_holding, fill, ratify

import onrecord
from onrecord.domain.erasure import TombstoneLifted
from onrecord.domain.hashing import salted_digest
from onrecord.ledger.application import seal
from support import prompt_pack, sql, write_jsonl


def test_a_subjects_words_and_salts_leave_the_bytes_of_an_open_ledger(backend, cli):
    draw = random.Random(1)
    rows = [
        {"id": f"r{n}", "subject": who, "text": f"refund {f'{who}word ' * draw.choice([1, 30, 2000])}"}
        for n, who in enumerate(draw.choices(["ann", "bob"], k=200))
    ]
    fill(rows=rows)
    with onrecord.open() as ledger:
        revised = [row | {"text": row["text"] + "again", "note": row["subject"] + "word"} for row in rows[:50]]
        ledger.classify(write_jsonl("revised.jsonl", revised))
        ledger.rebuild()
        salts = [salt for (salt,) in backend.sql("SELECT salt FROM texts WHERE text LIKE '%annword%'")]
        kept = [each for (each,) in ledger.store.query("SELECT salt FROM texts WHERE text LIKE '%bobword%'")]
        assert files_holding("annword") and files_holding(*salts)
        assert ledger.forget("ann").scrubbed
        assert not files_holding("annword", *salts)
        assert files_holding("bobword") and files_holding(*kept)
    assert backend.sql("SELECT count(*) FROM texts WHERE text LIKE '%annword%'") == [(0,)]


def test_an_erasure_leaves_verify_replay_and_rebuild_passing(backend, cli):
    fill()
    head = cli.json("verify")["head"]
    result = cli.json("forget", "ann", "--yes")
    assert (result["items"], result["new"]) == (2, True)
    assert cli.json("verify", "--head", head, "--projections")["erased"] == result["events"]
    replayed = cli.json("replay")
    assert replayed["ok"] and replayed["erased"] == 4
    cli("rebuild")
    assert [row["id"] for row in cli.json("labels")] == ["b1", "n1"]
    assert [row["subject"] for row in cli.json("profile")] == ["bob"]


def test_a_tombstone_keeps_rows_out_until_it_is_lifted(backend, cli):
    fill()
    cli("forget", "ann", "--yes")
    assert cli.json("classify", "rows.jsonl")["erased"] == 2
    assert not files_holding(*ANNS_WORDS)
    cli("readmit", "ann")
    assert "no tombstone" in cli("readmit", "ann", code=2).stderr
    assert cli.json("classify", "rows.jsonl")["classified"] == 2
    assert cli.json("forget", "ann", "--yes")["new"]
    assert not files_holding(*ANNS_WORDS)
    assert cli.json("verify", "--projections")["ok"] and cli.json("replay")["ok"]


def test_one_item_goes_with_the_prose_about_its_subject(backend, cli):
    fill()
    with onrecord.open() as ledger:
        for subject, words in (("ann", "Ann keeps a marmoset"), ("bob", "Bob keeps a capybara")):
            prose = seal(words)
            ledger.store.append([("notes", TombstoneLifted(subject=subject, texts={"summary": prose.digest}))], [prose])
    cli("forget", "--item", "a1", "--yes")
    assert not files_holding("zebrafish", "Ouagadougou", "marmoset")
    assert files_holding("quokka") and files_holding("capybara")
    assert cli.json("profile", "ann")[0]["n"] == 1
    assert cli.json("classify", "rows.jsonl")["erased"] == 1
    cli("readmit", "--item", "a1")
    assert cli.json("classify", "rows.jsonl")["classified"] == 1


def test_words_recorded_before_an_item_had_its_subject_go_too(cli):
    fill()
    cli("classify", write_jsonl("claimed.jsonl", [ROWS[3] | {"subject": "ann"}]))
    assert cli.json("forget", "ann", "--yes")["items"] == 3
    assert not files_holding("narwhal")


def test_nothing_left_confirms_a_guess_at_a_row_without_an_id(cli):
    fill(rows=[{"subject": "ann", "text": "refund please"}])
    [(item, fingerprint)] = sql("SELECT id, fingerprint FROM items")
    result = cli.json("forget", "--item", item, "--yes")
    assert not files_holding(fingerprint, salted_digest("", "refund please"))
    assert "records it anew" in result["remains"][-1]


def test_it_names_the_packs_that_quote_the_subject(cli, ledger):
    fill()
    for version, example in (("quoting", "Refund my  zebrafish tank"), ("other", "refund the narwhal")):
        pack = prompt_pack(version)
        pack["fields"]["intent"]["labels"]["refund"]["examples"] = [example]
        ratify(ledger, pack)
    assert "still in quoting," in cli("forget", "ann", "--yes").stdout
    assert cli.json("forget", "ann", "--yes")["packs"] == ["quoting"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ann"], "Pass --yes"),
        (["anne", "--yes"], 'Did you mean "ann"?'),
        (["--yes"], "either a subject"),
        (["ann", "--item", "a1", "--yes"], "either a subject"),
        (["ann", "--task", "support", "--yes"], "--task goes with --item"),
        (["--item", "zz", "--yes"], 'no item "zz"'),
        (["' OR 1=1 --", "--yes"], "no subject"),
    ],
)
def test_an_unclear_request_erases_nothing(cli, arguments, message):
    fill()
    assert message in cli("forget", *arguments, code=2).stderr
    assert sql("SELECT count(*) FROM texts WHERE text IS NULL") == [(0,)]


def test_a_dry_run_erases_nothing(cli):
    fill()
    assert "Would erase" in cli("forget", "ann", "--dry-run").stdout
    assert len(cli.json("labels")) == 4


def test_an_id_in_two_tasks_needs_its_task(cli, ledger):
    fill()
    ratify(ledger, prompt_pack("sales-v1", task="sales"))
    cli("classify", write_jsonl("sales.jsonl", [{"id": "a1", "text": "love the pangolin"}]), "--prompt", "sales-v1")
    assert "--task" in cli("forget", "--item", "a1", "--yes", code=2).stderr
    cli("forget", "--item", "a1", "--task", "sales", "--yes")
    assert "--task" in cli("forget", "--item", "a1", "--yes", code=2).stderr
    assert not files_holding("pangolin") and files_holding("zebrafish")


def test_a_reader_that_blocks_the_scrub_is_reported_and_a_second_run_finishes(cli, monkeypatch):
    monkeypatch.setattr("onrecord.ledger.sqlite.READER_WAIT_SECONDS", 0.05)
    fill()
    with closing(sqlite3.connect("onrecord.db")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM texts").fetchall()
        assert "another program is reading" in cli("forget", "ann", "--yes", code=1).stderr
        reader.rollback()
        assert files_holding(*ANNS_WORDS)
        again = cli.json("forget", "ann", "--yes")
        assert (again["new"], again["scrubbed"]) == (False, True)
        assert not files_holding(*ANNS_WORDS)
    assert len(cli.json("log", "--type", "texts.erased")) == 1


def test_a_second_run_finishes_one_that_was_killed_after_its_commit(cli):
    fill()
    sql("CREATE TABLE _next_items AS SELECT text FROM texts")
    killed = (
        "import os, onrecord; ledger = onrecord.open(); ledger.store.scrub = lambda: os._exit(9); ledger.forget('ann')"
    )
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    assert files_holding(*ANNS_WORDS)
    assert not cli.json("forget", "ann", "--yes")["new"]
    assert not files_holding(*ANNS_WORDS)
