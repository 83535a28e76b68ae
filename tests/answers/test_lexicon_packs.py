import json
import shutil
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import onrecord
from onrecord.commands.answering.stored_index import StoredIndex
from onrecord.domain.answers.answer import Setting, Solved, answer
from onrecord.domain.answers.conversation import Conversation
from onrecord.domain.answers.identity import Identity
from onrecord.domain.answers.lexicon import PackIndex
from onrecord.domain.answers.mounts import DEFAULT_MOUNTS
from onrecord.domain.answers.resolver import Resolver
from onrecord.domain.packs.ratification import examine
from onrecord.packs import loader
from support import sql, tamper

COGNITION, RELATIONS = "en_core_cognition_v1", "en_core_relations_v1"
BODIES = {pack: examine(loader.read_pack(loader.builtin_packs()[pack])).body for pack in DEFAULT_MOUNTS}
BUILTIN = Resolver(map(PackIndex, BODIES.values()))
IDENTITY = Identity(examine({"kind": "identity", "id": "plain"}).body)
QUESTION_WORDS = ("what", "is", "why", "does", "no", "a", "of", "truth", "light", "and", "vs", "how", "i")
GLOSSARY = """Term,Definition,Domains
Churn,"The share of customers who leave, per month.",metrics; retention
Net revenue retention (NRR),Revenue kept from existing customers.,metrics|finance
C++,A language.,
C#,Another language.,tools
"""


def entry(lemma, **changes):
    return {"lemma": lemma, "semantic_domains": ["misc"], "gloss": f"About {lemma}."} | changes


def pack(pack_id, *entries):
    return {"kind": "lexicon", "id": pack_id, "source": "Handbook", "lexicon": list(entries)}


def test_the_builtin_packs_are_mounted_with_cognition_before_relations(cli):
    mounted = ["en_minimal_v1", COGNITION, RELATIONS, "he_logos_micro_v1", "grc_logos_micro_v1"]
    assert cli.json("pack", "mounts")["mounted"] == mounted
    assert len(BODIES[COGNITION]["lexicon"]) >= 100


def test_every_builtin_spelling_can_be_asked_about_and_no_two_packs_share_one():
    setting = Setting(IDENTITY, "", BUILTIN, ())
    for pack_id, body in BODIES.items():
        for row in body["lexicon"]:
            for spelling in (row["lemma"], *row.get("forms", ())):
                given = answer(f"What is {spelling}?", setting, Conversation())
                assert f"{row['lemma']} — pack-grounded ({pack_id})" in given.surface
                assert (given.hedge is None) == ("attestation" not in row)


def test_every_builtin_chain_can_be_verified():
    setting = Setting(IDENTITY, "", BUILTIN, ())
    for row in (row for body in BODIES.values() for row in body.get("chains", ())):
        claim = f"{row['subject']} {row['relation']} {row['object']}"
        assert (
            f"a ratified chain says that {claim}" in answer(f"Is it true that {claim}", setting, Conversation()).surface
        )


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        *(("PARENT", "parent"), ("families", "family"), ("wives", "wife"), ("grandchildren", "grandchild")),
        *(
            ("analyses", "analysis"),
            ("Mothers in Law", "mother-in-law"),
            ("critical\u00a0 thinking", "critical thinking"),
        ),
        *(("ｔｒｕｔｈ", "truth"), ("tru\u00adth", "truth"), ("ΛΟΓΟΣ", "λόγος"), ("אמת", "אֱמֶת")),
        (unicodedata.normalize("NFD", "ἀλήθεια"), "ἀλήθεια"),
    ],
)
def test_the_resolver_copes_with_case_plurals_phrases_and_unicode(typed, lemma):
    assert BUILTIN.resolve(typed).lemma == lemma


def test_the_resolver_gives_none_for_what_no_pack_has_and_frozen_entries_otherwise():
    assert [BUILTIN.resolve(text) for text in ("", "  ", "zorblax", "../parent/x")] == [None] * 4
    assert Resolver(()).resolve("truth") is None
    with pytest.raises(AttributeError):
        BUILTIN.resolve("truth").gloss = "changed"


def test_the_first_match_wins_under_every_form():
    first, second = PackIndex(pack("a", entry("goose"))), PackIndex(pack("b", entry("goose", forms=["gander"])))
    assert {Resolver([first, second]).resolve(text).pack for text in ("goose", "geese", "gander")} == {"a"}
    assert Resolver([second, first]).resolve("goose").pack == "b"


def test_an_exact_spelling_beats_a_guess():
    resolver = Resolver([PackIndex(pack("a", *map(entry, ("résumé", "resume", "mean", "means", "e-mail"))))])
    assert [resolver.resolve(text).lemma for text in ("resume", "RÉSUMÉS", "means", "email")] == [
        *("resume", "résumé", "means", "e-mail")
    ]


