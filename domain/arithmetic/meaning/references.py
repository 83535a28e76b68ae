"""Defines the amounts that are given in terms of others: comparisons, fractions of a whole, and the rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..algebra import ONE, Expr
from ..refusals import Place, RefusedError, ambiguous, unsupported
from .ages import age
from .antecedents import previous
from .keys import CHANGES, END, NO_WORDS, START, Fact, Key, Sort
from .labels import fit
from .matching import overlaps, usual
from .standards import Reading
from .stocks import amount_of
from .story import Story
from .terms import Term as Term
from .totals import add_up, alternatives, in_unit, members
from .wholes import whole_of

_TIMES = {1: '"N times more" is read as N times as many.', -1: '"N times less" is read as divided by N.'}


def define(story: Story, fact: Fact, term: Term) -> None:
    amount, number = term.amount, term.amount.number
    if amount.kind == "number":
        operation, rule = "compare_additive", "comparison"
    elif amount.kind == "rest":
        operation, rule = "subtract", "the rest"
    else:
        operation = "percent" if number and number.form in ("percent", "fraction") else "compare_multiplicative"
        rule = "part of a whole" if fact.has("part") else "comparison"
    assumption = _TIMES.get(amount.direction, "") if number and number.form == "multiple" else ""
    story.relate(fact.value, _value(story, fact, term), operation, rule, fact.place, assumption=assumption)


def _value(story: Story, fact: Fact, term: Term) -> Expr:
    amount, number = term.amount, term.amount.number
    if amount.kind == "number" and not amount.direction and number:
        return story.convert(story.number(number), term.thing.head, fact.key.sort.head, fact.place)
    base = _value(story, fact, term.inner) if term.inner else in_unit(story, _source(story, fact, term), fact.key)
    if number is None:
        return base
    given = story.number(number)
    if amount.kind == "number":
        return base + given if amount.direction > 0 else base - given
    if number.form == "multiple" and amount.direction < 0:
        return base / given
    if number.form != "multiple" and amount.direction:
        return base * (ONE + given if amount.direction > 0 else ONE - given)
    return given * base / story.number(amount.divisor) if amount.divisor else given * base


def _source(story: Story, fact: Fact, term: Term) -> Fact:
    """What the amount is compared with. It is in the same kind of unit, and at the same rate."""
    if term.implicit:
        source = previous(story, fact)
    else:
        source = (
            look_up(story, term.readings, fact, fact.moment, fact.place)
            if term.readings
            else whole_of(story, fact, term.thing)
        )
    own, other = fact.key.sort, source.key.sort
    if not own.head or own.mass:
        content = (
            own.content | {own.head} if own.head and other.content and own.head not in other.content else other.content
        )
        story.rekey(fact, replace(fact.key, sort=replace(other, words=own.words or other.words, content=content)))
        story.facts[:] = [one for one in story.facts if not (one.has("product") and fact in one.basis)]
    elif own.dimension != other.dimension:
        raise RefusedError(
            "unit_mismatch", "mixed units", "This compares amounts in different kinds of unit.", fact.place
        )
    if not fact.has("part"):
        story.standards[fact] = source
    _inherit_setting(fact, source, term)
    periods = [[per.head if per.dimension else "" for per in key.pers] for key in (fact.key, source.key)]
    each_with_one = periods == [[""], []] and _is_of_one_thing(source) and not fact.has("part")
    one_with_each = periods == [[], [""]] and fact.has("sample")
    if fact.has("sample") and source.has("product") and not source.key.pers:
        raise ambiguous("each or all", "This may be the amount for each one or for all of them.", fact.place)
    if periods[0] != periods[1] and not (each_with_one or one_with_each):
        raise unsupported("comparison of a rate with an amount", fact.place)
    return source


def _is_of_one_thing(fact: Fact) -> bool:
    """The price or the weight of a single thing can be compared with that of each of several."""
    key = fact.key
    single = key.owner_family == "thing" and key.owner is not None and not key.owner.plural and not fact.parents
    one_bought = key.is_money and len(fact.siblings) == 1 and fact.siblings[0].has("implied")
    return fact.has("sample") or one_bought or (single and (key.role == "cost" or bool(key.attribute)))


def _inherit_setting(fact: Fact, source: Fact, term: Term) -> None:
    """After "Tom ran 5 miles on Monday", "Ann ran twice as far" is on Monday too, as nothing says otherwise."""
    key, other = fact.key, source.key
    if fact.has("part") and fact.is_state and source.is_state and not key.labels:
        fact.key = replace(key, owner=other.owner, tags=tuple(other.tagged("place")))
    if fact.has("part") or fact.marked("then") or key.verb != other.verb or key.tense != other.tense:
        return
    same_owner = key.owner is None or key.owner == other.owner
    if same_owner == (key.sort == other.sort) or (fact.is_state and not same_owner):
        return
    said = {tag.family for one in (key, *(one for keys in term.readings for one in keys)) for tag in one.tags}
    tags = [tag for tag in other.tagged("time", "place", "what", "doing", "for") if tag.family not in said]
    if not same_owner and (key.tags or any(tag.possessor for tag in tags)):
        return
    owner = key.owner or (other.owner if fact.is_state and other.owner_family == "thing" and not key.tags else None)
    fact.key = replace(key, owner=owner, tags=(*key.tags, *tags))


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
    if key.attribute == "age":
        return age(story, key, place)
    if "previous" in key.marks and without:
        return previous(story, without[0])
    setting = tuple(tag for tag in key.tags if not tag.possessor)
    key = _essential(story, key, without)
    when = START if "start" in key.marks else END if "now" in key.marks else moment
    if (
        without
        and key.role == "have"
        and without[0].key.tense == "past"
        and not without[0].marked("then", "now", "left")
    ):
        changes = [
            fact
            for fact in story.facts
            if fact.moment < moment
            and fact.key.role in CHANGES
            and fact.key.person == key.person
            and overlaps(fact.key.sort, key.sort, story.lexicon)
        ]
        if changes and any(fact.is_state and fact.key.person == key.person for fact in story.facts):
            when = story.choose([when, START + 0.5], ["after the changes", "before the changes"], place)
    if without and key.verb == "keep" and not members(story, replace(key, marks=frozenset(("exactly",))), without):
        key = replace(key, marks=frozenset(("left",)))
        return story.add(Fact(key, story.variable(key), moment + 0.01, place))
    belongings = [fact for fact in story.facts if key.attribute and _is_of_a_belonging(fact, key)]
    found = amount_of(story, key, when, place, [*without, *belongings])
    units = [fact.key.sort.head for fact in found.parents] if found and found.has("sum") else []
    if key.attribute and len(set(units)) < len(units) and not (key.owner and key.owner.plural):
        raise ambiguous("several standards", "More than one amount could be what this is compared with.", place)
    if found is not None and (not without or _says_the_standard(story, found, key, without[0])):
        return found
    if without and key.role == "pay" and without[0].key.role == "cost":
        raise unsupported("comparison across doings", place)
    if not without or not key.sort.head or key.sort.mass:
        raise RefusedError(
            "not_stated", "amount not stated", f"The problem does not give {story.describe(key)}.", place
        )
    return story.unstated(
        replace(key, sort=usual(story, key.sort), tags=tuple(dict.fromkeys((*key.tags, *setting))), marks=NO_WORDS),
        min(moment, without[0].moment) - 0.01,
        place,
    )


def _says_the_standard(story: Story, found: Fact, key: Key, host: Fact) -> bool:
    """What sets the standard apart from the host must be said of the amount found, and not merely be possible."""
    own = [tag for tag in key.tags if tag not in host.key.tags and tag.family not in ("which", "doing")]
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
