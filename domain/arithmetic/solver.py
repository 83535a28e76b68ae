"""Answers a word problem with a certificate, or refuses and says why."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from . import outlines
from .certificate import STAGES, Certificate, Hypothesis, Refusal
from .chart import Chart, Rule, RuleTable
from .checker import check
from .explanation import certify, span
from .gates import require_sound
from .gates.derivation import Derivation, construction_at, require_all_read, require_determined, require_no_rounding
from .gates.namesakes import require_the_same_things
from .gates.references import require_antecedents
from .lexer import Token, sentences
from .lexicon import Lexicon
from .meaning.keys import END, Fact, Key, Sort
from .meaning.reading import Reader, Sentence
from .meaning.story import Story
from .numerals import MAX_DIGITS
from .refusals import STAGE_OF, Place, RefusedError, ambiguous
from .rules import RULES
from .topics import TOPICS
from .topics.spotting import Exercise

ENGINE = "arithmetic-4"
BUILTIN_GRAMMAR = "en_arithmetic_v1"
MAX_CHARACTERS = 2000
MAX_READINGS = 48
HAZARDS = frozenset(
    (
        "ambiguous",
        "unaccounted_event",
        "unknown_verb",
        "open_sum",
        "unit_mismatch",
        "contradiction",
        "impossible_amount",
    )
)
"""Refusals by which the story reader has seen a danger, not just failed to understand. No outline overrules them."""
VETOES = frozenset(("amount of a narrower kind", "amount that is not held", "deed that is not told"))
"""Refusals by which the words were seen not to bear out the obvious arithmetic. No topic overrules them either."""

_R_CLASSES = (
    ("R6", re.compile(r"%|percent|\d/\d|\b(half|thirds?|quarters?|fourths?|fifths?) (of|the)\b", re.IGNORECASE)),
    ("R1", re.compile(r"\b(than|twice|thrice|double|triple|times (as|the|more)|as (many|much))\b", re.IGNORECASE)),
    ("R5", re.compile(r"\b(each|every|per|daily|weekly|an? (hour|day|week|month|year|minute))\b", re.IGNORECASE)),
    ("R2", re.compile(r"\b(at first|originally|initially|(start|begin) with|beginning)\b", re.IGNORECASE)),
    ("R3", re.compile(r"\b(\d+ of (the|them)|the rest (are|were)|equally|evenly)\b", re.IGNORECASE)),
    ("R4", re.compile(r"\b(left|remain\w*|rest|total|altogether|in all|now)\b", re.IGNORECASE)),
)


@dataclass(frozen=True)
class Grammar:
    lexicon: Lexicon
    rules: RuleTable


def load_grammar(bodies: Sequence[Mapping[str, Any]], rules: Sequence[Rule] = RULES) -> Grammar:
    """The built-in pack's body first, then the packs that add words to it."""
    return Grammar(Lexicon(bodies), RuleTable(rules))


def solve(question: str, grammar: Grammar) -> Certificate:
    """Never raises: whatever cannot be read with certainty is a refusal. All readers that answer must agree."""
    try:
        split = _split(question, grammar.lexicon)
        require_antecedents(split)
        require_the_same_things(split, grammar.lexicon)
    except RefusedError as refused:
        return _refusal(question, refused, 0)
    story = _as_story(question, split, grammar)
    if story.refusal and story.refusal.construction in VETOES:
        return story
    others = list(_as_exercise(question, split, grammar.lexicon))
    if story.refusal is None or story.refusal.code not in HAZARDS:
        others += _as_outline(question, split, grammar.lexicon)
    if len({one.answer for one in (story, *others) if one.answer is not None}) > 1:
        reason = "This can be read in ways that give different answers."
        return _refusal(question, ambiguous("several readings", reason), story.branches_enumerated + len(others))
    return replace(others[0], branches_enumerated=1) if others and story.refusal else story


def _as_story(question: str, split: list[tuple[Token, ...]], grammar: Grammar) -> Certificate:
    outcomes: list[tuple[Story, Certificate | RefusedError]] = []
    try:
        parsed = _parse(split, grammar)
        require_all_read(parsed)
        for outcome in _readings(question, parsed, grammar.lexicon):
            outcomes.append(outcome)
        return _unanimous(question, outcomes)
    except RefusedError as refused:
        return _refusal(question, refused, len(outcomes))


def _split(question: str, lexicon: Lexicon) -> list[tuple[Token, ...]]:
    _check_limits(question)
    split = sentences(question, lexicon)
    if not any(token.is_a("function") for tokens in split for token in tokens):
        raise RefusedError("not_english", "not English", "This does not read as an English word problem.")
    return split


def _as_exercise(question: str, split: list[tuple[Token, ...]], lexicon: Lexicon) -> Iterator[Certificate]:
    """The answer of each topic that reads the problem."""
    tokens = [token for sentence in split for token in sentence]
    words = {word for token in tokens for word in token.text.split()}
    for topic in (topic for topic in TOPICS if topic.cues & words):
        with suppress(RefusedError):
            story = Story(question, tokens, lexicon)
            exercise = Exercise(topic, story, split)
            derivation = require_determined(story, exercise.fact(topic.read(exercise)))
            require_no_rounding(derivation)
            yield _certified(derivation, ())


def _as_outline(question: str, split: list[tuple[Token, ...]], lexicon: Lexicon) -> Iterator[Certificate]:
    """The answer of each shape that the problem's outline fits."""
    for story, asked, unused in outlines.readings(question, split, lexicon):
        with suppress(RefusedError):
            yield _certified(require_determined(story, Fact(Key(Sort()), asked, END, story.question)), unused)


