"""What a comparison leaves unsaid is as in the amount that it is compared with: the noun, the rate and the setting."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..keys import Fact, Key, Sort
from ..story import Story
from ..sums.labels import by_labels
from ..sums.matching import overlaps, verb_fit, within
from .terms import Term

Terms = Sequence[tuple[Fact, Term]]


def adopt(story: Story, terms: Terms) -> None:
    """In "Ann reads twice as many as Tom", the things and the rate are those of Tom's amount."""
    compared = [(fact, term.core) for fact, term in terms if not fact.has("part") and fact.key.attribute != "age"]
    for fact, term in compared:
        _share_with_kinds(story, fact, term)
    for fact, term in [*compared, *compared]:
        key = _with_noun_and_rate(story, fact, term)
        if key != fact.key:
            term.readings = [[_following(one, fact.key, key) for one in keys] for keys in term.readings]
            story.rekey(fact, key)
    story.set_aside.clear()
    for fact in story.facts:
        _share_with_members(story, fact)


def _with_noun_and_rate(story: Story, fact: Fact, term: Term) -> Key:
    key, lexicon = fact.key, story.lexicon
    stated = [one for one in story.facts if one is not fact and one.key.sort.head and not one.has("asked", "implied")]
    stated = [one for one in stated if verb_fit(key, one, lexicon) == 2 or (fact.is_state and one.is_state)]
    others = [one for one in stated if within(one.key.sort, key.sort, lexicon)]
    if not others and key.sort == Sort(mass=True) and key.attribute in ("", "size"):
        others = stated
    named = term.readings[0][0] if term.readings else key
    others = by_labels(story, replace(named, tags=()), others) or others
    sorts = {other.key.sort for other in others}
    rates = {other.key.pers for other in others if other.key.pers or other.number}
    if not key.sort.head and len(sorts) == 1 and named.sort == key.sort:
        key = replace(key, sort=sorts.pop())
    if key.sort.mass and key.sort.head and term.implicit and not others:
        key = replace(key, sort=_in_the_same_unit(fact, stated))
    if not key.pers and len(rates) == 1 and all(per.dimension for pers in rates for per in pers):
        key = replace(key, pers=rates.pop())
    return key


def _in_the_same_unit(fact: Fact, stated: list[Fact]) -> Sort:
    """After "20 pounds of beef", "half as much pork" is in pounds."""
    own = fact.key.sort
    units = {one.key.sort for one in stated if one.moment < fact.moment and one.key.sort.content}
    if len(units) != 1 or not (unit := units.pop()).dimension:
        return own
    return replace(unit, content=own.words | {own.head}, text=" ".join([*sorted(own.words), own.head]))


def _following(key: Key, old: Key, new: Key) -> Key:
    return replace(
        key, sort=new.sort if key.sort == old.sort else key.sort, pers=new.pers if key.pers == old.pers else key.pers
    )


def _share_with_members(story: Story, joint: Fact) -> None:
    """After "Al and Bo spend $9 on tea", "Al spends twice as much as Bo" is about the tea."""
    group = joint.key
    if group.owner is None or not group.owner.members or not group.tags or joint.number is None:
        return
    for fact in story.facts:
        key = fact.key
        alike = key.verb == group.verb and overlaps(key.sort, group.sort, story.lexicon)
        if alike and fact.standard and not key.tags and fact.moment > joint.moment and key.owner in group.owner.members:
            fact.key = replace(key, tags=group.tags)


def _share_with_kinds(story: Story, fact: Fact, term: Term) -> None:
    """Where all else that is told is of one club, "there are 6 more girls than boys" is about the club."""
    told = [one for one in story.facts if one is not fact and not one.has("implied", "asked") and not one.standard]
    holders = {(one.key.verb, one.key.owner, one.key.tags) for one in told}
    if len(holders) != 1 or fact.key.labels or not all(one.is_state and not one.key.pers for one in (fact, *told)):
        return
    sides = [fact.key, *(key for keys in term.readings for key in keys)]
    if not any(within(side.sort, one.key.sort, story.lexicon) for side in sides for one in told):
        return
    verb, owner, tags = holders.pop()

    def placed(key: Key) -> Key:
        return key if key.labels else replace(key, verb=verb, owner=owner, tags=tags)

    fact.key, term.readings = placed(fact.key), [list(map(placed, keys)) for keys in term.readings]
