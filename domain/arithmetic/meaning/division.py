"""Division: a count from a total and a rate, a rate from a total and a count, and what is left over."""

from msgspec.structs import replace

from ..algebra import Expr
from ..refusals import RefusedError, ambiguous
from .keys import CLOCK, END, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort, Tag
from .labels import by_labels
from .matching import of_sort, usual, within
from .rates import counts_for
from .stocks import held
from .story import Story
from .totals import add_up, in_unit, unit_of
from .wording import noun


def available(story: Story, sort: Sort, barred: frozenset[Fact], owner: Tag | None) -> Fact | None:
    """All there is of a sort to divide up: what the question gives, else what is held, else the sum of all stated."""
    facts = [fact for fact in story.facts if _is_of(story, fact, sort) and fact.basis.isdisjoint(barred)]
    if owner and owner.family == "person" and len({fact.key.person for fact in facts if fact.is_state} - {""}) > 1:
        facts = [fact for fact in facts if fact.key.person in (owner.head, "")]
    if not facts:
        return None
    key = Key(replace(sort, content=NO_WORDS, mass=bool(sort.dimension)))
    asked = [fact for fact in facts if fact.has("asked")]
    last = max(facts, key=lambda fact: fact.moment)
    asked = [fact for fact in asked if fact.parents] or asked
    if asked or (last.has("part") and (last.key.role == "share" or last.amount.kind == "rest")):
        return add_up(story, key, asked or [last], story.question)
    if any(fact.key.role in LOSSES for fact in facts) and any(
        fact.is_state or fact.key.role in GAINS for fact in facts
    ):
        if any(fact.marked("equally") and fact.key.role in LOSSES for fact in facts):
            raise _unclear(story)
        return held(story, replace(key, marks=frozenset(("left",)), tense="future"), END, story.question, barred)
    if len(facts) > 1 and (
        (any(fact.amount.kind != "number" or fact.standard for fact in facts) and sort.dimension)
        or any(one.parents and not one.parents[0].number for one in facts)
    ):
        raise _unclear(story)
    kinds = {"" if fact.key.role in (*GAINS, "have") else fact.key.role for fact in facts}
    intended = {bool(fact.key.mood) for fact in facts}
    if (
        len(kinds) > 1
        or len(intended) > 1
        or (len(facts) > 1 and any(fact.has("part") or fact.marked("left") for fact in facts))
    ):
        raise _unclear(story)
    return add_up(story, key, facts, story.question)


def _unclear(story: Story) -> RefusedError:
    return ambiguous("which amount is divided", "It is not clear which amount is divided up.", story.question)


def _is_of(story: Story, fact: Fact, sort: Sort) -> bool:
    key = fact.key
    if key.pers or key.negated or key.attribute == "age" or fact.has("merged", "sample", "mirror", "quotient"):
        return False
    introduced = fact.amount.kind == "vague" and fact is story.facts[0] and not fact.siblings
    introduced = introduced and all(other.key.role not in LOSSES and not other.has("listed") for other in story.facts)
    if (fact.has("implied") or introduced) and not key.sort.dimension:
        return False
    if sort.dimension == "time" and sort.head and (key.sort.head in CLOCK) != (sort.head in CLOCK):
        return False
    return within(key.sort, replace(sort, content=sort.content if key.sort.content else NO_WORDS), story.lexicon)


def idle_rates(story: Story) -> list[Fact]:
    """The rates whose count nobody has stated."""
    counted = {fact.parents[1] for fact in story.facts if fact.has("product") and not _is_unknown(fact.parents[0])}
    counted |= {fact for fact in story.facts if fact.bound and fact.bound.has("implied")}
    return [
        fact
        for fact in story.facts
        if len(fact.key.pers) == 1 and not fact.has("sample", "merged", "mirror", "unstated") and fact not in counted
    ]


def _is_unknown(count: Fact) -> bool:
    return (count.has("implied") and not count.has("asked")) or count.amount.kind == "vague" or bool(count.key.pers)