def _parse(split: list[tuple[Token, ...]], grammar: Grammar) -> list[Sentence]:
    """Stops at the first sentence that must be read and cannot be."""
    parsed: list[Sentence] = []
    for tokens in split:
        foreign = (
            at for at, token in enumerate(tokens) if token.is_a("operator") and token.text not in grammar.rules.words
        )
        if (stuck := next(foreign, None)) is not None:
            require_all_read([Sentence(tokens, [], stuck)])
    for tokens in split:
        chart = Chart(grammar.rules, tokens)
        parsed.append(Sentence(tokens, chart.readings("Sentence"), chart.reached))
        if not parsed[-1].parses and _asks(tokens):
            require_all_read(parsed[:-1])
            stuck = tokens[min(chart.reached, len(tokens) - 1)]
            reason = "No rule reads this wording of the question."
            raise RefusedError(
                "unread_wording", construction_at(tokens, chart.reached), reason, (stuck.start, tokens[-1].end)
            )
        require_all_read(parsed[-1:])
    return parsed


def _asks(tokens: Sequence[Token]) -> bool:
    return tokens[-1].text == "?" or tokens[0].text in ("how", "what", "calculate", "find")


def _check_limits(question: str) -> None:
    if len(question) > MAX_CHARACTERS:
        raise RefusedError("too_long", "too long", f"A problem may be at most {MAX_CHARACTERS:,} characters long.")
    if not question.strip():
        raise RefusedError("empty", "empty", "There is no problem to read.")
    for number in re.finditer(r"\d[\d,./]*", question):
        if sum(map(str.isdigit, number[0])) > MAX_DIGITS:
            raise RefusedError(
                "number_too_large", "huge number", f"A number may have at most {MAX_DIGITS} digits.", number.span()
            )
    letters = [letter for letter in question if letter.isalpha()]
    if sum(not letter.isascii() for letter in letters) * 10 > len(letters):
        raise RefusedError("not_english", "not English", "This does not read as an English word problem.")


def _readings(
    question: str, parsed: list[Sentence], lexicon: Lexicon
) -> Iterator[tuple[Story, Certificate | RefusedError]]:
    """Reads the problem once for each way of settling its open choices."""
    tokens = [token for sentence in parsed for token in sentence.tokens]
    script: list[int] = []
    for _ in range(MAX_READINGS):
        story = Story(question, tokens, lexicon, script)
        try:
            yield story, _answer(story, parsed)
        except RefusedError as refused:
            yield story, refused
        open_choices = list(story.choices)
        while open_choices and open_choices[-1].taken + 1 == len(open_choices[-1].readings):
            open_choices.pop()
        if not open_choices:
            return
        script = [*(choice.taken for choice in open_choices[:-1]), open_choices[-1].taken + 1]
    raise RefusedError(
        "too_many_readings", "too many readings", f"The problem can be read in more than {MAX_READINGS} ways."
    )


def _answer(story: Story, parsed: list[Sentence]) -> Certificate:
    derivation = require_determined(story, Reader(story).read(parsed))
    return _certified(derivation, require_sound(derivation, [sentence.tokens for sentence in parsed]))


def _certified(derivation: Derivation, unused: Sequence[Place]) -> Certificate:
    story = derivation.story
    certificate = certify(story, derivation.solution, derivation.asked, unused)
    if problems := check(certificate, story.text):
        raise RefusedError("failed_check", "failed check", f"The derivation does not check: {problems[0]}.")
    return certificate


def _unanimous(question: str, outcomes: list[tuple[Story, Certificate | RefusedError]]) -> Certificate:
    """A reading drops out only when the facts rule it out. One that is merely not understood may be the true one."""
    answered = [(story, outcome) for story, outcome in outcomes if isinstance(outcome, Certificate)]
    refusals = [outcome for _, outcome in outcomes if isinstance(outcome, RefusedError)]
    if not answered:
        raise max(refusals, key=lambda refused: STAGES.index(STAGE_OF[refused.code]))
    for refused in refusals:
        if refused.construction not in ("contradiction", "negative amount"):
            reason = f"The problem can be read in another way, which is not ruled out. {refused.reason}"
            raise ambiguous("a rival reading stays open", reason, refused.place)
    story, certificate = answered[0]
    for other, rival in answered[1:]:
        if rival.answer != certificate.answer:
            ours, theirs = next(pair for pair in zip(story.choices, other.choices, strict=False) if pair[0] != pair[1])
            ways = (
                ""
                if ours.readings[0] == "parse 1"
                else f" ({ours.readings[ours.taken]}, or {theirs.readings[theirs.taken]})"
            )
            raise ambiguous(
                "several readings", f"This can be read in ways that give different answers{ways}.", ours.place
            )
    taken: dict[tuple[int, int], dict[str, None]] = {}
    for choice in (choice for other, _ in answered for choice in other.choices):
        if choice.readings[0] != "parse 1":
            taken.setdefault(choice.place, {})[choice.readings[choice.taken]] = None
    hypotheses = tuple(Hypothesis(span(question, place), tuple(ways)) for place, ways in taken.items() if len(ways) > 1)
    return replace(certificate, hypotheses=hypotheses, branches_enumerated=len(outcomes))


def _refusal(question: str, refused: RefusedError, branches: int) -> Certificate:
    stage, place = STAGE_OF[refused.code], refused.place
    marked = span(question, place) if place else None
    r_class = "R7" if refused.code == "world_knowledge" else None
    if r_class is None and stage != "limits":
        texts = (marked.text if marked else "", question)
        r_class = next((name for text in texts for name, pattern in _R_CLASSES if pattern.search(text)), None)
    refusal = Refusal(refused.code, stage, r_class, refused.reason, marked, refused.construction)
    return Certificate("refused", branches_enumerated=branches, refusal=refusal)
