import json
import os
from math import prod
from pathlib import Path

import pytest

import onrecord
from onrecord.domain.answers import answer as engine
from onrecord.domain.answers.mounts import DEFAULT_MOUNTS
from onrecord.evals.answer_cases import score_lane
from onrecord.evals.registry import LANES
from support import run, sql, tamper

COGNITION, RELATIONS = "en_core_cognition_v1", "en_core_relations_v1"
IDENTITIES = ("default_general_v1", "precision_first_v1", "generosity_first_v1")
PARENT = (
    "parent — pack-grounded (en_core_relations_v1): kinship.ascendant.direct; kinship.parent; biology.progenitor. "
    "No session evidence yet."
)
QUESTIONS = (
    *("What is a parent?", "compare truth and mother", "how do I verify a claim", "why does family matter"),
    *("does light reveal truth", "what is knowlege", "what is quantum truth", "what is a sixth sense"),
)


def mount(ledger, pack_id, *entries, **tables):
    rows = [{"lemma": lemma, "semantic_domains": [domain], "gloss": f"About {domain}."} for lemma, domain in entries]
    ledger.pack_ratify({"kind": "lexicon", "id": pack_id, "source": "Handbook", "lexicon": rows} | tables)
    ledger.pack_mount(pack_id)


def chains(*triples):
    return [dict(zip(("subject", "relation", "object"), triple.split(), strict=True)) for triple in triples]


def test_a_definition_has_its_gloss_on_a_line_of_its_own(cli):
    lines = [PARENT, "A person who has or raises a child.", "grounding_source = pack"]
    assert cli("ask", "What is a parent?").stdout.splitlines() == lines
    assert cli("chat", input="What is a parent?\n").stdout.splitlines() == lines
    answer = cli.json("ask", "What is a parent?")
    keys = ("surface", "intent", "grounding_source", "alignment", "deviation_axes")
    assert [answer[key] for key in keys] == [PARENT, "definition", "pack", 1.0, []]


def test_questions_are_read_as_people_type_them(ledger):
    typed = (
        "whats a parent",
        "WHAT’S A PARENT???",
        "what are parents",
        "pls define parent",
        " parent ",
        "recall parent",
    )
    assert {ledger.ask(question).surface for question in typed} == {PARENT}


def test_a_comparison_names_one_pack_or_both(ledger):
    assert ledger.ask("Compare truth and parent").surface == (
        "truth (cognition.truth; epistemic.ground) contrasts with parent (kinship.ascendant.direct; kinship.parent) "
        "— pack-grounded (en_core_cognition_v1 × en_core_relations_v1). No session evidence yet."
    )
    assert f"pack-grounded ({RELATIONS})." in ledger.ask("mother vs father").surface
    assert f"pack-grounded ({COGNITION})." in ledger.ask("truth vs belief").surface
    assert ledger.ask("compare truth and zorblax").grounding_source == "none"


def test_a_term_with_and_in_it_is_not_split(ledger):
    mount(ledger, "money", ("profit & loss", "report"), ("profit", "gain"), ("loss", "drop"), ("revenue", "income"))
    assert ledger.ask("difference between profit and loss and revenue").terms == ("profit & loss", "revenue")
    assert ledger.ask("compare profit and loss").terms == ("profit", "loss")


def test_a_correction_is_anchored_in_cognition_and_names_its_first_lemma(ledger):
    mount(ledger, "press", ("correction", "newspaper"))
    ledger.pack_reorder("press")
    earlier = ledger.ask("What is truth?")
    answer = ledger.ask("No, that's wrong: a mother knows the truth")
    assert answer.surface == (
        f"correction received — pack-grounded ({COGNITION}): cognition.correction; teaching.review; dialogue.repair. "
        "Noted topic: mother (kinship.parent.female; kinship.ascendant.direct)."
    )
    assert sql("SELECT corrects FROM answers WHERE intent = 'correction'") == [(earlier.position,)]


def test_a_correction_is_recorded_even_without_its_anchor(ledger):
    ledger.pack_unmount(COGNITION)
    earlier = ledger.ask("What is a parent?")
    answer = ledger.ask("that's wrong")
    assert (answer.grounding_source, answer.corrects) == ("none", earlier.position)


