"""Ages. Each person has one age now, and "in 5 years" or "3 years ago" shifts it."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from msgspec.structs import replace

from ...algebra import ONE, Expr, total
from ...refusals import Place, RefusedError, ambiguous, unsupported
from ...rules.ages import YEARS_ASKED
from ...syntax import Clause
from ..facts.cast import EVERYONE
from ..facts.frames import Frame
from ..facts.sorts import innermost
from ..keys import END, Fact, Key, Sort, Tag
from ..story import Story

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


def when_of(clauses: Sequence[Clause], story: Story) -> Expr | None:
    """ "When Tom is 20" and "in how many years" name a time, some unknown number of years from now."""
    verbs = [one.verb for one in clauses if one.verb and (one.link == "when" or YEARS_ASKED in one.parts)]
    if not any(verb.lemma in ("be", "turn", "become") for verb in verbs):
        return None
    years = story.variable(Key(YEARS), "the years between then and now")
    return Expr("-" if verbs[0].tense == "past" else "+", (years,))


def shift_before(story: Story, fact: Fact) -> Expr | None:
    """In "3 years ago, Ruth was 12 and Alan was 20" the time holds for Alan too."""
    earlier = [one.key for one in story.facts if one.moment == fact.moment - 1 and story.adjoins(one, fact)]
    alike = earlier and earlier[-1].tense == fact.key.tense != "present" and not (fact.key.tags or fact.key.marks)
    return earlier[-1].shift if alike else None


def _timed(story: Story, key: Key, place: Place) -> Key:
    """ "Next year" is one year on, and "at that time" is the time that was named last."""
    words = {tag.words for tag in key.tags if tag.head != "today"}
    told = [fact.key.shift for fact in story.facts if fact.key.shift and fact.place[0] < place[0]]
    if words == {frozenset(("this", "year"))} and key.shift is None:
        return replace(key, tags=(), tense="present")
    if key.shift is None and words in ({frozenset(("next", "year"))}, {frozenset(("last", "year"))}):
        return replace(key, tags=(), shift=Expr("+" if "next" in min(words) else "-", (ONE,)))
    pointing = words == {frozenset(("time",))} or (not words and "then" in key.marks and key.tense != "present")
    if key.shift is None and pointing and told and (told[-1].op == "-") == (key.tense == "past"):
        return replace(key, tags=(), shift=told[-1])
    return key


def age(story: Story, key: Key, place: Place) -> Fact:
    """The age of the key's owner, at the key's time."""
    key = _timed(story, key, place)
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


def settle_ages(story: Story, people: Collection[Tag]) -> None:
    """Ties each stated age to its owner's age now, and a group's to those of its members."""
    facts = [fact for fact in story.facts if fact.key.attribute == "age"]
    if facts:
        _require_time_asked(story)
        _anchor(story, facts)
    for fact in facts:
        if not (fact.key.owner and fact.key.owner.plural):
            story.relate(age(story, fact.key, fact.place).value, fact.value, "state", "same amount", fact.place)
        if fact.amount.kind == "newborn":
            story.relate(fact.value, story.defined(Fraction(0), "age at birth = 0"), "state", "birth", fact.place)
    for fact in facts:
        owner = fact.key.owner
        if owner and owner.plural and (fact.marked("total") or _is_average(fact, story)):
            members = owner.members or _everyone(story, fact, people)
            value = total([age(story, replace(fact.key, owner=one), fact.place).value for one in members])
            if _is_average(fact, story):
                value /= story.defined(Fraction(len(members)), f"amounts averaged = {len(members)}")
            story.relate(fact.value, value, "add", "stated total", fact.place)


def _require_time_asked(story: Story) -> None:
    """An age that "will be", or is "when" something happens, is not the age now."""
    later = story.words_in((story.question[0], len(story.text))) & {"will", "would", "when"}
    if later and any(
        key.attribute == "age" and not (key.shift or key.tags or key.marks & {"now", "then"}) for key in story.wanted
    ):
        raise RefusedError(
            "not_stated", "age at another time", "The problem does not say when this is.", story.question
        )


def _anchor(story: Story, facts: list[Fact]) -> None:
    """Where every age is told "when" someone is so old, and none now, the first such time serves as the present."""
    shifts = [key.shift for key in (*(fact.key for fact in facts), *story.wanted) if key.shift]
    gaps = all(fact.amount.kind == "number" and fact.amount.direction for fact in facts if not fact.key.shift)
    unknown = all(shift.args[0].op in story.unknowns for shift in shifts)
    if shifts and gaps and unknown and all(key.shift and key.attribute == "age" for key in story.wanted):
        zero = story.defined(Fraction(0), "years to the first time told = 0")
        story.relate(shifts[0].args[0], zero, "state", "point of reference", facts[0].place)


def _is_average(fact: Fact, story: Story) -> bool:
    return "average" in story.words_in(fact.place)


def _everyone(story: Story, fact: Fact, people: Collection[Tag]) -> Collection[Tag]:
    """ "Their ages" are those of all the people, where each has an age and has been named by then."""
    named = all(
        story.mentions(word.removesuffix("'s"), fact.place[1])
        for one in people
        for word in one.head.lstrip("' ").split()
    )
    only_ages = all(one.key.attribute == "age" for one in story.facts)
    if fact.key.owner != EVERYONE or len(people) < 2 or set(people) != set(story.ages) or not (only_ages and named):
        raise ambiguous("whose ages", "It is not clear whose ages these are.", fact.place)
    return people
