from pathlib import Path

import pytest
from planted import predict_round, simple_round

from support import sql

OPTIONS = ["stay safe", "ride my zebra"]


def words_remain():
    return any(b"zebra" in path.read_bytes() for path in Path().glob("onrecord.db*"))


@pytest.mark.parametrize("command", ["predict", "tag"])
def test_a_round_whose_item_never_arrived_is_erased_by_its_id(game, cli, command):
    if command == "predict":
        game.predict("ann", OPTIONS, item="n1")
    else:
        game.tag([{"id": "n1", "options": OPTIONS}])
    assert words_remain()
    assert cli.json("forget", "--item", "n1", "--yes")["events"] == 1
    assert not words_remain()
    assert not cli.json("forget", "--item", "n1", "--yes")["new"]
    assert "readmit" in cli("predict", "ann", "--option", "a", "--option", "b", "--item", "n1", code=2).stderr


def test_erasing_an_item_keeps_only_the_predictions_made_with_another_id(game):
    game.classify([simple_round(f"h{number}") for number in range(4)])
    for name, item in (("x", "x"), ("y", "y"), ("z", None)):
        predict_round(game, simple_round(name), item=item)
        game.classify([simple_round(name)])
    assert {each.n for each in game.sync()} == {3}
    game.forget(item="x")
    assert sql("SELECT item, status FROM predictions") == [("y", "scored")]
    assert {each.n for each in game.sync()} == {1}
