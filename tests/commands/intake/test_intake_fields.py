"""What the columns of a row mean."""

from datetime import date

import click
import pytest
from click.testing import CliRunner

from onrecord.commands.cli.reading import read_options
from onrecord.commands.intake.items import item_from, read_items
from onrecord.commands.intake.options import ReadOptions
from onrecord.commands.intake.rows import Row, read_rows
from onrecord.domain.classification.events import Details, Facts
from onrecord.domain.classification.items import Incoming
from onrecord.domain.errors import InputError
from support import shared_file

LOTTERIES = ["Lottery A: a sure 5", "Lottery B: 10 or nothing"]


def read(*rows, **options):
    return list(read_items([{"text": "why"} | row for row in rows], ReadOptions(**options)))


def days(*dates, **options):
    return [item.facts.at[:10] for item in read(*({"at": at} for at in dates), **options)]


def test_a_whole_round_is_read():
    cells = {
        "ID": 7,
        "player": " ann ",
        "rationale": " As typed. ",
        "timestamp": "2026-03-04",
        "Game Type": "speed_round",
        "options": "Stay | Go",
        "choice": "Go",
        "triggers": "['time_pressure', 'high_stakes']",
        "option_drivers": "|stimulation",
        "gold_driver": ["Power", "security"],
        "label_driver": "power",
        "Shop": {"city": "Köln"},
        "note": float("nan"),
    }
    assert item_from(cells, "here") == Incoming(
        place="here",
        text=" As typed. ",
        id="7",
        subject="ann",
        facts=Facts(
            at="2026-03-04T00:00:00.000000Z",
            game_type="speed_round",
            chosen=1,
            triggers=("time_pressure", "high_stakes"),
            option_drivers=(None, "stimulation"),
            gold={"driver": ("Power", "security")},
        ),
        details=Details(options=("Stay", "Go"), choice="Go", extra={"shop": '{"city": "Köln"}'}),
        labels={"driver": ("power",)},
    )


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"text": "  "}, '"text" is empty'),
        ({"text": b"a"}, "bytes"),
        ({"text": "a", "id": [1]}, "one value"),
        ({"text": "a", "id": "x" * 1001}, "limit is 1,000"),
        ({"text": "a", "options": "x|y", "option_drivers": "power"}, "2 options but 1"),
        ({"text": "a", "at": "03/04/2026"}, "3 April or 4 March"),
    ],
)
def test_one_bad_item_is_an_error_with_its_place(cells, message):
    with pytest.raises(InputError, match=f"^--text: .*{message}"):
        item_from(cells, "--text")


def test_a_field_s_own_name_wins_over_its_other_names():
    [item] = read({"message": "other"})
    assert (item.text, item.details.extra) == ("why", {"message": "other"})


def test_map_renames_sets_aside_and_drops_columns():
    row = {"Body": "real", "category": "refund", "date": "fig", "email": "a@b"}
    [item] = read(row, map={"body": "text", "category": "gold_intent", "date": "extra", "email": "ignore"})
    assert (item.text, item.facts) == ("real", Facts(gold={"intent": ("refund",)}))
    assert item.details.extra == {"date": "fig", "text": "why"}


@pytest.mark.parametrize(
    ("mapped", "message"),
    [
        ({"bdy": "subject"}, 'Did you mean "body"'),
        ({"body": "txt"}, 'Did you mean "text"'),
        ({"text": "body"}, "column comes first"),
        ({"body": "id", "text": "id"}, "2 columns"),
    ],
)
def test_a_mistaken_map_is_refused(mapped, message):
    with pytest.raises(InputError, match=message):
        read({"body": "b"}, map=mapped)


def test_id_prefix_goes_before_the_ids_that_are_given():
    assert [item.id for item in read({"id": "007"}, {}, id_prefix="b-")] == ["b-007", None]


@pytest.mark.parametrize(
    ("options", "choice", "index"),
    [
        (LOTTERIES, "lottery b: 10 OR nothing", 1),
        (LOTTERIES, "Lottery B", 1),
        (["Stay", "Go"], "Option B", 1),
        (["B) Stay", "A) Go"], "a", 1),
        (["B", "A"], "a", 1),
        ([2, 1], 1, 1),
        ([10, 20], 2, None),
        (["Stay", "Go"], "C", None),
        (["Stay", "Go"], "neither", None),
    ],
)
def test_a_choice_names_an_option(options, choice, index):
    [item] = read({"options": options, "choice": choice})
    assert (item.facts.chosen, item.details.choice) == (index, str(choice))


@pytest.mark.parametrize(
    ("numbers", "indexes"), [([1, 2], [0, 1]), ([1, 0], [1, 0]), ([1], [None]), ([0, 2], [None] * 2)]
)
def test_the_whole_file_shows_where_numbered_choices_start(numbers, indexes):
    assert [item.facts.chosen for item in read(*({"options": "Stay|Go", "choice": n} for n in numbers))] == indexes