def quotient(story: Story, rate: Fact) -> Fact | None:
    """20 pens at 5 a box are 4 boxes."""
    pool = available(story, rate.key.sort, rate.basis, rate.key.owner)
    if pool is None or (
        pool.key.sort.dimension and story.lexicon.ratio(pool.key.sort.head, rate.key.sort.head) is None
    ):
        return None
    key = Key(rate.key.pers[0], "", "quotient", pool.key.owner if pool.key.owner_family == "person" else rate.key.owner)
    value = story.derive(
        key, in_unit(story, pool, rate.key) / rate.value, "divide", "total over rate", pool.place, rate.place
    )
    asked = {"asked"} if any(fact.has("asked") for fact in pool.basis) else set[str]()
    return story.add(Fact(key, value, END - 2, rate.place, parents=(pool, rate), flags={"quotient", *asked}))


def count_asked(story: Story, key: Key) -> Fact | None:
    """The count that a question asks for, from the one rate that is per such things."""
    rates = [rate for rate in idle_rates(story) if _is_per(story, rate.key.pers[0], key.sort)]
    rates = [rate for rate in rates if len({key.person, rate.key.person} - {""}) < 2 or rate.key.is_money]
    rates = [
        rate
        for rate in rates
        if any(_is_of(story, fact, rate.key.sort) and fact.basis.isdisjoint(rate.basis) for fact in story.facts)
    ]
    rates = [
        rate for rate in rates if not rate.key.sort.dimension or rate.key.sort.dimension != rate.key.pers[0].dimension
    ]
    rates = [rate for rate in rates if not any(fact.has("implied") for fact in rate.basis)]
    if not rates:
        return None
    found = quotient(story, story.choose(rates, [story.describe(rate.key) for rate in rates], story.question))
    if found is None:
        return None
    pool = found.parents[0]
    spent = pool.key.is_money and pool.is_state and (key.tense == "past" or key.role == "have") and not key.mood
    times = replace(key, owner=key.owner if key.person else None, tags=tuple(key.tagged("time")))
    people = {fact.key.person for fact in found.basis}
    absent = any(member.head not in people for member in (key.owner.members if key.owner else ()))
    if spent or (absent and people != {""}) or not by_labels(story, times, [found]):
        return None
    return _in_whole_things(story, key, add_up(story, key, [found], story.question))


def _is_per(story: Story, per: Sort, wanted: Sort) -> bool:
    if wanted.dimension:
        return wanted.dimension == per.dimension and (not wanted.head or (wanted.head in CLOCK) == (per.head in CLOCK))
    return counts_for(story, wanted, per) or counts_for(story, per, wanted)


def _in_whole_things(story: Story, key: Key, found: Fact) -> Fact:
    """As many as can be made, or enough to hold everything. Where the wording says neither, the count must be exact."""
    if key.sort.dimension:
        story.set_whole(found.value, whole=found.key.sort.head in ("day", "week", "month", "year"))
        return found
    rounding = "ceil" if "need" in (key.role, key.mood) else "floor" if key.mood == "can" else ""
    if not rounding:
        return found
    meaning = f"the exact number of {noun(key.sort, story.lexicon)}"
    story.unknowns[found.value.op] = story.unknowns[found.value.op]._replace(meaning=meaning, whole=False)
    return story.result(key, Expr(rounding, (found.value,)), ("divide", "whole things"), found)


