import csv
import json
import shlex
from pathlib import Path

import pytest
from comparisons import ratify, versions

from onrecord.commands.intake.cells import undefused
from support import sql

TEXTS = ["=1+1", "-5 euro", "two\nlines", 'a "quote", too', "Grüße", "'@home", " spaced ", "plain"]


@pytest.fixture
def flipped(ledger):
    rows = [{"a": "praise", "b": "refund", "text": text, "subject": f"+{n}"} for n, text in enumerate(TEXTS)]
    versions(ledger, rows + [{"a": "praise", "b": "praise"}] * 20)


def read(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def fill_in(name, **cells):
    rows = read(name)
    with Path(name).open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0] | cells))
        writer.writeheader()
        writer.writerows(row | cells for row in rows)


def count(kind):
    return sql("SELECT count(*) FROM events WHERE type LIKE ?", (f"{kind}%",))[0][0]


def test_no_cell_of_the_flips_is_a_formula(cli, flipped):
    cli("diff", "a", "b", "--flips", "flips.csv")
    rows = read("flips.csv")
    assert [undefused(row["text"]) for row in rows] == TEXTS
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert Path("flips.csv").read_bytes() == b"\xef\xbb\xbf" + cli("diff", "a", "b", "--csv").stdout_bytes
    assert [json.loads(line)["text"] for line in cli("diff", "a", "b", "--nl").stdout.splitlines()] == TEXTS


@pytest.mark.parametrize("command", [("gold",), ("classify", "--prompt", "k")])
def test_gold_filled_in_reads_back_without_classifying_again(cli, ledger, flipped, command):
    ratify(ledger, "k", "keyword")
    ledger.backfill("k")
    before = count("classification"), count("item.recorded")
    cli("diff", "a", "b", "--flips", "flips.csv")
    fill_in("flips.csv", gold_intent="Refund")
    cli(*command, "flips.csv")
    assert (count("classification"), count("item.recorded"), count("item.amended")) == (*before, len(TEXTS))
    result = cli("diff", "a", "b")
    assert result.stdout.startswith("BETTER: b is better than a: intent (8 fixed, 0 broken")
    assert "the paired test, not overall accuracy" in result.stderr
    assert cli.json("gold", "flips.csv")["unchanged"] == len(TEXTS)
    assert ledger.replay().ok


def test_a_file_that_may_hold_gold_is_not_replaced(cli, flipped):
    Path("flips.csv").write_text("an afternoon's work")
    assert "--force" in cli("diff", "a", "b", "--flips", "flips.csv", code=2).stderr
    assert Path("flips.csv").read_text() == "an afternoon's work"
    cli("diff", "a", "b", "--flips", "flips.csv", "--force")
    assert "No row has a gold label" in cli("gold", "flips.csv", code=2).stderr


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("i1,,refnud,", 'Did you mean "refund"'),
        ("i99,,refund,", 'no item "i99"'),
        ("i1,other words,refund,", "--map text=ignore"),
        ("i7,,praise,", "an earlier row"),
        ("i1,,,refund", 'no field "intnet"'),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_recorded(cli, flipped, row, problem):
    Path("gold.csv").write_text(f"id,text,gold_intent,gold_intnet\ni7,plain,refund,\n{row}\n")
    error = cli("gold", "gold.csv", code=2).stderr
    assert "gold.csv, line 3" in error
    assert problem in error
    assert count("item.amended") == 0
    result = cli.json("gold", "gold.csv", "--skip-bad-rows")
    assert (result["recorded"], result["rejected"]) == (1, 1)


def test_gold_does_not_bring_an_erased_subject_back(cli, flipped):
    cli("diff", "a", "b", "--flips", "flips.csv")
    fill_in("flips.csv", gold_intent="refund")
    cli("forget", "+7", "--yes")
    result = cli.json("gold", "flips.csv")
    assert (result["recorded"], result["erased"]) == (7, 1)
    assert sql("SELECT count(*) FROM texts WHERE text = 'plain'") == [(0,)]


def test_the_library_takes_rows(ledger, flipped):
    assert ledger.gold([{"id": "i0", "gold_intent": ["refund", "praise"]}]).recorded == 1
    assert next(ledger.flips("a", "b")).outcome == "both_right"


def test_the_suggested_command_works_beside_another_task(cli, ledger, flipped):
    other = {"kind": "prompt", "version": "other", "task": "other", "model": "external"}
    ledger.pack_ratify(other | {"fields": {"mood": {"labels": {"glad": {}, "sad": {}}}}})
    ledger.record_label("Hooray", "glad", prompt="other")
    suggested = cli("diff", "a", "b", "--flips", "my flips.csv").stderr.split("then run: onrecord ")[1].splitlines()[0]
    fill_in("my flips.csv", gold_intent="refund")
    assert cli.json(*shlex.split(suggested))["recorded"] == len(TEXTS)
