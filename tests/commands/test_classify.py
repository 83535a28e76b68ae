import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import onrecord
from support import pack_with, prompt_pack, shared_file, sql, tamper, write_jsonl

ROWS = [
    {"id": "007", "subject": "ann", "text": "I want a refund"},
    {"id": "008", "subject": "ann", "text": "My parcel is late"},
    {"id": "009", "subject": "bob", "text": "Nothing to match here"},
]


@pytest.fixture(autouse=True)
def _support_task(ledger):
    ledger.pack_ratify(prompt_pack())


def events():
    return sql("SELECT count(*) FROM events")[0][0]


def test_a_file_is_labelled_and_its_first_version_becomes_active(cli):
    run = cli.json("classify", write_jsonl("rows.jsonl", ROWS))
    assert [run[key] for key in ("version", "items", "classified", "cached", "failed")] == ["support-v1", 3, 3, 0, 0]
    labels = cli.json("labels")
    assert [(row["id"], row["labels"]["intent"], row["source"]) for row in labels] == [
        ("007", "refund", "keyword"),
        ("008", "delivery", "keyword"),
        ("009", None, "keyword"),
    ]
    assert [row["id"] for row in cli.json("labels", "--subject", "bob")] == ["009"]
    assert sql("SELECT task, active FROM tasks") == [("support", "support-v1")]


def test_the_same_file_read_twice_adds_nothing_even_without_ids(ledger):
    rows = [{"text": "thanks"}, {"text": "thanks"}, {"text": "thanks", "subject": "ann"}]
    assert ledger.classify(rows).classified == 3
    before = events()
    assert (ledger.classify(rows).cached, events()) == (3, before)
    assert ledger.classify([{"text": "late"}, *rows]).classified == 1


def test_edited_text_is_a_revision_and_the_old_label_stays_in_history(ledger):
    ledger.classify(ROWS)
    run = ledger.classify([ROWS[0] | {"text": "I love it"}])
    assert (run.revised, run.classified) == (1, 1)
    story = ledger.explain("007")
    assert [step.body["labels"]["intent"] for step in story.history if "pack" in step.body] == ["refund", "praise"]
    assert [step.texts["text"] for step in story.history if "text" in step.texts] == ["I want a refund", "I love it"]
    [ann] = ledger.profile("ann")
    assert (ann.n, set(ann.distributions["intent"])) == (2, {"praise", "delivery"})


def test_new_gold_is_an_amendment_and_a_file_without_it_takes_nothing_away(ledger):
    ledger.classify(ROWS)
    run = ledger.classify([ROWS[0] | {"gold_intent": "refund"}])
    assert (run.amended, run.classified, run.cached) == (1, 0, 1)
    assert ledger.classify(ROWS).amended == 0
    assert sql("SELECT gold FROM items WHERE id = '007'") == [('{"intent":["refund"]}',)]


def test_a_known_id_under_another_subject_is_refused_as_a_clash(cli, ledger):
    ledger.classify(ROWS)
    before = events()
    write_jsonl("other.jsonl", [{"id": "1", "text": "fine"}, {"id": "007", "subject": "cy", "text": "thanks"}])
    message = cli("classify", "other.jsonl", code=2).stderr
    assert "line 2" in message
    assert "--id-prefix" in message
    assert events() == before
    assert cli.json("classify", "other.jsonl", "--id-prefix", "b-")["classified"] == 2


def test_a_subject_left_out_at_first_can_be_given_later(ledger):
    ledger.classify([{"id": "1", "text": "thanks"}])
    assert ledger.classify([{"id": "1", "text": "thanks", "subject": "ann"}]).classified == 0
    assert ledger.profile("ann")[0].distributions == {"intent": {"praise": 1.0}}
    assert ledger.replay().ok


def test_one_id_on_two_different_rows_names_both_lines(cli):
    Path("rows.csv").write_text("id,text\n1,thanks\n1,late\n")
    message = cli("classify", "rows.csv", code=2).stderr
    assert "line 2" in message
    assert "line 3" in message


