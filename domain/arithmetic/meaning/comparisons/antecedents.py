"""What "twice as many" is twice, when no standard says."""

from ...refusals import RefusedError, ambiguous
from ..keys import CHANGES, Fact, Key
from ..story import Story
from ..sums.matching import within
from .ages import age


def previous(story: Story, host: Fact) -> Fact:
    """The one earlier amount of the host's kind, or the latest where the wording points to it."""
    alike = _alike(story, host)
    if not alike:
        reason = "Nothing says what this is compared with."
        raise RefusedError("no_reference", "comparison with nothing", reason, host.place)
    if len(alike) > 1 and not _points_back(story, host, alike):
        reason = f"This could be compared with {' or with '.join(story.describe(fact.key) for fact in alike[:3])}."
        raise ambiguous("comparison with several possible references", reason, host.place)
    listed = [one for one in story.facts if _is_listed_with(host, one) and one.key.verb == host.key.verb]
    if listed and alike[-1].moment < listed[0].moment and not all(one.has("implied") for one in listed):
        reason = "This could be compared with the amount just before it, or with an earlier one of its kind."
        raise ambiguous("comparison with several possible references", reason, host.place)
    if host.is_state and any(_changes_between(story, alike[-1], one, host) for one in story.facts):
        raise ambiguous("before or after", "This may be compared with the amount before or after a change.", host.place)
    return age(story, alike[-1].key, host.place) if host.key.attribute == "age" else alike[-1]


def _changes_between(story: Story, source: Fact, change: Fact, host: Fact) -> bool:
    between = source.moment < change.moment < host.moment and change.key.role in CHANGES
    return between and within(change.key.sort, source.key.sort, story.lexicon)


def _alike(story: Story, host: Fact) -> list[Fact]:
    """The earlier amounts that are most like the host: in their things, then their verb, then their rate."""
    key = host.key
    earlier = [fact for fact in story.facts if _is_told_before(fact, host)]
    alike = [fact for fact in earlier if within(fact.key.sort, key.sort, story.lexicon)]
    same_doing = [fact for fact in earlier if fact.key.verb == key.verb and not fact.parents]
    alike = alike or [fact for fact in same_doing if fact.key.sort.dimension == key.sort.dimension]
    paying = [fact for fact in alike if fact.key.role == key.role == "pay"]
    losing = [fact for fact in alike if fact.key.role == key.role == "lose"]
    alike = paying or [fact for fact in alike if fact.key.verb == key.verb] or losing or alike
    alike = [fact for fact in alike if not any(_is_beside(fact, other, key) for other in alike)]
    if key.role == "cost" and not key.pers and key.owner and key.owner.plural and any(one.key.pers for one in alike):
        raise ambiguous("each or all", "This may be the amount for each one or for all of them.", host.place)
    rates = len(key.pers) + host.has("sample")
    return [fact for fact in alike if len(fact.key.pers) + fact.has("sample") == rates] or alike


def _is_told_before(fact: Fact, host: Fact) -> bool:
    before = fact.place[0] < host.place[0] and host not in fact.basis and fact not in host.siblings
    told = (fact.has("product") or not fact.parents) and not fact.has(
        "implied", "mirror", "merged", "asked", "unstated"
    )
    known = fact.amount.kind != "vague" or _is_listed_with(host, fact)
    return before and told and known and (fact.key.attribute == "age") == (host.key.attribute == "age")


def _points_back(story: Story, host: Fact, alike: list[Fact]) -> bool:
    """Whether the latest amount is meant: "that" continues a chain, or the sentence has just one other amount."""
    pointing = "that" in story.words_in(host.place)
    last, before = alike[-1], alike[-2]
    chained = (last.number is None or bool(last.amount.direction)) and host.key.attribute != "age"
    paired = story.adjoins(last, host) and not story.adjoins(before, last) and last.moment == host.moment - 1
    return ((pointing and chained) or (paired and (pointing or last.number is not None))) and not host.marked("total")


def _is_beside(fact: Fact, other: Fact, key: Key) -> bool:
    """The minutes in "ate 12 buns in 3 minutes" are not what someone else eats twice as many of."""
    timing = fact.key.sort.dimension == "time" != key.sort.dimension and key.role in CHANGES
    return timing and other in fact.siblings


def _is_listed_with(host: Fact, fact: Fact) -> bool:
    return host.has("listed") and fact.moment == host.moment - 1
