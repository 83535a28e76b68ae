"""Questions and follow-ups in the words that people use."""

import pytest


def talk(ledger, *messages):
    return [ledger.chat(message, conversation="ours") for message in messages][-1]


@pytest.mark.parametrize(
    ("question", "intent", "topic"),
    [
        ("Hi there! What's a sibling?", "definition", "sibling"),
        ("waht is truth lol", "definition", "truth"),
        ("I don't understand what bias means", "definition", "bias"),
        ("I'd like a definition of truth", "definition", "truth"),
        ("actually, tell me about truth", "definition", "truth"),
        ("what's a grand-mother", "definition", "grandmother"),
        ("help me verify a claim", "procedure", "claim"),
        ("what should I do to verify a claim", "procedure", "claim"),
        ("what's the point of evidence", "cause", "evidence"),
        ("knowledge requires evidence?", "verification", "knowledge"),
        ("thats not what truth means", "correction", "truth"),
    ],
)
def test_everyday_wording_is_fully_grounded(ledger, question, intent, topic):
    answer = ledger.ask(question)
    assert (answer.intent, answer.terms[0], answer.alignment) == (intent, topic, 1)


@pytest.mark.parametrize("remark", ["no thanks", "No, thank you!", "actually never mind", "no that's right"])
def test_a_polite_no_corrects_nothing(ledger, remark):
    assert talk(ledger, "what is truth", remark).corrects is None
    assert talk(ledger, "what is truth").alignment == 1


def test_a_question_about_an_effect_gets_a_chain_that_starts_there(ledger):
    assert ": doubt prompts inquiry" in ledger.ask("what does doubt lead to").surface
    assert ": bias causes error" in ledger.ask("what are the effects of bias").surface


def test_a_chain_that_runs_the_other_way_is_hedged(ledger):
    assert ledger.ask("does light reveal truth").hedge is None
    assert ledger.ask("does truth reveal light").hedge.axis == "truthfulness"


def test_related_terms_get_the_chain_between_them_or_a_comparison(ledger):
    assert ": mother is a kind of parent" in ledger.ask("what's the relationship between parents and mothers").surface
    assert " contrasts with " in ledger.ask("how are truth and aunts related").surface


def test_it_is_the_topic_of_the_turn_before(ledger):
    answer = talk(ledger, "my bias is showing", "what is bias", "what does it cause")
    assert ": bias causes error" in answer.surface
    assert answer.notes == ("Taken to be about bias, from turn 2.",)
    assert talk(ledger, "is it raining").grounding_source == "none"
    assert talk(ledger, "why does it matter").grounding_source == "none"
    assert ledger.replay().ok


def test_ask_follows_no_pronoun(ledger):
    ledger.ask("what is bias")
    assert ledger.ask("why does it matter").grounding_source == "none"


def test_a_corrected_statement_is_recalled_with_its_correction_until_that_is_withdrawn(ledger):
    assert "Porto" in talk(ledger, "I live in Lisbon", "actually I live in Porto", "where do I live").surface
    surface = talk(ledger, "I take that back", "where do I live").surface
    assert "Lisbon" in surface
    assert "Porto" not in surface
    assert ledger.replay().ok


def test_a_question_that_fits_no_pattern_is_told_what_would(ledger):
    answer = ledger.ask("what can you do")
    assert (answer.intent, answer.grounding_source) == ("unknown", "none")
    assert '"what is X"' in answer.notes[0]


def test_the_hint_to_resume_follows_the_whole_json_list(cli):
    assert cli("chat", "--json", input="truth\n").output.endswith("]\nTo go on: onrecord chat --resume chat-1\n")


@pytest.mark.parametrize(
    ("first", "after_hedge"),
    [("Turing", "Turing"), ("Beijing", "Beijing"), ("Jogging", "jogging"), ("Photosynthesis", "photosynthesis")],
)
def test_an_ending_tells_a_name_from_an_ordinary_word(cli, first, after_hedge):
    assert cli("say", first, "matters.", "--alignment", "0.45").stdout == f"Perhaps {after_hedge} matters.\n"
