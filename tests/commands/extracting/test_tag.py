from pathlib import Path

import pytest
from loopback import Answer
from planted import game_pack

from onrecord.commands.labelling.recording import known_item
from support import sql, write_jsonl

SCENE = {"scenario": "You must hurry.", "options": ["stay safe", "help out", "wait and see"]}
ROUND = {"id": "r1", "subject": "ann", "text": "I wanted to be safe", "choice": "help out", **SCENE}
FOUND = (("hurry",), ("safety", "care", None))


def tags(ledger, item="r1"):
    facts = known_item(ledger.store, "game", item).event.facts
    return facts.triggers, facts.option_drivers


def test_tags_reach_recorded_items_and_feed_authenticity(game, cli):
    game.classify([ROUND, ROUND | {"id": "r2", "subject": "bo"}])
    assert game.profile("ann")[0].authenticity is None
    [row] = cli.json("tag", write_jsonl("rounds.jsonl", [ROUND]))["rows"]
    assert (row["triggers"], row["option_drivers"]) == (["hurry"], ["safety", "care", None])
    assert tags(game) == tags(game, "r2") == FOUND
    [profile] = game.profile("ann")
    assert (profile.authenticity.rate, profile.context_rules["hurry"].driver) == (0, "care")


def test_scenarios_without_a_reason_are_tagged_before_any_round(game, cli):
    Path("scenarios.csv").write_text("scenario,options\nYou must hurry.,stay safe|help out|wait and see\n")
    assert "safety" in cli("tag", "scenarios.csv").stdout
    game.classify([ROUND])
    assert tags(game) == FOUND


def test_tagging_or_classifying_again_records_nothing(game):
    partly = ROUND | {"option_drivers": [None, "status", None]}
    game.classify([partly])
    game.tag([partly])
    head = game.store.head()
    assert (game.tag([partly]).cached, game.classify([partly]).amended, game.store.head()) == (1, 0, head)
    assert tags(game) == (("hurry",), ("safety", "status", None))


def test_the_authors_tag_wins_when_it_comes_later_and_outlasts_a_new_tagger(game):
    game.classify([ROUND])
    game.tag([ROUND])
    game.classify([ROUND | {"option_drivers": ["safety", None, "thrill"], "triggers": ["money"]}])
    assert tags(game) == (("money",), ("safety", "care", "thrill"))
    other = game_pack("game-v2")
    other["fields"]["driver"]["labels"] = {"status": {"keywords": ["safe", "help", "wait"]}}
    game.pack_ratify(other)
    game.tag([SCENE], prompt="game-v2")
    assert tags(game) == (("money",), ("safety", "status", "thrill"))


def test_the_authors_tags_in_the_tagged_file_win_for_their_own_round_or_for_all(game):
    game.tag([ROUND | {"option_drivers": ["status", None, None]}, ROUND | {"id": "r2"}])
    game.classify([ROUND, ROUND | {"id": "r2"}])
    assert (tags(game)[1], tags(game, "r2")) == (("status", "care", None), FOUND)
    game.tag([SCENE | {"option_drivers": ["thrill", None, "thrill"]}])
    assert (tags(game)[1], tags(game, "r2")[1]) == (("status", "care", "thrill"), ("thrill", "care", "thrill"))


def test_new_options_lose_the_tags_of_the_old(game):
    game.classify([ROUND])
    game.tag([{"id": "r1"}])
    assert tags(game) == FOUND
    game.classify([ROUND | {"options": ["help out", "leave"]}])
    assert tags(game) == (None, None)


def test_keywords_that_conflict_give_no_tag(game):
    [row] = game.tag([{"options": ["a safe thrill", "nothing"]}]).rows
    assert (row.triggers, row.option_drivers) == (None, None)


def test_a_hosted_tagger_is_asked_once_a_scenario_and_its_tags_feed_the_predictors(hosted, server):
    reply = {"triggers": ["money"], "option_1": "care", "option_2": "(unclear)", "option_3": "safety"}
    reply |= {"option_1_confidence": 0.2, "option_2_confidence": 0.9, "option_3_confidence": 0.9}
    server.respond = lambda call: Answer(content=reply)
    scene = {"scenario": "A fork.", "options": ["left", "ahead", "right"]}
    run = hosted.tag([scene | {"id": "a"}, scene | {"id": "b"}])
    assert [(row.triggers, row.option_drivers) for row in run.rows] == [(("money",), (None, None, "safety"))] * 2
    assert (hosted.tag([scene]).cost_usd, len(server.calls)) == (0, 1)
    assert sql("SELECT sum(cost_usd) FROM scenario_tags") == [(run.cost_usd,)]
    hosted.classify([{"subject": "ann", "text": f"safe {number}"} for number in range(3)])
    assert hosted.predict("ann", scene["options"], scenario="A fork.").rule.option == "right"


@pytest.mark.parametrize("answer", [Answer(status=401), Answer(content={"option_1": "greed", "triggers": []})])
def test_a_failing_tagger_gives_null_and_is_tried_again(hosted, server, cli, answer):
    hosted.classify([ROUND])
    server.respond = lambda call: answer
    run = cli.json("tag", write_jsonl("rounds.jsonl", [ROUND]), code=1)
    assert (run["failed"], run["rows"][0]["option_drivers"], tags(hosted)) == (1, None, (None, None))
    server.respond = lambda call: Answer()
    assert cli.json("tag", "rounds.jsonl")["amended"] == 1


def test_a_fully_tagged_scenario_costs_no_call_and_a_cap_is_kept(hosted, server):
    assert hosted.tag([SCENE | {"triggers": ["money"], "option_drivers": ["care"] * 3}]).failed == 0
    assert hosted.tag([{"options": ["a", "b"]}], max_cost=0).rows[0].failure == "budget"
    assert server.calls == []


@pytest.mark.usefixtures("embedded_model")
def test_the_embedded_tagger_leaves_a_vague_option_untagged(ledger):
    [row] = ledger.tag([{"options": ["Keep my family safe and secure", "The second one"]}]).rows
    assert row.option_drivers == ("security", None)


def test_a_file_with_nothing_to_tag_or_with_a_bad_row_records_nothing(game, cli):
    assert "--map" in cli("tag", write_jsonl("a.jsonl", [{"text": "hello"}]), code=2).stderr
    bad = write_jsonl("b.jsonl", [SCENE, SCENE | {"option_drivers": ["care"]}])
    assert "line 2" in cli("tag", bad, code=2).stderr
    assert sql("SELECT count(*) FROM scenario_tags") == [(0,)]
    assert cli.json("tag", bad, "--skip-bad-rows")["rejected"] == 1


def test_forgetting_an_item_without_a_subject_erases_a_tagged_row_that_names_one(game):
    private = ROUND | {"scenario": "My zebra is ill."}
    game.classify([private | {"subject": None}])
    [row] = game.tag([private]).rows
    game.forget(item="r1")
    assert not [path for path in Path().glob("onrecord.db*") if b"zebra" in path.read_bytes()]
    assert (row.id, row.subject) == ("r1", "ann")
