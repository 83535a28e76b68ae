import csv
import json

import pytest
from planted import simple_round

from support import write_jsonl


@pytest.mark.parametrize(
    ("command", "column", "value"),
    [
        (["tag", "rounds.jsonl"], "id", "h3"),
        (["backtest", "--rounds"], "item", "h3"),
        (["backtest"], "item", "h3"),
        (["audit", "extractions"], "class", "terminal"),
    ],
)
def test_a_list_comes_as_csv_and_as_json_lines(game, cli, command, column, value):
    game.classify(write_jsonl("rounds.jsonl", [simple_round(f"h{number}") for number in range(4)]))
    from_csv = [row[column] for row in csv.DictReader(cli(*command, "--csv").stdout.splitlines())]
    assert value in from_csv
    assert [json.loads(line)[column] for line in cli(*command, "--nl").stdout.splitlines()] == from_csv
