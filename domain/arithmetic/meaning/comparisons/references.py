"""Finds the amount that a standard names."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...refusals import Place, RefusedError, ambiguous, unsupported
from ..keys import CHANGES, END, GAINS, NO_WORDS, START, Fact, Key, Sort
from ..story import Story
from ..sums.labels import fit
from ..sums.matching import overlaps, usual
from ..sums.stocks import amount_of
from ..sums.totals import add_up, alternatives, members
from .ages import age
from .antecedents import previous
from .standards import Reading


def look_up(story: Story, readings: Sequence[Reading], host: Fact | None, moment: float, place: Place) -> Fact:
    """The amount a standard names. Where no fact states it, it is an unknown for other clauses to settle."""
    without = [fact for fact in story.facts if host and (host.twin or host) in (fact, fact.twin)]
    options = [keys for keys in readings if all(_is_stated(story, key, without) for key in keys)] or readings[:1]
    keys = story.choose(options, [" and ".join(map(story.describe, keys)) for keys in options], place)
    found = [_one(story, one, without, moment, place) for key in keys for one in alternatives(key)]
    sorts = {fact.key.sort.dimension or fact.key.sort.head for fact in found}
    sort = Sort(found[0].key.sort.head, dimension=found[0].key.sort.dimension) if len(sorts) == 1 else Sort("item")
    return (
        found[0] if len(found) == 1 else add_up(story, replace(keys[0], owner=None, tags=(), sort=sort), found, place)
    )


def _is_stated(story: Story, key: Key, without: list[Fact]) -> bool:
    if key.attribute == "age" or "previous" in key.marks:
        return True
    aside = set(story.set_aside)
    found = all(members(story, _essential(story, one, without), without) for one in alternatives(key))
    story.set_aside = aside
    return found


def _essential(story: Story, key: Key, without: Sequence[Fact]) -> Key:
    """Drops the tags that came over from the host and that the other side lacks, and its rate per thing."""
    if not without:
        return key
    host, lexicon = without[0].key, story.lexicon
    near = [
        fact for fact in story.facts if fact.basis.isdisjoint(without) and overlaps(fact.key.sort, key.sort, lexicon)
    ]
    near = [fact for fact in near if key.owner is None or fact.key.owner is None or fit(key.owner, fact, lexicon)]
    told = {tag.family for fact in near for tag in fact.key.tags}
    binding = told & ({"time", "place"} if key.owner == host.owner and not host.is_money else {"time"})
    tags = [
        tag
        for tag in key.tags
        if tag not in host.tags or tag.family in binding or any(fit(tag, fact, lexicon) for fact in near)
    ]
    if key.owner and key.owner_family == "thing" and any(not per.dimension for per in key.pers):
        rates = [
            fact.key.pers
            for fact in story.facts
            if any(per.head == key.owner.head for per in fact.key.pers) and fact not in without
        ]
        return (
            replace(key, tags=tuple(tags), pers=rates[0], owner=None, sort=key.sort)
            if len(rates) == 1
            else replace(key, tags=tuple(tags), pers=())
        )
    return replace(key, tags=tuple(tags))


def _one(story: Story, key: Key, without: list[Fact], moment: float, place: Place) -> Fact:
    """`without` is the host and its restatements. It is empty where a question makes the comparison."""
    if key.attribute == "age":
        return age(story, key, place)
    if "previous" in key.marks and without:
        return previous(story, without[0])
    setting = tuple(tag for tag in key.tags if not tag.possessor)
    key = _essential(story, key, without)
    if without and key.verb == "keep" and not members(story, replace(key, marks=frozenset(("exactly",))), without):
        key = replace(key, marks=frozenset(("left",)))
        return story.add(Fact(key, story.variable(key), moment + 0.01, place))
    found = _stated(story, key, without, _moment_meant(story, key, without, moment, place), place)
    if found is not None and (not without or _says_the_standard(story, found, key, without[0])):
        return found
    if without and key.role == "pay" and without[0].key.role == "cost":
        raise unsupported("comparison across doings", place)
    if not without or not key.sort.head or key.sort.mass or _is_a_gain_of_unknown_start(story, key):
        raise RefusedError(
            "not_stated", "amount not stated", f"The problem does not give {story.describe(key)}.", place
        )
    key = replace(key, sort=usual(story, key.sort), tags=tuple(dict.fromkeys((*key.tags, *setting))), marks=NO_WORDS)
    return story.unstated(key, min(moment, without[0].moment) - 0.01, place)


def _is_a_gain_of_unknown_start(story: Story, key: Key) -> bool:
    """How tall Bo is does not tell how much he grew."""
    own = [fact for fact in story.facts if fact.is_state and fact.key.owner == key.owner]
    return key.role in GAINS and sum(overlaps(fact.key.sort, key.sort, story.lexicon) for fact in own) == 1


def _moment_meant(story: Story, key: Key, without: list[Fact], moment: float, place: Place) -> float:
    """Once Bo has lost some, "Al had twice as many as Bo" may be about before that or after."""
    when = START if "start" in key.marks else END if "now" in key.marks else moment
    undated = any(host.key.tense == "past" and not host.marked("then", "now", "left") for host in without[:1])
    own = [fact for fact in story.facts if fact.key.person == key.person]
    changes = [fact for fact in own if fact.moment < moment and fact.key.role in CHANGES]
    changed = any(overlaps(fact.key.sort, key.sort, story.lexicon) for fact in changes)
    if key.role == "have" and undated and changed and any(fact.is_state for fact in own):
        return story.choose([when, START + 0.5], ["after the changes", "before the changes"], place)
    return when


def _stated(story: Story, key: Key, without: list[Fact], moment: float, place: Place) -> Fact | None:
    """One thing has one height or weight, though it may be given in both feet and inches."""
    belongings = [fact for fact in story.facts if _is_of_a_belonging(fact, key)]
    found = amount_of(story, key, moment, place, [*without, *belongings])
    units = [fact.key.sort.head for fact in found.parents] if found and found.has("sum") else []
    if key.attribute and len(set(units)) < len(units) and not (key.owner and key.owner.plural):
        raise ambiguous("several standards", "More than one amount could be what this is compared with.", place)
    return found


def _says_the_standard(story: Story, found: Fact, key: Key, host: Fact) -> bool:
    """What sets the standard apart from the host must be said of the amount found, and not merely be possible."""
    own = [tag for tag in key.tags if tag not in host.key.tags]
    own += [key.owner] if key.owner and key.owner != host.key.owner and not key.owner.plural else []
    told = {found, *found.parents, *found.basis}
    single = key.owner if key.owner_family == "thing" and key.owner and not key.owner.plural else None
    if single and _is_for_several(found, single.head):
        raise ambiguous("each or all", "This may be the amount for each one or for all of them.", host.place)
    timed = found.has("stock") or found.is_state
    own = [tag for tag in own if not (timed and tag.family == "time")]
    return all(any(fit(tag, one, story.lexicon) or tag.words <= one.said() for one in told) for tag in own)


def _is_for_several(fact: Fact, noun: str) -> bool:
    """What "3 hats" cost is not what "a hat" costs."""
    counted = fact.parents[:1] if fact.has("product") else () if fact.key.pers else fact.siblings
    counts = [one.number for one in counted if one.key.sort.head == noun]
    return any(count is None or count.value != 1 for count in counts)


def _is_of_a_belonging(fact: Fact, key: Key) -> bool:
    """The height of Tom's dog is no part of Tom's."""
    return key.owner_family == "person" and fact.key.owner_family == "thing" and key.attribute in ("height", "weight")
