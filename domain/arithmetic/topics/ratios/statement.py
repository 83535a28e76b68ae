"""Finds the ratio, and divides the problem into the clause that states it, the given and the question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...chart import Chart
from ...lexer import Token
from ...lexicon import Lexicon
from ...refusals import Place
from ...syntax import Number
from ..spotting import Exercise, Words
from .rules import Ratio
from .terms import Term, is_content, stem, stems, terms_of

_SUBJECTS = ("there", "its", "their", "he", "she", "they", "the")


@dataclass(frozen=True)
class Statement:
    """A ratio, with all the `words` of its clause. The `scene` is the opening sentences that have no number."""

    exercise: Exercise
    ratio: Ratio
    terms: Sequence[Term]
    words: Words
    scene: Words

    @cached_property
    def stems(self) -> set[str]:
        return set(stems(self.words, self.exercise.lexicon))

    @cached_property
    def marks(self) -> set[str]:
        return {word for term in self.terms for word in term.marks}

    @cached_property
    def attributes(self) -> set[str]:
        """The "age" of "their ages are in the ratio"."""
        return self.stems & self.exercise.lexicon.dimensions.keys()

    @cached_property
    def common(self) -> list[Token]:
        """The words for all the terms alike: the "pens sold" of "red pens sold to blue pens sold"."""
        words = [word for term in self.terms for word in term.words] if self.ratio.terms else self.words
        return [word for word in words if is_content(word) and stem(word, self.exercise.lexicon) not in self.marks]

    @cached_property
    def divides(self) -> bool:
        """Whether something is shared out, cut up or mixed."""
        in_parts = any(word.noun == "part" for word in self.words)
        return in_parts or (not self.ratio.terms and divide(self.words, self.exercise.lexicon))

    @cached_property
    def of_owners(self) -> bool:
        """Whether the terms are people or nameless, and so do not say what is counted."""
        return not self.marks or any(word.is_a("name") and word.text in self.marks for word in self.words)

    def refers_back(self, earlier: Words) -> bool:
        """Whether it divides "them" or "the pens" that an earlier clause has counted."""
        nouns = {"money" if word.is_a("money") else word.noun for word in earlier if word.is_a("noun") or word.number}
        again = any(
            one.text in ("them", "it") or (one.text, other.verb) == ("they", "be") or _names_again(one, other, nouns)
            for one, other in pairwise(self.words)
        )
        return again and self.divides and earlier[-1].end <= self.words[0].start


def _names_again(article: Token, noun: Token, nouns: set[str]) -> bool:
    return article.text in ("the", "these", "this") and noun.noun in nouns - {""}


def divide(words: Iterable[Token], lexicon: Lexicon) -> bool:
    return any(lexicon.is_a(word.verb, "dividing") or lexicon.is_a(word.text, "dividing") for word in words)


def divided_up(exercise: Exercise) -> tuple[Statement, Number, Words, Words]:
    """The statement, the number that is given, and the clauses of the given and the question."""
    ratio, chart = _the_ratio(exercise)
    number = _the_number(exercise, ratio)
    openers = [word for word in exercise.question if word.text in ("how", "what", "find", "calculate")]
    exercise.require(openers)
    anchors = [ratio.place, (number.start, number.end), (openers[0].start, openers[0].end)]
    clauses = [clause for one in exercise.charts for clause in _clauses(exercise, one, anchors)]
    said, given, asked = (next(one for one in clauses if one[-1].end > place[0]) for place in anchors)
    scene = [clause for clause in clauses if clause not in (said, given, asked)]
    exercise.require(asked not in (said, given) and clauses[: len(scene)] == scene)
    terms = terms_of(exercise, ratio, ratio.terms or _listed(exercise, chart, said))
    return Statement(exercise, ratio, terms, said, tuple(word for one in scene for word in one)), number, given, asked


def _the_ratio(exercise: Exercise) -> tuple[Ratio, Chart]:
    """The longest phrase that states one. Any second ratio leaves numbers over."""
    charts = [chart for chart in exercise.charts if sum(token.number is not None for token in chart.tokens) > 1]
    cells = [(chart.cell("Ratio", at), chart) for chart in charts for at in range(len(chart.tokens))]
    found: list[tuple[Ratio, Chart]] = [
        (one, chart) for cell, chart in cells for _, all_ in cell.values() for one in all_
    ]
    exercise.require(found)
    ratio, chart = max(found, key=lambda one: (len(one[0].numbers), one[0].place[1] - one[0].place[0]))
    exercise.require(all(number.value for number in ratio.numbers))
    return ratio, chart


def _the_number(exercise: Exercise, ratio: Ratio) -> Number:
    """The one amount that is given. The "two" of "two sisters" only counts the terms."""
    numbers: list[Number] = []
    for token, following in pairwise([*exercise.tokens, exercise.tokens[-1]]):
        if token.number and token.number not in ratio.numbers:
            counts_terms = token.number.value == len(ratio.numbers) and token.text.isalpha() and not ratio.terms
            if counts_terms and not following.is_a("unit"):
                exercise.story.confirm(token.number)
            else:
                numbers.append(token.number)
    exercise.require(len(numbers) == 1 and numbers[0].form == "count")
    return numbers[0]


def _clauses(exercise: Exercise, chart: Chart, anchors: Sequence[Place]) -> list[Words]:
    """The sentence, cut between any two of the ratio, the number and the word that asks, which is the last anchor."""
    words = exercise.story.tokens_in((chart.tokens[0].start, chart.tokens[-1].end))
    cuts: list[Place] = [(0, 0)]
    for one, other in pairwise(sorted(place for place in anchors if words[0].start <= place[0] < words[-1].end)):
        between = [word for word in words if one[1] <= word.start < other[0]]
        if other == anchors[-1]:
            cuts.append((other[0], other[0]))
        elif joint := _joint(between, asking=one == anchors[-1]):
            cuts.append((joint.start, joint.end))
    bounds = pairwise([*cuts, (words[-1].end, 0)])
    return [tuple(word for word in words if one[1] <= word.start < other[0]) for one, other in bounds]


def _joint(words: Sequence[Token], *, asking: bool) -> Token | None:
    """The word between two clauses. A question may end with its given: "... needed for 6 cups of rice?"."""
    joints = [word for word in words if word.text in ("if", "when")]
    joints += [one for one, other in pairwise(words) if one.text in (",", "and") and other.text in _SUBJECTS]
    if asking:
        joints += [word for word in words[-1:] if word.text in ("for", "with", "in")]
        joints += [one for one, other in pairwise(words[-2:]) if (one.text, other.text) == ("to", "make")]
    return joints[0] if joints else None


def _listed(exercise: Exercise, chart: Chart, said: Words) -> tuple[Words, ...]:
    """The "Al and Bo" of a clause that says only "in the ratio 2:3"."""
    lists: list[tuple[Words, ...]] = []
    texts = [token.text for token in chart.tokens]
    at = texts.index(",") if chart.tokens[0].is_a("preposition") and "," in texts else 0
    while at < len(texts):
        cell = chart.cell("List", at) if said[0].start <= chart.tokens[at].start < said[-1].end else {}
        at = max(cell, default=at + 1)
        lists += cell[at][1][:1] if cell else []
    exercise.require(len(lists) == sum(word.text == "and" for word in said) <= 1)
    return lists[0] if lists else ()
