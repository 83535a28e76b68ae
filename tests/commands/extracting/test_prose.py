from datetime import UTC, datetime
from pathlib import Path

import pytest
from loopback import MODELS, Answer
from planted import planted_rounds, play, simple_round

import onrecord
from onrecord.domain.extractions import claims
from support import sql

WRITERS = ("summarize", "insights", "learning_note")


def rounds(ledger, drivers, **columns):
    ledger.classify([simple_round(f"r{number}", driver, **columns) for number, driver in enumerate(drivers)])


def test_the_context_block_gives_n_and_staleness(game, cli):
    rounds(game, ["care"] * 9, at="2020-01-01")
    block = cli.json("summarize", "ann")
    assert (block["n"], block["stale"], block["source"]) == (9, True, "fixed")
    assert "n=9, last item 2020-01-01" in block["lines"][0]
    assert block["lines"][1] == "ann leans to care in driver (100%, n=9)."
    game.classify([simple_round("new", at=datetime.now(UTC).isoformat())])
    assert "fresh" in cli("summarize", "ann").stdout


def test_there_is_a_text_even_for_nobody(cli):
    assert "Nothing is on record for zed" in cli("summarize", "zed").stdout


def test_headlines_name_what_stands_out(game):
    rounds(game, ["safety"] * 12)
    game.classify([simple_round(f"t{number}", "thrill", triggers=["hurry"]) for number in range(4)])
    text = game.insights("ann").text.casefold()
    assert "under hurry, ann turns to thrill (100% against 25% overall, n=4)" in text
    assert "lately moved toward thrill (4 of the last 5" in text


def test_the_learning_note_says_what_the_last_round_changed(game, cli):
    rounds(game, ["safety", "care"])
    assert "put care ahead of safety in driver for ann (0% to 56%, n=2)" in cli("learning-note", "ann").stdout
    game.classify([{"subject": "ann", "text": "no keyword here"}])
    assert game.learning_note("ann").text == "The last round changed nothing in the profile."


@pytest.mark.parametrize("writer", WRITERS)
def test_a_models_words_are_hedged_by_the_identity_pack(hosted, server, writer):
    rounds(hosted, ["care"] * 2)
    results = [getattr(hosted, writer)("ann", identity=name) for name in (None, "precision_first_v1")]
    assert {(each.source, each.fallback) for each in results} == {("model", False)}
    assert results[0].lines[-1].startswith("Evidence is thin that some words (")
    assert results[0].text != results[1].text


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    "answer",
    [
        Answer(status=401),
        Answer(stop="refused"),
        Answer(content={"line_1": "Her authenticity is low."}),
        Answer(content={"line_1": "She is honest 14% of the time."}),
        Answer(content={"line_1": " "}),
    ],
)
def test_fixed_prose_stands_in_and_authenticity_never_shows(hosted, server, cli, writer, answer):
    rounds(hosted, ["care"] * 7, text="for the prestige")
    assert hosted.profile("ann")[0].authenticity.rate == 0
    server.respond = lambda call: answer
    result = cli.json(writer.replace("_", "-"), "ann")
    assert (result["source"], result["fallback"], "status" in result["text"]) == ("fixed", True, True)
    assert "authentic" not in (str(result) + str([call.body for call in server.calls])).casefold()


def test_a_learning_note_is_tried_shorter_before_fixed_prose(hosted, server):
    rounds(hosted, ["care"], text="I gladly help")
    server.respond = lambda call: Answer(stop="cut" if "line_2" in call.schema["properties"] else "done")
    note = hosted.learning_note("ann")
    assert (note.source, note.failure, len(note.lines), len(server.calls)) == ("shorter", "cut_short", 1, 2)


def test_prose_changes_no_stored_aggregate(hosted):
    play(hosted, planted_rounds(2, 5), together=2)
    hosted.summarize("s1")  # The identity pack ratifies itself on first use.
    apart = {"events", "texts", "prose"}
    names = [name for (name,) in sql("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")]
    names = [name for name in names if name not in apart and "checkpoint" not in name and "projection" not in name]
    assert {"profiles", "sync_scores", "classifications"} <= set(names)

    def aggregates():
        return {name: sql(f"SELECT * FROM {name}") for name in names}, hosted.profile(), hosted.backtest()

    before = aggregates()
    for writer in WRITERS:
        getattr(hosted, writer)("s0")
    assert aggregates() == before
    assert sql("SELECT count(*) FROM prose") == [(4,)]