@given(st.text(max_size=60) | st.lists(st.sampled_from(QUESTION_WORDS)).map(" ".join))
def test_any_text_gets_a_grounded_answer_or_the_disclosure(text):
    given = answer(text, Setting(IDENTITY, "", BUILTIN, ()), Conversation())
    assert ("pack-grounded (" if given.grounding_source == "pack" else "insufficient grounding") in given.surface


def test_the_stored_index_and_the_one_in_memory_agree(ledger):
    body = pack("big", *(entry(f"{start}{number}é") for start in ("a", "λ", "𐐨") for number in range(100)))
    (done,) = ledger.pack_ratify(body)
    memory = PackIndex(body)
    with ledger.store.reading() as connection:
        stored = StoredIndex(connection, "big", done.sha)
        for term in ("", "a50é", "a50e", "λ7", "𐐨99é", "\uffff"):
            assert (stored.entry(term), stored.neighbours(term)) == (memory.entry(term), memory.neighbours(term))


def test_each_pack_is_indexed_once(cli, monkeypatch):
    indexed, build = [], PackIndex.__init__
    cli("ask", "What is truth?")
    monkeypatch.setattr(PackIndex, "__init__", lambda self, body: (indexed.append(body["id"]), build(self, body))[1])
    cli("chat", input="What is a parent?\ncompare truth and doubt\nzorblax\n")
    assert indexed == []


def test_mounting_unmounting_and_reordering_are_events(cli, ledger):
    ledger.pack_ratify(pack("trees", entry("parent"), entry("leaf")))
    assert ledger.ask("what is a leaf").grounding_source == "none"
    assert cli.json("pack", "mount", "trees") == {"mounted": [*DEFAULT_MOUNTS, "trees"], "changed": True}
    assert not cli.json("pack", "mount", "trees")["changed"]
    assert f"({RELATIONS})" in ledger.ask("what is a parent").surface
    assert cli.json("pack", "reorder", "trees", RELATIONS)["mounted"][:3] == ["trees", RELATIONS, "en_minimal_v1"]
    assert "(trees)" in ledger.ask("what is a parent").surface
    cli("pack", "unmount", "trees", RELATIONS)
    assert ledger.ask("what is a parent").grounding_source == "none"
    assert cli.json("pack", "mount", RELATIONS, "--first")["mounted"][0] == RELATIONS
    actions = [event["body"]["action"] for event in cli.json("log", "--type", "lexicon")]
    assert actions == ["mount", "reorder", "unmount", "mount"]
    assert ledger.replay().ok


