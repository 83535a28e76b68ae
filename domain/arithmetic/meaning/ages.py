"""Ages. Each person has one age now, and "in 5 years" or "3 years ago" shifts it."""

from msgspec.structs import replace

from ..algebra import Expr
from ..refusals import Place, RefusedError, unsupported
from .frames import Frame
from .keys import Key, Sort
from .story import Story

YEARS = Sort("year", dimension="time")


def shift_of(frame: Frame, story: Story) -> Expr | None:
    """The years from now that a clause about age speaks of. In other clauses "5 years ago" is not read."""
    about_age = frame.attribute == "age" or any(
        slot.thing.amount and slot.thing.amount.attribute == "age" for slot in frame.slots
    )
    about_age = about_age or (
        frame.verb.lemma in ("be", "turn") and frame.owner is not None and frame.owner.family == "person"
    )
    shifts = [(part.word, part.thing) for part in frame.shifts]
    if about_age:
        ahead = [slot for slot in frame.slots if slot.word in ("in", "after") and slot.thing.head == "year"]
        frame.slots = [slot for slot in frame.slots if slot not in ahead]
        shifts += [("hence", slot.thing) for slot in ahead]
    if not shifts:
        return None
    word, thing = shifts[0]
    if (
        not about_age
        or len(shifts) > 1
        or not (thing and thing.head == "year" and thing.amount and thing.amount.number)
    ):
        raise unsupported("time shift", frame.clause.place)
    return Expr("-" if word == "ago" else "+", (story.number(thing.amount.number),))


def age(story: Story, key: Key, place: Place) -> Expr:
    """The age of the key's owner, at the key's time."""
    if (
        key.owner is None
        or key.owner.members
        or not key.owner.head
        or key.tags
        or key.sort.head != "year"
        or key.negated
    ):
        raise unsupported("age", place)
    name = f"{key.owner.possessor} {' '.join(sorted(key.owner.words))}"
    if name not in story.ages:
        story.aged.append(key.owner)
        story.ages[name] = story.variable(Key(YEARS, owner=key.owner, attribute="age"))
    if key.shift is None:
        if key.tense == "future" or (key.tense == "past" and any(fact.key.tense == "present" for fact in story.facts)):
            raise RefusedError("not_stated", "age at another time", "The problem does not say when this is.", place)
        return story.ages[name]
    then = story.variable(
        key, f"{story.describe(replace(key, tags=()))} {'then' if key.shift.op == '-' else 'by then'}"
    )
    operation = "subtract" if key.shift.op == "-" else "add"
    story.relate(then, Expr(key.shift.op, (story.ages[name], *key.shift.args)), operation, "age at another time", place)
    return then