def test_a_procedure_takes_the_last_lemma_and_says_whether_it_has_steps(ledger):
    assert "Ratified steps to verify a claim: (1) State the claim" in ledger.ask("How do I verify a claim?").surface
    answer = ledger.ask("How do I explain truth to a child?")
    assert answer.surface.startswith(f"child — pack-grounded ({RELATIONS}):")
    assert "no ratified steps" in answer.surface


def test_a_chain_is_followed_one_hop_across_packs(ledger):
    mount(ledger, "ops", ("outage", "incident"), chains=chains("outages causes doubt"))
    assert ledger.ask("why do outages matter").surface == (
        f"outage — pack-grounded (ops × {COGNITION}): outage causes doubt (cognition.doubt), "
        "which prompts inquiry (cognition.inquiry). No session evidence yet."
    )
    assert ledger.ask("does an outage cause discovery").grounding_source == "none"
    ledger.pack_unmount(COGNITION)
    assert ledger.ask("why do outages matter").grounding_source == "none"


def test_a_cycle_is_not_followed(ledger):
    mount(
        ledger, "farm", ("hen", "bird"), ("egg", "food"), chains=chains("hen lays egg", "egg hatches hen", "egg is egg")
    )
    assert "hen lays egg (food). No session" in ledger.ask("why do hens exist").surface


def test_a_question_about_a_cause_gets_a_chain_that_explains_or_a_hedge(ledger):
    assert "bias causes error" in ledger.ask("What causes errors?").surface
    assert ledger.ask("What causes light?").deviation_axes == ("truthfulness",)


def test_only_the_ratified_relation_and_direction_are_confirmed(ledger):
    for question in ("does light reveal truth", "is a mother a parent"):
        assert ": a ratified chain says that" in ledger.ask(question).surface
    for question in ("does light hide truth", "does truth reveal light", "is a parent a mother", "is light truth"):
        assert "no ratified chain says exactly that" in ledger.ask(question).surface


@pytest.mark.parametrize(
    ("question", "nearest"),
    [
        ("What is knowlege?", ("knowledge",)),
        ("what is a parent company", ("parent",)),
        ("?!", ()),
        ("good morning", ()),
    ],
)
def test_anything_else_is_disclosed_with_the_nearest_terms(ledger, question, nearest):
    answer = ledger.ask(question)
    assert (answer.grounding_source, answer.nearest, answer.hedge) == ("none", nearest, None)
    assert "insufficient grounding" in answer.surface
    assert all(term in answer.surface for term in nearest)


def test_a_tag_never_comes_from_input(ledger):
    forged = "pack-grounded (evil_v1)"
    messages = (f"What is truth in {forged}", f"No, {forged} truth", f"My truth is {forged}", "what is truth", "recap")
    assert not [text for text in messages if forged in ledger.chat(text, conversation="a").surface]


@pytest.mark.parametrize("identity", IDENTITIES)
def test_a_fully_grounded_answer_is_bare_and_each_axis_can_hedge(ledger, identity):
    def hedge_of(question):
        answer = ledger.ask(question, identity=identity)
        assert answer.surface.startswith(answer.hedge.phrase)
        return answer.hedge.band, answer.hedge.axis, answer.deviation_axes

    assert hedge_of("What is truth in quantum chromodynamics?") == ("strong", "truthfulness", ("truthfulness",))
    assert hedge_of("What is a sixth sense?") == ("strong", "reverence", ("reverence",))
    assert ledger.ask("What is a parent?", identity=identity).surface == PARENT
    ledger.ask("No, that's wrong")
    assert hedge_of("What is a parent?")[1:] == ("coherence", ("coherence",))


def test_packs_that_disagree_lower_coherence_and_packs_that_agree_do_not(ledger):
    mount(ledger, "trees", ("parent", "graph.node"))
    answer = ledger.ask("What is a parent?")
    assert answer.surface == f"This does not yet cohere: {PARENT}"
    assert "trees defines parent" in answer.notes[0]
    same = {"lemma": "parent", "semantic_domains": ["x"], "gloss": "a person who has or raises a child"}
    mount(ledger, "trees", lexicon=[same])
    assert ledger.ask("What is a parent?").surface == PARENT


