"""Questions that compare two amounts: "how many more", "what is the difference", "how many times as many"."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from ...algebra import Expr
from ...refusals import RefusedError, unsupported
from ..comparisons.references import look_up
from ..comparisons.standards import Reading
from ..keys import Fact, Key, Sort
from ..story import Story
from ..sums.matching import overlaps, same_noun
from ..sums.totals import alternatives, in_unit, members, unit_of
from .asking import Question
from .sides import as_stated, parallel_sides, prices_several

Finder = Callable[[Sequence[Key]], Fact]
Terms = list[tuple[int, Expr]]


def difference(story: Story, question: Question, find: Finder) -> Fact:
    """`find` gives the amount that some keys name between them."""
    first, second = _parallel(story, question) or _looked_up(story, question, find)
    if first.value == second.value or _includes(first, second) or _includes(second, first):
        raise unsupported("comparison with itself", story.question)
    if first.key.sort.dimension != second.key.sort.dimension or _is_rate_and_total(first, second):
        reason = "This compares amounts in different kinds of unit."
        raise RefusedError("unit_mismatch", "mixed units", reason, story.question)
    key = unit_of(question.keys[0], [first, second] if first.key.sort.dimension else [first])
    one, other, direction = in_unit(story, first, key), in_unit(story, second, key), question.amount.direction
    if "multiple" in question.thing.marks:
        how = ("compare_multiplicative", "quotient")
        return story.result(Key(Sort(mass=True)), one / other, how, first, second, meaning="the number of times")
    gap = _without_unknowns(story, key.sort, other - one if direction < 0 else one - other)
    gap = gap if direction else Expr("abs", (gap,))
    return story.result(key, gap, ("compare_additive", "difference"), first, second, meaning="the difference")


def _is_rate_and_total(one: Fact, other: Fact) -> bool:
    """What is done in 3 days is not compared with what is done a day. What is done "in an hour" may be."""
    return len(one.key.pers) != len(other.key.pers) and not any(fact.has("asked") for fact in one.basis | other.basis)


def _includes(total: Fact, part: Fact) -> bool:
    return total.has("sum") and part in total.parents


def the_other(story: Story, key: Key) -> Key | None:
    """With just two such amounts, told alike, "how many more did Max get" compares one with the other."""
    facts = [fact for fact in story.facts if not fact.has("mirror", "implied", "merged")]
    facts = [fact for fact in facts if same_noun(fact.key.sort, key.sort, story.lexicon)]
    if len(facts) != 2 or any(fact.key.pers or fact.key.mood or fact.marked("further", "total") for fact in facts):
        return None
    one, other = (fact.key for fact in facts)
    own = members(story, key)
    if "now" in key.marks and "now" in other.marks and one.owner == other.owner and one.role == other.role == "have":
        return replace(key, marks=key.marks - {"now"} | {"start"})
    if len(own) != 1 or (one.verb, one.tense) != (other.verb, other.tense) or own[0].has("loose"):
        return None
    return next((fact.key for fact in facts if fact not in own), None) if own[0] in facts else None


def _parallel(story: Story, question: Question) -> tuple[Fact, Fact] | None:
    if len(question.keys) > 1 or question.givens or "start" in question.keys[0].marks:
        return None
    key, singles = question.keys[0], [keys[0] for keys in question.compared if len(keys) == 1]
    pairs = {pair for other in singles if "start" not in other.marks and (pair := parallel_sides(story, key, other))}
    if len(pairs) != 1:
        return None
    pair = pairs.pop()
    story.wanted = [as_stated(key, fact) for fact in pair]
    return pair


def _looked_up(story: Story, question: Question, find: Finder) -> tuple[Fact, Fact]:
    first, readings = find(question.keys), _plausible(story, question)
    story.wanted += [key for keys in readings for key in keys]
    key = question.keys[0]
    if any(fact.has("asked") for fact in first.basis) or key.pers or (len(readings) == 1 and _is_derived(key)):
        return first, find(readings[0])
    second = look_up(story, readings, None, question.moment, story.question)
    if any(prices_several(other, second) for keys in readings for other in keys):
        raise unsupported("price of several", story.question)
    return first, second


def _is_derived(key: Key) -> bool:
    return "need" in (key.mood, key.role)


def _plausible(story: Story, question: Question) -> list[Reading]:
    """The readings of the standard that name something stated, other than what it is compared with."""
    aside = set(story.set_aside)
    own = _members(story, question.keys)
    found = [(keys, _members(story, keys)) for keys in question.compared]
    story.set_aside = aside
    return [keys for keys, facts in found if facts and facts != own] or question.compared[:1]


def _members(story: Story, keys: Sequence[Key]) -> set[Fact]:
    found = [members(story, one) for key in keys for one in alternatives(key)]
    return {fact for facts in found for fact in facts} if all(found) else set()


def _without_unknowns(story: Story, sort: Sort, gap: Expr) -> Expr:
    """How much a stock has grown, or how far ahead one is of another, may be known where neither amount is."""
    alike = [fact for fact in story.facts if overlaps(fact.key.sort, sort, story.lexicon)]
    unknown = [fact for fact in alike if fact.is_state and (fact.has("unstated") or fact.amount.kind == "vague")]
    if any(fact.is_state and fact.number and not fact.has("implied") for fact in alike):
        return gap
    if not unknown:
        return gap
    terms = list(_terms(story, gap, 1))
    kept = [(sign, term) for sign, term in terms if (-sign, term) not in terms]
    if len(kept) == len(terms) or not any(sign > 0 for sign, _ in kept):
        return gap
    story.set_aside.update(unknown)
    (_, value), *others = sorted(kept, key=lambda term: -term[0])
    for sign, term in others:
        value = value + term if sign > 0 else value - term
    return value


def _terms(story: Story, value: Expr, sign: int) -> Iterator[tuple[int, Expr]]:
    """The amounts that are added and taken away to make a value."""
    if value.op in ("+", "-"):
        yield from _terms(story, value.args[0], sign)
        yield from _terms(story, value.args[1], sign if value.op == "+" else -sign)
        return
    sums = [one for one in story.relations if one.left == value and one.rule in ("change of state", "comparison")]
    if len(sums) == 1 and sums[0].right.op in ("+", "-"):
        yield from _terms(story, sums[0].right, sign)
    else:
        yield sign, value
