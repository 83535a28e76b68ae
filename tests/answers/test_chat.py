import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import sql

PROBLEM = "Tom has 3 apples. He buys 4 more apples. How many apples does Tom have?"


def test_a_conversation_can_be_resumed_and_recalls_what_was_said(cli):
    first = cli("chat", input="My sister is called Ana\n\nquit\nnever read\n")
    assert "onrecord chat --resume chat-1" in first.stderr
    cli("chat", "--conversation", "other", input="What is truth?\n")
    who, what = cli.json("chat", "--resume", "chat-1", input="who is my sister?\nwhat is a sister\n")
    assert (who["grounding_source"], who["turn"]) == ("session", 2)
    assert '"My sister is called Ana"' in who["surface"]
    assert what["surface"].endswith('Session evidence: in turn 1 you said "My sister is called Ana".')
    (latest,) = cli.json("chat", "--resume", input="what was my first question")
    assert (latest["conversation"], latest["turn"]) == ("chat-1", 4)
    assert [(row["conversation"], row["turns"]) for row in cli.json("chat", "--list")] == [("chat-1", 4), ("other", 1)]
    assert cli.json("replay")["ok"]


def test_conversations_do_not_hear_each_other(ledger):
    for message in ("Remember that my name is Ana", "What is truth?", "no, that's wrong"):
        ledger.chat(message, conversation="hers")
    assert ledger.chat("whats my name", conversation="hers").grounding_source == "session"
    assert ledger.chat("What is truth?", conversation="hers").deviation_axes == ("coherence",)
    assert ledger.chat("what did I say about Ana", conversation="his").grounding_source == "none"
    assert ledger.chat("What is truth?", conversation="his").alignment == 1


def test_ask_remembers_no_statement(ledger):
    assert ledger.ask("My sister is called Ana").intent == "unknown"
    assert ledger.ask("who is Ana").grounding_source == "none"


def test_a_word_problem_goes_to_the_solver_and_both_are_recorded(ledger):
    solution = ledger.solve(PROBLEM)
    answer = ledger.chat(PROBLEM)
    assert answer.intent == "word_problem"
    assert (solution.answer or solution.reason) in answer.surface
    assert sql("SELECT trace_hash FROM math_solves WHERE position = ?", (answer.solve,)) == [(solution.trace_hash,)]
    assert ledger.replay().ok


def test_a_refusal_by_the_solver_is_a_disclosure(ledger):
    answer = ledger.chat("Tom has 3 apples. How many pears does Sue have?")
    assert (answer.intent, answer.grounding_source) == ("word_problem", "none")
    assert "The solver refused" in answer.surface
    assert ledger.replay().ok
    assert "onrecord solve" in ledger.ask(PROBLEM).notes[0]


def test_a_bad_line_is_reported_and_the_chat_goes_on(cli):
    result = cli("chat", "--nl", input=b"\xef\xbb\xbfwhat is truth\r\ncaf\xe9\nwhat is doubt\n")
    assert [json.loads(line)["terms"] for line in result.stdout.splitlines()] == [["truth"], ["doubt"]]
    assert "Line 2 was not recorded" in result.stderr


def test_a_bad_option_ends_the_chat_before_it_starts(cli):
    cli("chat", "--conversation", "monday", input="truth\n")
    assert 'Did you mean "monday"' in cli("chat", "--resume", "munday", input="truth\n", code=2).stderr
    cli("chat", "--identity", "nobody", input="truth\n", code=2)
    assert sql("SELECT count(*) FROM answers") == [(1,)]


def test_recalled_words_cannot_steer_the_terminal(cli):
    assert "\x1b" not in cli("chat", input="my cat is \x1b[2Jgone\nrecap\n").stdout


def test_chats_started_at_once_get_their_own_names(ledger):
    with ThreadPoolExecutor(4) as pool:
        assert len({answer.conversation for answer in pool.map(ledger.chat, ["truth"] * 4)}) == 4


@pytest.mark.parametrize(
    ("message", "handed_over"),
    [
        ("whats 15% of 80", True),
        ("Each side of a square tile is eighteen inches long. What is its perimeter?", True),
        ("how do I calculate a probability for 3 cases", False),
        ("how many parents does a child have", False),
    ],
)
def test_only_a_word_problem_is_handed_over(ledger, message, handed_over):
    assert (ledger.chat(message).solve is not None) == handed_over