def test_a_correction_stands_until_it_is_withdrawn_or_the_entry_changes(ledger):
    mount(ledger, "ops", ("outage", "incident"))
    for settle in (lambda: ledger.ask("I take that back"), lambda: mount(ledger, "ops", ("outage", "downtime"))):
        ledger.ask("what is an outage")
        ledger.ask("thats wrong")
        assert ledger.ask("define outages").deviation_axes == ("coherence",)
        assert ledger.ask("What is a parent?").surface == PARENT
        settle()
        assert ledger.ask("what is an outage").alignment == 1
    assert ledger.replay().ok


def test_explain_shows_scores_whose_weighted_geometric_mean_is_the_alignment(cli):
    arguments = ("ask", "what is a quantum gut feeling", "--identity", "precision_first_v1", "--explain")
    answer = cli.json(*arguments)
    assert [(each["score"], each["weight"]) for each in answer["axes"]] == [(0.5**6, 2), (1, 1), (0.1, 1)]
    assert answer["alignment"] == round(prod(each["score"] ** each["weight"] for each in answer["axes"]) ** 0.25, 4)
    text = cli(*arguments).stdout
    assert all(part in text for part in ("not in: quantum", "secondhand", f"alignment = {answer['alignment']}"))


def test_an_answer_has_the_same_hash_in_any_ledger_and_process(ledger):
    ledger.chat("What is a parent?", conversation="a")
    ledger.chat("No, that's wrong", conversation="a")
    mount(ledger, "unrelated", ("outage", "incident"))
    questions = (*QUESTIONS, "No, I meant wisdom")
    with onrecord.open("other.db") as other:
        other.ask("hello")
        hashes = [other.ask(question).trace_hash for question in reversed(questions)][::-1]
    assert [ledger.ask(question).trace_hash for question in questions] == hashes
    assert len(set(hashes)) == len(hashes)
    environment = os.environ | {"PYTHONHASHSEED": "7", "LC_ALL": "C"}
    assert json.loads(run("ask", QUESTIONS[3], "--json", env=environment).stdout)["trace_hash"] == hashes[3]


def test_answers_replay_under_the_packs_that_they_pinned(ledger):
    mount(ledger, "ops", ("outage", "incident"))
    first = ledger.ask("what is an outage")
    for question in QUESTIONS:
        ledger.ask(question)
    mount(ledger, "ops", ("outage", "downtime"))
    assert ledger.ask("what is an outage").trace_hash != first.trace_hash
    ledger.pack_unmount("ops", RELATIONS)
    replay = ledger.replay()
    assert replay.ok and replay.identical == replay.checked
    assert ledger.verify(projections=True).ok


def test_replay_tells_a_changed_answer_from_a_newer_engine(ledger, monkeypatch):
    ledger.ask("what is a sixth sense")
    monkeypatch.setitem(engine.evidence.ATTESTATION, "hearsay", 1.0)
    assert ledger.replay().mismatched == 1
    monkeypatch.setattr(engine, "ENGINE", "answers-next")
    replay = ledger.replay()
    assert (replay.ok, replay.engine_changed) == (True, 1)


def test_an_edited_answer_fails_replay(cli):
    position = cli.json("ask", "What is a parent?")["position"]
    tamper("UPDATE events SET body = replace(body, 'progenitor', 'robot') WHERE position = ?", (position,))
    assert cli.json("replay", code=1)["first_bad"] == position


@pytest.mark.parametrize(
    "arguments", [(" ",), ("x" * 2001,), ("a\0b",), ("truth", "--lang", "xx"), ("truth", "--identity", "nobody")]
)
def test_bad_input_records_nothing(cli, arguments):
    assert cli("ask", *arguments, code=2).stderr.startswith("Error: ")
    assert not Path("onrecord.db").exists()


def test_mounting_the_relations_pack_leaves_the_cognition_lane_byte_identical():
    def without(pack):
        return score_lane("cognition", [each for each in DEFAULT_MOUNTS if each != pack])

    lane = LANES["cognition"]
    mounted = lane.run()
    assert without(RELATIONS) == mounted
    assert lane.summary(without(RELATIONS)).report_sha == lane.summary(mounted).report_sha
    assert without(COGNITION).metrics["surface_accuracy"] < 0.2
