"""Rectangles, and patterns that the problem says continue."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ..refusals import RefusedError, unsupported
from .keys import END, Fact, Key, Sort
from .matching import of_sort
from .story import Story
from .totals import in_unit

_ORDERS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "monday tuesday wednesday thursday friday saturday sunday",
    "january february march april may june july august september october november december",
)
_SIDES = ("length", "width", "height")


def rectangle(story: Story, key: Key) -> Fact:
    """One flat thing with two sides: its area or perimeter from them, or a side from the other and the area."""
    sides = [
        fact for fact in story.facts if fact.key.attribute in _SIDES and not fact.key.pers and not fact.has("merged")
    ]
    measures = [fact for fact in story.facts if fact.key.attribute in ("area", "perimeter")]
    shaped = any(story.lexicon.is_a(token.noun, "shape") and not token.is_a("unit") for token in story.tokens)
    owners = {fact.key.owner.head for fact in (*sides, *measures) if fact.key.owner} | (
        {key.owner.head} if key.owner else set[str]()
    )
    attributes = {key.attribute, *(fact.key.attribute for fact in (*sides, *measures))}
    if (
        shaped
        or any(fact.parents for fact in sides)
        or len(owners) > 1
        or key.pers
        or len(sides) + len(measures) != 2
        or len(attributes) != 3
        or len(attributes & set(_SIDES)) != 2
    ):
        raise unsupported("area or perimeter", story.question)
    story.assume("The shape is a rectangle.")
    side, unit = sides[0], sides[0].key.sort.head
    units = {"area": Sort(f"square {unit}", dimension="area")}
    sort = units.get(key.attribute, side.key.sort)
    if (key.sort.head and key.sort.head != sort.head) or any(
        fact.key.sort.head != units.get(fact.key.attribute, side.key.sort).head for fact in (*sides, *measures)
    ):
        raise RefusedError(
            "unit_mismatch", "mixed units", "The sides and the answer are in different units.", story.question
        )
    asked = story.unstated(replace(key, sort=sort), END, story.question)
    measure, other = (measures[0], asked) if measures else (asked, sides[1])
    one, two = side.value, in_unit(story, other, side.key)
    area = measure.key.attribute == "area"
    story.relate(
        measure.value,
        one * two if area else one + two + one + two,
        "multiply" if area else "add",
        "rectangle",
        story.question,
    )
    return asked


def next_in_pattern(story: Story, key: Key) -> Fact:
    """The next of four or more terms with a constant difference, a constant ratio, or differences that grow evenly."""
    terms = [fact for fact in of_sort(story, key) if not fact.has("mirror", "implied") and fact.amount.kind != "vague"]
    values = [fact.number.value for fact in terms if fact.number]
    said = [*(fact.said() for fact in terms), {word for tag in key.labels for word in tag.words}]
    if len(values) != len(terms) or len(terms) < 4 or not any(_in_order(said, order.split()) for order in _ORDERS):
        raise unsupported("pattern", story.question)
    steps = [later - earlier for earlier, later in pairwise(values)]
    third, second, last = (fact.value for fact in terms[-3:])
    if len(set(steps)) == 1:
        value, kind, needed = last + (last - second), "The difference between terms stays the same.", 2
    elif all(values) and len({later / earlier for earlier, later in pairwise(values)}) == 1:
        value, kind, needed = last * (last / second), "The ratio between terms stays the same.", 2
    elif len(terms) > 4 and len({later - earlier for earlier, later in pairwise(steps)}) == 1:
        value, kind, needed = (
            last + (last - second) + ((last - second) - (second - third)),
            "The differences change evenly.",
            3,
        )
    else:
        raise unsupported("pattern", story.question)
    for fact in terms[:-needed]:
        story.confirm(fact.number)
    story.assume(kind)
    return story.result(replace(key, sort=terms[-1].key.sort), value, ("accumulate", "pattern"), *terms)


def _in_order(said: list[set[str]], order: Sequence[str]) -> bool:
    places = [[index for index, word in enumerate(order) if word in words] for words in said]
    return all(len(found) == 1 for found in places) and all(
        (later[0] - earlier[0]) % len(order) == 1 for earlier, later in pairwise(places)
    )
