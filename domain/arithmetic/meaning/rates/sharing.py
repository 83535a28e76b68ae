"""Equal shares: all there is, over how many share it."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from ..facts.distribution import is_people
from ..keys import LOSSES, NO_WORDS, Fact, Key, Sort
from ..questions.scope import is_about
from ..story import Story
from ..sums.labels import by_labels
from ..sums.matching import of_sort, usual
from ..sums.totals import add_up, in_unit, unit_of
from .activities import is_spent_on
from .applying import counts_for
from .chains import along_rates
from .pools import available


def equal_share(story: Story, key: Key, per: Sort) -> Fact | None:
    """The answer to "how many in each box" or "how much for one pen"."""
    whole = _whole_asked(story, key, per)
    counts = _sharers(story, per) or _headcount(story, per)
    if not counts or any(fact.key.role in LOSSES for fact in counts if not (key.is_money or per.dimension)):
        return None
    amounts = [fact for fact in of_sort(story, whole) if not fact.has("mirror", "asked") and not _is_unknown(fact)]
    pair = _paired(story, whole, amounts, counts) or _pooled(story, whole, per, amounts, counts)
    if pair is None or not _goes_with(story, whole, *pair):
        return None
    pool, count = pair
    rate = replace(unit_of(whole, [pool]), pers=(per,))
    divisor = story.convert(count.value, count.key.sort.head, per.head, count.place)
    found = story.result(rate, in_unit(story, pool, rate) / divisor, ("divide", "equal shares"), pool, count)
    story.set_whole(found.value, whole=not rate.sort.dimension and not per.dimension)
    story.assume(f"Each {per.head} has an equal share." if not per.dimension else "The rate stays the same.")
    return found


def _whole_asked(story: Story, key: Key, per: Sort) -> Key:
    """The key for all the shares together. In "how big is each group" the other things in the story are counted."""
    owner = None if key.owner and key.owner.head == per.head else key.owner
    whole = replace(key, pers=(), owner=owner, tags=tuple(tag for tag in key.tags if tag.head != per.head))
    if key.attribute != "size" or key.sort.head or per.head != "group":
        return whole
    sorts = {fact.key.sort for fact in story.facts if fact.key.sort.head != per.head and not fact.key.sort.dimension}
    named = {sort for sort in sorts if sort.head in per.content} or sorts
    return replace(whole, attribute="", sort=named.pop()) if len(named) == 1 else whole


def _goes_with(story: Story, key: Key, pool: Fact, count: Fact) -> bool:
    """Miles go with the hours spent on them and the fuel burnt. Money that is merely held was not paid."""
    unspent = pool.key.is_money and pool.is_state and key.role in ("cost", "pay")
    if unspent or not pool.basis.isdisjoint(count.basis) or not is_about(story, key, pool.basis):
        return False
    measure = count.key.sort
    if measure.dimension == "volume" and pool.key.sort.dimension == "length":
        return all(story.lexicon.is_kind_of(word, "fuel") for word in measure.content)
    return measure.dimension != "time" or count in pool.siblings or is_spent_on(story, count, pool)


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
    several = len(paired) > 1 or len(counts) > 1
    if not (several or key.is_money or any(fact.amount.kind == "rest" for fact in paired)):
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
    mixed = len(amounts) > 1 and (bool(paired) or any(fact.has("product") for fact in amounts))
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
    people = is_people(per, story.lexicon)
    if key.is_money and key.role in ("cost", "pay") and not (people or per.dimension):
        return all(_is_the_price_of(story, fact, counts) for fact in amounts)
    if per.dimension or key.is_money or _tells_of_sharing(story):
        return True
    received = any(fact.has("receiver") for fact in counts) or (people and (key.verb, key.tense) == ("get", "future"))
    stored = any(tag.head == per.head and tag.plural for fact in amounts for tag in fact.key.tagged("place"))
    made = all(fact.key.role == "make" for fact in counts) and key.verb in ("need", "use", "take")
    doing = key.role in ("plain", "progress") or key.verb in ("hold", "carry", "seat") or key.mood == "need"
    return received or stored or made or (doing and all(_is_for_all_to_do(fact, key) for fact in amounts))


def _tells_of_sharing(story: Story) -> bool:
    return any(
        token.value in ("equally", "total")
        or token.text in ("same", "equal")
        or story.lexicon.verb_class.get(token.verb) in ("share", "transfer")
        for token in story.tokens
    )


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
