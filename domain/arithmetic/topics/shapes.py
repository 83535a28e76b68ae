"""One flat figure: a rectangle or a regular polygon, with its sides, area and perimeter."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, takewhile
from math import isqrt

from ..algebra import Expr
from ..chart import Construction
from ..lexer import Token
from .spotting import Exercise, Phrase, Topic, Words, nouns, with_things

rule = with_things(Construction("figures"))

_MEASURES = {"long": "length", "wide": "width", "tall": "height", "high": "height", "breadth": "width", "sides": "side"}
_EXTENTS = ("length", "width", "height")
_SIDES = {"square": 4, "equilateral": 3, "pentagon": 5, "hexagon": 6, "octagon": 8}
_ATTRIBUTE = "[length|width|breadth|height|area|perimeter|side|sides]"
_ALL_MEASURES = (*_EXTENTS, "side", "area", "perimeter")
_PLACING = ("in", "on", "at", "from", "for", "near", "inside", "beside")
_STATING = ("be", "have", "measure")


def _measure(word: Token) -> str:
    return _MEASURES.get(word.text, word.text)


@rule("Phrase -> <count> <unit> [long|wide|tall|high]", "4 feet wide")
@rule("Phrase -> <count> <unit> in [length|width|height]", "4 feet in width")
@rule("Phrase -> <count> <unit> long? on each|a [side]", "4 feet on each side")
def measured(number: Token, unit: Token, word: Token) -> Phrase:
    return Phrase(_measure(word), number.number, (unit,))


@rule(
    f"Phrase -> total? {_ATTRIBUTE} Of? of|is|was|are|were|measures <count> <unit> long?", "area of the rug is 6 feet"
)
def stated(word: Token, figure: Words | None, number: Token, unit: Token) -> Phrase:
    return Phrase(_measure(word), number.number, (unit, *(figure or ())))


@rule("Phrase -> <count> <unit>? by <count> <unit>", "4 feet by 6 feet")
def both_sides(length: Token, first: Token | None, width: Token, unit: Token) -> Phrase:
    """The second number is kept among the words."""
    return Phrase("by", length.number, (first or unit, width))


@rule("Phrase -> <count> <unit>", "35 square feet", cost=1)
def area(number: Token, unit: Token) -> Phrase | None:
    return Phrase("area", number.number, (unit,)) if unit.noun.startswith("square ") else None


@rule("Phrase -> Times as [long|wide|tall] as it is [long|wide|tall]", "twice as long as it is wide")
def times_as(number: Token, larger: Token, smaller: Token) -> Phrase:
    return Phrase("times", number.number, (larger, smaller))


@rule("Phrase -> [length|width|height] Of? is|was Times the|its [length|width|height]", "length is twice the width")
def times_the(larger: Token, _: Words | None, number: Token, smaller: Token) -> Phrase:
    return times_as(number, larger, smaller)


@rule("Times -> <multiple>", "twice")
@rule("Times -> <count> times", "3 times")
def times(number: Token) -> Token:
    return number


@rule("Of -> of a|the|this|his|her|their|its? Things", "of the rug")
@rule("Of -> of a|the square Things?", "of a square")
def of_figure(things: Words | None) -> Words:
    return things or ()


@rule("Phrase -> how [long|wide|tall|high] is|was", "how wide is")
@rule(f"Phrase -> what is|was|'s the|its Owner? total? {_ATTRIBUTE}", "what is the rug's area")
@rule(f"Phrase -> find|calculate|determine the|its Owner? total? {_ATTRIBUTE}", "find the width")
@rule("Phrase -> how long is|was each|a [side]", "how long is each side")
@rule("Phrase -> Ask the length of each|a|its|one [side|sides]", "what is the length of each side")
def asked(*words: object) -> Phrase:
    return Phrase("asked", words=tuple(word for word in words if isinstance(word, Token)))


@rule("Ask -> what is|was", "what is")
@rule("Ask -> find|calculate", "find")
@rule("Owner -> Word+ 's", "rug's")
def wording(*_: object) -> bool:
    return True


def read(exercise: Exercise) -> Expr:
    exercise.spot()
    question = exercise.asked("asked")
    told = [side for one in exercise.phrases if one is not question for side in _sides(one)]
    exercise.confirm_count([Phrase("one", token.number) for token in exercise.question if token.text == "one"], 1)
    givens = [one for one in told if one.kind != "times"]
    wanted = _measure(question.words[0])
    exercise.require(givens and len(told) <= 2 and len({wanted, *(one.kind for one in givens)}) == len(givens) + 1)
    unit = _unit(exercise, givens)
    _require_one_figure(exercise, told)
    exercise.require(not exercise.says("each", "every") or "side" in (wanted, givens[0].kind))
    result = exercise.variable(f"the {wanted}", f"square {unit}" if wanted == "area" else unit)
    values = {one.kind: exercise.given(one) for one in givens} | {wanted: result}
    shapes = {word for token in exercise.tokens if not token.is_a("unit") for word in (token.text, token.noun)}
    regular = shapes & _SIDES.keys()
    exercise.require(not any(exercise.lexicon.is_a(word, "shape") for word in shapes - {*regular, "triangle"}))
    if len(told) == 1:
        exercise.require(len(regular) == 1 and (regular <= {"square", "equilateral"} or "regular" in shapes))
        exercise.require(("triangle" in shapes) == ("equilateral" in shapes))
        _polygon(exercise, regular.pop(), values, givens[0], unit)
    else:
        exercise.require(not regular and "triangle" not in shapes)
        if not shapes & {"rectangle", "rectangular"}:
            exercise.story.assume("The shape is a rectangle.")
        _rectangle(exercise, values, told, unit)
    return result


def _sides(phrase: Phrase) -> list[Phrase]:
    if phrase.kind != "by":
        return [phrase]
    return [phrase._replace(kind="length"), phrase._replace(kind="width", number=phrase.words[1].number)]


def _unit(exercise: Exercise, givens: Sequence[Phrase]) -> str:
    """The one unit of length in the problem, which is squared for an area and for nothing else."""
    units = {token.noun.removeprefix("square ") for token in exercise.tokens if token.is_a("unit")}
    exercise.require(len(units) == 1 and exercise.lexicon.dimension(*units) == "length")
    exercise.require(all(one.words[0].noun.startswith("square ") == (one.kind == "area") for one in givens))
    return units.pop()


def _require_one_figure(exercise: Exercise, told: Sequence[Phrase]) -> None:
    """After the first measure, no other thing is named, and nothing new is done."""
    opening = [token for token in exercise.sentence_of(told[0]) if token.end <= told[0].place[1]]
    figure = nouns(list(takewhile(lambda token: token.text not in _PLACING, opening[1:]))) | nouns(opening[:1])
    figure |= {one.noun for one, other in pairwise(exercise.before(told[0].place)) if _qualifies(one, other, figure)}
    doings = {token.verb for token in exercise.before(told[0].place)} | {*_STATING, "find", "calculate"}
    for token in exercise.tokens:
        if token.start >= told[0].place[1] and not token.is_a("unit") and _measure(token) not in _ALL_MEASURES:
            names_a_thing = token.is_a("noun") or token.is_a("ordinal") or token.is_a("name")
            exercise.require(token.noun in figure or not (names_a_thing or (token.verb and token.verb not in doings)))


def _qualifies(word: Token, noun: Token, figure: set[str]) -> bool:
    """The "picture" of "a picture frame", where the frame is measured."""
    return word.is_a("noun") and noun.noun in figure and (noun.is_a("noun") or noun.is_a("verbal-noun"))


def _rectangle(exercise: Exercise, values: dict[str, Expr], told: Sequence[Phrase], unit: str) -> None:
    story, places = exercise.story, [one.place for one in told]
    for ratio in (one for one in told if one.kind == "times"):
        for name in set(_EXTENTS).intersection(map(_measure, ratio.words)) - values.keys():
            values[name] = exercise.variable(f"the {name}", unit)
        larger, smaller = (values[_measure(word)] for word in ratio.words)
        story.relate(larger, exercise.given(ratio) * smaller, "compare_multiplicative", "comparison", ratio.place)
    extents = [values[name] for name in _EXTENTS if name in values]
    if len(extents) == 1 and {"area", "perimeter"} <= values.keys():
        extents.append(exercise.variable("the other side", unit))
    exercise.require(len(extents) == 2 and "side" not in values)
    one, other = extents
    if "area" in values:
        story.relate(values["area"], one * other, "multiply", "rectangle", *places)
    if "perimeter" in values:
        story.relate(values["perimeter"], one + other + one + other, "add", "rectangle", *places)


def _polygon(exercise: Exercise, shape: str, values: dict[str, Expr], given: Phrase, unit: str) -> None:
    story, place = exercise.story, given.place
    extents = [name for name in ("side", *_EXTENTS) if name in values]
    exercise.require(len(extents) <= 1 and (shape == "square" or {*values} == {"side", "perimeter"}))
    side = values[extents[0]] if extents else exercise.variable("the side", unit)
    if "perimeter" in values:
        sides = story.defined(Fraction(_SIDES[shape]), f"sides of the figure = {_SIDES[shape]}")
        story.relate(values["perimeter"], sides * side, "multiply", "regular polygon", place)
    if given.kind == "area":
        size = given.number.value if given.number else Fraction(0)
        exercise.require(isqrt(int(size)) ** 2 == size)
        story.relate(side, Expr("sqrt", (values["area"],)), "divide", "square", place)
    elif "area" in values:
        story.relate(values["area"], side * side, "multiply", "square", place)


TOPIC = Topic(rule, frozenset(("area", "perimeter", "square")), read)
