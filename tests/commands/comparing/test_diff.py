import json
import random
from collections import Counter
from pathlib import Path

import pytest
from comparisons import LABELS, field, outcomes, ratify, versions
from loopback import MODELS, Answer, Loopback

from onrecord.commands.comparing import pairs
from support import sql

TWO_FIELDS = {"fields": {"intent": field(), "tone": field()}}


def test_27_fixed_and_34_broken_is_inconclusive(cli, ledger):
    versions(ledger, outcomes(fixed=27, broken=34, right=939))
    result = cli.json("diff", "a", "b")
    intent = result["fields"]["intent"]
    assert (result["compared"], result["missing"], result["profiles_moved"]) == (1000, 0, 0)
    assert (intent["verdict"], intent["flipped"]) == ("inconclusive", 61)
    gold = intent["gold"]
    assert [gold[key] for key in ("n", "fixed", "broken", "accuracy_a", "accuracy_b")] == [1000, 27, 34, 0.973, 0.966]
    assert round(gold["p_value"], 2) == 0.44
    assert gold["interval"][0] < -0.007 < 0 < gold["interval"][1]
    assert cli("diff", "a", "b").stdout.startswith("INCONCLUSIVE: ")


def test_the_first_line_gives_the_verdict_and_a_gate_follows_it(cli, ledger):
    versions(ledger, outcomes(fixed=14, broken=2, right=24))
    first = cli("diff", "a", "b", "--fail-on", "worse").stdout.splitlines()[0]
    assert first == "BETTER: b is better than a: intent accuracy 65.0% → 95.0% (14 fixed, 2 broken, p = 0.004)."
    assert cli("diff", "b", "a", "--fail-on", "worse", code=1).stdout.startswith("WORSE: a is worse than b")
    cli("diff", "a", "b", "--fail-on", "changed", code=1)
    cli("diff", "a", "a", "--fail-on", "changed")


def test_without_gold_a_version_is_never_better(cli, ledger):
    versions(ledger, [{"a": "praise", "b": "refund", "text": "a refund please"}] * 30)
    result = ledger.diff("a", "b")
    assert (result.verdict, result.fields["intent"].gold) == ("changed", None)
    assert (result.fields["intent"].disagreement_rate.a, result.fields["intent"].disagreement_rate.b) == (1, 0)
    assert ledger.diff("a", "a").verdict == "identical"
    assert "no compared item has a gold label" in cli("diff", "a", "b", "--fail-on", "worse").stderr


def test_gains_from_a_few_subjects_prove_nothing(ledger):
    versions(ledger, [row for name in "xyz" for row in outcomes(fixed=15, right=5, subject=name)])
    result = ledger.diff("a", "b")
    gold = result.fields["intent"].gold
    assert (result.verdict, gold.fixed, gold.subjects, gold.p_value) == ("inconclusive", 45, 3, 0.25)
    assert "at least 6 subjects" in result.warnings[0]


def both_fields(intents, tones):
    return [
        {side: {"intent": first[side], "tone": second[side]} for side in "ab"}
        | {"gold_intent": "refund", "gold_tone": "refund"}
        for first, second in zip(intents, tones, strict=True)
    ]


def test_the_verdict_is_corrected_for_the_number_of_fields(ledger):
    versions(ledger, both_fields(outcomes(fixed=6), outcomes(right=6)), TWO_FIELDS)
    intent = ledger.diff("a", "b").fields["intent"]
    assert (intent.gold.p_value, intent.gold.p_adjusted, intent.verdict) == (1 / 32, 1 / 16, "inconclusive")


def test_one_worse_field_outweighs_a_better_one(ledger):
    versions(ledger, both_fields(outcomes(fixed=12), outcomes(broken=12)), TWO_FIELDS)
    result = ledger.diff("a", "b")
    assert result.verdict == "worse"
    assert result.summary.endswith("It is better on intent.")


def test_missing_and_outdated_labels_are_no_flips_and_move_no_profile(ledger):
    same, only_a = {"a": "refund", "b": "refund", "subject": "ann"}, {"a": "praise", "subject": "ann"}
    versions(ledger, [same, only_a, same, {"b": "praise"}])
    ledger.import_labels([{"id": "i2", "text": "revised", "label_intent": "delivery"}], prompt="b")
    result = ledger.diff("a", "b")
    assert (result.items, result.compared, result.missing, result.flipped, result.profiles_moved) == (4, 1, 3, 0, 0)
    assert "backfill --prompt a" in result.warnings[0]


def test_a_field_that_an_import_left_empty_is_no_flip(ledger):
    row = {"a": {"intent": "refund", "tone": "praise"}, "b": {"intent": "refund"}, "subject": "ann"}
    versions(ledger, [row], TWO_FIELDS)
    result = ledger.diff("a", "b")
    tone = result.fields["tone"]
    assert (tone.compared, tone.missing, tone.flipped, result.verdict) == (0, 1, 0, "identical")
    assert list(ledger.flips("a", "b")) == []
    assert result.profiles_moved == 0


