"""One figure: a rectangle or a regular polygon with its sides, area and perimeter, or a circle with its radius."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, takewhile
from math import isqrt

from ..algebra import Expr
from ..chart import Construction
from ..lexer import Token
from .spotting import Exercise, Phrase, Topic, Words, nouns, value_of, with_things

rule = with_things(Construction("figures"))

_MEASURES = {"long": "length", "wide": "width", "tall": "height", "high": "height", "breadth": "width", "sides": "side"}
_EXTENTS = ("length", "width", "height")
_SIDES = {"square": 4, "equilateral": 3, "pentagon": 5, "hexagon": 6, "octagon": 8}
_ALL_MEASURES = (*_EXTENTS, "side", "area", "perimeter", "radius", "diameter")
_ATTRIBUTE = f"[{'|'.join(_ALL_MEASURES)}|breadth|sides]"
_SHAPED = {"triangular": "triangle", "pentagonal": "pentagon", "hexagonal": "hexagon", "octagonal": "octagon"}
_EDGING = "fence|fencing|border|trim|edging|ribbon|lace|frame|framing|rope|wire|tape"
_ENCLOSING = ("around", "enclose", "surround", "fence", "border")
_PLACING = ("in", "on", "at", "from", "for", "near", "inside", "beside")
_STATING = ("be", "have", "measure", "do", "need", "want", "find", "calculate")


def _measure(word: Token) -> str:
    return _MEASURES.get(word.text, word.text)


@rule("Phrase -> <count> <unit> [long|wide|tall|high]", "4 feet wide")
@rule("Phrase -> <count> <unit> in [length|width|height]", "4 feet in width")
@rule("Phrase -> <count> <unit> long? on each|a [side]", "4 feet on each side")
def measured(number: Token, unit: Token, word: Token) -> Phrase:
    return Phrase(_measure(word), number.number, (unit,))


@rule(
    f"Phrase -> total|equal? {_ATTRIBUTE} Of? of|is|was|are|were|measures <count> <unit> long?",
    "area of the rug is 6 feet",
)
def stated(word: Token, figure: Words | None, number: Token, unit: Token) -> Phrase:
    return Phrase(_measure(word), number.number, (unit, *(figure or ())))


@rule("Phrase -> <count> <unit>? by <count> <unit>", "4 feet by 6 feet")
def both_sides(length: Token, first: Token | None, width: Token, unit: Token) -> Phrase:
    """The second number is kept among the words."""
    return Phrase("by", length.number, (first or unit, width))


@rule(f"Phrase -> <count> <unit> of {_EDGING}", "80 meters of fencing")
def edging(number: Token, unit: Token) -> Phrase:
    return Phrase("edging", number.number, (unit,))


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


@rule(f"Phrase -> how many <unit> of {_EDGING}", "how many feet of fence")
@rule(f"Phrase -> how much {_EDGING}", "how much ribbon")
def asked_edging(*_: Token) -> Phrase:
    return Phrase("asked", words=(Token("edging", 0, 0, frozenset()),))


@rule("Phrase -> how many <unit> Covering?", "how many square feet of carpet")
def asked_area(unit: Token, _: object) -> Phrase | None:
    return Phrase("asked", words=(Token("area", 0, 0, frozenset()),)) if unit.noun.startswith("square ") else None


@rule("Phrase -> some Things", "some fabric")
def some(things: Words) -> Phrase:
    return Phrase("some", words=things)


@rule("Covering -> of Things", "of carpet")
@rule("Ask -> what is|was", "what is")
@rule("Ask -> find|calculate", "find")
@rule("Owner -> Word+ 's", "rug's")
def wording(*_: object) -> bool:
    return True


def read(exercise: Exercise) -> Expr:
    exercise.spot()
    question = exercise.asked("asked")
    told = [side for one in exercise.phrases if one.number for side in _sides(one)]
    wanted = _measure(question.words[0])
    if "edging" in (wanted, *(one.kind for one in told)):
        exercise.require(exercise.says(*_ENCLOSING) and not exercise.says("along", "side", "sides", "wall", "gate"))
        wanted = wanted.replace("edging", "perimeter")
        told = [one._replace(kind=one.kind.replace("edging", "perimeter")) for one in told]
    exercise.confirm_count([Phrase("one", token.number) for token in exercise.question if token.text == "one"], 1)
    givens = [one for one in told if one.kind != "times"]
    exercise.require(givens and len({wanted, *(one.kind for one in givens)}) == len(givens) + 1)
    exercise.require(all(one.place < told[0].place for one in exercise.found("some")))
    unit = _unit(exercise, givens)
    _require_one_figure(exercise, told)
    exercise.require(not exercise.says("each", "every") or "side" in (wanted, givens[0].kind))
    result = exercise.variable(f"the {wanted}", f"square {unit}" if wanted == "area" else unit)
    values = {one.kind: exercise.given(one) for one in givens} | {wanted: result}
    _relate(exercise, values, told, unit)
    return result


def _relate(exercise: Exercise, values: dict[str, Expr], told: Sequence[Phrase], unit: str) -> None:
    """The measures, with any shape that is named, tell which figure it is."""
    story, places = exercise.story, [one.place for one in told]
    words = {_SHAPED.get(token.text, token.noun or token.text) for token in exercise.tokens if not token.is_a("unit")}
    shapes = {word for word in words if word in _SIDES or exercise.lexicon.is_a(word, "shape")}
    if values.keys() == {"radius", "diameter"}:
        story.relate(values["diameter"], values["radius"] + values["radius"], "add", "circle", *places)
    elif len(told) == 1:
        shape = shapes - {"triangle"} if "equilateral" in shapes else shapes
        alike = shape <= {"square", "equilateral"} or "regular" in words or exercise.says("each", "equal")
        exercise.require(len(shape) == 1 and shape <= _SIDES.keys() and alike)
        _polygon(exercise, shape.pop(), values, told[0], unit)
    else:
        exercise.require(len(told) == 2 and shapes <= ({"box"} if words & {"lid", "top", "bottom"} else set[str]()))
        if not words & {"rectangle", "rectangular"}:
            story.assume("The shape is a rectangle.")
        _rectangle(exercise, values, told, unit)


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
    """After the first measure, no other thing is named, and nothing new is done. Carpet is not for a wall."""
    flat = all(one.kind != "height" for one in told)
    known = _names_for_it(exercise, told[0]) | {*_STATING, *_ENCLOSING, *_ALL_MEASURES, "go", "cover", "rectangle"}
    known -= set[str]() if flat else set(_ENCLOSING) - _names_for_it(exercise, told[0])
    known |= {word.verb or word.text for word in exercise.before(told[0].place) if word.verb or word.is_a("name")}
    if flat and exercise.asks("many", "much"):
        known |= nouns(exercise.story.tokens_in(exercise.asked("asked").place))
    if flat and "room" in known:
        known.add("floor")
    for token in exercise.after(told[0].place):
        is_open = token.verb or any(map(token.is_a, ("noun", "ordinal", "name")))
        exercise.require(not is_open or token.is_a("unit") or {_measure(token), token.noun, token.verb} & known - {""})


def _names_for_it(exercise: Exercise, first: Phrase) -> set[str]:
    """The nouns that lead up to the first measure, but not the room of "a rug in a room" or "a room has a rug that"."""
    opening = [token for token in exercise.sentence_of(first) if token.end <= first.place[1]]
    names = nouns(list(takewhile(lambda token: token.text not in _PLACING, opening[1:]))) | nouns(opening[:1])
    holder = list(takewhile(lambda token: token.verb != "have", opening))
    if any(token.text in ("that", "which") for token in opening[len(holder) :]):
        names -= nouns([token for token in holder if not token.is_a("name")])
    names |= {one.noun for one, link in pairwise(opening) if link.text in ("with", "that", "which")}
    compounds = [two for two in pairwise(exercise.before(first.place)) if two[0].is_a("noun") and two[1].noun in names]
    names |= {one.noun for one, other in compounds if other.is_a("noun") or other.is_a("verbal-noun")}
    names |= {word for one in exercise.found("some") for word in nouns(one.words)}
    return names | nouns(exercise.clause_of(first)[1] if first.kind == "perimeter" else ())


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
    exercise.require(len(extents) == 2 and values.keys() <= {*_EXTENTS, "area", "perimeter"})
    one, other = extents
    if "area" in values:
        story.relate(values["area"], one * other, "multiply", "rectangle", *places)
    if "perimeter" in values:
        story.relate(values["perimeter"], one + other + one + other, "add", "rectangle", *places)


def _polygon(exercise: Exercise, shape: str, values: dict[str, Expr], given: Phrase, unit: str) -> None:
    story, place = exercise.story, given.place
    extents = [name for name in ("side", *_EXTENTS) if name in values]
    exercise.require(values.keys() <= {*extents, "area", "perimeter"})
    exercise.require(len(extents) <= 1 and (shape == "square" or {*values} == {"side", "perimeter"}))
    side = values[extents[0]] if extents else exercise.variable("the side", unit)
    if "perimeter" in values:
        sides = story.defined(Fraction(_SIDES[shape]), f"sides of the figure = {_SIDES[shape]}")
        story.relate(values["perimeter"], sides * side, "multiply", "regular polygon", place)
    if given.kind == "area":
        exercise.require(isqrt(int(value_of(given))) ** 2 == value_of(given))
        story.relate(side, Expr("sqrt", (values["area"],)), "divide", "square", place)
    elif "area" in values:
        story.relate(values["area"], side * side, "multiply", "square", place)


TOPIC = Topic(rule, frozenset(("area", "perimeter", "square", "radius", *_ENCLOSING)), read)
