"""Applies each rate to the counts it is a rate of, so that "3 boxes, 5 pens in each" is also a fact about 15 pens."""

from msgspec.structs import replace

from ...lexicon import Lexicon
from ...refusals import RefusedError
from ..keys import CLOCK, GAINS, LOSSES, NO_WORDS, Fact, Key, Sort, Tag
from ..questions.scope import question_words, said_of
from ..story import Story
from ..sums.labels import fit
from ..sums.matching import overlaps, usual, within
from ..sums.stocks import held
from ..wording import noun
from .activities import is_spent_on

MAX_ROUNDS = 5
_DAILY = frozenset(("morning", "afternoon", "evening", "night", "breakfast", "lunch", "dinner"))


def counts_for(story: Story, sort: Sort, per: Sort) -> bool:
    """Whether an amount of `sort` is a number of what a rate is per. A day of work is not 24 hours of it."""
    if per.dimension == "time" and sort.dimension == "time":
        return (sort.head in CLOCK) == (per.head in CLOCK) and per.words <= sort.words
    if per.dimension:
        return sort.dimension == per.dimension and (
            not sort.content or not per.content or overlaps(sort, per, story.lexicon)
        )
    if sort.dimension or not per.head:
        return False
    loose = replace(per, content=per.content if sort.content or sort.words else NO_WORDS, mass=False)
    if sort.head == per.head and sort.words < per.words and _is_the_only_kind(story, per):
        loose = replace(loose, words=sort.words)
    return within(sort, loose, story.lexicon) or within(sort, usual(story, per), story.lexicon)


def _is_the_only_kind(story: Story, per: Sort) -> bool:
    """After "an apple tree gives 20 baskets", "10 trees" are apple trees, if no others are spoken of."""
    sorts = (sort for fact in story.facts for sort in (fact.key.sort, *fact.key.pers, *fact.maybe_per))
    picking = any(
        story.lexicon.classes.get(word, NO_WORDS) & {"contrast", "ordinal", "superlative"} for word in per.words
    )
    counts = [
        fact for fact in story.facts if fact.key.sort.head == per.head and not fact.parents and not fact.has("asked")
    ]
    return len(counts) < 2 and not picking and all(sort.words <= per.words for sort in sorts if sort.head == per.head)


def expand(story: Story) -> None:
    """Adds each product once, however many orders of multiplying lead to it."""
    done = {_identity(fact.basis, fact.key) for fact in story.facts if fact.has("product")}
    for _ in range(MAX_ROUNDS):
        before = len(story.facts)
        for rate in [
            fact for fact in story.facts if fact.key.pers and not fact.has("sample", "merged") and not fact.key.negated
        ]:
            for per, count in _counts(story, rate):
                key = _product_key(story.lexicon, rate, per, count)
                if (identity := _identity(rate.basis | count.basis, key)) not in done:
                    done.add(identity)
                    _multiply(story, rate, per, count, key)
        if len(story.facts) == before:
            return


def _identity(basis: frozenset[Fact], key: Key) -> tuple[frozenset[Fact], str, int, bool]:
    return basis, key.sort.head, len(key.pers), key.verb == "get"


def _counts(story: Story, rate: Fact) -> list[tuple[Sort, Fact]]:
    """The amounts to multiply a rate by. One that is per two things takes the count of things before the time."""
    bound = rate.bound.key.sort.head if rate.bound else ""
    for per in sorted(rate.key.pers, key=lambda per: (per.dimension == "time", per.head != bound)):
        found = [fact for fact in story.facts if _may_count(story, rate, per, fact)]
        if found:
            chosen = (
                _durations(story, rate, per, found) if per.dimension == "time" else _things(story, rate, per, found)
            )
            return [(per, count) for count in chosen]
    return []


def _may_count(story: Story, rate: Fact, per: Sort, fact: Fact) -> bool:
    key, lexicon = fact.key, story.lexicon
    if not counts_for(story, key.sort, per) or not _is_available(rate, per, fact, lexicon):
        return False
    if rate.bound is not None and counts_for(story, rate.bound.key.sort, per):
        descends = fact.has("product") and fact.parents[0] is rate.bound and rate.bound.key.sort.head == key.sort.head
        given_up = rate.key.role == "have" and key.role in LOSSES and rate.bound.key.role not in LOSSES
        mirrored = fact.has("mirror") and fact.parents[0] is rate.bound
        return fact is rate.bound or descends or given_up or mirrored
    too_late = (
        rate.key.role in ("make", "lose")
        and key.role == "buy"
        and fact.moment > rate.moment
        and fact.marked("then", "further")
    )
    if too_late or _is_incidental(rate, fact) or _holds_something_else(story, rate, per, fact):
        return False
    if per.dimension == "time" and not _is_time_for(story, rate, per, fact):
        return False
    if _is_for_other_goods(story, rate, per, fact):
        return False
    return not _of_others(rate, per, fact, lexicon) and not _better_rate(story, rate, per, fact)


