"""Finds the rates that are stated by example: "a box holds 5 pens", "3 pens cost $6"."""

import re

from msgspec.structs import replace

from .keys import Fact, Key, Sort
from .matching import overlaps
from .rates import counts_for
from .story import Story


def settle_samples(story: Story, wanted: list[Sort]) -> None:
    """An example is a rate only if such things are counted elsewhere, or are `wanted` by the question."""
    for fact in list(story.facts):
        _just_once(story, fact, wanted)
        if not fact.parents and not fact.has("asked", "merged"):
            _seat_people(story, fact, wanted)
            _any_one(story, fact, wanted)
            _proportion(story, fact, wanted)
            _only_for_sale(story, fact)


def _just_once(story: Story, fact: Fact, wanted: list[Sort]) -> None:
    """In "in one day they sold 10" there is no rate, where no other stretch of time comes up."""
    key = fact.key
    if key.tense != "past" or key.mood or len(key.pers) != 1 or key.pers[0].dimension != "time":
        return
    timed = [
        at
        for at, token in enumerate(story.tokens)
        if story.lexicon.dimension(token.noun) == "time" or token.is_a("period")
    ]
    if (
        len(timed) == 1
        and [token.text for token in story.tokens[timed[0] - 2 : timed[0]]] in (["in", "one"], ["in", "a"])
        and all(sort.dimension != "time" for sort in wanted)
    ):
        story.rekey(fact, replace(key, pers=()))


def _seat_people(story: Story, fact: Fact, wanted: list[Sort]) -> None:
    """With "10 seats on each bus" a bus takes 10 people, when the question is how many buses."""
    key = fact.key
    seats = [other for other in story.facts if other.key.sort.head == "seat"]
    if seats == [fact] and fact.is_state and len(key.pers) == 1 and counts_for(story, wanted[0], key.pers[0]):
        story.rekey(fact, replace(key, sort=Sort("person")))
        story.assume("Each seat takes one person.")


def _only_for_sale(story: Story, fact: Fact) -> None:
    """Where something is bought, the price of "a hat" is not paid unless one hat is named with the buying."""
    owner = fact.key.owner
    if fact.key.role != "cost" or fact.key.pers or owner is None or fact.thing is None or owner.family != "thing":
        return
    buying = [token.start for token in story.tokens if story.lexicon.verb_class.get(token.verb) == "buy"]
    sentences = [story.text[start:].partition(". ")[0] for start in buying if start < story.question[0]]
    named = any(re.search(rf"\b{re.escape(owner.head)}\b", sentence, re.IGNORECASE) for sentence in sentences)
    if sentences and not named and fact.has("any one"):
        fact.flags.add("sample")


def _any_one(story: Story, fact: Fact, wanted: list[Sort]) -> None:
    others = [other for other in story.facts if other is not fact and other not in fact.siblings]
    counted = [
        other.key.sort for other in others if not other.has("implied") or other.has("asked") or fact.key.role == "cost"
    ]
    counted += [
        per for other in others for per in other.key.pers if other.bound is None and per.head != fact.key.sort.head
    ]
    counted += [per for per in fact.maybe_per if _is_measured_twice(story, fact, per)]
    per = next(
        (per for per in fact.maybe_per if any(counts_for(story, sort, per) for sort in (*counted, *wanted))), None
    )
    if per is None and any(_is_one_of_several(story, fact, one) for one in fact.maybe_per):
        fact.flags.add("sample")
    if per is None or (not per.dimension and overlaps(per, fact.key.sort, story.lexicon)):
        return
    if any(
        other.key.owner and other.key.owner.head == per.head and not other.maybe_per and other.key.role == fact.key.role
        for other in others
    ):
        return
    if _is_one_deed(fact, per):
        return
    owner = None if fact.key.owner and per.head == fact.key.owner.head else fact.key.owner
    key = replace(
        fact.key,
        pers=(
            *(
                own
                for own in fact.key.pers
                if own.head != "occasion" or fact.bound or per.dimension or not _holds(fact)
            ),
            per,
        ),
        owner=owner,
        tags=tuple(tag for tag in fact.key.tags if tag.head != per.head),
    )
    story.add(Fact(key, fact.value, fact.moment, fact.place, parents=(fact,), flags=fact.flags & {"listed"}))
    fact.flags.add("sample")


def _holds(fact: Fact) -> bool:
    """A jar that holds 8 "at a time" holds 8."""
    return fact.key.role in ("have", "share")


def _is_one_of_several(story: Story, fact: Fact, holder: Sort) -> bool:
    """What "a dress" needs is not what is needed for dresses, when nobody says how many."""
    tokens = [token for token in story.tokens if token.noun == holder.head]
    single = not any(token.plural for token in tokens if fact.place[0] <= token.start < fact.place[1])
    general = fact.key.tense != "past" and fact.key.role in ("have", "need", "cost") and not fact.key.person
    return (
        single
        and (general or fact.has("any one"))
        and any(token.plural and token.start > fact.place[1] for token in tokens)
    )


