import json

import pytest
from loopback import MODELS, Answer
from planted import DRIVERS, game_pack, planted_rounds, play, predict_round, simple_round, sync_score

import onrecord
from onrecord.domain.extractions import rule
from support import sql, write_jsonl


def history(ledger, rounds=4, driver="safety"):
    ledger.classify([simple_round(f"h{number}", driver) for number in range(rounds)])


def statuses():
    return [status for (status,) in sql("SELECT status FROM predictions ORDER BY position")]


def test_the_rule_predictor_is_null_under_three_rounds(game):
    history(game, 2, "care")
    early = predict_round(game, simple_round("x"))
    assert (early.rule, early.model, early.option) == (None, None, None)
    history(game, 3, "care")
    later = predict_round(game, simple_round("x"))
    assert later.rule.index == DRIVERS.index("care")
    assert 0.25 < later.rule.confidence < 1
    assert "care" in later.rule.reason
    assert (later.model, later.fallback, later.failure) == (later.rule, True, "no_model")


def test_untagged_options_are_read_by_keywords_and_by_words_chosen_before(game):
    history(game, 4, "thrill")
    assert game.predict("ann", ["stay safe", "chase the thrill"]).option == "chase the thrill"
    teas = [
        {"subject": "bo", "text": f"cup {n}", "options": ["a coffee", "green tea"], "choice": "green tea"}
        for n in range(3)
    ]
    game.classify(teas)
    picked = game.predict("bo", ["iced coffee", "mint tea"])
    assert (picked.option, '"tea" was chosen in 3 of the 3' in picked.reason) == ("mint tea", True)


def test_an_option_given_alone_has_the_tag_that_it_had_before_unless_it_had_several(game):
    history(game)
    game.tag([{"scenario": "A fork.", "options": ["left", "right"], "option_drivers": ["care", "safety"]}])
    assert game.predict("ann", ["left", "right"]).option == "right"
    seen = {"subject": "bo", "text": "why", "options": ["yes", "up"]}
    game.classify([seen | {"id": "b1", "option_drivers": ["safety", "thrill"]}])
    assert game.predict("ann", ["left", "up", "yes"]).option == "yes"
    game.classify([seen | {"id": "b2", "option_drivers": ["care", "thrill"]}])
    assert "safety" not in game.predict("ann", ["left", "up", "yes"]).reason


def test_a_trigger_overrules_the_usual_driver(game):
    game.classify([simple_round(f"t{number}", "thrill", triggers=["hurry"]) for number in range(6)])
    history(game, 8)
    assert predict_round(game, simple_round("x")).rule.index == DRIVERS.index("safety")
    assert predict_round(game, simple_round("x"), triggers=["Hurry"]).rule.index == DRIVERS.index("thrill")


def test_a_prediction_is_scored_when_its_item_arrives_with_the_options_in_any_order(game, cli):
    history(game)
    options = ["--option", "chase a thrill", "--option", "stay safe"]
    assert cli.json("predict", "ann", *options, "--item", "n1")["option"] == "stay safe"
    assert "to be scored by item n2" in cli("predict", "ann", *options, "--item", "n2").stdout
    assert cli.json("sync") == []
    rows = [
        {"id": "n1", "subject": "ann", "text": "a", "options": ["Stay safe", "chase a thrill"], "choice": "Stay safe"},
        {"id": "n2", "subject": "ann", "text": "b", "choice": "chase a thrill"},
    ]
    for _ in range(2):
        cli("classify", write_jsonl("rounds.jsonl", rows))
    scores = {each["predictor"]: (each["n"], each["correct"]) for each in cli.json("sync", "ann")}
    assert scores == {"ensemble": (2, 1), "rule": (2, 1)}
    assert "50.0%" in cli("sync").stdout


def test_an_amendment_brings_the_choice_and_a_correction_scores_it_again(game):
    history(game)
    game.classify([simple_round("x", "care", choice=None)])
    predicted = game.predict("ann", item="x")
    assert (predicted.n, predicted.status) == (4, "open"), "its own reason must not count"
    game.classify([simple_round("x", "care")])
    assert sync_score(game) == 0
    game.classify([simple_round("x", "care", choice=predicted.option)])
    assert (sync_score(game), statuses()) == (1, ["scored"])


