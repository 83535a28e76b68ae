"""The declared graph is held against what really changes."""

import json
import random

import msgspec
import pytest
from planted import DRIVERS, game_pack, planted_rounds, predict_round

import onrecord
from support import prompt_pack, sql

FIELDS = {"driver": DRIVERS, "tone": ("glad", "sad"), "triggers": ("hurry", "money")}


def plain(value):
    """Without the positions and times, which differ from ledger to ledger."""
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items() if key not in ("position", "updated_at")}
    return [plain(part) for part in value] if isinstance(value, list | tuple) else value


def fake_model(changed):
    """A model whose output for `changed` is another. All else that it says follows from what it is sent."""

    def ask(request):
        def one_of(labels, part, salt=""):
            return random.Random(f"{salt}{request.text}{part == changed != ''}").choice(labels)

        wanted = request.schema["properties"]
        if "driver" in wanted:
            labels = {name: one_of(labels, name, name) for name, labels in FIELDS.items()}
            return labels | {"triggers": [labels["triggers"]]}
        if "option" in wanted:
            return {"option": one_of([1, 2, 3, 4], ""), "confidence": 0.8, "reason": "So."}
        if "line_1" in wanted:
            return json.loads(request.text)
        tags = {f"option_{n}": one_of(DRIVERS, "tagger", n) for n in range(1, 5)}
        return tags | {f"{key}_confidence": 1 for key in tags} | {"triggers": [one_of(FIELDS["triggers"], "tagger")]}

    return ask


def signals(changed):
    """Every node of the graph, as it is observed in a ledger of its own."""
    onrecord.register_provider("fake", fake_model(changed))
    path = f"{changed or 'base'}.db"
    rows = [
        row | {"text": f"{row['text']} gladly in a hurry {n}", "category": "ab"[n // 3 % 2], "mode": "solo"}
        for n, row in enumerate(planted_rounds(3, 14, tagged=False))
    ]
    with onrecord.open(path) as ledger:
        ledger.pack_ratify(game_pack(model="fake:1"))
        tagged = ledger.tag(rows[:12] + rows[30:]).rows
        ledger.classify(rows[:30])
        predictions = [predict_round(ledger, row, category=row["category"]) for row in rows[30:]]
        ledger.classify(rows[30:])
        labels, profiles = ledger.labels(), plain(msgspec.to_builtins(ledger.profile()))
        writers = {
            "learning_note": ledger.learning_note,
            "context_block": ledger.summarize,
            "headlines": ledger.insights,
        }
        seen = {name: [write(f"s{n}").text for n in range(3)] for name, write in writers.items()}
        seen |= {name: [each[name] for each in profiles] for name in profiles[0]}
        for name in FIELDS:
            seen[f"labels.{name}"] = [each.labels[name] for each in labels]
            seen[f"distributions.{name}"] = [each["distributions"][name] for each in profiles]
        seen |= {
            "classifier_disagreements": sql("SELECT item, field, model_label FROM classifier_disagreements", path=path),
            "option_drivers": [row.option_drivers for row in tagged],
            "scenario_triggers": [row.triggers for row in tagged],
            "rule_predictor": [each.rule for each in predictions],
            "model_predictor": [each.model for each in predictions],
            "ensemble": [each.ensemble for each in predictions],
            "sync_score": ledger.sync(),
        }
        audit = ledger.audit_extractions("game-v1")
    return {name: seen[name] for name in audit.graph["game"].keys() - {"classifier", "scenario_tagger"}}, audit


def test_exactly_the_declared_consumers_change():
    base, audit = signals("")
    declared = {field: {f"labels.{field}", *reached} for field, reached in audit.bump.by_field.items()}
    downstream = {each.name: set(each.downstream) for each in audit.extractions if each.task == "game"}
    declared["tagger"] = downstream["scenario_tagger"]
    moved = {part: {name for name, value in signals(part)[0].items() if value != base[name]} for part in declared}
    assert {part: moved[part] ^ declared[part] for part in declared} == {part: set() for part in declared}
    assert set().union(*(moved[field] for field in FIELDS)) == downstream["game_classifier"]
    assert audit.bump.unmoved == ["option_preferences"]


def test_an_empty_folder_lists_the_eight_extractions(cli):
    classes = {each["name"]: each["class"] for each in cli.json("audit", "extractions")["extractions"]}
    assert classes == {
        **dict.fromkeys(["driver_classifier", "note_stance_classifier", "scenario_tagger"], "silent"),
        **dict.fromkeys(["rule_predictor", "model_predictor"], "observable"),
        **dict.fromkeys(["learning_note", "context_block", "headlines"], "terminal"),
    }


def test_a_users_own_task_appears_with_no_code(ledger, cli):
    ledger.pack_ratify(prompt_pack())
    assert "support_classifier  [silent]" in cli("audit", "extractions").stdout
    drawn = cli("audit", "extractions", "--task", "support", "--mermaid").stdout
    assert drawn.startswith("flowchart LR")
    assert 't0n1["labels.intent"]' in drawn
    assert "t0n0 --> t0n1" in drawn


def test_the_rates_are_live(game):
    rows = list(planted_rounds(1, 4))
    for row in rows:
        predict_round(game, row)
        game.classify([row])
    game.tag([{"options": ["be safe", "b", "c", "d"]}])
    game.summarize("s0")
    rates = {x.name: (x.n, x.missing_rate, x.fallback_rate) for x in game.audit_extractions(task="game").extractions}
    assert rates == {
        "game_classifier": (4, 0, 0),
        "scenario_tagger": (4, 0.75, 0),
        "rule_predictor": (4, 0.75, 0),
        "model_predictor": (4, 0.75, 0.25),
        "learning_note": (0, None, None),
        "context_block": (1, 0, 1),
        "headlines": (0, None, None),
    }


@pytest.mark.parametrize(
    ("change", "moves", "unmoved"),
    [
        ({"profile": {"alpha": 0.5}}, "distributions.driver", "authenticity"),
        ({"extractions": {"predictor": "Think."}}, "sync_score", "rule_predictor"),
        ({"fields": game_pack()["fields"] | {"tone": {"labels": {"flat": {}}}}}, "context_block", "chosen_drivers"),
        ({"normalize_verbal_style": True}, "authenticity", "option_preferences"),
    ],
)
def test_a_bump_moves_what_reads_the_part_that_changed(game, cli, change, moves, unmoved):
    game.classify(planted_rounds(1, 1))
    game.pack_ratify(game_pack("game-v2", **change))
    bump = game.audit_extractions("game-v2").bump
    assert (bump.against, moves in bump.moves, unmoved in bump.unmoved) == ("game-v1", True, True)
    assert "A bump from game-v1 to game-v2" in cli("audit", "extractions", "--prompt", "game-v2").stdout
