"""Files through `classify`."""

import json
from pathlib import Path

import pytest

from support import prompt_pack

CLASSIFY = ("classify", "--prompt", "support-v1")


@pytest.fixture(autouse=True)
def _support_pack(cli, _own_folder):
    Path("pack.json").write_text(json.dumps(prompt_pack()))
    cli("pack", "ratify", "pack.json")


def test_the_same_rows_saved_another_way_add_nothing(cli):
    clean = "text,player,date\nRefund für mich,007,2026-03-24\nlate parcel,008,2026-03-04\n"
    excel = "sep=;\r\nText;Player;Date\r\nRefund für mich;007;24/03/2026\r\nlate parcel;008;04/03/2026\r\n;;\r\n"
    assert cli.json(*CLASSIFY, "-", input=clean)["classified"] == 2
    events = cli.json("verify")["events"]
    assert cli.json(*CLASSIFY, "-", input=excel.encode("cp1252"))["cached"] == 2
    assert cli.json("verify")["events"] == events


def test_a_bad_row_records_nothing_unless_it_is_skipped(cli):
    Path("in.csv").write_text("id,text\n007,love it\n1,slow, broken\n")
    events = cli.json("verify")["events"]
    assert 'in.csv, line 3: the extra cell "broken"' in cli(*CLASSIFY, "in.csv", code=2).stderr
    assert cli.json("verify")["events"] == events
    assert cli.json(*CLASSIFY, "in.csv", "--skip-bad-rows")["rejected"] == 1
    assert [row["id"] for row in cli.json("labels")] == ["007"]


def test_an_ambiguous_date_is_not_a_row_to_skip(cli):
    Path("in.csv").write_text("text,date\nlove it,03/04/2026\n")
    assert "--dates dmy" in cli(*CLASSIFY, "in.csv", "--skip-bad-rows", code=2).stderr
    assert cli.json(*CLASSIFY, "in.csv", "--dates", "dmy")["classified"] == 1


def test_exported_labels_read_back_as_the_same_texts(cli):
    cli(*CLASSIFY, "-", input="id,text\n-1,=refund\n2,+ late\n")
    Path("out.csv").write_text(cli("labels", "--csv").stdout)
    again = cli.json(*CLASSIFY, "out.csv")
    assert (again["cached"], again["amended"]) == (2, 0)
    assert sorted(row["text"] for row in cli.json("labels")) == ["+ late", "=refund"]
