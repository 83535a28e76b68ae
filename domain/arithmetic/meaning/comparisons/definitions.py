"""Writes the equation for each amount that is given in terms of others: a comparison, a share, or the rest."""

from msgspec.structs import replace

from ...algebra import ONE, Expr
from ...refusals import RefusedError, ambiguous, unsupported
from ..keys import CHANGES, NO_WORDS, Fact
from ..story import Story
from ..sums.matching import within
from ..sums.totals import in_unit
from .antecedents import previous
from .references import look_up
from .terms import Term
from .wholes import whole_of

_TIMES = {1: '"N times more" is read as N times as many.', -1: '"N times less" is read as divided by N.'}


def define(story: Story, fact: Fact, term: Term) -> None:
    _require_one_moment(story, fact)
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


def _require_one_moment(story: Story, fact: Fact) -> None:
    """What is compared after a change does not restate what there was at first, nor does one share the last."""
    twins = [one for one in story.facts if fact.twin is one or one.twin is fact]
    changed = any(one.key.role in CHANGES and one.moment < fact.moment for one in story.facts)
    across = fact.is_state and changed and any(one.marked("start") != fact.marked("start") for one in twins)
    if across or (fact.has("listed") and any(one.has("part") for one in twins)):
        raise ambiguous("before or after", "This may hold before a change or after it.", fact.place)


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
    """What the amount is compared with, or is a share of."""
    if term.implicit:
        source = previous(story, fact)
    elif term.readings:
        source = look_up(story, term.readings, fact, fact.moment, fact.place)
    else:
        source = whole_of(story, fact, term.thing)
    _match_unit(story, fact, source)
    if fact.has("part"):
        _inherit_place(story, fact, source)
    else:
        story.standards[fact] = source
        _inherit_setting(fact, source, term)
    _require_same_rate(fact, source)
    return source


def _match_unit(story: Story, fact: Fact, source: Fact) -> None:
    """An amount that names no unit takes its source's. Products formed before that are made anew."""
    own, other = fact.key.sort, source.key.sort
    if not own.head or own.mass:
        another = own.head and other.content and own.head not in other.content
        content = own.content | {own.head} if another else other.content
        story.rekey(fact, replace(fact.key, sort=replace(other, words=own.words or other.words, content=content)))
        story.facts[:] = [one for one in story.facts if not (one.has("product") and fact in one.basis)]
    elif own.dimension != other.dimension:
        reason = "This compares amounts in different kinds of unit."
        raise RefusedError("unit_mismatch", "mixed units", reason, fact.place)


def _require_same_rate(fact: Fact, source: Fact) -> None:
    """An amount a day is compared with one a day, and an amount for each thing with that for one thing."""
    periods = [[per.head if per.dimension else "" for per in key.pers] for key in (fact.key, source.key)]
    each_with_one = periods == [[""], []] and _is_of_one_thing(source) and not fact.has("part")
    one_with_each = periods == [[], [""]] and fact.has("sample")
    if fact.has("sample") and source.has("product") and not source.key.pers:
        raise ambiguous("each or all", "This may be the amount for each one or for all of them.", fact.place)
    if periods[0] != periods[1] and not (each_with_one or one_with_each):
        raise unsupported("comparison of a rate with an amount", fact.place)


def _is_of_one_thing(fact: Fact) -> bool:
    """The price or the weight of a single thing can be compared with that of each of several."""
    key = fact.key
    single = key.owner_family == "thing" and key.owner is not None and not key.owner.plural and not fact.parents
    one_bought = key.is_money and len(fact.siblings) == 1 and fact.siblings[0].has("implied")
    return fact.has("sample") or one_bought or (single and (key.role == "cost" or bool(key.attribute)))


def _inherit_place(story: Story, part: Fact, whole: Fact) -> None:
    """The red ones are where the whole is, unless another amount may count some of them again."""
    counts = [one for one in story.facts if not one.has("part", "asked") and one not in whole.basis]
    recounted = any(within(one.key.sort, replace(part.key.sort, also=NO_WORDS), story.lexicon) for one in counts)
    if part.is_state and whole.is_state and not (part.key.labels or recounted):
        part.key = replace(part.key, owner=whole.key.owner, tags=tuple(whole.key.tagged("place")))


def _inherit_setting(fact: Fact, source: Fact, term: Term) -> None:
    """After "Tom ran 5 miles on Monday", "Ann ran twice as far" is on Monday too, as nothing says otherwise."""
    key, other = fact.key, source.key
    if fact.marked("then") or key.verb != other.verb or key.tense != other.tense:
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
