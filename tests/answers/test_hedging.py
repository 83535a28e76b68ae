import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import onrecord
from onrecord.commands.answering.profile_voice import hedger
from onrecord.domain.answers.casing import continue_sentence

DEFAULT, PRECISION, GENEROSITY = "default_general_v1", "precision_first_v1", "generosity_first_v1"
AXES = ("truthfulness", "coherence", "reverence")
SENTENCE = "Truth reveals reality."


def phrases(name):
    return {band: f"{name} {band}:" for band in ("strong", "soft", "qualifier")}


def identity(**preferences):
    return {"kind": "identity", "id": "mine", "surface_preferences": preferences}


@pytest.fixture
def said(ledger):
    def say(alignment, *deviation, text=SENTENCE, **options):
        return ledger.say(text, alignment=alignment, deviation=deviation, **options).surface

    return say


@pytest.mark.parametrize(
    ("pack", "expected"),
    [
        (DEFAULT, "Evidence is thin that truth reveals reality."),
        (PRECISION, "The evidence does not support that truth reveals reality."),
        (GENEROSITY, "Truth reveals reality."),
    ],
)
def test_one_deviation_gives_each_pack_its_own_surface_with_no_ledger(cli, pack, expected):
    arguments = ("say", SENTENCE, "--alignment", "0.30", "--deviation", "truthfulness", "--identity", pack)
    assert cli(*arguments).stdout == expected + "\n"
    assert cli.json(*arguments)["surface"] == expected
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("pack", "strong"),
    [
        (DEFAULT, ("Evidence is thin that", "This does not yet cohere:", "Reports suggest")),
        (
            PRECISION,
            (
                "The evidence does not support that",
                "This contradicts what is established:",
                "Source attestation is weak:",
            ),
        ),
        (GENEROSITY, ("Some hold that", "There is a thread connecting this:", "It is reported that")),
    ],
)
def test_every_shipped_pack_has_phrases_for_all_three_axes(said, ledger, pack, strong):
    assert [said(0.1, axis, identity=pack) for axis in AXES] == [f"{each} truth reveals reality." for each in strong]
    hedges = ledger.pack_show(pack).body["surface_preferences"]["axis_hedges"]
    assert len({phrase for axis in AXES for phrase in hedges[axis].values()}) == 9


@pytest.mark.parametrize(
    ("pack", "alignment", "phrase"),
    [
        (DEFAULT, 0.399, "It seems that"),
        (DEFAULT, 0.40, "Perhaps"),
        (DEFAULT, 0.50, None),
        (PRECISION, 0.549, "Arguably,"),
        (PRECISION, 0.55, "In some cases,"),
        (PRECISION, 0.70, "Under certain conditions,"),
        (PRECISION, 0.85, None),
        (GENEROSITY, 0.199, "It seems that"),
        (GENEROSITY, 0.20, "Perhaps"),
        (GENEROSITY, 0.30, None),
    ],
)
def test_a_band_ends_at_its_threshold_and_uses_the_generic_phrase_when_nothing_deviates(said, pack, alignment, phrase):
    assert said(alignment, identity=pack) == (f"{phrase} truth reveals reality." if phrase else SENTENCE)


def test_each_band_has_its_own_phrase_for_an_axis(said, ledger):
    hedges = ledger.pack_show(DEFAULT).body["surface_preferences"]["axis_hedges"]
    ledger.pack_ratify(identity(claim_strength="qualified", axis_hedges=hedges))
    found = [said(at, axis, text="x", identity="mine").removesuffix(" x") for at in (0.45, 0.6) for axis in AXES]
    assert found == [
        *("It is hard to confirm that", "The threads loosely connect:", "It is said that"),
        *("Where evidence is partial,", "Where the connection holds,", "By some accounts,"),
    ]


def test_a_deviation_changes_nothing_above_the_bands(said):
    assert said(0.6, *AXES) == said(0.9, *AXES, identity=PRECISION) == SENTENCE


def test_the_lexically_smallest_axis_with_an_entry_speaks(said):
    assert said(0.3, "truthfulness", "reverence").startswith("Reports suggest")
    assert said(0.3, "truthfulness", "coherence", "reverence").startswith("This does not yet cohere:")
    assert said(0.3, "beauty", "truthfulness").startswith("Evidence is thin that")


def test_an_axis_with_no_entry_gets_the_generic_phrase_and_a_warning(cli):
    result = cli("say", SENTENCE, "--alignment", 0.3, "--deviation", "truthfullness")
    assert result.stdout == "It seems that truth reveals reality.\n"
    assert 'Did you mean "truthfulness"' in result.stderr


def test_a_pack_without_axis_hedges_uses_the_defaults_whatever_deviates(said, ledger):
    ledger.pack_ratify({"kind": "identity", "id": "mine"})
    for alignment in (0.1, 0.45, 0.6):
        assert said(alignment, *AXES, identity="mine") == said(alignment)


def test_rekeying_an_axis_makes_it_sort_first_and_keeps_its_measure(ledger):
    pack = identity(axis_hedges={"a_reverence": phrases("source"), "coherence": phrases("conflict")})
    ledger.pack_ratify(pack | {"value_axes": [{"axis_id": "a_reverence"}, {"axis_id": "coherence"}]})
    ledger.ask("What is a sixth sense?")
    ledger.ask("That's wrong")
    answer = ledger.ask("What is a sixth sense?", identity="mine")
    assert answer.deviation_axes == ("a_reverence", "coherence")
    assert answer.surface.startswith("source strong: sixth sense")