def test_option_drivers_may_be_keyed_by_option():
    [item] = read({"options": ["Stay", "Go"], "option_drivers": {"Go": "stimulation"}})
    assert item.facts.option_drivers == (None, "stimulation")


@pytest.mark.parametrize(
    "at",
    [
        "2026-03-24T09:30:00Z",
        "2026-03-24 10:30+01:00",
        "2026/3/24 9:30",
        "24.03.2026 09:30",
        "3/24/26 9:30 AM",
        "24/03/2026, 10:30 CET",
        "March 24th, 2026 at 9:30am",
        "24-Mar-2026 04:30 EST",
        "Tue, 24 Mar 2026 09:30:00 GMT",
        "Tue Mar 24 2026 11:30:00 GMT+0200 (Eastern European Standard Time)",
        "20260324093000",
        1774344600,
        "1774344600000",
        1774344600 * 10**9,
        46105.395833333,
    ],
)
def test_every_spelling_of_a_time_gives_the_same_one(at):
    assert read({"at": at})[0].facts.at == "2026-03-24T09:30:00.000000Z"


@pytest.mark.parametrize(
    "at", ["soon", "March 2026", "Monday", "9:30", 3, True, "2026-02-30", "31/31/2026", "9:30 AM 03/04/2026", "1e99"]
)
def test_what_is_not_a_whole_date_is_a_bad_row(at):
    assert "is not a date" in read({"at": at})[0].problem


def test_a_zone_name_with_several_meanings_is_a_bad_row():
    assert '"IST"' in read({"at": "24 March 2026 09:30 IST"})[0].problem


def test_a_later_row_settles_the_order_of_day_and_month():
    assert days("03/04/2026", date(2026, 1, 2), "13/04/2026") == ["2026-04-03", "2026-01-02", "2026-04-13"]
    assert days("03/04/2026", "04/13/2026") == ["2026-03-04", "2026-04-13"]
    assert days("03.04.2026") == ["2026-04-03"]
    assert days("04/04/2026") == ["2026-04-04"]


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (["04/04/2026", "03/04/2026"], 'row 2: "03/04/2026" could be 3 April or 4 March. Pass --dates dmy'),
        (["13/04/2026", "04/13/2026"], r"row 1: .* day first, but .*\(row 2\)"),
        (["26-03-04"], "--dates ymd"),
    ],
)
def test_dates_that_the_file_does_not_settle_are_never_guessed(dates, message):
    with pytest.raises(InputError, match=message):
        days(*dates)


def test_the_dates_option_settles_them():
    assert [days("03/04/05", dates=order)[0] for order in ("dmy", "mdy", "ymd")] == [
        "2005-04-03",
        "2005-03-04",
        "2003-04-05",
    ]
    assert "in the order mdy" in read({"at": "13/04/2026"}, dates="mdy")[0].problem


def test_other_tables_are_read_under_their_own_names():
    rows = [{"Problem": "1 + 1?", "Answer": 2, "id": ""}]
    found = read_rows(rows, ReadOptions(), required=["question"], aliases={"question": ["problem"]})
    assert list(found) == [Row("row 1", {"question": "1 + 1?", "answer": 2})]


def test_the_command_line_options_reach_the_reader_of_standard_input():
    @click.command()
    @read_options
    def show(reading):
        for item in read_items("-", reading):
            click.echo(f"{item.place} {item.id} {item.text} {item.facts.at[:10]}")

    arguments = ["--map", "a=b=text", "--dates", "MDY", "--id-prefix", "x", "--delimiter", "tab"]
    result = CliRunner().invoke(show, arguments, input="id\ta=b\tdate\n1\thi\t03/04/2026\n")
    assert result.output == "standard input, line 2 x1 hi 2026-03-04\n"
    assert "COLUMN=FIELD" in CliRunner().invoke(show, ["--map", "text"]).output


def test_the_lottery_rounds_load_as_they_are():
    items = list(read_items(shared_file("data/classify/lottery_rounds.jsonl"), ReadOptions()))
    assert (len(items), len({item.subject for item in items})) == (1720, 86)
    assert {item.facts.chosen for item in items} == {0, 1}


def test_banking77_loads_with_its_category_as_gold():
    source = shared_file("data/classify/banking77_train.csv")
    gold = [item.facts.gold["intent"] for item in read_items(source, ReadOptions(map={"category": "gold_intent"}))]
    assert (len(gold), len(set(gold))) == (10_003, 77)


def test_blank_cells_are_kept_where_they_have_a_meaning():
    rows = [{"question": "", "answer": None, "id": ""}]
    [row] = read_rows(rows, ReadOptions(), required=["question"], keep_blank=["question", "answer"])
    assert row.cells == {"question": "", "answer": None}
