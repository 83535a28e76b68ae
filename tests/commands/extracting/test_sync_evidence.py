"""Predictions as evidence about a prompt version, in `diff` and `audit drift`."""

from pathlib import Path

import pytest
from planted import game_pack, planted_rounds, play, simple_round

from onrecord.commands.extracting import predict_better


def backfilled(ledger, version, **keywords):
    pack = game_pack(version)
    for label, word in keywords.items():
        pack["fields"]["driver"]["labels"][label]["keywords"] = [word]
    ledger.pack_ratify(pack)
    ledger.backfill(version)


def test_diff_says_with_no_gold_that_scrambled_labels_predict_worse(game, cli):
    game.classify(planted_rounds(16, 14))
    backfilled(game, "scrambled", safety="thrill", thrill="help", care="prestige", status="safe")
    found = cli.json("diff", "game-v1", "scrambled")["predictions"]
    assert (found["verdict"], found["rule"]["n"], found["sampled"]) == ("worse", 16 * 11, False)
    assert found["labels_alone"]["accuracy_a"] > found["labels_alone"]["accuracy_b"] + 0.3
    assert found["rule"]["accuracy_a"] == pytest.approx(game.backtest().accuracy["rule"], abs=1e-4)
    printed = cli("diff", "scrambled", "game-v1", "--html", "report.html").stdout
    assert "Profiles predict choices: better" in printed
    assert "Profiles predict choices: better" in Path("report.html").read_text(encoding="utf-8")


def test_the_same_labels_predict_the_same_and_a_large_ledger_is_sampled(game, monkeypatch):
    game.classify(planted_rounds(6, 5))
    backfilled(game, "same")
    monkeypatch.setattr(predict_better, "MAX_ITEMS", 10)
    found = game.diff("game-v1", "same").predictions
    assert (found.verdict, found.subjects, found.sampled) == ("unchanged", 2, True)


def test_a_ledger_without_rounds_has_no_such_section(game):
    game.classify([{"subject": "ann", "text": f"safe {number}"} for number in range(6)])
    backfilled(game, "same")
    assert game.diff("game-v1", "same").predictions is None


@pytest.mark.parametrize(("hits", "falls"), [((1, 1, 0), True), ((1, 1, 1), False), ((0, 0, 1), False)])
def test_only_a_real_drop_in_the_sync_score_is_flagged(game, cli, hits, falls):
    subjects = [f"s{number}" for number in range(20)]
    game.classify([simple_round(f"{name}h{n}", subject=name, at="2026-01-01") for name in subjects for n in range(8)])
    for month, hit in enumerate(hits, 2):
        taken = {"at": f"2026-0{month}-01", "driver": "safety" if hit else "care", "text": "safe"}
        play(game, [simple_round(f"{name}m{month}", subject=name, **taken) for name in subjects], together=20)
    audit = cli.json("audit", "drift")
    assert [window["sync_rate"] for window in audit["windows"]] == [None, *hits]
    flags = [flag["message"] for flag in audit["flags"] if flag["measure"] == "sync"]
    assert flags == ["the sync score fell from 100.0% to 0.0% in 2026-04-01"] * falls