def test_a_stated_priority_comes_before_the_lexical_order(said, ledger):
    ledger.pack_ratify(identity(axis_hedges={axis: phrases(axis) for axis in AXES}, axis_priority=["truthfulness"]))
    assert said(0.3, *AXES, identity="mine").startswith("truthfulness strong:")
    assert said(0.3, "reverence", "coherence", identity="mine").startswith("coherence strong:")


@pytest.mark.parametrize(
    ("lang", "text", "canonical"),
    [
        ("he", "האמת מאירה.", ("נראה כי", "אולי", "במקרים מסוימים,")),
        ("grc", "τὸ φῶς φαίνει.", ("δοκεῖ ὅτι", "ἴσως", "ἐνίοτε,")),
    ],
)
def test_hebrew_and_greek_use_the_same_bands_and_one_set_of_phrases(said, lang, text, canonical):
    for deviation in ((), ("coherence",), AXES):
        found = [said(at, *deviation, text=text, identity=PRECISION, lang=lang) for at in (0.5, 0.6, 0.8, 0.9)]
        assert found == [*(f"{phrase} {text}" for phrase in canonical), text]


def test_a_pack_may_give_another_language_axis_hedges(said, ledger):
    ledger.pack_ratify(identity(language_axis_hedges={lang: {"coherence": phrases(lang)} for lang in ("he", "fr")}))
    assert said(0.3, "coherence", identity="mine", lang="he").startswith("he strong:")
    assert said(0.45, "coherence", identity="mine", lang="fr").startswith("fr soft:")
    assert said(0.3, "reverence", identity="mine", lang="he").startswith("נראה כי")
    assert said(0.3, "coherence", identity="mine").startswith("It seems that")


@pytest.mark.parametrize(
    "sentence",
    [
        *("I know.", "I'm sure.", "Alice knows.", "Peter knows.", "Kwame's dog barks.", "NASA knows.", "Paris is big."),
        *("New York is big.", "McDonald farms.", "Hope said that Hope would come.", "Player_7 is bold."),
    ],
)
def test_names_and_i_keep_their_capital(sentence):
    assert continue_sentence(sentence) == sentence


@pytest.mark.parametrize(
    "sentence",
    ["The Nile floods.", "It's true.", "A cat sat.", "Water boils.", "Customers left.", "Ratification is slow."],
)
def test_ordinary_words_lose_their_capital(sentence):
    assert continue_sentence(sentence) == sentence[0].lower() + sentence[1:]


def test_a_name_that_is_also_a_word_can_be_declared(cli):
    assert cli("say", "Hope agrees.", "--alignment", 0.45).stdout == "Perhaps hope agrees.\n"
    assert cli("say", "Hope agrees.", "--alignment", 0.45, "--name", "Hope").stdout == "Perhaps Hope agrees.\n"


@given(st.text())
def test_lowering_changes_nothing_but_case(sentence):
    assert continue_sentence(sentence).casefold() == sentence.casefold()


@pytest.mark.parametrize(
    ("preferences", "named"),
    [
        ({"hedge_threshold_strong": 0.6}, "out of order"),
        ({"qualified_band_high": 0.45}, "out of order"),
        ({"hedge_threshold_soft": 1.5}, "hedge_threshold_soft"),
        ({"claim_strength": "loud"}, "claim_strength"),
        ({"axis_hedges": {"coherence": {"strong": "a", "soft": "b"}}}, "axis_hedges.coherence.qualifier"),
        ({"axis_hedges": {"coherence": phrases("x") | {"soft": ""}}}, "axis_hedges.coherence.soft"),
        ({"axis_hedges": {"coherence": phrases("x") | {"soft": "x" * 65}}}, "axis_hedges.coherence.soft"),
        ({"axis_priority": ["truthfullness"]}, "axis_priority"),
    ],
)
def test_a_broken_identity_is_refused_with_the_key_at_fault(cli, preferences, named):
    Path("mine.json").write_text(json.dumps(identity(**preferences)))
    assert named in cli("pack", "ratify", "mine.json", code=2).stderr
    assert not Path("onrecord.db").exists()


def test_hedges_for_an_undeclared_axis_and_phrases_at_the_limits_are_allowed(ledger):
    (done,) = ledger.pack_ratify(identity(axis_hedges={"beauty": {"strong": "x", "soft": "y" * 64, "qualifier": "z"}}))
    assert "beauty (undeclared)" in done.gates[-1].detail


def test_changing_axis_hedges_is_a_new_revision_and_their_order_is_not(ledger):
    hedges = {axis: phrases(axis) for axis in AXES}
    bare, first, second = (
        ledger.pack_ratify(identity(axis_hedges=each))[0] for each in ({}, hedges, dict(sorted(hedges.items())))
    )
    assert (first.revision, second.new) == (2, False)
    assert bare.sha != first.sha == second.sha


@pytest.mark.parametrize(
    "options", [{"alignment": 1.1}, {"alignment": float("nan")}, {"lang": "fr"}, {"identity": "en_minimal_v1"}]
)
def test_say_refuses_what_it_cannot_honour(ledger, options):
    with pytest.raises(onrecord.InputError):
        ledger.say(SENTENCE, **{"alignment": 0.3} | options)


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"n": 3, "top_share": 1 / 3}, "Evidence is thin that Hope is bold."),
        ({"n": 20, "top_share": 0.3}, "This does not yet cohere: Hope is bold."),
        ({"n": 20, "top_share": 0.9, "fallback_share": 0.6}, "Reports suggest Hope is bold."),
        ({"n": 20, "top_share": 0.9}, "Hope is bold."),
    ],
)
def test_each_weakness_of_a_profile_has_its_own_phrase(ledger, evidence, expected):
    assert hedger(ledger.store).hedge("Hope is bold.", names=["Hope"], **evidence).surface == expected