def test_a_prediction_of_a_known_choice_never_counts(game):
    history(game)
    assert predict_round(game, simple_round("h3")).status == "late"
    game.classify([simple_round("h3", "care")])
    assert (game.sync(), statuses()) == ([], ["late"])


def test_only_the_last_prediction_of_a_round_counts_and_a_stray_choice_voids_it(game):
    history(game)
    for item in ("x", "x", "y", "z"):
        predict_round(game, simple_round(item))
    stray = simple_round("y", options=["this", "that"], option_drivers=None, choice="that")
    game.classify([simple_round("x"), stray, simple_round("z", subject="bo")])
    assert statuses() == ["replaced", "scored", "void", "void"]
    assert {each.n for each in game.sync()} == {1}


def test_without_an_id_it_waits_for_the_next_round_with_the_same_options(game):
    history(game)
    row = simple_round("x")
    predict_round(game, row, item=None)
    game.classify([simple_round("other"), row | {"id": "bo's", "subject": "bo"}, row, row | {"id": "again"}])
    assert sql("SELECT item, status FROM predictions") == [("x", "scored")]
    assert sql("SELECT count(*) FROM events WHERE type = 'prediction.scored.v1'") == [(1,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ann", "--option", "a"], "2 to 50"),
        (["ann", "--option", "a", "--option", " A"], "twice"),
        (["ann", "--option", "a", "--option", ""], "empty"),
        ([" ", "--option", "a", "--option", "b"], "subject is empty"),
        (["ann", "--option", "a", "--option", "b", "--option-driver", "care"], "2 options but 1"),
        (["bo", "--option", "a", "--option", "b", "--item", "h1"], 'an item of "ann"'),
    ],
)
def test_a_bad_round_is_refused(game, cli, arguments, message):
    history(game)
    assert message in cli("predict", *arguments, code=2).stderr
    assert statuses() == []


@pytest.mark.parametrize("model", MODELS.values())
def test_a_hosted_model_is_capped_for_a_new_subject(ledger, server, model):
    ledger.pack_ratify(game_pack(extractions={"model": model, "predictor": "Guess well."}))
    server.respond = lambda call: Answer(content={"option": 2, "confidence": 0.99, "reason": "A\x00 hunch."})
    new = predict_round(ledger, simple_round("x"))
    assert (new.rule, new.model.index, new.confidence, new.reason) == (None, 1, 0.6, "A hunch.")
    history(ledger, 5)
    known = predict_round(ledger, simple_round("x"))
    assert (known.model.confidence, known.fallback, known.cost_usd > 0) == (0.99, False, True)
    sent = server.calls[-1]
    assert sent.system.startswith("Guess well.")
    assert json.loads(sent.text)["profile"]["chosen_drivers"] == {"safety": 1}
    assert "ann" not in sent.text


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (Answer(content="no idea"), "not_json"),
        (Answer(content={"option": 9, "confidence": 1, "reason": "x"}), "outside_vocabulary"),
        (Answer(content={"option": 1, "confidence": 70, "reason": "x"}), "missing_field"),
        (Answer(stop="cut"), "cut_short"),
        (Answer(status=401), "unavailable"),
    ],
)
def test_a_failing_model_gives_way_to_the_rule_predictor_else_to_null(hosted, server, answer, failure):
    server.respond = lambda call: answer
    assert predict_round(hosted, simple_round("x")).option is None
    history(hosted)
    result = predict_round(hosted, simple_round("x"))
    assert (result.failure, result.model, result.weights) == (failure, result.rule, {"rule": 1})
    hosted.classify([simple_round("x")])
    assert [each.predictor for each in hosted.sync()] == ["ensemble", "rule"]


def test_with_no_key_the_rule_predictor_stands_in(ledger, cli):
    ledger.pack_ratify(game_pack(extractions={"model": MODELS["openai"]}))
    history(ledger)
    result = cli("predict", "ann", "--option", "a thrill", "--option", "be safe")
    assert "ann will choose: be safe" in result.stdout
    assert "OPENAI_API_KEY" in result.stderr