def test_keywords_that_match_nothing_have_answered(ledger):
    ratify(ledger, "a", "keyword")
    ratify(ledger, "b", "keyword", fields={"intent": {"labels": {"refund": {"keywords": ["money"]}, "praise": {}}}})
    ledger.classify([{"text": "a refund", "gold_intent": "refund"}], prompt="a")
    ledger.backfill("b")
    [flip] = ledger.flips("a", "b")
    assert (flip.a, flip.b, flip.outcome) == ("refund", None, "broken")
    assert ledger.diff("a", "b").fields["intent"].gold.broken == 1


def test_fallbacks_are_counted_apart_and_cost_is_compared(ledger, monkeypatch):
    ratify(ledger, "a", "keyword")
    ratify(ledger, "b", MODELS["openai"])
    ledger.classify([{"text": text, "subject": "ann"} for text in ("refund", "thanks", "boom parcel")], prompt="a")
    replies = {"refund": {"intent": "refund", "intent_confidence": 0.9}, "thanks": {"intent": "praise"}}
    with Loopback() as server:
        server.point_at(monkeypatch).respond = lambda call: Answer(replies.get(call.text, "nonsense"))
        ledger.backfill("b")
    result = ledger.diff("a", "b")
    assert (result.compared, result.missing, result.fallbacks, result.flipped) == (2, 0, 1, 0)
    assert (result.fields["intent"].confidence.a, result.fields["intent"].confidence.b) == (0.5, 0.9)
    assert result.cost_usd.a == 0 < result.cost_usd.b


def test_a_gate_fails_when_nothing_could_be_compared(cli, ledger):
    versions(ledger, [{"a": "refund"}, {"b": "refund"}])
    assert "nothing to compare" in cli("diff", "a", "b", "--fail-on", "worse", "--html", "r.html", code=1).stdout


def test_gold_is_matched_in_any_spelling_and_any_listed_label_is_right(ledger):
    rows = [
        {"a": "refund", "b": "praise", "gold_intent": ["PRAISE", "Refund"]},
        {"a": "refund", "b": "delivery", "gold_intent": " Delivery"},
        {"a": "refund", "b": "refund"},
    ]
    versions(ledger, rows)
    gold = ledger.diff("a", "b").fields["intent"].gold
    assert (gold.n, gold.accuracy_a, gold.accuracy_b, gold.fixed) == (2, 0.5, 1, 1)
    assert [flip.outcome for flip in ledger.flips("a", "b")] == ["both_right", "fixed"]


def test_several_labels_are_compared_as_sets(ledger):
    rows = [
        {"a": ["refund", "praise"], "b": ["praise", "refund"], "gold_intent": ["refund", "praise"]},
        {"a": ["refund"], "b": ["refund", "delivery"], "gold_intent": ["refund"]},
    ]
    versions(ledger, rows, {"fields": {"intent": field(many=True)}})
    intent = ledger.diff("a", "b").fields["intent"]
    assert (intent.flipped, intent.gold.broken, intent.gold.accuracy_b) == (1, 1, 0.5)
    assert [(each.label, each.gained, each.lost, each.share_b) for each in intent.shares] == [
        ("delivery", 1, 0, 0.5),
        ("praise", 0, 0, 0.5),
        ("refund", 0, 0, 1),
    ]


def test_labels_and_fields_that_come_and_go_are_named_and_respelling_flips_nothing(cli, ledger):
    before = {"fields": {"intent": field(["refund", "praise"])}, "instructions": "Say what they want."}
    after = {"fields": {"intent": field(["Refund", "other"]), "tone": field()}, "instructions": "Say what they need."}
    versions(ledger, [{"a": "refund", "b": "Refund", "subject": "ann"}], before, after)
    result = ledger.diff("a", "b")
    intent = result.fields["intent"]
    assert (intent.labels_added, intent.labels_removed, result.fields_added) == (["other"], ["praise"], ["tone"])
    assert (intent.flipped, result.profiles_moved, result.verdict) == (0, 0, "changed")
    assert "instructions: Say what they want. → Say what they need." in cli("diff", "a", "b").stdout


def test_the_from_to_table_and_slices_do_not_depend_on_paging(ledger, monkeypatch):
    rows = outcomes(fixed=3, right=1, category="work", mode="solo") + outcomes(broken=1, right=3, category="home")
    rows[0]["text"] = "I think maybe I want my money"
    versions(ledger, rows)
    result = ledger.diff("a", "b")
    intent = result.fields["intent"]
    cells = [(each.a, each.b, each.n) for each in intent.from_to]
    assert cells == [("refund", "refund", 4), ("praise", "refund", 3), ("refund", "delivery", 1)]
    assert [(each.value, each.flip_rate, each.fixed, each.broken) for each in intent.slices["category"]] == [
        ("work", 0.75, 3, 0),
        ("home", 0.25, 0, 1),
    ]
    assert [(each.value, each.n) for each in intent.slices["verbal_style"]] == [("hedged", 1), ("neutral", 7)]
    assert [each.id for each in intent.examples] == ["i0", "i4", "i1", "i2"]
    monkeypatch.setattr(pairs, "PAGE", 3)
    assert ledger.diff("a", "b") == result


