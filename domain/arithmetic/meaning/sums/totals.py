"""Sums. Facts are added only when they are surely about different things."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product

from msgspec.structs import replace

from ...algebra import Expr, total
from ...lexicon import Lexicon
from ...refusals import Place, RefusedError, ambiguous
from ..keys import CLOCK, Fact, Key
from ..story import Story
from .coverage import require_covered
from .labels import by_labels
from .matching import by_verb, of_sort
from .overlap import covers, distinct


def members(story: Story, key: Key, without: Iterable[Fact] = ()) -> list[Fact]:
    facts = of_sort(story, key, without)
    return by_labels(story, key, by_verb(story, key, facts)) or by_verb(story, key, by_labels(story, key, facts))


def alternatives(key: Key) -> list[Key]:
    """A key about "Tom and Ann", or "Monday and Tuesday", is one key for each."""
    owners = key.owner.members if key.owner and key.owner.members else (key.owner,)
    settings = product(*(tag.members or (tag,) for tag in key.tags))
    return [replace(key, owner=owner, tags=tags) for tags in settings for owner in owners]


def outermost(story: Story, facts: Sequence[Fact], place: Place) -> list[Fact]:
    """Leaves out what another fact already counts, and refuses what might be counted twice."""
    lexicon = story.lexicon
    kept = [
        fact
        for fact in facts
        if not any(covers(other, fact, lexicon) and not covers(fact, other, lexicon) for other in facts)
    ]
    for one, other in combinations(kept, 2):
        if not distinct(one, other, lexicon):
            reason = "Two amounts may be about the same things, so they cannot safely be added."
            raise ambiguous("overlapping amounts", reason, other.place if other.place != one.place else place)
    _refuse_crossed_rates(kept, lexicon)
    return kept


def _refuse_crossed_rates(facts: Sequence[Fact], lexicon: Lexicon) -> None:
    """Two like rates that each multiply the same two counts were most likely meant one for each."""
    counts: dict[Fact, set[Fact]] = {}
    for fact in facts:
        if fact.has("product"):
            counts.setdefault(fact.parents[1], set()).add(fact.parents[0])
    for one, other in combinations(counts, 2):
        if len(counts[one] & counts[other]) > 1:
            raise ambiguous("which rate applies", "It is not clear which rate goes with which amount.", other.place)


def unit_of(key: Key, facts: Sequence[Fact]) -> Key:
    """The key in the unit that was asked for, else in that of its facts."""
    if key.sort.head and not key.sort.mass:
        return key
    sorts = [fact.key.sort for fact in facts]
    if len({sort.dimension or sort.head for sort in sorts}) > 1:
        raise RefusedError(
            "unit_mismatch", "mixed units", "The amounts are in units that do not add up.", facts[-1].place
        )
    sort = next((sort for sort in sorts if sort.head == "dollar"), sorts[0])
    if len({sort.head for sort in sorts}) > 1 and "question" in key.marks and sort.head != "dollar":
        raise ambiguous(
            "unit of the answer", "The amounts are in several units, and none is asked for.", facts[-1].place
        )
    same = all(other == sort for other in sorts)
    return replace(key, sort=sort if same else replace(key.sort, head=sort.head, dimension=sort.dimension, mass=False))


def in_unit(story: Story, fact: Fact, key: Key) -> Expr:
    return story.convert(fact.value, fact.key.sort.head, key.sort.head, fact.place)


def add_up(story: Story, key: Key, facts: Sequence[Fact], place: Place) -> Fact:
    facts = outermost(story, facts, place)
    key = unit_of(key, facts)
    sorts = [fact.key.sort for fact in facts] + ([key.sort] if len(story.facts) > 1 else [])
    units = {sort.head in CLOCK for sort in sorts if sort.dimension == "time"}
    if len(units) > 1:
        raise ambiguous("hours and days", "Hours of doing something cannot be added to days of the calendar.", place)
    require_covered(story, key, facts)
    story.sums.append((key, facts))
    for head in dict.fromkeys(fact.key.sort.head for fact in facts):
        if key.sort.head in story.lexicon.kinds.get(head, ()):
            story.assume(f"{story.lexicon.plural(head).capitalize()} count as {story.lexicon.plural(key.sort.head)}.")
    value = total([in_unit(story, fact, key) for fact in facts])
    if not value.args:
        return facts[0]
    operation, rule = ("add", "sum of parts") if len(facts) > 1 else ("multiply", "unit conversion")
    variable = story.derive(key, value, operation, rule, place)
    return Fact(key, variable, facts[-1].moment, place, parents=tuple(facts), flags={"sum"})
