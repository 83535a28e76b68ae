"""Whatever someone with write access changes, `verify` names the first event that it touched."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import onrecord
from onrecord.ledger.chain import GENESIS, link_of
from onrecord.projections.registry import PROJECTIONS
from support import prompt_pack, sql, tamper

COLUMNS = [
    *(("events", name) for name in ("position", "stream", "stream_version", "type", "recorded_at", "body", "hash")),
    *(("texts", name) for name in ("position", "name", "salt", "text")),
]
VALUES = st.none() | st.integers(-3, 30) | st.floats(allow_nan=False) | st.text(max_size=8) | st.binary(max_size=8)
NEAR_MISSES = (
    "{0} || ' '",
    "{0} || char(0)",
    "upper({0})",
    "substr({0}, 2)",
    "CAST({0} AS BLOB)",
    "CAST({0} || x'ff' AS TEXT)",
    "{0} + 0.5",
    "-{0}",
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A ledger with whole texts and erased ones, its triggers already dropped, and its head."""
    path = tmp_path_factory.mktemp("original") / "original.db"
    with onrecord.open(path) as ledger:
        ledger.pack_ratify(prompt_pack())
        ledger.classify({"subject": name, "text": f"a refund for {name}", "note": "n"} for name in ("zoë", "bob", "cy"))
        ledger.forget("bob")
        head = ledger.verify().head
    tamper("SELECT 1", path=path)
    return path, head


@pytest.fixture
def head(original):
    shutil.copy(original[0], "onrecord.db")
    return original[1]


def stored(table):
    with closing(sqlite3.connect("onrecord.db")) as connection:
        connection.text_factory = lambda text: ("text", text)
        return connection.execute(f"SELECT * FROM {table} ORDER BY 1, 2").fetchall()


def hash_again():
    previous = GENESIS
    for row in sql("SELECT * FROM events ORDER BY position"):
        previous = link_of(previous, row)
        tamper("UPDATE events SET hash = ? WHERE position = ?", (previous, row[0]))


@pytest.mark.parametrize(("table", "column"), COLUMNS)
@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_edit_to_any_column_is_found(original, table, column, data):
    shutil.copy(original[0], "onrecord.db")
    before = stored(table)
    row, position = data.draw(st.sampled_from(sql(f"SELECT rowid, position FROM {table}")))
    near_misses = st.sampled_from([(change.format(column), ()) for change in NEAR_MISSES])
    edits = near_misses | VALUES.map(lambda value: ("?", (value,)))
    if (table, column) == ("events", "position"):  # SQLite lets it hold only an unused whole number.
        edits = (st.integers(-30, 0) | st.integers(13, 30)).map(lambda value: ("?", (value,)))
    expression, values = data.draw(edits)
    try:
        sql(f"UPDATE {table} SET {column} = {expression} WHERE rowid = ?", (*values, row))
    except sqlite3.IntegrityError:
        assume(False)
    assume(stored(table) != before)
    with onrecord.open("onrecord.db") as ledger:
        found, replayed = ledger.verify(), ledger.replay()
    assert not found.ok and not replayed.ok
    # A row that was moved may be met before its own place.
    assert found.first_bad <= position if column == "position" else found.first_bad == position


@pytest.mark.parametrize("position", [1, 5, 12])
@pytest.mark.parametrize("column", ["body", "hash"])
def test_bytes_that_are_not_utf8_are_an_alteration_and_no_storage_error(head, cli, column, position):
    sql(f"UPDATE events SET {column} = CAST({column} || x'ff' AS TEXT) WHERE position = ?", (position,))
    assert cli.json("verify", code=1)["first_bad"] == cli.json("replay", code=1)["first_bad"] == position


def test_a_stray_byte_cannot_pass_for_the_character_that_replaces_it(ledger, cli):
    ledger.pack_ratify(prompt_pack())
    ledger.classify_text("caf\ufffd")
    tamper("UPDATE texts SET text = CAST('caf' || x'ff' AS TEXT)")
    assert cli.json("verify", code=1)["first_bad"] == 2


@pytest.mark.parametrize(("first", "second"), [(1, 2), (5, 7), (11, 12)])
def test_two_events_that_changed_places_are_found(head, cli, first, second):
    for old, new in ((first, 0), (second, first), (0, second)):
        for table in ("events", "texts"):
            sql(f"UPDATE {table} SET position = ? WHERE position = ?", (new, old))
    assert cli.json("verify", code=1)["first_bad"] == first


def test_a_gap_closed_by_renumbering_is_found(head, cli):
    sql("DELETE FROM events WHERE position = 6")
    sql("UPDATE events SET position = position - 1 WHERE position > 6")
    assert cli.json("verify", code=1)["first_bad"] == 6


def test_only_a_kept_head_shows_a_chain_that_was_hashed_again(head, cli):
    sql("UPDATE events SET recorded_at = '2020-01-01T00:00:00.000Z' WHERE position = 2")
    hash_again()
    assert cli.json("verify")["head"] != head
    assert "rewritten" in cli.json("verify", "--head", head, code=1)["problem"]


def test_replay_finds_a_changed_label_in_a_chain_that_was_hashed_again(head, cli):
    sql("UPDATE events SET body = replace(body, 'refund', 'praise') WHERE position = 5")
    hash_again()
    assert cli.json("verify")["ok"]
    assert cli.json("replay", code=1)["first_bad"] == 5


@pytest.mark.parametrize(
    ("statements", "name"),
    [
        (["UPDATE classifications SET labels = replace(labels, 'refund', 'praise')"], "classifications"),
        (["DELETE FROM profiles WHERE subject = 'cy'"], "profiles"),
        (["INSERT INTO tombstones VALUES ('subject', '', 'cy', 1)"], "tombstones"),
        (["UPDATE items SET subject = CAST(x'ff' AS TEXT)"], "items"),
        (["ALTER TABLE profiles DROP COLUMN n"], "profiles"),
        (["ALTER TABLE profiles RENAME COLUMN subject TO person"], "profiles"),
        (["ALTER TABLE profiles RENAME COLUMN n TO rounds"], "profiles"),
        (["DELETE FROM profiles", "UPDATE projections SET position = position - 1"], "profiles"),
        (
            ["DROP VIEW classifier_disagreements", "CREATE VIEW classifier_disagreements AS SELECT 1"],
            "classifier_disagreements",
        ),
    ],
)
def test_a_projection_edited_by_hand_is_found_and_a_rebuild_mends_it(head, cli, statements, name):
    digests = cli.json("rebuild")["projections"]
    for statement in statements:
        sql(statement)
    assert cli.json("verify")["ok"]
    found = cli.json("verify", "--projections", code=1)
    assert name in found["edited_projections"] and "onrecord rebuild" in found["problem"]
    assert cli.json("rebuild")["projections"] == digests
    assert cli.json("verify", "--projections", "--head", head)["ok"]


def test_a_condition_added_to_a_view_is_found(head, cli):
    [view] = [view for each in PROJECTIONS for view in each.views if view.name == "classifier_disagreements"]
    sql(f"DROP VIEW {view.name}")
    sql(f"CREATE VIEW {view.name} AS {view.sql} LIMIT 0")
    assert cli.json("verify", "--projections", code=1)["edited_projections"] == [view.name]
