"""Finds a topic's phrases in a problem, and sees that the words between them only set the scene."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from ..algebra import Expr
from ..chart import Chart, Construction, RuleTable
from ..lexer import Token
from ..meaning.keys import END, Fact, Key, Sort
from ..meaning.story import Story, Unknown
from ..refusals import Place, RefusedError, unsupported
from ..syntax import Number

Words = tuple[Token, ...]

_BEARING_ANYWHERE = ("number", "operator", "vague")
_BEARING = (*_BEARING_ANYWHERE, "comparative", "quantifier", "period")
_HARMLESS = frozenset(
    ("all", "any", "both", "each", "every", "everyone", "everything", "ones", "other", "such", "wishes")
)


class Phrase(NamedTuple):
    """`kind` is the topic's own name for the phrase, `words` name its things, and `per` what they are counted by."""

    kind: str
    number: Number | None = None
    words: Words = ()
    per: Words = ()
    place: Place = (0, 0)


@dataclass(frozen=True)
class Topic:
    """It is tried on a problem that has one of its `cues`. `read` gives the variable that is asked for."""

    grammar: Construction
    cues: frozenset[str]
    read: "Callable[[Exercise], Expr]"

    @cached_property
    def rules(self) -> RuleTable:
        return RuleTable(self.grammar.rules)


class Exercise:
    """A problem as one topic sees it. The last sentence is the question."""

    def __init__(self, topic: Topic, story: Story, sentences: Sequence[Words]) -> None:
        self.story = story
        self.lexicon = story.lexicon
        self.name = topic.grammar.name
        self._topic, self._sentences = topic, sentences
        self.question = tuple(single_words(sentences[-1]))
        story.question = (self.question[0].start, self.question[-1].end)
        self.phrases: list[Phrase] = []
        self.scene: list[Token] = []

    @cached_property
    def charts(self) -> list[Chart]:
        return [Chart(self._topic.rules, tuple(single_words(tokens))) for tokens in self._sentences]

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for chart in self.charts for token in chart.tokens]

    @cached_property
    def opening(self) -> int:
        """Where the first sentence with a number starts. Those before it only set the scene."""
        return next((tokens[0].start for tokens in self._sentences if any(one.number for one in tokens)), 0)

    def spot(self, *harmless: str) -> None:
        """Takes the longest phrase at each point. What is left is the `scene`, which may not bear on any amount."""
        for chart in self.charts:
            at = 0
            while at < len(chart.tokens):
                cell = chart.cell("Phrase", at)
                end = max(cell, default=at + 1)
                if cell:
                    found: list[Phrase] = cell[end][1]
                    self.phrases.append(found[0]._replace(place=(chart.tokens[at].start, chart.tokens[end - 1].end)))
                else:
                    self.scene.append(chart.tokens[at])
                at = end
        for token in self.scene:
            bearing = _BEARING if token.start >= self.opening else _BEARING_ANYWHERE
            if token.text not in _HARMLESS and token.text not in harmless and any(map(token.is_a, bearing)):
                raise unsupported(self.name, (token.start, token.end))
        self._require_known_people()

    def _require_known_people(self) -> None:
        told = {token.text for token in self.before(self.story.question) if token.is_a("name")}
        asked = {token.text for token in self.question if token.is_a("name")}
        self.require(not told or all(name in told or self.lexicon.is_a(name, "calendar") for name in asked))

    def before(self, place: Place) -> list[Token]:
        return [token for token in self.tokens if token.end <= place[0]]

    def after(self, place: Place) -> list[Token]:
        return [token for token in self.tokens if token.start >= place[1]]

    def clause_of(self, phrase: Phrase) -> tuple[list[Token], list[Token]]:
        """The words of its clause before it, and those after it."""
        sentence = self.sentence_of(phrase)
        before = takewhile(is_inside, (token for token in reversed(sentence) if token.end <= phrase.place[0]))
        after = takewhile(is_inside, (token for token in sentence if token.start >= phrase.place[1]))
        return list(before)[::-1], list(after)

    def between(self, one: Phrase, other: Phrase) -> list[Token]:
        return [token for token in self.before(other.place) if token.start >= one.place[1]]

    def rest_of_clause(self, phrase: Phrase) -> list[Token]:
        """What follows a phrase of the question, up to any condition."""
        after = (token for token in self.question if token.start >= phrase.place[1])
        return list(takewhile(lambda token: token.text not in ("if", "so", ",", "?"), after))

    def found(self, *kinds: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.kind in kinds]

    def asked(self, *kinds: str) -> Phrase:
        """The one phrase of these kinds, which must be in the question."""
        found = [phrase for phrase in self.found(*kinds) if phrase.place[0] >= self.opening]
        self.require(len(found) == 1 and found[0].place[0] >= self.story.question[0])
        return found[0]

    def sentence_of(self, phrase: Phrase) -> Sequence[Token]:
        return next(chart.tokens for chart in self.charts if chart.tokens[-1].end >= phrase.place[1])

    def asks(self, *words: str) -> bool:
        return any(token.text in words for token in self.question)

    def says(self, *words: str) -> bool:
        return any(token.text in words for token in self.tokens)

    def require(self, condition: object) -> None:
        if not condition:
            raise self.refusal()

    def refusal(self) -> RefusedError:
        return unsupported(self.name, self.story.question)

    def confirm_count(self, phrases: Sequence[Phrase], count: int) -> None:
        """The "two" of "two bells" says only how many amounts there are, and a "one" picks out one of them."""
        for phrase in phrases:
            self.require(phrase.number and phrase.number.value in (1, count))
            self.story.confirm(phrase.number)

    def given(self, phrase: Phrase) -> Expr:
        if phrase.number is None:
            raise self.refusal()
        return self.story.number(phrase.number)

    def variable(self, meaning: str, unit: str = "", *, whole: bool = False) -> Expr:
        variable = self.story.variable(Key(Sort()), meaning)
        self.story.unknowns[variable.op] = Unknown(meaning, unit and self.lexicon.plural(unit), whole)
        return variable

    def count(self, meaning: str, unit: str, value: Expr, how: tuple[str, str], *phrases: Phrase) -> Expr:
        """A whole number that is worked out from the phrases. `how` is the operation and the rule."""
        variable = self.variable(meaning, unit, whole=True)
        self.story.relate(variable, value, *how, *sorted(phrase.place for phrase in phrases))
        return variable

    def fact(self, variable: Expr) -> Fact:
        return Fact(Key(Sort()), variable, END, self.story.question)


