"""Ages. Each person has one age now, and "in 5 years" or "3 years ago" shifts it."""

from msgspec.structs import replace

from ..algebra import Expr
from ..refusals import Place, RefusedError, unsupported
from .frames import Frame
from .keys import END, Fact, Key, Sort
from .sorts import innermost
from .story import Story

YEARS = Sort("year", dimension="time")


def shift_of(frame: Frame, story: Story) -> Expr | None:
    """The years from now that a clause about age speaks of. In other clauses "5 years ago" is not read."""
    named = any(slot.amount.attribute == "age" or innermost(slot.thing).head == "age" for slot in frame.slots)
    about_age = named or frame.attribute == "age" or frame.about_a_person
    shifts = [(part.word, part.thing) for part in frame.shifts]
    if about_age:
        ahead = [slot for slot in frame.slots if slot.word in ("in", "after") and slot.thing.head == "year"]
        frame.slots = [slot for slot in frame.slots if slot not in ahead]
        shifts += [("hence", slot.thing) for slot in ahead]
    if not shifts:
        return None
    word, thing = shifts[0]
    number = thing.amount.number if thing and thing.amount and thing.head == "year" else None
    if not about_age or len(shifts) > 1 or number is None:
        raise unsupported("time shift", frame.clause.place)
    return Expr("-" if word == "ago" else "+", (story.number(number),))


def age(story: Story, key: Key, place: Place) -> Fact:
    """The age of the key's owner, at the key's time."""
    tags = [tag for tag in key.tags if tag.head != "today"]
    if key.owner is None or key.owner.plural or tags or key.sort.head not in ("year", "") or key.negated:
        raise unsupported("age", place)
    owner, key = key.owner, replace(key, sort=YEARS, tags=())
    if owner not in story.ages:
        story.ages[owner] = story.variable(replace(key, shift=None), whole=True)
    now = story.ages[owner]
    if key.shift is None:
        tenses = {fact.key.tense for fact in story.facts if fact.key.shift is None}
        if key.tense == "future" or (key.tense == "past" and "present" in tenses):
            raise RefusedError("not_stated", "age at another time", "The problem does not say when this is.", place)
        return Fact(key, now, END, place)
    earlier = key.shift.op == "-"
    then = story.variable(key)
    story.relate(
        then, Expr(key.shift.op, (now, *key.shift.args)), "subtract" if earlier else "add", "age at another time", place
    )
    return Fact(key, then, END, place)