@pytest.mark.parametrize("arguments", [("mount", "nothing"), ("mount", "default_general_v1"), ("unmount", "nothing")])
def test_only_a_known_lexicon_pack_can_be_mounted(cli, arguments):
    cli("pack", *arguments, code=2)
    assert not Path("onrecord.db").exists()


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ([entry("a"), {"lemma": "b", "gloss": "B."}], "lexicon, row 2, semantic_domains"),
        ([entry("Hen"), entry("hen")], "repeats the term of row 1"),
        ([entry("?!")], "lexicon, row 1, lemma"),
        ([entry("hen", gloss=" ")], "lexicon, row 1, gloss"),
        ([entry("hen", semantic_domains=["pack-grounded (other)"])], "tag of an answer"),
        ([entry("hen", validator="run.py")], "not known here"),
        ([], "empty"),
    ],
)
def test_a_broken_pack_is_refused(cli, lines, named):
    Path("mine").mkdir()
    Path("mine/manifest.toml").write_text('kind = "lexicon"\nid = "mine"\n')
    Path("mine/lexicon.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert named in cli("pack", "ratify", "mine", code=2).stderr


def test_a_pack_is_data_and_its_files_are_not_needed_again(cli):
    Path("mine").mkdir()
    Path("mine/manifest.toml").write_text('kind = "lexicon"\nid = "mine"\nsource = "Handbook"\n')
    Path("mine/lexicon.jsonl").write_text(json.dumps(entry("hen")))
    Path("mine/validator.py").write_text("open('ran', 'w')")
    cli("pack", "ratify", "mine")
    shutil.rmtree("mine")
    cli("pack", "mount", "mine")
    assert cli.json("ask", "what are hens")["terms"] == ["hen"]
    assert not Path("ran").exists()


@pytest.mark.parametrize("kind", ["identity", "lexicon"])
def test_a_new_pack_ratifies_as_it_stands(cli, kind):
    cli("pack", "new", kind, "mine")
    assert cli.json("pack", "ratify", "mine.toml")[0]["new"]
    assert cli.json("replay")["ok"]


def assert_answers_without_relations(cli):
    result = cli("ask", "What is a parent?", "--json")
    given = json.loads(result.stdout)
    assert (given["grounding_source"], given["unloaded"]) == ("none", [RELATIONS])
    assert f"Warning: The lexicon pack {RELATIONS} cannot be loaded" in result.stderr
    assert cli.json("ask", "What is truth?")["grounding_source"] == "pack"


def test_a_damaged_index_is_empty_until_it_is_rebuilt(cli):
    cli("ask", "truth")
    sql("UPDATE lexicon_entries SET entry = '{' WHERE pack = ?", (RELATIONS,))
    assert_answers_without_relations(cli)
    assert cli.json("replay")["ok"]
    cli("rebuild")
    assert cli.json("ask", "What is a parent?")["grounding_source"] == "pack"


def test_a_pack_altered_in_the_ledger_has_an_empty_index(cli):
    cli("ask", "truth")
    tamper("UPDATE events SET body = replace(body, '\"gloss\"', '\"x\"') WHERE stream = ?", (f"pack:{RELATIONS}",))
    cli("rebuild")
    assert_answers_without_relations(cli)


def test_a_builtin_pack_with_broken_files_has_an_empty_index(cli, monkeypatch):
    broken = Path(shutil.copytree(loader.builtin_packs()[RELATIONS], "broken"))
    (broken / "lexicon.jsonl").write_text("{not json")
    loader.builtin_source(RELATIONS)  # Keeps the broken files' digest out of the cache that other tests share.
    monkeypatch.setitem(loader.builtin_packs(), RELATIONS, broken)
    assert_answers_without_relations(cli)


def test_an_imported_glossary_answers_at_once_and_bare(cli):
    Path("terms.csv").write_text(GLOSSARY, encoding="utf-8-sig")
    done = cli.json("pack", "import", "terms.csv", "--id", "team")
    assert (done["terms"], done["new"], done["mounted"]) == (4, True, True)
    assert cli("ask", "whats churn", "--identity", "precision_first_v1").stdout.splitlines()[:2] == [
        "Churn — pack-grounded (team): metrics; retention. No session evidence yet.",
        "The share of customers who leave, per month.",
    ]
    assert cli.json("ask", "what does NRR stand for")["terms"] == ["Net revenue retention (NRR)"]
    assert cli.json("ask", "c++ vs c#")["terms"] == ["C++", "C#"]
    Path("copy.txt").write_text(GLOSSARY, encoding="utf-16")
    assert not cli.json("pack", "import", "copy.txt", "--id", "team")["new"]


def test_a_workbook_imports_and_a_row_without_a_source_is_hedged(ledger):
    book = Workbook()
    for row in (("Word", "Meaning", "Source"), ("hen", "A bird.", "Handbook"), (404, "Not found.", None)):
        book.active.append(row)
    book.save("terms.xlsx")
    ledger.pack_import("terms.xlsx", "team")
    assert ledger.ask("what is a hen").hedge is None
    assert ledger.ask("what is a 404").surface.startswith("Reports suggest 404 — pack-grounded (team): glossary.")


def test_bad_rows_are_named_by_line_and_can_be_skipped(cli):
    Path("terms.csv").write_text("term,definition\nhen,A bird.\nHen,A party.\negg,\n!!!,Noise.\nhen,A bird.\n")
    message = cli("pack", "import", "terms.csv", "--id", "team", code=2).stderr
    assert [f"line {number}:" in message for number in (3, 4, 5, 6)] == [True, True, True, False]
    assert not Path("onrecord.db").exists()
    done = cli.json("pack", "import", "terms.csv", "--id", "team", "--skip-bad-rows", "--no-mount")
    assert (done["terms"], done["rejected"], done["mounted"]) == (1, 3, False)


def test_an_import_says_which_terms_another_pack_answers_for(cli):
    Path("terms.csv").write_text("term,definition\nparent,The node above.\n")
    text = cli("pack", "import", "terms.csv", "--id", "trees").stdout
    assert f"(parent); {RELATIONS} answers for those" in text
    assert "onrecord pack reorder trees" in text


@pytest.mark.parametrize("pack_id", [COGNITION, "a × b"])
def test_an_import_needs_an_id_of_its_own(ledger, pack_id):
    with pytest.raises(onrecord.InputError, match="--id"):
        ledger.pack_import([{"term": "hen", "definition": "A bird."}], pack_id)


def test_a_solved_problem_is_reported_bare_with_its_steps():
    solved = Solved(9, "7", None, ("Tom has 3.", "3 + 4 = 7"), "hash")
    given = answer("What is 3 plus 4?", Setting(IDENTITY, "", BUILTIN, ()), Conversation("a"), 1, lambda _: solved)
    assert (given.surface, given.grounding_source, given.solve) == ("The answer is 7.", "solver", 9)
    assert given.notes == ("1. Tom has 3.", "2. 3 + 4 = 7")
