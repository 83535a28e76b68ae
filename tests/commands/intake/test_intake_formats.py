"""However a file was saved, it gives the clean file's items or says what to do."""

import csv
import io
import json
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from onrecord.commands.intake.cells import undefused
from onrecord.commands.intake.items import read_items
from onrecord.commands.intake.options import ReadOptions
from onrecord.commands.spreadsheet import write_csv
from onrecord.domain.classification.items import BadRow, Incoming
from onrecord.domain.errors import InputError

HEADER = ["id", "user_id", "text", "gold_intent"]
TABLE = [
    HEADER,
    ["007", "ann", "Café was “great”, really", "praise"],
    ["008", "bob", 'Müller said "no"; twice\nand left', "refund|delivery"],
    ["009", "", "order {#12 is {{late}} %s", ""],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in TABLE[1:]]


def table(rows=TABLE, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def workbook(formats=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def read(content, name="in", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_items(name, ReadOptions(**options)))


def texts(content, **options):
    return [item.text for item in read(content, **options)]


def unplaced(items):
    return [replace(item, place="") for item in items]


SAVED = {
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "pipes": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "byte-order mark": table().encode("utf-8-sig"),
    "utf-16": table(delimiter="\t").encode("utf-16"),
    "utf-16 without a mark": table().encode("utf-16-le"),
    "utf-16 big-endian": table().encode("utf-16-be"),
    "utf-32": table().encode("utf-32"),
    "windows-1252": table().encode("cp1252"),
    "crlf": table().replace("\n", "\r\n"),
    "cr": table().replace("\n", "\r"),
    "no last line end": table().rstrip("\n"),
    "header case and spaces": table([[" ID", "User ID ", "TEXT", "Gold Intent"], *TABLE[1:]]),
    "camel case": table([["Id", "userId", "Message", "gold-intent"], *TABLE[1:]]),
    "title rows": 'The "big survey, part 2\nExported by:,Ann,,\n\n' + table(),
    "a title that names a field": "Text\n" + table(),
    "a title as wide as the header": "Survey,2026,March,all\n\n" + table(),
    "sep line": "sep=;\r\n" + table(delimiter=";"),
    "index column": table([[index or "", *row] for index, row in enumerate(TABLE)]),
    "index column read back": table([[index or "Unnamed: 0", *row] for index, row in enumerate(TABLE)]),
    "empty rows": table([[], TABLE[0], [], TABLE[1], ["", " ", "", ""], *TABLE[2:], []]),
    "empty columns": table([["", *row, "", ""] for row in TABLE]),
    "last cell left off": table([*TABLE[:3], TABLE[3][:3]]),
    "two files joined": table(TABLE[:2]) + "\ufeff" + table([HEADER, *TABLE[2:]]),
    "json": json.dumps(RECORDS),
    "json indented": json.dumps(RECORDS, indent=2, ensure_ascii=False).encode("utf-16"),
    "json wrapped": json.dumps({"message": "ok", "data": RECORDS, "next": None}),
    "json wrapped by any name": json.dumps({"tags": ["a"], "reviews": RECORDS}, indent=1),
    "json objects in a row": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "json lines": "\r\n\r\n".join(map(json.dumps, [*RECORDS, dict.fromkeys(HEADER)])).encode("utf-8-sig"),
    "xlsx": workbook(Sheet=TABLE),
    "xlsx with notes and a title": workbook(Notes=[["Read me"]], Data=[["Survey"], [], *TABLE]),
}


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_items(way):
    items = read(SAVED[way])
    assert unplaced(items) == unplaced(read_items(RECORDS, ReadOptions()))
    assert [(item.id, item.text) for item in items] == [(row[0], row[2]) for row in TABLE[1:]]


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\x00\r")).filter(str.strip), min_size=1))
def test_any_text_comes_back_as_typed(typed):
    rows = [["text", "id"], *([text, "x"] for text in typed)]
    for content in (table(rows), table(rows, delimiter=";"), json.dumps([{"text": text} for text in typed])):
        assert texts(content, encoding="utf-8") == typed


@given(st.binary(max_size=200) | st.text('id,text;"\n\r{}[]:\\ 1', max_size=60).map(str.encode))
def test_no_content_gives_an_unexpected_error(content):
    for start in (b"", b"id,text\n", b'[{"text":', b'{"text":"a"}\n'):
        try:
            assert all(isinstance(row, Incoming | BadRow) for row in read(start + content))
        except InputError as error:
            assert str(error).startswith("in")


@pytest.mark.parametrize("text", ["é", "5 €", "déjà vu à l'été", "£5 ©2020 ½ °C", "“a”“b”–—…", "¿São João? Größe"])
def test_a_small_windows_1252_file_is_read_right(text):
    assert texts(f"id,text\n1,{text}\n".encode("cp1252")) == [text]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp1250", "paczka była późno"), ("cp1251", "Верните деньги"), ("shift_jis", "返金して"), ("mac_roman", "Café")],
)
def test_another_code_page_is_asked_for_and_not_misread(encoding, text):
    content = f"id,text\n1,{text}\n".encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        read(content)
    assert texts(content, encoding=encoding) == [text]


def test_an_accent_far_down_the_file_decides_its_encoding():
    assert texts(("text\n" + ("a" * 999 + "\n") * 200 + "café\n").encode("cp1252"))[-1] == "café"


def test_one_bad_byte_in_utf8_spoils_only_its_row():
    good, bad = read("text\nGröße\n".encode() + b"caf\xe9\n")
    assert (good.text, bad.place) == ("Größe", "in, line 3")
    assert "--encoding" in bad.problem


def test_a_cell_of_140_000_characters_is_read():
    assert texts("id,text\n1," + "x" * 140_000) == ["x" * 140_000]


def test_an_extra_cell_names_the_line_and_the_cell():
    _, bad = read('id,text\n0,"two\nlines"\n1,slow, broken\n')
    assert bad.place == "in, line 4"
    assert 'extra cell "broken"' in bad.problem


def test_an_unquoted_line_break_is_not_read_as_two_items():
    assert "rest of the row above" in read("id,text,subject\n1,hello\nworld,bob\n")[1].problem
    assert texts("id,text,subject\n1,hello\n2,world\n") == ["hello", "world"]


def test_a_file_of_one_column_keeps_its_commas_and_quotes():
    assert texts('text\nslow, broken\n"a, b"\n"Great" service\n') == ["slow, broken", "a, b", '"Great" service']


def test_a_file_with_plain_line_ends_keeps_other_ones_inside_a_cell():
    assert texts('id,text\n1,"a\r\nb"\n') == ["a\r\nb"]


def test_spaces_after_every_delimiter_are_layout():
    assert texts('id, text\n1, "slow, broken"\n') == ["slow, broken"]


@pytest.mark.parametrize("last", ["3,fine", '3,"fine, thanks"', '3,a screen of 5"'])
def test_an_unclosed_quote_swallows_no_rows(last):
    bad, *rest = read(f'id,text\n1,"slow\n2,late\n{last}\n')
    assert (bad.place, "quote" in bad.problem) == ("in, line 2", True)
    assert [(item.id, item.place) for item in rest] == [("2", "in, line 3"), ("3", "in, line 4")]


def test_naming_the_format_keeps_a_cell_that_looks_like_rows():
    assert texts('id,text\n1,"open\n2,close"\n', format="csv") == ["open\n2,close"]


def test_a_data_row_that_holds_field_names_is_not_taken_for_the_header():
    with pytest.raises(InputError, match=r'line 1: there is no "text" column among "n", "role".*--map COLUMN=text'):
        read("n,role,kind,body\n1,user,text,hello\n2,user,text,bye\n")


def test_header_row_and_delimiter_settle_an_odd_layout():
    assert texts("note\n" * 60 + "id~text\n1~a,b\n", header_row=61, delimiter="~") == ["a,b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\ufeff \n\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old Excel file"),
        (b"PK\x03\x04 cut off", "not a readable xlsx"),
        ("id,Text,text\n1,a,b\n", 'line 1: two columns are named "text"'),
        ("rationale,message\na,b\n", "--map rationale=text"),
        ("review\nslow, broken\nfine\n", 'among "review"'),
        ('[{"text": "a"},\n{"text": oops}]', "line 2: this is not valid JSON"),
        ('[{"text": "a"}, {"text": "b', "not valid JSON"),
        ('[{"text": "a", "n": NaN}]', "Write null"),
        ('{"train": [{"text": "a"}], "test": [{"text": "b"}]}', "'train' and 'test'"),
        ('{"body": "a"}\n{"body": "b"}', "--map COLUMN=text"),
        ("[" * 100_000, "nested more than 32"),
        ("id,text\n1," + "x" * 8_000_001, "line 2: this row is longer"),
        ('[{"text": "' + "x" * 9_000_000, "line 1: this row is longer"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_problem_of_the_whole_file_names_its_cause(content, message):
    with pytest.raises(InputError) as raised:
        read(content)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"text": "a"', "not valid JSON"),
        ('{"text": "a\\u0000"}', "NUL"),
        ('{"text": "\\ud83d"}', "broken character"),
        ('{"text": "a", "\\ud83d": 1}', "broken character"),
        ('{"text": " "}', '"text" is empty'),
        ('{"id": 1}', 'no "text" column'),
        ('{"text": ["a"]}', "list or an object"),
        ('{"text": "a", "text": "b"}', "appears twice"),
        ('{"text": "a", "n": ' + "9" * 5000 + "}", "digits"),
        ('{"text": "a", "n": ' + "[" * 40 + "]" * 40 + "}", "nested"),
        ('{"text": "a", "n": ' + "[" * 50_000, "nested"),
        ('{"text": "' + "é" * 500_001 + '"}', "limit is 1 MB"),
        ("42", "not an object"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_json_line_is_named_and_the_rest_are_read(line, problem):
    first, bad, last = read(f'{{"text": "one"}}\n{line}\n{{"text": "two"}}\n')
    assert (first.text, bad.place, last.text) == ("one", "in, line 2", "two")
    assert problem in bad.problem


def test_a_bad_record_in_a_json_list_is_named_by_line_and_number():
    _, bad = read('[\n{"text": "\\ud83d\\ude00"},\n{"text": "\\ud83d"}\n]')
    assert bad.place == "in, line 3, record 2"


def test_one_json_object_is_an_item_even_if_it_holds_a_list():
    assert texts('{"tags": [{"name": "x"}], "text": "a"}') == ["a"]


def test_a_workbook_gives_values_as_it_shows_them():
    rows = [["id", "text", "date", "user"], [7, "a_x000D_\nb", datetime(2026, 3, 4, 9, 30), 12.0]]
    [item] = read(workbook({"A2": "000"}, Sheet=rows))
    assert (item.id, item.text, item.subject, item.place) == ("007", "a\r\nb", "12", "in, row 2")
    assert item.facts.at == "2026-03-04T09:30:00.000000Z"


def test_two_sheets_of_items_need_a_choice():
    content = workbook(March=[["text"], ["a"]], April=[["text"], ["b"]])
    with pytest.raises(InputError, match=r'"March", "April".*--sheet'):
        read(content)
    with pytest.raises(InputError, match="no sheet 'May'"):
        read(content, sheet="May")
    assert texts(content, sheet="april") == texts(content, sheet="2") == ["b"]


def test_a_workbook_that_unpacks_to_far_more_than_its_size_is_refused():
    saved = io.BytesIO(workbook(Sheet=TABLE))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 20_000_000)
    with pytest.raises(InputError, match="unpacks to 20 MB"):
        read(saved.getvalue())


def test_our_own_csv_reads_back_without_its_apostrophes():
    typed = ["=1+1", "-5 stars", " @ann", "'tis fine"]
    saved = io.StringIO()
    write_csv(saved, [{"text": text, "labels": {"intent": "praise"}} for text in typed])
    assert texts(saved.getvalue()) == typed
    assert texts("text\n'=1+1\n") == ["'=1+1"]
    assert undefused("'=1+1") == "=1+1"


@pytest.mark.parametrize(("source", "message"), [("gone.csv", "no such file"), (".", "folder"), ({}, "list of dicts")])
def test_a_source_that_cannot_be_read_says_why(source, message):
    with pytest.raises(InputError, match=message):
        list(read_items(source, ReadOptions()))


def with_shared_strings(strings, prolog=""):
    """A workbook of one column, saved as Excel does: the cells are numbers into a table of texts."""
    namespace = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    with zipfile.ZipFile(io.BytesIO(workbook(Sheet=[]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    rows = "".join(f'<row><c t="s"><v>{index}</v></c></row>' for index in range(len(strings)))
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {namespace}><sheetData>{rows}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"{prolog}<sst {namespace}>{''.join(f'<si>{s}</si>' for s in strings)}</sst>"
    override = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", override)
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_excel_s_table_of_texts_is_read_without_its_formatting():
    bold = "<r><t>Größe </t></r><r><rPr><b/></rPr><t>zählt</t></r><rPh><t>pronunciation</t></rPh>"
    content = with_shared_strings(["<t>text</t>", bold, "<t/>", "<t>a_x005F_x000D_b</t>"])
    assert texts(content) == ["Größe zählt", "a_x000D_b"]


def test_a_workbook_that_defines_xml_entities_is_refused():
    with pytest.raises(InputError, match="not a readable xlsx"):
        read(with_shared_strings(["<t>text</t>", "<t>&a;</t>"], prolog='<!DOCTYPE sst [<!ENTITY a "aaaa">]>'))
