import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import onrecord
from support import pack_with, prompt_pack

PACK = pack_with(
    prompt_pack(profile={"alpha": 0.5, "weights": {"speed_round": 0.5}}),
    "fields.triggers",
    {"many": True, "labels": {"hurry": {"keywords": ["now"]}, "anger": {"keywords": ["angry"]}}},
)
_LEDGERS = itertools.count()


@pytest.fixture(autouse=True)
def _support_task(ledger):
    ledger.pack_ratify(PACK)


def said(*texts, **columns):
    return [{"subject": "ann", "text": text, **columns} for text in texts]


def test_the_average_favours_recent_items_and_a_speed_round_weighs_less(ledger):
    ledger.classify(said("refund", "late"))
    assert ledger.profile("ann")[0].distributions["intent"] == pytest.approx(
        {"refund": 1 / 3, "delivery": 2 / 3}, abs=1e-6
    )
    ledger.classify(said("thanks", game_type="speed_round"))
    expected = {"refund": 3 / 13, "delivery": 6 / 13, "praise": 4 / 13}
    assert ledger.profile("ann")[0].distributions["intent"] == pytest.approx(expected, abs=1e-6)


@given(st.permutations(range(6)), st.integers(1, 6))
def test_items_fold_in_their_own_order_however_they_arrive(order, size):
    texts = ["refund", "late", "thanks", "late now", "refund", "thanks angry"]
    rows = [{"subject": "ann", "text": text, "at": f"2026-01-0{n + 1}"} for n, text in enumerate(texts)]
    with onrecord.open(f"{next(_LEDGERS)}.db") as ledger:
        ledger.pack_ratify(PACK)
        for start in range(0, 6, size):
            ledger.classify([rows[n] for n in order[start : start + size]])
        shares = ledger.profile("ann")[0].distributions["intent"]
        assert shares == pytest.approx({"praise": 36 / 63, "refund": 17 / 63, "delivery": 10 / 63}, abs=1e-6)
        assert ledger.verify(projections=True).ok


def test_an_undated_item_follows_what_was_recorded_before_it(ledger):
    ledger.classify([*said("refund", at="2026-05-01"), *said("late")])
    assert next(iter(ledger.profile("ann")[0].distributions["intent"])) == "delivery"


def test_patterns_follow_the_chosen_options_tag_and_authenticity_compares_it_with_the_stated_label(ledger):
    round_ = {"options": ["Keep the kettle", "Return the kettle"], "option_drivers": ["praise", "Refund"]}
    ledger.classify(
        [
            *said("a refund now", choice="Return the kettle", category="home", mode="solo", **round_),
            *said("thanks, now", choice="Return the kettle", category="home", mode="solo", **round_),
            *said("it is late", category="post", triggers=["anger"]),
        ]
    )
    [ann] = ledger.profile("ann")
    assert {name: (each.n, each.shares) for name, each in ann.category_patterns.items()} == {
        "home": (2, {"refund": 1.0}),
        "post": (1, {"delivery": 1.0}),
    }
    assert {name: rule.driver for name, rule in ann.context_rules.items()} == {"hurry": "refund", "anger": "delivery"}
    assert (ann.trigger_exposure["hurry"].n, ann.modes["solo"].n) == (2, 2)
    assert (ann.authenticity.n, ann.authenticity.rate) == (2, 0.5)
    assert {word: each.rate for word, each in ann.option_preferences.items()} == {"return": 1.0, "keep": 0.0}
    assert ann.category_patterns["home"].position < ann.category_patterns["post"].position == ann.position


def test_authenticity_is_null_without_tags_until_an_amendment_brings_them(ledger):
    row = {"id": "1", "subject": "ann", "text": "refund", "options": ["a", "b"], "choice": "b"}
    ledger.classify([row])
    assert ledger.profile("ann")[0].authenticity is None
    ledger.classify([row | {"option_drivers": ["praise", "refund"]}])
    [ann] = ledger.profile("ann")
    assert (ann.n, ann.authenticity.rate) == (1, 1.0)
    assert ledger.replay().ok


def test_any_past_state_can_be_shown(ledger):
    states = []
    for row in [{"id": "1", "text": "refund"}, {"id": "2", "text": "late"}, {"id": "1", "text": "thanks"}]:
        ledger.classify([row | {"subject": "ann", "options": ["red", "blue"], "choice": "red"}])
        states.append((ledger.verify().events, ledger.profile("ann")))
    ledger.pack_ratify(prompt_pack("v2"))
    ledger.backfill("v2")
    ledger.prompt_activate("v2")
    for position, profile in states:
        assert ledger.profile("ann", at=position) == profile
    assert ledger.profile(at=1) == []


def test_an_unknown_subject_gets_the_nearest_name(cli, ledger):
    ledger.classify(said("refund"))
    assert 'Did you mean "ann"?' in cli("profile", "anne", code=2).stderr


def test_sentences_are_hedged_only_while_the_evidence_is_weak(ledger):
    ledger.classify(said("refund"))
    assert not ledger.profile("ann")[0].sentences[0].startswith("ann ")
    ledger.classify(said(*(f"refund {n}" for n in range(40))))
    assert ledger.profile("ann")[0].sentences[0].startswith("ann leans to refund")
