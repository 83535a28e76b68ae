"""Finds the rates that are stated by example: "a box holds 5 pens", "3 pens cost $6"."""

import re

from msgspec.structs import replace

from ...refusals import ambiguous
from ..keys import NO_WORDS, Fact, Key, Sort, Tag
from ..questions.scope import words_at
from ..story import Story
from ..sums.matching import overlaps
from .applying import counts_for


def settle_samples(story: Story, wanted: list[Sort]) -> None:
    """An example is a rate only if such things are counted elsewhere, or are `wanted` by the question."""
    for fact in list(story.facts):
        _just_once(story, fact, wanted)
        if not fact.parents and not fact.has("asked", "merged"):
            _seat_people(story, fact, wanted)
            _any_one(story, fact, wanted)
            _proportion(story, fact, wanted)
            _only_for_sale(story, fact)
    for fact in story.facts:
        if _may_be_an_example(story, fact):
            fact.flags.add("sample")


def _may_be_an_example(story: Story, fact: Fact) -> bool:
    """After "he takes 500 steps on a lap. He runs 3 laps" the 500 are not all his steps, even if no rate is read."""
    key = fact.key
    if key.tense != "present" or key.pers or key.is_money or fact.parents or fact.has("asked", "listed"):
        return False
    beside = {
        one.key.sort.head
        for one in fact.siblings
        if not (one.key.pers or one.key.sort.dimension or one.has("definite"))
    }
    beside -= {key.sort.head, *(per.head for one in story.facts if one.key.sort == key.sort for per in one.key.pers)}
    later = (one for one in story.facts if one.moment > fact.moment and one.number and not one.siblings)
    return any(one.key.sort.head in beside and not (one.key.pers or one.has("implied", "part")) for one in later)


def _just_once(story: Story, fact: Fact, wanted: list[Sort]) -> None:
    """In "in one day they sold 10" there is no rate, where no other stretch of time comes up."""
    key, lexicon = fact.key, story.lexicon
    if key.tense != "past" or key.mood or [per.dimension for per in key.pers] != ["time"]:
        return
    timed = [token for token in story.tokens if lexicon.dimension(token.noun) == "time" or token.is_a("period")]
    lead = [token.text for token in story.tokens if timed and token.end <= timed[0].start][-2:]
    if len(timed) == 1 and lead in (["in", "one"], ["in", "a"]) and all(sort.dimension != "time" for sort in wanted):
        story.rekey(fact, replace(key, pers=()))


def _seat_people(story: Story, fact: Fact, wanted: list[Sort]) -> None:
    """With "60 pupils and 10 seats on each bus" a bus takes 10 of the 60, when the question is how many buses."""
    key = fact.key
    seats = [other for other in story.facts if other.key.sort.head == "seat"]
    if seats != [fact] or not fact.is_state or len(key.pers) != 1 or not counts_for(story, wanted[0], key.pers[0]):
        return
    for other in story.facts:
        listed_with = fact.has("listed") and other.moment == fact.moment - 1 and other.key.pers == key.pers
        if listed_with and story.lexicon.is_kind_of(other.key.sort.head, "person"):
            story.rekey(other, replace(other.key, pers=()))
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
    """The "a box" of "a box holds 5 pens" is any box, if boxes are counted or something else is per box."""
    others = [other for other in story.facts if other is not fact and other not in fact.siblings]
    counted = [*_counted_elsewhere(fact, others), *wanted]
    counted += [per for per in fact.maybe_per if _is_measured_twice(story, fact, per)]
    per = next((per for per in fact.maybe_per if any(counts_for(story, sort, per) for sort in counted)), None)
    if per is None:
        if any(_is_one_of_several(story, fact, one) for one in fact.maybe_per):
            fact.flags.add("sample")
        return
    alike = (other for other in others if not other.maybe_per and other.key.role == fact.key.role)
    particular = any(other.key.owner and other.key.owner.head == per.head for other in alike)
    itself = per.head == fact.key.sort.head or (not per.dimension and overlaps(per, fact.key.sort, story.lexicon))
    if particular or itself or _is_one_deed(fact, per):
        return
    _require_plain_example(story, fact, per)
    key = _per_one(fact.key, per, tuple(tag for tag in fact.key.tags if tag.head != per.head))
    story.add(Fact(key, fact.value, fact.moment, fact.place, parents=(fact,), flags=fact.flags & {"listed"}))
    fact.flags.add("sample")


def _require_plain_example(story: Story, fact: Fact, per: Sort) -> None:
    """Refuses "she read 5 books; one book had 300 pages", and a list that may go on with what is "in a kit"."""
    counted = any(one.moment < fact.moment and one.key.sort.head == per.head and one.number for one in story.facts)
    if counted and fact.is_state and fact.key.tense == "past" and "one" in words_at(story, fact.place):
        raise ambiguous("one of several", "This may be said of each of them or of one in particular.", fact.place)
    for one in story.facts:
        goes_on = one.has("listed") and one.moment == fact.moment + 1 and one.key.sort.head == fact.key.sort.head
        if goes_on and not (one.maybe_per or one.key.pers or one.siblings or one.parents):
            raise ambiguous("each or all", "This may be the amount for each one or for all of them.", one.place)


