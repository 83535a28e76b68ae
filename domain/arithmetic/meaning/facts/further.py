"""Whether "3 more", with no "than", is a further 3 or is 3 more than some earlier amount."""

from ...refusals import ambiguous
from ..keys import CHANGES, Fact
from ..story import Story
from ..sums.matching import overlaps


def is_further(story: Story, fact: Fact) -> bool:
    """Refuses where it may be either."""
    key = fact.key
    if fact.has("listed") and any(one.moment == fact.moment - 1 and one.marked("further") for one in story.facts):
        return fact.amount.direction > 0
    if fact.amount.direction < 0 or fact.amount.attribute or key.role == "cost":
        return False
    earlier = [one for one in story.facts if one.moment < fact.moment and not one.has("mirror")]
    alike = [one for one in earlier if one.key.verb == key.verb]
    alike = [one for one in alike if overlaps(one.key.sort, key.sort, story.lexicon) or fact.has("listed")]
    if alike and all(one.marked("further") for one in alike) and key.role in CHANGES:
        return True
    same_owner = all(_is_the_same_doer(one, fact) for one in alike)
    if key.role == "have" and not (alike and same_owner):
        return False
    contrasted = key.tagged("time") or key.is_money or fact.has("listed")
    if alike and (not same_owner or key.role == "have" or (contrasted and not _goes_on(story, fact, alike))):
        reason = "This may be that many further, or that many more than before."
        raise ambiguous("more without than", reason, fact.place)
    return True


def _is_the_same_doer(earlier: Fact, fact: Fact) -> bool:
    """ "Our class" are "we"."""
    one, other = earlier.key.owner, fact.key.owner
    return other is None or one == other or (one is not None and one.possessor == other.head == "we")


def _goes_on(story: Story, fact: Fact, alike: list[Fact]) -> bool:
    """Whether the same things are gained or lost again, in a story that compares nothing."""
    key = fact.key
    compares = any(token.text in ("than", "fewer", "less") or token.is_a("operator") for token in story.tokens)
    again = (
        len(alike) == 1 and overlaps(alike[0].key.sort, key.sort, story.lexicon) and not (key.pers or alike[0].key.pers)
    )
    return again and not compares and key.role in (*CHANGES, "progress") and not key.sort.dimension