def _is_measured_twice(story: Story, fact: Fact, per: Sort) -> bool:
    """With "a bag has 24 chips and costs $2", chips counted elsewhere can be priced by way of bags."""
    alike = [other for other in story.facts if per in other.maybe_per and other.has("any one") and not other.parents]
    held = [other for other in alike if other.key.role == "have" and not other.key.is_money]
    if fact not in alike or len(held) != 1 or len(alike) != 2 or not any(other.key.role == "cost" for other in alike):
        return False
    others = (other for other in story.facts if other not in alike and not other.parents)
    sorts = (sort for other in others for sort in (other.key.sort, *other.key.pers))
    return any(overlaps(sort, held[0].key.sort, story.lexicon) for sort in sorts)


def _is_one_deed(fact: Fact, per: Sort) -> bool:
    """Hens that were put "in one coop" say nothing of the other coops."""
    key = fact.key
    placed = any(tag.head == per.head for tag in key.tagged("place", "to", "from"))
    return placed and key.tense == "past" and not key.mood and key.role not in ("cost", "need") and bool(key.person)


def _proportion(story: Story, fact: Fact, wanted: list[Sort]) -> None:
    """Two amounts of one clause keep their proportion, if the clause is a general one or the question scales it."""
    if fact.key.pers or len(fact.siblings) != 1 or fact.has("shared", "part"):
        return
    other = fact.siblings[0]
    if (
        other.key.pers
        or overlaps(other.key.sort, fact.key.sort, story.lexicon)
        or other.has("definite", "part", "company")
    ):
        return
    counts = [
        one
        for one in story.facts
        if one not in (fact, other) and not one.parents and counts_for(story, one.key.sort, other.key.sort)
    ]
    if (
        other.has("receiver")
        and fact.key.person
        and fact.key.tense == "past"
        and not fact.key.mood
        and fact.key.role == "share"
    ):
        return
    if any(
        one.has("agents") and two.key.sort.dimension == "time" and two.key.verb != "spend"
        for one, two in ((fact, other), (other, fact))
    ):
        return
    counts = [
        one for one in counts if one.has("asked") or not (one.key.is_money or (one.key.pers and other.has("implied")))
    ]
    if other.key.is_money and not any(overlaps(sort, fact.key.sort, story.lexicon) for sort in wanted):
        counts = [one for one in counts if not one.has("asked")]
    general = _is_general(fact, other) or any(one.marked("steady") for one in story.facts)
    lone = [
        one
        for one in counts
        if not any(overlaps(sibling.key.sort, fact.key.sort, story.lexicon) for sibling in one.siblings)
    ]
    needed = (
        general
        and not counts
        and any(counts_for(story, sort, other.key.sort) for sort in wanted)
        and other.number
        and other.number.value == 1
    )
    linked = (
        general
        and not counts
        and any(counts_for(story, other.key.sort, per) for one in story.facts for per in one.key.pers)
    )
    if not (any(one.has("asked") for one in counts) or (general and lone) or needed or linked):
        return
    owner = None if fact.key.owner and fact.key.owner.head == other.key.sort.head else fact.key.owner
    tags = tuple(tag for tag in fact.key.tags if other.key.sort.head not in tag.words)
    rate: Key = replace(fact.key, pers=(other.key.sort,), tags=tags, owner=owner, marks=frozenset[str]())
    value = story.derive(
        rate,
        fact.value / other.value,
        "divide",
        "rate from a sample",
        fact.place,
        assumption="The rate stays the same.",
    )
    story.add(Fact(rate, value, fact.moment, fact.place, parents=(fact, other)))
    fact.flags.add("sample")
    other.flags.add("sample")


def _is_general(fact: Fact, other: Fact) -> bool:
    verbs = {fact.key.verb, other.key.verb}
    any_one = fact.key.tense == "present" and (fact.has("implied") or other.has("implied"))
    any_one = any_one or (fact.key.tense == "present" and other.number is not None and other.number.value == 1)
    return bool(verbs & {"cost", "need", "take"}) or "can" in (fact.key.mood, other.key.mood) or any_one


def price_purchases(story: Story) -> None:
    """Where money is tracked, whatever is bought has a price, even if nobody states it."""
    priced = {fact.parents[0] for fact in story.facts if fact.has("product") and fact.key.is_money}
    priced |= {parent for fact in story.facts if fact.has("product") and fact in priced for parent in fact.basis}
    money = [fact for fact in story.facts if fact.key.is_money and not fact.key.pers]
    for fact in list(story.facts):
        key = fact.key
        if (
            key.role != "buy"
            or key.is_money
            or fact.parents
            or key.pers
            or fact in priced
            or fact.has("asked", "sample", "merged")
        ):
            continue
        mentioned = any(key.sort.head in other.said() or other in fact.siblings for other in money)
        mentioned = mentioned or any(other in priced for other in fact.siblings)
        if money and not mentioned and not any(fact in other.basis for other in priced):
            price = story.unstated(Key(money[0].key.sort, "cost", "cost", pers=(key.sort,)), fact.moment, fact.place)
            money.append(price)