def test_a_bad_row_records_nothing_unless_skipped(cli):
    Path("rows.csv").write_text("id,text\n0,thanks\n1,slow, broken\n")
    before = events()
    assert "line 3" in cli("classify", "rows.csv", code=2).stderr
    assert events() == before
    run = cli.json("classify", "rows.csv", "--skip-bad-rows")
    assert (run["classified"], run["rejected"]) == (1, 1)


def test_words_live_only_in_texts(ledger):
    ledger.classify([{"subject": "ann", "text": "zebra refund", "note": "quagga", "options": ["okapi", "b"]}])
    for (table,) in sql("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'texts'"):
        dump = str(sql(f"SELECT * FROM {table}"))
        assert not any(word in dump for word in ("zebra", "quagga", "okapi")), table


def test_ids_and_hashes_of_a_text_differ_between_ledgers_so_confirm_no_guess():
    seen = []
    for name in ("a.db", "b.db"):
        with onrecord.open(name) as other:
            other.pack_ratify(prompt_pack())
            item = other.classify_text("a refund").label.id
            seen.append((item, other.explain(item).history[1].body["trace_hash"]))
    assert all(a != b for a, b in zip(*seen, strict=True))


def test_text_stays_text_in_sql_terminals_and_spreadsheets(cli):
    texts = ["order {#12 is {{late}} %s'); DROP TABLE events;--", "=1+1", "red \x1b[31m\x9b2J [bold]"]
    cli("classify", "-", input="".join(json.dumps({"text": text}) + "\n" for text in texts))
    assert [row["text"] for row in cli.json("labels")] == texts
    assert not set(cli("labels").stdout) & {"\x1b", "\x9b"}
    assert list(csv.DictReader(io.StringIO(cli("labels", "--csv").stdout)))[1]["text"] == "'=1+1"


def test_with_several_tasks_a_command_asks_which(cli, ledger):
    ledger.pack_ratify(prompt_pack("mood-v1", task="mood"))
    for task in ("support", "mood"):
        ledger.classify([{"id": "1", "text": f"thanks for the {task}"}], task=task)
    assert "--task" in cli("labels", code=2).stderr
    assert "--task" in cli("explain", "1", code=2).stderr
    assert cli.json("labels", "--task", "mood")[0]["text"] == "thanks for the mood"


@pytest.mark.parametrize(
    ("keyword", "text", "matches"),
    [
        ("refund", "REFUND!", True),
        ("refund", "nonrefundable", False),
        ("refund*", "Refunded twice", True),
        ("money back", "a money-back offer", True),
        ("money back", "back money", False),
        ("can", "I can’t", False),
        ("mother", "my mother’s", True),
        ("straße", "STRASSE", True),
        ("退款", "我要退款了", True),
        ("c++", "I write C++.", True),
        ("(a|b)", "a", False),
    ],
)
def test_a_keyword_matches_whole_words_in_any_case(ledger, keyword, text, matches):
    ledger.pack_ratify(pack_with(prompt_pack("k"), "fields.intent.labels", {"hit": {"keywords": [keyword]}}))
    assert (ledger.classify_text(text, prompt="k").label.labels["intent"] == "hit") == matches


def test_threads_classifying_the_same_rows_record_each_once(ledger):
    rows = [{"id": str(n), "subject": f"s{n % 3}", "text": f"refund {n}"} for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: ledger.classify(rows), range(4)))
    assert sum(run.classified for run in runs) == 40
    assert sql("SELECT count(*) FROM events WHERE type LIKE 'classification.%'") == [(40,)]
    assert ledger.verify(projections=True).ok


def test_a_model_name_edited_in_the_database_is_named_by_verify_and_replay(cli, ledger):
    ledger.classify(ROWS)
    position = ledger.labels()[1].position
    tamper("UPDATE events SET body = json_set(body, '$.model', 'other') WHERE position = ?", (position,))
    assert cli.json("verify", code=1)["first_bad"] == position
    assert 'model was recorded as "other", replay gives "keyword"' in cli("replay", code=1).stdout


def test_the_lottery_rounds_load_as_they_are(ledger):
    run = ledger.classify(shared_file("data/classify/lottery_rounds.jsonl"))
    profiles = ledger.profile()
    assert (run.items, len(profiles)) == (1720, 86)
    assert all(profile.option_preferences for profile in profiles)
