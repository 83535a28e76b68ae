"""Rows of numbers: a later term of a pattern that is said to continue, and the mean of a list."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ..algebra import Expr, total
from ..chart import Construction
from ..lexer import Token
from ..meaning.facts.calendar import DAYS, MONTHS
from ..numerals import ORDINALS
from .spotting import Exercise, Phrase, Topic, Words, head, nouns, with_things

rule = with_things(Construction("patterns and lists"))

_ORDERS: tuple[Sequence[str], ...] = (ORDINALS, DAYS, MONTHS)


@rule("Phrase -> this|the|that same? pattern continues|holds", "this pattern continues")
def continues() -> Phrase:
    return Phrase("continues")


@rule("Phrase -> <count> Things?", "12 roses")
def term(number: Token, things: Words | None) -> Phrase | None:
    placed = any(word.text in order for word in things or () for order in _ORDERS)
    return None if placed else Phrase("term", number.number, things or ())


@rule(f"Phrase -> [{'|'.join(word for order in _ORDERS for word in order)}|<name>|<time>]", "third")
def position(word: Token) -> Phrase | None:
    """A month may look like a name."""
    if not any(word.text in order for order in _ORDERS):
        return None
    return Phrase("position", words=(word,))


@rule("Phrase -> how many Things", "how many roses")
def how_many(things: Words) -> Phrase:
    return Phrase("how many", words=things)


@rule("Phrase -> what is|was the mean|average", "what is the mean")
@rule("Phrase -> find|calculate the mean|average", "find the mean")
def mean() -> Phrase:
    return Phrase("mean")


@rule("Phrase -> number of times", "number of times")
@rule("Phrase -> while <ing> some", "while sorting some")
@rule("Phrase -> among|into|in some", "among some")
@rule("Phrase -> a different number of", "a different number of")
@rule("Phrase -> increasing|decreasing the number of", "increasing the number of")
def scene(*_: Token) -> Phrase:
    return Phrase("scene")


def read(exercise: Exercise) -> Expr:
    exercise.spot()
    exercise.require(not any(token.value in ("total", "left") for token in exercise.question))
    return _later_term(exercise) if exercise.found("continues") else _mean(exercise)


def _later_term(exercise: Exercise) -> Expr:
    asked = exercise.asked("how many")
    terms, row = exercise.found("term"), exercise.found("term", "position")
    noun = head(asked.words)
    exercise.require(len(terms) >= 3 and len(row) == 2 * len(terms) + 1 and row[-1].place[0] > asked.place[0])
    exercise.require(all({one.kind, other.kind} == {"term", "position"} for one, other in _pairs(row)))
    exercise.require(terms[0].words and all(_same_things(one.words, asked.words) for one in terms if one.words))
    before = [token.text for token in exercise.question if token.end <= row[-1].place[0]]
    exercise.require(next((word for word in reversed(before) if word != "the"), "") in ("in", "on", "for", "during"))
    exercise.require(not exercise.asks("and", "through", "each", "all"))
    told = {token.verb for token in exercise.sentence_of(terms[0])} | {"be", "do"}
    verbs = [token.verb for token in exercise.between(asked, row[-1]) if token.is_a("base")]
    exercise.require(verbs and verbs[-1] in told)
    ahead = _steps_ahead(exercise, [one.words[0].text for one in exercise.found("position")])
    value, used = _continued(exercise, terms, ahead)
    for one in terms[:-used]:
        exercise.story.confirm(one.number)
    result = exercise.variable(f"the {exercise.lexicon.plural(noun)} asked for", noun, whole=True)
    exercise.story.relate(result, value, "accumulate", "pattern", *(one.place for one in terms))
    return result


def _pairs(row: Sequence[Phrase]) -> list[tuple[Phrase, Phrase]]:
    return list(zip(row[::2], row[1::2], strict=False))


def _same_things(words: Words, asked: Words) -> bool:
    return bool(nouns(words)) and (nouns(asked) <= nouns(words) or nouns(words) <= nouns(asked))


def _steps_ahead(exercise: Exercise, positions: Sequence[str]) -> int:
    """How far the asked position lies beyond the last term, if the terms are at one position after another."""
    for order in _ORDERS:
        if all(word in order for word in positions):
            gaps = [order.index(later) - order.index(earlier) for earlier, later in pairwise(positions)]
            *steps, ahead = gaps if order is ORDINALS else [gap % len(order) for gap in gaps]
            if set(steps) == {1} and ahead > 0 and positions[-1] not in positions[:-1]:
                return ahead
    raise exercise.refusal()


def _continued(exercise: Exercise, terms: Sequence[Phrase], ahead: int) -> tuple[Expr, int]:
    """The term that is `ahead` of the last, and how many terms it is worked out from."""
    values = [one.number.value for one in terms if one.number]
    steps = [later - earlier for earlier, later in pairwise(values)]
    third, second, last = map(exercise.given, terms[-3:])
    story = exercise.story
    if len(set(steps)) == 1:
        story.assume("The difference between terms stays the same.")
        return total([last, *[last - second] * ahead]), 2
    exercise.require(len(terms) > 3 and ahead == 1)
    if all(values) and len({later / earlier for earlier, later in pairwise(values)}) == 1:
        story.assume("The ratio between terms stays the same.")
        return last * (last / second), 2
    exercise.require(len({later - earlier for earlier, later in pairwise(steps)}) == 1)
    story.assume("The differences change evenly.")
    return last + (last - second) + ((last - second) - (second - third)), 3


def _mean(exercise: Exercise) -> Expr:
    """Of bare numbers in one list. A mean that would need rounding is refused, since nothing says how to round."""
    asked = exercise.asked("mean")
    terms = [one for one in exercise.found("term") if not one.words]
    exercise.require(len(terms) >= 3)
    between = [exercise.story.text[one.place[1] : other.place[0]] for one, other in pairwise(terms)]
    exercise.require(all(text.strip() in (",", "and", ", and") for text in between))
    exercise.require(
        all(token.end <= terms[-1].place[1] or token.text == "?" for token in exercise.sentence_of(terms[-1]))
    )
    counts = [one for one in exercise.found("term") if one.words]
    exercise.require(all(one.number and one.number.value == len(terms) for one in counts))
    exercise.confirm_count(counts, len(terms))
    told = {token.text for token in exercise.before(asked.place)} | {"of", "the", "these", "numbers", "results", "?"}
    listed = {token for token in exercise.question if terms[0].place[0] <= token.start < terms[-1].place[1]}
    rest = [token for token in exercise.question if token.start >= asked.place[1] and token not in listed]
    exercise.require(all(token.text in told and token.text != "and" for token in rest))
    exercise.require(not exercise.asks("if", "first", "last", "per", "each", "after", "before"))
    value = sum((one.number.value for one in terms if one.number), Fraction(0)) / len(terms)
    exercise.require((value * 10).denominator == 1)
    count = exercise.story.defined(Fraction(len(terms)), f"amounts averaged = {len(terms)}")
    result = exercise.variable("the mean")
    place = (terms[0].place[0], terms[-1].place[1])
    exercise.story.relate(result, total([exercise.given(one) for one in terms]) / count, "divide", "average", place)
    return result


TOPIC = Topic(rule, frozenset(("pattern", "mean", "average")), read)