def test_replay_notices_other_words(game, monkeypatch, tampers):
    rounds(game, ["care"] * 3)
    game.summarize("ann")
    monkeypatch.setattr(claims, "MAX_FIELDS", 0)
    assert game.replay().mismatched == 1


def stored():
    return b"".join(path.read_bytes() for path in Path().glob("onrecord.db*"))


def test_forget_leaves_no_word_of_a_prediction_a_tag_or_prose(hosted, server):
    def respond(call):
        words = {"reason": "secretreason", "line_1": "secretprose", "option": 1, "confidence": 0.9, "triggers": []}
        return Answer(content=words | {"option_1": "care", "option_1_confidence": 1, "option_2": "(unclear)"})

    server.respond = respond
    rounds(hosted, ["care"] * 3)
    shared = {"options": ["north", "south"]}
    hosted.classify([shared | {"id": "bo1", "subject": "bo", "text": "safe", "choice": "north"}])
    hosted.tag(
        [shared | {"subject": "ann"}, {"subject": "ann", "scenario": "secretscene", "options": ["secrettag", "b"]}]
    )
    hosted.predict("ann", ["secretoption", "b"], item="never", scenario="secretquestion")
    play(hosted, [simple_round("secret"[::-1], options=["secretchoice", "b"], option_drivers=None, choice="b")])
    assert [getattr(hosted, writer)("ann").source for writer in WRITERS] == ["model"] * 3
    keys = [
        key.encode() for (key,) in sql("SELECT round_key FROM predictions UNION SELECT scene_key FROM scenario_tags")
    ]
    assert b"secretprose" in stored()
    hosted.forget("ann")
    assert [word for word in (b"secret", *keys) if word in stored()] == []
    assert [sql(f"SELECT * FROM {name}") for name in ("predictions", "prose", "scenario_tags")] == [[], [], []]
    with pytest.raises(onrecord.InputError, match="erased"):
        hosted.predict("ann", ["a", "b"])
    assert (hosted.tag([shared | {"subject": "ann"}]).erased, hosted.summarize("ann").n) == (1, 0)
    hosted.classify([shared | {"id": "bo1", "subject": "bo", "text": "safe", "category": "roads"}])
    assert hosted.profile("bo")[0].chosen_drivers.driver == "care", "another subject keeps the tags"


def test_forgetting_one_item_leaves_no_quote_of_it_in_a_later_prediction(hosted, server):
    server.respond = lambda call: Answer(content={"option": 1, "confidence": 0.9, "reason": call.text[:500]})
    rounds(hosted, ["care"] * 3)
    play(hosted, [simple_round("x", options=["secretchoice", "b"], option_drivers=None, choice="secretchoice")])
    play(hosted, [simple_round("y")])
    hosted.predict("ann", simple_round("z")["options"], item="z")
    hosted.forget(item="x")
    assert b"secretchoice" not in stored()
    assert hosted.classify([simple_round("z")]).classified == 1


def note_version(ledger, model):
    body = ledger.pack_show("note-stance-v1").body
    ledger.pack_ratify(body | {"version": "notes-v2", "model": model})


@pytest.mark.usefixtures("embedded_model")
def test_a_notes_stance_is_a_second_task_that_leaves_the_first_the_default(cli):
    cli("classify", "--text", "I wanted to be safe.", "--subject", "ann")
    note = cli.json("classify", "--task", "note_stance", "--subject", "ann", "--text", "No way, this is not like me.")
    assert note["label"]["labels"] == {"stance": "disagrees"}
    assert [each["task"] for each in cli.json("profile")] == ["driver"]


@pytest.mark.parametrize(
    ("model", "stance", "source"), [("keyword", "agrees", "keyword"), (MODELS["openai"], "neutral", "keyword_fallback")]
)
def test_a_stance_comes_from_keywords_but_a_failed_model_gives_neutral(ledger, model, stance, source):
    note_version(ledger, model)
    label = ledger.classify_text("I agree, spot on.", subject="ann", task="note_stance").label
    assert (label.labels, label.source) == ({"stance": stance}, source)
    assert ledger.summarize("ann").task == "driver"