def test_profiles_are_ranked_with_the_items_that_moved_them(cli, ledger):
    rows = outcomes(right=9, subject="ann") + outcomes(broken=1, subject="ann")
    versions(ledger, rows + outcomes(fixed=2, subject="bo") + outcomes(right=2, subject="cy"))
    impact = ledger.diff("a", "b").profiles
    assert (impact.compared, impact.moved, impact.top_changed) == (3, 2, 1)
    bo, ann = impact.most_moved
    assert (bo.subject, bo.distance, [each.id for each in bo.items]) == ("bo", 1, ["i11", "i10"])
    assert (bo.fields["intent"].top_a, bo.fields["intent"].top_b, impact.top_changes) == ("praise", "refund", [bo])
    [profile] = cli.json("profile", "ann", "--prompt", "b")
    assert ann.distance == pytest.approx(profile["distributions"]["intent"]["delivery"], abs=1e-6)


def test_other_profile_settings_move_profiles_without_a_flip(ledger):
    rows = [{"a": label, "b": label, "subject": "ann"} for label in ("refund", "praise")]
    versions(ledger, rows, {}, {"profile": {"alpha": 0.9}})
    result = ledger.diff("a", "b")
    assert (result.flipped, result.profiles_moved, result.profiles.most_moved[0].items) == (0, 1, ())
    assert "1 profile" in result.summary


def test_examples_in_a_pack_are_counted_and_tested_apart(ledger):
    learned = field() | {"labels": field()["labels"] | {"refund": {"examples": [f"text {n}" for n in range(8)]}}}
    versions(ledger, outcomes(fixed=9, right=3), {}, {"fields": {"intent": learned}})
    result = ledger.diff("a", "b")
    assert result.fields["intent"].gold.pack_examples == 8
    assert "only thanks to items that are examples" in result.summary
    assert "On the other 4: 1 fixed, 0 broken, p = 1.00" in result.warnings[0]


def test_a_diff_records_nothing_and_shows_nothing_of_an_erased_subject(cli, ledger):
    versions(ledger, outcomes(fixed=1, subject="ann", text="my secret") + outcomes(fixed=1, subject="bo"))
    cli("forget", "ann", "--yes")
    events = sql("SELECT count(*) FROM events")
    shown = cli("diff", "a", "b", "--json", "--html", "r.html").stdout
    assert json.loads(shown)["compared"] == 1
    assert "secret" not in shown + Path("r.html").read_text(encoding="utf-8")
    assert sql("SELECT count(*) FROM events") == events


def test_texts_cannot_steer_the_terminal(cli, ledger):
    versions(ledger, outcomes(fixed=1, subject="x\x1b[2J", text="\x1b]0;title\x07", category="\x1b[31m"))
    assert "\x1b" not in cli("diff", "a", "b").stdout


def test_bad_usage_says_what_to_do(cli, ledger):
    assert "ledger" in cli("diff", "a", "b", code=2).stderr
    versions(ledger, outcomes(fixed=1))
    ratify(ledger, "unused")
    assert "backfill --prompt unused" in cli("diff", "a", "unused", code=2).stderr
    assert 'Did you mean "unused"' in cli("diff", "a", "unusde", code=2).stderr
    assert "share no items" in cli("diff", "a", "cd-baseline", code=2).stderr
    assert "cannot be written" in cli("diff", "a", "b", "--html", "no/such/r.html", code=2).stderr
    assert "--top" in cli("diff", "a", "b", "--top", "-1", code=2).stderr
    assert "is a database" in cli("diff", "a", "b", "--html", "onrecord.db", code=2).stderr
    assert ledger.verify().ok


def test_versions_with_no_field_in_common_have_changed(cli, ledger):
    row = {"a": {"class": "refund"}, "b": {"topic": "refund"}, "subject": "ann"}
    versions(ledger, [row], {"fields": {"class": field()}}, {"fields": {"topic": field()}})
    result = cli.json("diff", "a", "b", "--html", "r.html", "--flips", "f.csv")
    assert (result["verdict"], result["fields"], result["fields_removed"]) == ("changed", {}, ["class"])
    assert ledger.diff("a", "a").fields["class"].compared == 1


def test_the_counts_are_those_of_a_plain_loop_over_the_rows(ledger):
    chance = random.Random(0)
    keys = ("a", "b", "gold_intent")
    rows = [{key: chance.choice(LABELS) for key in keys if chance.random() < 0.85} for _ in range(300)]
    versions(ledger, rows)
    both = [row for row in rows if "a" in row and "b" in row]
    scored = Counter((r["a"] == r["gold_intent"], r["b"] == r["gold_intent"]) for r in both if "gold_intent" in r)
    intent = ledger.diff("a", "b").fields["intent"]
    assert {(each.a, each.b): each.n for each in intent.from_to} == Counter((row["a"], row["b"]) for row in both)
    assert intent.flipped == len(list(ledger.flips("a", "b"))) == sum(row["a"] != row["b"] for row in both)
    gold = intent.gold
    assert (gold.n, gold.fixed, gold.broken) == (scored.total(), scored[False, True], scored[True, False])
    assert not gold.mostly_flips