def _counted_elsewhere(fact: Fact, others: list[Fact]) -> list[Sort]:
    counts = [one for one in others if not one.has("implied") or one.has("asked") or fact.key.role == "cost"]
    pers = [per for one in others if one.bound is None for per in one.key.pers if per.head != fact.key.sort.head]
    return [*(count.key.sort for count in counts), *pers]


def _per_one(key: Key, per: Sort, tags: tuple[Tag, ...]) -> Key:
    owner = None if key.owner and key.owner.head == per.head else key.owner
    return replace(key, pers=(*key.pers, per), owner=owner, tags=tags)


def _is_one_of_several(story: Story, fact: Fact, holder: Sort) -> bool:
    """What "a dress" needs is not what is needed for dresses, when nobody says how many."""
    tokens = [token for token in story.tokens if token.noun == holder.head]
    single = not any(token.plural for token in tokens if fact.place[0] <= token.start < fact.place[1])
    general = fact.key.tense != "past" and fact.key.role in ("have", "need", "cost") and not fact.key.person
    several = any(token.plural and token.start > fact.place[1] for token in tokens)
    return single and several and (general or fact.has("any one"))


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
    if len(fact.siblings) != 1:
        return
    other = fact.siblings[0]
    if not _may_keep_proportion(story, fact, other) or not _is_scaled(story, fact, other, wanted):
        return
    tags = tuple(tag for tag in fact.key.tags if other.key.sort.head not in tag.words)
    rate = replace(_per_one(fact.key, other.key.sort, tags), marks=NO_WORDS)
    steady = "The rate stays the same."
    value = story.derive(rate, fact.value / other.value, "divide", "rate from a sample", fact.place, assumption=steady)
    story.add(Fact(rate, value, fact.moment, fact.place, parents=(fact, other)))
    fact.flags.add("sample")
    other.flags.add("sample")


def _may_keep_proportion(story: Story, fact: Fact, other: Fact) -> bool:
    """Not so for parts, for what someone once put "in one coop", or for the time that 3 workers take together."""
    key = fact.key
    if key.pers or other.key.pers or fact.has("shared", "part") or other.has("definite", "part", "company"):
        return False
    put_once = other.has("receiver") and key.role == "share" and key.tense == "past" and key.person and not key.mood
    pairs = ((fact, other), (other, fact))
    together = any(
        one.has("agents") and two.key.sort.dimension == "time" and two.key.verb != "spend" for one, two in pairs
    )
    return not (put_once or together or overlaps(other.key.sort, key.sort, story.lexicon))


def _is_scaled(story: Story, fact: Fact, other: Fact, wanted: list[Sort]) -> bool:
    """Whether the question gives another number of `other`, or a general clause is needed for one."""
    per, lexicon = other.key.sort, story.lexicon
    counts = [one for one in story.facts if one not in (fact, other) and not one.parents]
    counts = [one for one in counts if counts_for(story, one.key.sort, per)]
    bought = not other.key.is_money or any(overlaps(sort, fact.key.sort, lexicon) for sort in wanted)
    if bought and any(one.has("asked") for one in counts):
        return True
    if not (_is_general(fact, other) or any(one.marked("steady") for one in story.facts)):
        return False
    counts = [one for one in counts if not (one.key.is_money or (one.key.pers and other.has("implied")))]
    if counts:
        return any(not any(overlaps(two.key.sort, fact.key.sort, lexicon) for two in one.siblings) for one in counts)
    asked = (
        other.number is not None and other.number.value == 1 and any(counts_for(story, sort, per) for sort in wanted)
    )
    return asked or any(counts_for(story, per, own) for one in story.facts for own in one.key.pers)


def _is_general(fact: Fact, other: Fact) -> bool:
    verbs = {fact.key.verb, other.key.verb}
    single = fact.has("implied") or (other.number is not None and other.number.value == 1)
    any_one = single and fact.key.tense == "present"
    return bool(verbs & {"cost", "need", "take"}) or "can" in (fact.key.mood, other.key.mood) or any_one


def price_purchases(story: Story) -> None:
    """Where money is tracked, whatever is bought has a price, even if nobody states it."""
    priced = {fact.parents[0] for fact in story.facts if fact.has("product") and fact.key.is_money}
    priced |= {parent for fact in story.facts if fact.has("product") and fact in priced for parent in fact.basis}
    money = [fact for fact in story.facts if fact.key.is_money and not fact.key.pers]
    for fact in list(story.facts):
        key = fact.key
        goods = key.role == "buy" and not (key.is_money or key.pers or fact.parents)
        if not goods or fact in priced or fact.has("asked", "sample", "merged"):
            continue
        mentioned = any(key.sort.head in other.said() or other in fact.siblings for other in money)
        mentioned = mentioned or any(other in priced for other in fact.siblings)
        if money and not mentioned and not any(fact in other.basis for other in priced):
            price = story.unstated(Key(money[0].key.sort, "cost", "cost", pers=(key.sort,)), fact.moment, fact.place)
            money.append(price)
