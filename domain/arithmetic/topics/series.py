"""Rows of numbers: a later term of a pattern that is said to continue, and a list's mean, median, mode or range."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import multimode

from ..algebra import Expr, total
from ..chart import Construction
from ..lexer import Token
from ..meaning.facts.calendar import DAYS, MONTHS
from ..numerals import ORDINALS
from .spotting import Exercise, Phrase, Topic, Words, head, nouns, texts, value_of, with_things

rule = with_things(Construction("patterns and lists"))

_YEARS = tuple(map(str, range(1900, 2100)))
_ORDERS: tuple[Sequence[str], ...] = (ORDINALS, DAYS, MONTHS, _YEARS)


@rule("Phrase -> this|the|that same? pattern continues|holds", "this pattern continues")
@rule(
    "Phrase -> following|continuing|continues|continue|follows with|in? this|the|that same? pattern",
    "following this pattern",
)
@rule("Phrase -> and so on", "and so on")
def continues() -> Phrase:
    return Phrase("continues")


@rule("Phrase -> <count> Things?", "12 roses")
def term(number: Token, things: Words | None) -> Phrase | None:
    placed = any(word.text in order for word in things or () for order in _ORDERS)
    return None if placed else Phrase("term", number.number, things or ())


@rule("Phrase -> <money>", "$12")
def sum_of_money(number: Token) -> Phrase:
    return Phrase("term", number.number, (Token("money", 0, 0, frozenset(), "money"),))


@rule(f"Phrase -> [{'|'.join(word for order in _ORDERS[:-1] for word in order)}|<name>|<time>|<label>]", "third")
def position(word: Token) -> Phrase | None:
    """A month may look like a name."""
    if not any(word.text in order for order in _ORDERS):
        return None
    return Phrase("position", words=(word,))


@rule("Phrase -> how many|much Things", "how many roses")
def how_many(things: Words) -> Phrase:
    return Phrase("how many", words=things)


@rule("Phrase -> what is|was the|his|her|their|its [mean|average|median|mode|range]", "what is the mean")
@rule("Phrase -> find|calculate the|his|her|their|its [mean|average|median|mode|range]", "find the median")
def statistic(word: Token) -> Phrase:
    return Phrase("statistic", words=(word,))


@rule("Phrase -> number of times", "number of times")
@rule("Phrase -> <ing> some", "sorting some")
@rule("Phrase -> among|into|in|of|on|onto some", "among some")
@rule("Phrase -> a different number of", "a different number of")
@rule("Phrase -> increasing|decreasing the number of", "increasing the number of")
def scene(*_: Token) -> Phrase:
    return Phrase("scene")


def read(exercise: Exercise) -> Expr:
    exercise.require(sum(token.number is not None for token in exercise.story.tokens) >= 3)
    exercise.spot()
    exercise.require(not any(token.value in ("total", "left") for token in exercise.question))
    return _later_term(exercise) if exercise.found("continues") else _statistic(exercise)


def _later_term(exercise: Exercise) -> Expr:
    asked = exercise.asked("how many")
    terms, row = exercise.found("term"), exercise.found("term", "position")
    noun = head(asked.words)
    exercise.require(len(terms) >= 3 and len(row) == 2 * len(terms) + 1 and row[-1].place[0] > asked.place[0])
    exercise.require(all({one.kind, other.kind} == {"term", "position"} for one, other in _pairs(row)))
    exercise.require(terms[0].words and all(_same_things(one.words, asked.words) for one in terms if one.words))
    before = [token.text for token in exercise.question if token.end <= row[-1].place[0]]
    placing = next((word for word in reversed(before) if word not in ("the", "his", "her", "its", "their")), "")
    exercise.require(placing in ("in", "on", "for", "during") or placing in texts(exercise.sentence_of(terms[0])))
    exercise.require(not exercise.asks("and", "through", "each", "all"))
    told = {token.verb for token in exercise.sentence_of(terms[0])} | {"be", "do"}
    verbs = [token.verb for token in exercise.between(asked, row[-1]) if token.is_a("base") or token.verb == "be"]
    exercise.require(verbs and verbs[-1] in told)
    ahead = _steps_ahead(exercise, [one.words[0].text for one in exercise.found("position")])
    value, used = _continued(exercise, terms, ahead)
    for one in terms[:-used]:
        exercise.story.confirm(one.number)
    exercise.story.checked |= {one.place for one in exercise.found("position") if one.words[0].text in _YEARS}
    noun = "dollar" if noun == "money" else noun
    result = exercise.variable(f"the {exercise.lexicon.plural(noun)} asked for", noun, whole=noun != "dollar")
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
            *steps, ahead = gaps if order in (ORDINALS, _YEARS) else [gap % len(order) for gap in gaps]
            if set(steps) == {1} and ahead > 0 and positions[-1] not in positions[:-1]:
                return ahead
    raise exercise.refusal()


def _continued(exercise: Exercise, terms: Sequence[Phrase], ahead: int) -> tuple[Expr, int]:
    """The term that is `ahead` of the last, and how many terms it is worked out from."""
    values = [value_of(one) for one in terms]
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


def _statistic(exercise: Exercise) -> Expr:
    """Of the numbers in one list. A mean that would need rounding is refused, since nothing says how to round."""
    asked = exercise.asked("statistic")
    name, terms = asked.words[0].text, sorted(_listed(exercise), key=value_of)
    span = (min(one.place[0] for one in terms), max(one.place[1] for one in terms))
    told = [token for token in exercise.before(asked.place) if token.start < span[1]]
    known = texts(told) | nouns(told) | {"of", "the", "these", "number", "result", "data", "set", "?", ",", ":"}
    rest = [token for token in exercise.after(asked.place) if not span[0] <= token.start < span[1]]
    exercise.require(all({token.text, token.noun} & known and token.text != "and" for token in rest))
    exercise.require(
        not exercise.asks("if", "first", "last", "per", "each", "after", "before")
        and not exercise.says("other", "include", "included", "includes")
    )
    values = [value_of(one) for one in terms]
    if name == "range":
        used = [terms[-1], terms[0]]
    elif name == "mode":
        exercise.require(len(multimode(values)) == 1)
        used = [terms[values.index(multimode(values)[0])]]
    else:
        used = terms[(len(terms) - 1) // 2 : len(terms) // 2 + 1] if name == "median" else terms
        exercise.require(sum(map(value_of, used)) * 10 % len(used) == 0)
    for one in (one for one in terms if one not in used):
        exercise.story.confirm(one.number)
    givens = [exercise.given(one) for one in used]
    value = givens[0] - givens[1] if name == "range" else total(givens)
    if name != "range" and len(used) > 1:
        value /= exercise.story.defined(Fraction(len(used)), f"amounts averaged = {len(used)}")
    result = exercise.variable(f"the {name}")
    exercise.story.relate(
        result, value, "subtract" if name == "range" else "divide", name.replace("mean", "average"), span
    )
    return result


def _listed(exercise: Exercise) -> list[Phrase]:
    """Numbers with only commas and a last "and" between them. Any other number says how many they are."""
    found, text = exercise.found("term"), exercise.story.text
    pairs = [two for two in pairwise(found) if text[two[0].place[1] : two[1].place[0]].strip() in (",", "and", ", and")]
    terms = list(dict.fromkeys(one for two in pairs for one in two))
    exercise.require(len(terms) == len(pairs) + 1 >= 3 and len({head(one.words) for one in terms} - {""}) <= 1)
    exercise.require(
        texts(exercise.sentence_of(terms[-1])).isdisjoint(("but", "then"))
        and "and" not in texts(exercise.after(terms[-1].place))
    )
    counts = [one for one in found if one not in terms]
    exercise.require(all(one.words and (value_of(one) > 1 or one.words[0].is_a("time")) for one in counts))
    exercise.confirm_count(counts, len(terms))
    sentences = {exercise.sentence_of(one)[0].start for one in (terms[-1], exercise.asked("statistic"))}
    exercise.require(
        all(
            chart.tokens[0].start in sentences for chart in exercise.charts if chart.tokens[0].start > terms[0].place[0]
        )
    )
    return terms


TOPIC = Topic(rule, frozenset(("pattern", "so", "mean", "average", "median", "mode", "range")), read)
