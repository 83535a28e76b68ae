"""Questions about an average: of amounts listed person by person or day by day, or of a total over a count."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from ...refusals import unsupported
from ..keys import Fact, Key, Sort, Tag
from ..story import Story
from ..sums.matching import of_sort
from .asking import Question


def average(story: Story, question: Question, find: Callable[[Key], Fact]) -> Fact:
    """`find` gives the amount that a key names."""
    key = question.keys[0]
    if len(question.keys) > 1:
        raise unsupported("average", story.question)
    if len(key.pers) == 1 and (told := _one_for_each(story, key)):
        question.givens = [given for given in question.givens if not given.has("implied")]
        story.facts[:] = [fact for fact in story.facts if not (fact.has("asked") and fact.has("implied"))]
        return _mean(story, find(_over_all(key, told)), len(told))
    found = find(key)
    if any(fact.key.sort.dimension == "time" and fact.key.sort.words for fact in found.basis):
        raise unsupported("average", story.question)
    if found.has("product") and all(fact.key.pers or fact.key.sort.dimension == "time" for fact in found.basis):
        return found
    if key.pers and (_is_one_ratio(found) or (len(found.parents) == 2 and not found.has("sum", "product"))):
        story.set_whole(found.value, whole=False)
        return found
    return _mean(story, found, len(found.parents))


def _is_one_ratio(found: Fact) -> bool:
    """ "60 pages in 5 days" is itself an average."""
    stated = [fact for fact in found.basis if not fact.has("asked")]
    return len(stated) == 2 and stated[0] in stated[1].siblings and not any(fact.key.pers for fact in stated)


def _over_all(key: Key, told: list[Fact]) -> Key:
    owners = {fact.key.owner for fact in told}
    return replace(key, pers=(), owner=key.owner if len(owners) == 1 else None)


def _one_for_each(story: Story, key: Key) -> list[Fact]:
    """The amounts of "per day" where each is of one day, or of "each person" where each is one person's."""
    facts = [fact for fact in of_sort(story, replace(key, pers=())) if not fact.has("mirror")]
    labels = [_instance(story, fact, key.pers[0]) for fact in facts]
    distinct = {label.words for label in labels if label}
    longer = key.pers[0].dimension == "time" and any(not tag.members for tag in key.tagged("time"))
    return facts if len(facts) == len(distinct) > 1 and not longer else []


def _instance(story: Story, fact: Fact, per: Sort) -> Tag | None:
    lexicon = story.lexicon
    if per.head == "person" or lexicon.is_kind_of(per.head, "person"):
        return fact.key.owner if fact.key.owner_family == "person" and per.head == "person" else None
    for tag in fact.key.labels:
        period = "day" if tag.head.endswith("day") else "month" if lexicon.is_a(tag.head, "calendar") else tag.head
        if period == per.head and not tag.plural:
            return tag
    return None


def _mean(story: Story, total: Fact, count: int) -> Fact:
    parts = total.parents
    owners = {fact.key.owner for fact in parts if fact.key.owner and fact.key.owner.words}
    crossed = len(owners) > 1 and len({fact.key.tags for fact in parts}) > 1
    several = any(tag.plural and tag.family == "time" for fact in parts for tag in fact.key.tags)
    grouped = any(owner.plural for owner in owners) and len(owners) > 1
    if not total.has("sum") or len(parts) != count or count < 2 or crossed or several or grouped:
        raise unsupported("average", story.question)
    if any(fact.parents or fact.siblings for fact in parts):
        raise unsupported("average", story.question)
    number = story.defined(Fraction(count), f"amounts averaged = {count}")
    mean = story.result(total.key, total.value / number, ("divide", "average"), total, meaning="the average")
    story.set_whole(mean.value, whole=False)
    return mean
