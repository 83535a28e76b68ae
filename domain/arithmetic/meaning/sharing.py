"""Equal shares: all there is, over how many share it."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from .chains import along_rates
from .distribution import is_people
from .keys import LOSSES, NO_WORDS, Fact, Key, Sort
from .labels import by_labels
from .matching import of_sort, usual
from .pools import available, is_about
from .rates import counts_for
from .story import Story
from .totals import add_up, in_unit, unit_of


def equal_share(story: Story, key: Key, per: Sort) -> Fact | None:
    """The answer to "how many in each box" or "how much for one pen"."""
    driven = key.owner and per.dimension == "volume" and story.lexicon.is_kind_of(key.owner.head, "vehicle")
    owner = None if driven or (key.owner and key.owner.head == per.head) else key.owner
    plain = replace(key, pers=(), owner=owner, tags=tuple(tag for tag in key.tags if tag.head != per.head))
    if plain.attribute == "size" and not plain.sort.head:
        plain = replace(plain, attribute="", sort=_divided_up(story, per))
        key = replace(plain, pers=key.pers)
    counts = _sharers(story, per) or _headcount(story, per)
    if not counts or any(fact.key.role in LOSSES for fact in counts if not (key.is_money or per.dimension)):
        return None
    amounts = [fact for fact in of_sort(story, plain) if not fact.has("mirror", "asked") and not _is_unknown(fact)]
    amounts = amounts or _sizes(story, plain, counts)
    pair = _paired(story, plain, amounts, counts) or _pooled(story, plain, per, amounts, counts)
    if pair is None:
        return None
    pool, count = pair
    unspent = pool.key.is_money and pool.is_state and key.role in ("cost", "pay")
    if unspent or not pool.basis.isdisjoint(count.basis) or not is_about(story, plain, pool.basis):
        return None
    rate = replace(unit_of(plain, [pool]), pers=(per,))
    divisor = story.convert(count.value, count.key.sort.head, per.head, count.place)
    found = story.result(rate, in_unit(story, pool, rate) / divisor, ("divide", "equal shares"), pool, count)
    story.set_whole(found.value, whole=not rate.sort.dimension and not per.dimension)
    story.assume(f"Each {per.head} has an equal share." if not per.dimension else "The rate stays the same.")
    return found


def _divided_up(story: Story, per: Sort) -> Sort:
    """In "how big is each group of shells" it is shells that are counted."""
    sorts = [fact.key.sort for fact in story.facts if fact.key.sort.head != per.head and not fact.key.sort.dimension]
    named = [sort for sort in sorts if sort.head in per.content] or sorts
    return named[0] if per.head == "group" and len(set(named)) == 1 else Sort("size")


def _sizes(story: Story, key: Key, counts: Sequence[Fact]) -> list[Fact]:
    """The length of "a 48 cm ribbon" that "is cut into 8 pieces"."""
    holders = {count.key.owner.head for count in counts if count.key.owner and not count.key.owner.plural}
    sizes = (fact for fact in story.facts if len(fact.key.pers) == 1 and fact.key.pers[0].head in holders)
    return [
        fact
        for fact in sizes
        if fact.key.sort.dimension == key.sort.dimension != "" and set(counts) <= set(fact.siblings)
    ]


def _is_unknown(fact: Fact) -> bool:
    return any(base.has("unstated") for base in fact.basis)


def _sharers(story: Story, per: Sort) -> list[Fact]:
    facts = [
        fact for fact in story.facts if not fact.key.pers and not fact.has("implied", "mirror", "merged", "company")
    ]
    facts = [fact for fact in facts if not (fact.has("asked") and fact.number and fact.number.value == 1)]
    counts = [fact for fact in facts if counts_for(story, fact.key.sort, per)]
    return counts or [fact for fact in facts if fact.key.sort.head == "person" and per.head in fact.key.sort.also]


def _headcount(story: Story, per: Sort) -> list[Fact]:
    """In "Ann, Bo and Cy share 12 pens" three people are counted by their names."""
    groups = {fact.key.owner for fact in story.facts if fact.key.owner and fact.key.owner.members}
    shared = any(token.verb in ("share", "split", "divide") for token in story.tokens)
    others = any(token.text in ("with", "among", "amongst", "between", "to", "into") for token in story.tokens)
    group = groups.pop() if len(groups) == 1 and shared and not others and is_people(per, story.lexicon) else None
    if group is None or any(one.family != "person" or one.plural for one in group.members):
        return []
    size = story.defined(Fraction(len(group.members)), f"people named = {len(group.members)}")
    return [story.result(Key(per), size, ("state", "members of a group"), meaning="the people who share")]


def _are_paired(amounts: Sequence[Fact], counts: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in amounts if any(other in counts for other in fact.siblings)]


def _paired(story: Story, key: Key, amounts: Sequence[Fact], counts: Sequence[Fact]) -> tuple[Fact, Fact] | None:
    """The one clause, of several, that gives both the amount and those who share it."""
    paired = _are_paired(amounts, counts)
    if not (
        len(paired) > 1
        or key.is_money
        or len(counts) > 1
        or any(fact.key.pers or fact.amount.kind == "rest" for fact in paired)
    ):
        return None
    paired = by_labels(story, key, paired)
    if len(paired) != 1 or paired[0].has("shared"):
        return None
    return paired[0], next(other for other in paired[0].siblings if other in counts)


def _pooled(
    story: Story, key: Key, per: Sort, amounts: Sequence[Fact], counts: Sequence[Fact]
) -> tuple[Fact, Fact] | None:
    """All there is of the thing and all who share it, wherever each is stated."""
    paired = _are_paired(amounts, counts)
    if len(paired) > 1 or (paired and key.is_money) or not (paired or _is_spread(story, key, per, amounts, counts)):
        return None
    if paired and len(amounts) > 1 and per.dimension:
        return None
    mixed = len(amounts) > 1 and any(fact.has("product") for fact in amounts)
    if (per.dimension and (len(counts) > 1 or mixed)) or (key.role == "cost" and len(amounts) > 1):
        return None
    if amounts:
        sort = usual(story, key.sort) if key.sort.head or key.sort.dimension else amounts[0].key.sort
        unknown = frozenset(fact for fact in story.facts if fact.has("unstated") and fact.key.pers)
        pool = available(story, sort, unknown, key, counts[0])
    else:
        pool = along_rates(story, key, ())
    return pool and (pool, add_up(story, Key(replace(per, mass=bool(per.dimension))), counts, story.question))


def _is_spread(story: Story, key: Key, per: Sort, amounts: Sequence[Fact], counts: Sequence[Fact]) -> bool:
    """Whether anything says that the whole is spread over those counted, as owning pens and having friends does not."""
    if key.is_money and key.role in ("cost", "pay") and not is_people(per, story.lexicon) and not per.dimension:
        return all(_is_the_price_of(story, fact, counts) for fact in amounts)
    said = any(
        token.value in ("equally", "total")
        or token.text in ("same", "equal")
        or story.lexicon.verb_class.get(token.verb) in ("share", "transfer")
        for token in story.tokens
    )
    said = said or any(tag.head == per.head and tag.plural for fact in amounts for tag in fact.key.tagged("place"))
    said = said or (key.verb == "get" and key.tense == "future" and is_people(per, story.lexicon))
    made = all(fact.key.role == "make" for fact in counts) and key.verb in ("need", "use", "take")
    doing = key.role in ("plain", "progress") or key.verb in ("hold", "carry", "seat") or key.mood == "need"
    done = doing and all(_is_for_all_to_do(fact, key) for fact in amounts)
    return said or made or done or bool(per.dimension) or key.is_money or any(fact.has("receiver") for fact in counts)


def _is_for_all_to_do(amount: Fact, key: Key) -> bool:
    """Whether "how many does each carry" can be about this amount, which no one person is said to carry."""
    same = key.verb in (amount.key.verb, *(tag.head for tag in amount.key.tagged("doing")))
    unowned = amount.key.owner is None or bool(amount.key.attribute)
    return not amount.key.person and (same or (amount.is_state and unowned and key.mood != "can"))


def _is_the_price_of(story: Story, money: Fact, counts: Sequence[Fact]) -> bool:
    """Whether the money is paid for these things and for nothing else that is named."""
    goods = NO_WORDS.union(*(fact.said() for count in counts for fact in count.basis))
    named = [
        tag for tag in money.key.labels if tag.family in ("what", "for", "thing", "place") and tag.text[:3] != "at "
    ]
    sold = all(count.key.role == "sell" for count in counts)
    paid = money.key.role in ("pay", "cost") or (money.key.role == "gain" and sold)
    return paid and all(tag.words & goods or story.lexicon.is_a(tag.head, "collective") for tag in named)