def _is_available(rate: Fact, per: Sort, count: Fact, lexicon: Lexicon) -> bool:
    """Whether the count stands for real things, and multiplying by it would not go round in a circle."""
    key = count.key
    if count.has("merged", "sample", "company") or key.attribute == "age" or key.negated:
        return False
    if count.has("mirror") and rate.key.role != "have":
        return False
    tied = rate.parents[0].bound if rate.has("product") else None
    same_per = any(own.head == other.head for own in key.pers for other in rate.key.pers)
    inverse = any(
        own.head == rate.key.sort.head if own.dimension == "time" else overlaps(own, rate.key.sort, lexicon)
        for own in key.pers
    )
    return count.basis.isdisjoint(rate.basis) and not (same_per or inverse or (tied and tied.key.sort.head == per.head))


def _is_incidental(rate: Fact, count: Fact) -> bool:
    """The mere mention of "a vase" counts one only where it is bought, sold or priced."""
    key = count.key
    if not count.has("implied") or count.has("asked") or key.sort.dimension or key.pers:
        return False
    return key.role in ("plain", "other") or (key.role not in ("buy", "sell") and rate.key.role != "cost")


def _holds_something_else(story: Story, rate: Fact, per: Sort, count: Fact) -> bool:
    """The books on each shelf are not on the shelves of toys."""
    content, held = count.key.sort.content, rate.key.sort.head
    if not content or per.dimension or rate.key.role != "have":
        return False
    if rate.key.owner_family == "thing" and not content & rate.said():
        return True
    labelled = any(one.key.sort.head == per.head and held in one.key.sort.content for one in story.facts)
    return labelled and held not in content


def _is_for_other_goods(story: Story, rate: Fact, per: Sort, count: Fact) -> bool:
    """A price for the cards in "the first box" is for no others, nor one for a pound of beef for other pounds."""
    lexicon, owner, said = story.lexicon, rate.key.owner, said_of(count)
    places = (word for tag in rate.key.tagged("place") for word in tag.words)
    if any(lexicon.is_a(word, "ordinal") and word not in said for word in places):
        return True
    if per.dimension in ("", "time") or rate.key.role != "cost" or owner is None or owner.family != "thing":
        return False
    prices = [fact for fact in story.facts if fact.key.role == "cost" and per in fact.key.pers and not fact.parents]
    named = any(lexicon.is_kind_of(word, goods) for word in said for goods in owner.words)
    return not named and (bool(count.key.sort.content) or len(prices) > 1)


def _is_time_for(story: Story, rate: Fact, per: Sort, count: Fact) -> bool:
    """Whether a stretch of time is what the rate is per. Where a schedule gives the hours, the days are not."""
    unit = count.key.sort.head
    scheduled = any(
        fact.key.sort.head == unit and any(own.head == per.head for own in fact.key.pers) for fact in story.facts
    )
    return (unit == per.head or not scheduled) and is_spent_on(story, count, rate)


def _of_others(rate: Fact, per: Sort, count: Fact, lexicon: Lexicon) -> bool:
    """Whether the rate is someone else's, or holds at another time."""
    mine, theirs = rate.key.owner, count.key.owner
    if mine and theirs and mine.family == theirs.family and not mine.same(theirs):
        own = any(tag.possessor == mine.head and tag.head == per.head for tag in rate.key.tags)
        if mine.family == "person" and (per.dimension or own or rate.key.role == count.key.role):
            return True
        if mine.possessor and theirs.possessor and mine.possessor != theirs.possessor and mine.words == theirs.words:
            return True
        if mine.family == "thing" and per.dimension == "time" and count.key.role != "have" and not theirs.plural:
            return True
    times = [tag for tag in rate.key.tagged("time") if not tag.words & _DAILY]
    return bool(count.key.tagged("time")) and any(not fit(tag, count, lexicon) for tag in times)