def rate_asked(story: Story, key: Key, per: Sort) -> Fact | None:
    """An equal share: all there is, over how many share it."""
    owner = None if key.owner and key.owner.head == per.head else key.owner
    plain = replace(key, pers=(), owner=owner, tags=tuple(tag for tag in key.tags if tag.head != per.head))
    counts = _sharers(story, per)
    amounts = [fact for fact in of_sort(story, plain) if not fact.has("mirror")]
    if not counts or not amounts or any(fact.key.role in LOSSES for fact in counts if not key.is_money):
        return None
    paired = [fact for fact in amounts if any(other in counts for other in fact.siblings)]
    spread = any(
        token.value in ("equally", "total")
        or token.text in ("same", "equal")
        or story.lexicon.verb_class.get(token.verb) in ("share", "transfer")
        for token in story.tokens
    )
    if not (spread or paired or per.dimension or key.is_money or any(fact.has("receiver") for fact in counts)):
        return None
    if (len(counts) > 1 and per.dimension) or (
        per.dimension and any(fact.has("product") for fact in amounts) and len(amounts) > 1
    ):
        return None
    if len(paired) > 1 or (paired and key.is_money):
        paired = by_labels(story, plain, paired)
        if len(paired) != 1:
            return None
        pool, count = paired[0], next(other for other in paired[0].siblings if other in counts)
    else:
        if key.is_money and len(amounts) > 1 and key.role == "cost":
            return None
        pool = available(
            story,
            usual(story, key.sort) if key.sort.head or key.sort.dimension else amounts[0].key.sort,
            frozenset(),
            key.owner,
        )
        count = add_up(story, Key(replace(per, mass=bool(per.dimension))), counts, story.question)
    if (
        pool is None
        or not pool.basis.isdisjoint(count.basis)
        or (pool.key.is_money and pool.is_state and key.role in ("cost", "pay"))
    ):
        return None
    rate = replace(unit_of(plain, [pool]), pers=(per,))
    divisor = story.convert(count.value, count.key.sort.head, per.head, count.place)
    found = story.result(rate, in_unit(story, pool, rate) / divisor, ("divide", "equal shares"), pool, count)
    story.set_whole(found.value, whole=not rate.sort.dimension and not per.dimension)
    story.assume(f"Each {per.head} has an equal share." if not per.dimension else "The rate stays the same.")
    return found


def _sharers(story: Story, per: Sort) -> list[Fact]:
    facts = [
        fact for fact in story.facts if not fact.key.pers and not fact.has("implied", "mirror", "merged", "company")
    ]
    facts = [fact for fact in facts if not (fact.has("asked") and fact.number and fact.number.value == 1)]
    return [fact for fact in facts if counts_for(story, fact.key.sort, per)]


def left_over(story: Story, key: Key, *, to_fill: bool = False) -> Fact | None:
    """What remains when things are put in equal groups, or how many more would make the groups come out even."""
    rates = [
        rate
        for rate in idle_rates(story)
        if within(rate.key.sort, key.sort, story.lexicon) or within(key.sort, rate.key.sort, story.lexicon)
    ]
    rates = [
        rate for rate in rates if rate.key.role in ("have", "share", "need", "cost") and not rate.key.pers[0].dimension
    ]
    evenly = any(token.value == "equally" or token.text in ("equal", "same") for token in story.tokens)
    counts = [
        fact for fact in story.facts if evenly and fact.number and not fact.key.pers and not fact.key.sort.dimension
    ]
    counts = [
        fact
        for fact in counts
        if not fact.has("implied", "company") and not within(fact.key.sort, key.sort, story.lexicon)
    ]
    if len(rates or counts) != 1:
        return None
    divisor = (rates or counts)[0]
    pool = available(story, usual(story, key.sort), divisor.basis, key.owner)
    if (
        pool is None
        or not all(
            fact.number and not fact.has("part") and fact.key.role != "pay"
            for fact in (divisor, *(pool.parents or (pool,)))
            if fact is not divisor or not fact.parents
        )
        or pool.has("stock", "product")
        or divisor.has("product")
        or (rates and pool.key.sort.head != divisor.key.sort.head and pool.key.sort.dimension)
    ):
        return None
    key = unit_of(key, [pool])
    over = story.result(
        key,
        Expr("mod", (in_unit(story, pool, key), divisor.value)),
        ("divide", "remainder"),
        pool,
        divisor,
        meaning=f"the {noun(key.sort, story.lexicon)} left over",
    )
    story.assume("As many as possible go into equal groups.")
    if not to_fill:
        return over
    short = Expr("mod", (divisor.value - over.value, divisor.value))
    return story.result(
        key,
        short,
        ("subtract", "remainder"),
        over,
        meaning=f"the {noun(key.sort, story.lexicon)} needed to come out even",
    )
