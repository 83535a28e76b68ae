from fractions import Fraction

import pytest

from onrecord.domain.arithmetic.chart import Chart, Rule
from onrecord.domain.arithmetic.grammar_kind import KIND
from onrecord.domain.arithmetic.lexer import sentences
from onrecord.domain.arithmetic.outlines import chunks
from onrecord.domain.arithmetic.rules import RULES
from onrecord.domain.arithmetic.solver import load_grammar, solve
from onrecord.domain.arithmetic.topics import TOPICS
from onrecord.domain.arithmetic.topics.spotting import single_words
from onrecord.domain.packs.kinds import InvalidPackError

MULTIPLIERS = [
    *(f"{n} times {words} apples" for n in ("3", "five") for words in ("as many", "more", "the number of", "the")),
    "twice as many apples",
    "double the apples",
]


def _name(value):
    return f"{value.category}: {value.example}" if isinstance(value, Rule) else ""


def _reads(table, rule, tokens):
    cell = {}
    Chart(table, tokens).apply(rule, 0, cell)
    return len(tokens) in cell


@pytest.mark.parametrize("rule", RULES, ids=_name)
def test_each_rule_reads_its_own_example(rule, grammar):
    (tokens,) = sentences(f"so {rule.example}", grammar.lexicon)
    assert _reads(grammar.rules, rule, tokens[1:])


@pytest.mark.parametrize(("topic", "rule"), [(one, rule) for one in TOPICS for rule in one.grammar.rules], ids=_name)
def test_each_rule_of_a_topic_reads_its_own_example(topic, rule, grammar):
    (tokens,) = sentences(f"so {rule.example}", grammar.lexicon)
    assert _reads(topic.rules, rule, tuple(single_words(tokens[1:])))


@pytest.mark.parametrize("rule", chunks.rule.rules, ids=_name)
def test_each_rule_of_an_outline_reads_its_own_example(rule, grammar):
    (tokens,) = sentences(f"so {rule.example}", grammar.lexicon)
    assert _reads(chunks.TABLE, rule, tokens[1:])


@pytest.mark.parametrize("amount", MULTIPLIERS)
def test_without_comparative_rules_the_completeness_gate_alone_refuses(amount, builtin_body, grammar, monkeypatch):
    question = f"Tom has 7 apples. Tom buys 2 apples. Jerry has {amount}. How many apples does Tom have now?"
    together = f"Tom has 7 apples. Jerry has {amount}. How many apples do they have together?"
    bare = load_grammar([builtin_body], [rule for rule in RULES if rule.construction != "comparatives"])
    assert solve(together, grammar).answer in ("21", "28", "42")
    assert solve(together, bare).refusal.stage == "complete"
    assert solve(question, bare).refusal.stage == "complete"

    monkeypatch.setattr("onrecord.domain.arithmetic.solver.require_all_read", lambda sentences: None)
    monkeypatch.setattr("onrecord.domain.arithmetic.solver.require_sound", lambda derivation, sentences: [])
    monkeypatch.setattr("onrecord.domain.arithmetic.solver.check", lambda certificate, question: [])
    assert solve(together, bare).answer == "7"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,250.50", "1250.5"),
        ("$.75", "3/4"),
        ("two hundred and sixty-three", "263"),
        ("three thousand five hundred", "3500"),
        ("2 1/2", "5/2"),
        ("four and a half", "9/2"),
        ("two-thirds", "2/3"),
        ("half a dozen", "6"),
        ("3 dozen", "36"),
        ("12.5%", "1/8"),
        ("1.5 million", "1500000"),
    ],
)
def test_numbers_are_exact_and_keep_their_place(text, value, grammar):
    (tokens,) = sentences(f"take {text} now", grammar.lexicon)
    (number,) = [token.number for token in tokens if token.number]
    assert (number.value, number.start, number.end) == (Fraction(value), 5, 5 + len(text))


@pytest.mark.parametrize("text", ["the 3rd day", "a third friend", "at 10:30", "in 2010", "on day 2", "the first half"])
def test_ordinals_clock_times_and_labels_are_not_quantities(text, grammar):
    (tokens,) = sentences(f"go {text}", grammar.lexicon)
    assert not any(token.number for token in tokens)


def test_a_pack_teaches_a_verb_and_a_unit(builtin_body, grammar):
    words = {"kind": "grammar", "id": "mine", "verbs": {"lose": ["florp"]}, "units": {"furlong": "220 yard"}}
    taught = load_grammar([builtin_body, KIND.check(words).body])
    florps = "Ann has 6 pens. She florps 2 pens. How many pens does Ann have now?"
    furlongs = "Ann walks 3 furlongs. How many yards does she walk?"
    assert [solve(question, grammar).answer for question in (florps, furlongs)] == [None, None]
    assert [solve(question, taught).answer for question in (florps, furlongs)] == ["4", "660"]


def test_a_faulty_pack_is_refused_with_every_problem():
    pack = {
        "kind": "grammar",
        "id": "mine",
        "verbs": {"loose": ["a"], "gain": ["zap"], "lose": ["zap"]},
        "units": {"ell": "2 rod", "rod": "3 ell", "span": "0 inch"},
        "subtypes": {"cat": ["pet"], "pet": ["cat"]},
    }
    with pytest.raises(InvalidPackError) as error:
        KIND.check(pack)
    keys = {problem.partition(":")[0] for problem in error.value.problems}
    assert keys == {"verbs.loose", "verbs.lose", "units.ell", "units.rod", "units.span", "subtypes.cat", "subtypes.pet"}