def single_words(tokens: Sequence[Token]) -> Iterator[Token]:
    """A fixed phrase such as "in all" is split again, so that a topic's rules see only words. Its first word keeps
    what the phrase does to an amount."""
    for token in tokens:
        if " " not in token.text or token.number or token.is_a("noun"):
            yield replace(token, labels=token.labels | {token.text}) if token.text not in token.labels else token
            continue
        classes = {label for label in token.labels if label.strip("<>") in _BEARING}
        for word in token.text.split():
            yield Token(word, token.start, token.end, frozenset((word, *classes)), value=token.value)
            classes = set[str]()


def is_inside(token: Token) -> bool:
    """Whether a clause goes on past the word."""
    return token.text not in (",", ";", ":", "?", "or", "how", "what") and not token.is_a("link")


def texts(words: Iterable[Token]) -> set[str]:
    return {word.text for word in words}


def nouns(words: Sequence[Token]) -> set[str]:
    return {word.noun for word in words} - {""}


def head(words: Sequence[Token]) -> str:
    """The last word before any "of": the rolls of "paper rolls of tape"."""
    before = next((index for index, word in enumerate(words) if word.text == "of"), len(words))
    return words[before - 1].noun if before else ""


def with_things(rule: Construction) -> Construction:
    """Adds the rules for `Things`, a plain noun phrase, as the words that it holds."""

    @rule("Word -> [<noun>|<verbal-noun>|<participle>|<name>|'s|ones]", "red")
    def word(token: Token) -> Token | None:
        closed = ("function", "operator", "quantifier", "mark", "preposition", "modal")
        return None if token.text not in ("ones", "'s") and any(map(token.is_a, closed)) else token

    @rule("Run -> Word+", "red pens")
    def run(words: Words) -> Words | None:
        """It stops at a plural, so that it does not run on into a verb or a name."""
        stops = any(_ends_a_run(one, other) for one, other in pairwise(words))
        return None if stops or (len(words) > 1 and words[-1].is_a("name") and not words[-1].plural) else words

    @rule("Things -> Run", "red pens")
    def things(words: Words) -> Words:
        return words

    @rule("Things -> Run [of] Run", "cans of soda")
    def things_of(words: Words, of: Token, content: Words) -> Words:
        return (*words, of, *content)

    return rule


def _ends_a_run(word: Token, following: Token) -> bool:
    several = word.plural and word.text != word.noun and not word.is_a("name") and not word.is_a("plural-modifier")
    return several and following.text != "'s"


def value_of(phrase: Phrase) -> Fraction:
    return phrase.number.value if phrase.number else Fraction(0)


def is_whole(phrase: Phrase) -> bool:
    return value_of(phrase).denominator == 1 and value_of(phrase) > 1