def _better_rate(story: Story, rate: Fact, per: Sort, count: Fact) -> bool:
    """Whether a like rate was stated of this count in particular, or shares more of its words."""
    for other in story.facts:
        if (
            other is rate
            or other.has("product", "sample")
            or not other.basis.isdisjoint(rate.basis | {count} & other.basis)
        ):
            continue
        alike = other.key.role == rate.key.role or "cost" in (other.key.role, rate.key.role)
        same = other.key.sort.dimension == rate.key.sort.dimension and (
            rate.key.sort.dimension or per.dimension or other.key.sort.head == rate.key.sort.head
        )
        if not alike or not same or not any(counts_for(story, count.key.sort, own) for own in other.key.pers):
            continue
        if (
            other.bound is not None
            and other.bound in count.basis
            and overlaps(other.key.sort, rate.key.sort, story.lexicon)
        ):
            return True
        said = count.said()
        if other.bound is None and len(said & other.said() - rate.said()) > len(said & rate.said() - other.said()):
            return True
    return False


def _durations(story: Story, rate: Fact, per: Sort, found: list[Fact]) -> list[Fact]:
    """The phrase "5 days a week" says how many days a week has for this purpose, so weeks are not then converted."""
    schedules = [
        fact for fact in story.facts if fact is not rate and fact.key.pers and counts_for(story, fact.key.sort, per)
    ]
    schedules = [fact for fact in schedules if len({fact.key.person, rate.key.person} - {""}) < 2]
    periods = {own.head for fact in schedules for own in fact.key.pers if own.dimension}
    return [fact for fact in found if fact.key.sort.head == per.head or fact in schedules or not periods]


def _things(story: Story, rate: Fact, per: Sort, found: list[Fact]) -> list[Fact]:
    """What things hold goes wherever they go. A price, or what is done to each, is for those it was done to."""
    asked = [fact for fact in found if fact.has("asked")]
    stated = [fact for fact in found if not fact.has("asked")]
    factors = {fact.parents[1] for fact in stated if fact.has("product")}
    if rate.key.role == "have" or rate.bound or len(set(stated) - factors) < 2:
        return found
    roles = (
        {"pay": ("buy",), "cost": ("buy", "sell"), "gain": ("sell",)}.get(rate.key.role, ())
        if rate.key.is_money
        else ()
    )
    same = [fact for fact in stated if fact.key.verb == rate.key.verb or fact.key.role in roles]
    if same:
        return same + asked
    rests = [fact for fact in stated if fact.amount.kind == "rest"]
    losses = [fact for fact in stated if fact.key.role in LOSSES]
    had = any(fact.is_state or fact.key.role in GAINS for fact in stated)
    if not had or not (losses or any(fact.has("part") for fact in stated)):
        return found
    words = question_words(story)
    if named := [fact for fact in stated if fact.has("part") and fact.key.sort.words and fact.key.sort.words <= words]:
        return named + asked
    if not losses and all(fact.is_state for fact in stated) and rate.key.role == "cost":
        return [fact for fact in found if not fact.has("part")]
    if rests or not losses or rate.has("applied") or any(fact.moment > rate.moment or fact.key.pers for fact in stated):
        return rests + asked
    rate.flags.add("applied")
    stock = held(story, Key(per, marks=frozenset(("left",))), rate.moment, rate.place)
    return [stock, *asked] if stock else asked


def _product_key(lexicon: Lexicon, rate: Fact, per: Sort, count: Fact) -> Key:
    one, other = rate.key, count.key
    pers = (*(own for own in one.pers if own is not per), *other.pers)
    tags = [*other.tags, *(tag for tag in one.tags if tag not in other.tags)]
    if one.attribute:
        tags = [tag for tag in tags if tag.family != "what" or tag.text]
    if per.dimension != "time":
        goods = frozenset((other.sort.head, *other.sort.words, *other.sort.content))
        word = "in" if one.role == "have" else "for"
        tags = [tag for tag in tags if tag.words != goods or tag.family != "what"]
        tags.append(Tag("what", goods, f"{word} the {noun(other.sort, lexicon)}", other.sort.head))
    if one.role == "have" and per.dimension != "time" and not one.attribute:
        return replace(_contents(one, other), pers=pers, tags=tuple(tags))
    verb, role, owner = one.verb, one.role, one.owner or other.owner
    if one.attribute and not per.dimension and not one.sort.content and not one.is_money:
        one = replace(one, sort=replace(one.sort, content=other.sort.content or frozenset((other.sort.head,))))
    trading = one.role == "cost" or (one.role == "gain" and other.role == "buy" and other.owner != one.owner)
    if one.is_money and _is_a_job(lexicon, one, other):
        verb, role = "earn", "gain"
    elif one.is_money and trading:
        verb, role = {"buy": ("pay", "pay"), "sell": ("earn", "gain")}.get(other.role, (verb, role))
        owner = other.owner if role != "cost" or other.owner_family == "person" else owner
    elif other.owner_family == "person" and one.owner_family != "person" and per.dimension != "time":
        owner = other.owner
    if per.dimension and one.owner and other.owner and one.owner.words < other.owner.words:
        owner = other.owner if owner == one.owner else owner
    mood = other.mood if other.mood != "can" and not count.has("asked") else ""
    return replace(
        one,
        verb=verb,
        role=role,
        owner=owner,
        pers=pers,
        tags=tuple(tags),
        marks=other.marks & {"further", "start"},
        mood=mood,
    )