def test_the_ensemble_comes_to_follow_the_predictor_with_the_better_record(hosted, server):
    history(hosted, 6)
    server.respond = lambda call: Answer(content={"option": 2, "confidence": 0.99, "reason": "Sure of it."})
    first = predict_round(hosted, simple_round("x"))
    assert (first.weights, first.ensemble.index) == ({"rule": 0.5, "model": 0.5}, 1)
    play(hosted, [simple_round(f"n{number}") for number in range(3)])
    later = predict_round(hosted, simple_round("x"))
    assert (later.weights["rule"], later.ensemble.index) == (pytest.approx(16 / 17, abs=1e-4), 0)


@pytest.mark.usefixtures("embedded_model")
def test_the_embedded_model_predicts_from_one_round(ledger):
    options = ["Go skydiving for the excitement", "Buy insurance against accidents"]
    assert ledger.predict("ann", options).failure == "no_profile"
    ledger.classify_text("I want to be safe and protected from harm.", subject="ann")
    result = ledger.predict("ann", options)
    assert (result.rule, result.option, result.confidence) == (None, options[1], 0.6)


def test_replay_notices_a_predictor_that_changed_without_a_new_engine(game, monkeypatch, tampers):
    history(game)
    predict_round(game, simple_round("x"))
    monkeypatch.setattr(rule, "DOUBT", 9.0)
    assert game.replay().mismatched == 1


def test_settings_of_extractions_cost_no_new_labels(ledger, server):
    ledger.pack_ratify(game_pack(model=MODELS["openai"]))
    history(ledger, 1)
    ledger.pack_ratify(game_pack("game-v2", MODELS["openai"], extractions={"predictor": "Think."}))
    assert (ledger.backfill("game-v2").reused, len(server.calls)) == (1, 1)
    with pytest.raises(onrecord.InputError, match=r"extractions\.parameters\.api_key"):
        ledger.pack_ratify(game_pack("game-v3", extractions={"parameters": {"api_key": "x"}}))


def test_on_planted_drivers_the_ensemble_beats_the_commonest_choice_by_15_points(game):
    play(game, planted_rounds(20, 15), together=20)
    tested = game.backtest()
    assert sync_score(game) == pytest.approx(tested.accuracy["ensemble"], abs=1e-6), "live and backtest must agree"
    assert tested.accuracy["ensemble"] >= max(tested.commonest, tested.commonest_hindsight) + 0.15


def test_no_later_round_leaks_into_a_backtest(game):
    rows = [row | {"at": f"2026-01-{1 + index // 6:02}"} for index, row in enumerate(planted_rounds(6, 12))]
    game.classify(rows[:48][::-1])
    before = game.backtest_rounds()
    assert sum(each.rule is not None for each in before) == 30
    # The last day's own choices and reasons change too: they come after its predictions.
    changed = [row | {"choice": row["options"][0], "text": "hurry, for prestige"} for row in rows[42:]]
    game.classify(changed)
    picks = [[(each.item, each.rule, each.confidence) for each in run[:48]] for run in (before, game.backtest_rounds())]
    assert picks[0] == picks[1]


def test_subjects_who_choose_at_random_are_predicted_no_better_than_chance(game, cli):
    game.classify(planted_rounds(30, 23, loyalty=0))
    tested = cli.json("backtest")
    assert (tested["n"], tested["chance"]) == (600, 0.25)
    assert tested["accuracy"]["ensemble"] == pytest.approx(0.25, abs=0.05)
    assert "commonest choice" in cli("backtest", "s1").stdout


def test_a_backtest_says_when_there_are_no_rounds(game, cli):
    game.classify([{"subject": "ann", "text": "safe"}])
    assert "has no rounds" in cli("backtest", code=2).stderr


def test_other_line_endings_make_no_revision(game):
    game.classify([{"id": "1", "text": "safe\nand sound"}])
    assert game.classify([{"id": "1", "subject": "ann", "text": "safe\r\nand sound"}]).revised == 0