def _is_a_job(lexicon: Lexicon, price: Key, count: Key) -> bool:
    """Whoever mows 5 lawns "for $4 each", or charges that for each, earns it."""
    working = price.verb == "charge" or (
        count.verb in lexicon.broader.get("work", NO_WORDS) and not price.tagged("place")
    )
    return (
        price.role == "cost" and working and price.person == count.person != "" and count.role in ("progress", "plain")
    )


def _contents(rate: Key, count: Key) -> Key:
    """The pens in the boxes are bought, held or lost as the boxes are."""
    sort, labelled = rate.sort, count.sort.content
    if sort.head in labelled:
        sort = replace(sort, words=sort.words | (labelled - {sort.head}))
    elif not sort.content and sort.dimension != "money":
        sort = replace(sort, content=labelled, text=count.sort.text)
    verb, role = ("tender", "tender") if rate.is_money and count.role == "pay" else (count.verb, count.role)
    return replace(
        count,
        sort=sort,
        verb=verb,
        role=role,
        owner=count.owner or rate.owner,
        marks=count.marks - {"total", "remaining"},
    )


def _multiply(story: Story, rate: Fact, per: Sort, count: Fact, key: Key) -> None:
    unit = count.key.sort.head
    if per.dimension and story.lexicon.ratio(unit, per.head) is None and not count.has("asked"):
        return
    if per.head == "day" and unit != "day":
        require_every_day(story, rate)
    times = story.convert(count.value, unit, per.head, count.place)
    operation = "apply_rate" if per.dimension or key.sort.dimension else "multiply"
    value = story.derive(key, times * rate.value, operation, "rate times count", count.place, rate.place)
    flags = {"product"} | (count.flags & {"part", "mirror", "asked"}) | (rate.flags & {"part", "mirror", "asked"})
    moment = (
        count.moment
        if key.role == count.key.role or count.has("asked") or key.is_money
        else max(count.moment, rate.moment)
    )
    bound = count.bound if count.key.pers else rate.bound if rate.bound is not count else None
    _spell_out(story, story.add(Fact(key, value, moment, rate.place, parents=(count, rate), flags=flags, bound=bound)))


def _spell_out(story: Story, product: Fact) -> None:
    """In "he made some boats. If he made 9 a day for 5 days" the second sentence says how many the first is."""
    first, key = story.facts[0], product.key
    if first.amount.kind != "vague" or first.has("merged") or first.is_state or key.pers or product.has("asked"):
        return
    start = min(fact.place[0] for fact in product.basis)
    supposed = [token.text for token in story.tokens if token.end <= start][-1:] == ["if"]
    same = (first.key.verb, first.key.owner) == (key.verb, key.owner) and overlaps(
        first.key.sort, key.sort, story.lexicon
    )
    later = any(fact.marked("then", "further") or fact.key.tagged("time") for fact in (first, *product.basis))
    if (
        supposed
        and same
        and not later
        and not any(token.text == "also" and token.start > start for token in story.tokens)
    ):
        first.flags.add("merged")
        first.twin = product
        story.relate(first.value, product.value, "state", "same amount", first.place)


def require_every_day(story: Story, rate: Fact) -> None:
    """A week is seven days of a habit only if nothing hints at particular days."""
    for token in story.tokens:
        particular = story.lexicon.is_a(token.noun, "calendar") or token.noun in ("weekend", "school")
        if (
            particular
            or token.verb == "work"
            or any(fact.key.sort.head == "day" and fact.key.pers for fact in story.facts)
        ):
            reason = "How many days of the week this happens on is not stated."
            raise RefusedError("world_knowledge", "days of a schedule", reason, rate.place)
