"""Applies each rate to the counts it is a rate of, so that "3 boxes, 5 pens in each" is also a fact about 15 pens."""

from msgspec.structs import replace

from ..algebra import Expr
from ..refusals import RefusedError, ambiguous
from .keys import END, NO_WORDS, Fact, Key, Sort, Tag
from .matching import GAINS, LOSSES, fit, overlaps, within
from .stocks import held
from .story import Story
from .totals import add_up

MAX_ROUNDS = 5
_CLOCK = ("second", "minute", "hour")


def settle_samples(story: Story, wanted: list[Sort]) -> None:
    """ "A box holds 5 pens" is a rate if boxes are counted or asked for, and so is "3 pens cost $6"."""
    for fact in list(story.facts):
        if fact.parents or "asked" in fact.flags:
            continue
        counts = [
            other.key.sort
            for other in story.facts
            if other is not fact
            and other not in fact.siblings
            and not ("implied" in other.flags and fact.key.role != "cost" and "asked" not in other.flags)
        ]
        counts += [
            *wanted,
            *(
                per
                for other in story.facts
                for per in other.key.pers
                if other is not fact and not any(s.head == per.head for s in fact.maybe_per)
            ),
        ]
        per = next((per for per in fact.maybe_per if any(counts_for(story, sort, per) for sort in counts)), None)
        if per is not None:
            own = fact.key.owner is not None and fact.key.owner.head == per.head
            tags = tuple(tag for tag in fact.key.tags if tag.head != per.head)
            key = replace(fact.key, pers=(*fact.key.pers, per), owner=None if own else fact.key.owner, tags=tags)
            story.add(Fact(key, fact.value, fact.moment, fact.place, parents=(fact,), flags={"stated rate"}))
            fact.flags.add("sample")
        elif "of subject" in fact.flags:
            fact.key = replace(fact.key, owner=None)
        _proportions(story, fact, wanted)


def _proportions(story: Story, fact: Fact, wanted: list[Sort]) -> None:
    key = fact.key
    if key.pers or len(fact.siblings) != 1 or "shared" in fact.flags:
        return
    other = fact.siblings[0]
    if other.key.pers or overlaps(other.key.sort, key.sort, story.lexicon) or "definite" in other.flags:
        return
    counts = [
        one for one in story.facts if one not in (fact, other) and counts_for(story, one.key.sort, other.key.sort)
    ]
    verbs = {key.verb, other.key.verb}
    general = (
        bool(
            verbs
            & {"cost", "need", "spend" if key.tense == "present" and "implied" in other.flags | fact.flags else "cost"}
        )
        or key.mood == "can"
        or (key.tense == "present" and "implied" in other.flags)
        or "subject" in other.flags
        and key.tense == "present"
    )
    steady = any("steady" in one.key.marks for one in story.facts)
    counts = [
        one
        for one in counts
        if "asked" in one.flags
        or ((general or steady) and not any(overlaps(s.key.sort, key.sort, story.lexicon) for s in one.siblings))
    ]
    if counts:
        tags = tuple(tag for tag in key.tags if other.key.sort.head not in tag.words)
        rate = replace(
            key,
            pers=(other.key.sort,),
            tags=tags,
            owner=None
            if key.owner and key.owner.family == "thing" and key.owner.head == other.key.sort.head
            else key.owner,
        )
        value = story.derive(
            rate,
            fact.value / other.value,
            "divide",
            "rate from a sample",
            fact.place,
            assumption="The rate stays the same.",
        )
        story.add(
            Fact(rate, value, fact.moment, fact.place, parents=(fact, other), flags={"stated rate", "proportion"})
        )
        fact.flags.add("sample")
        other.flags.add("sample")


def counts_for(story: Story, sort: Sort, per: Sort) -> bool:
    """Whether an amount of `sort` is a number of what a rate is per."""
    lexicon = story.lexicon
    if per.dimension == "time" and sort.dimension == "time":
        return (sort.head in _CLOCK) == (per.head in _CLOCK) and per.words <= sort.words
    if per.dimension:
        return sort.dimension == per.dimension and (not sort.content or not per.content or per.content <= sort.content)
    loose = replace(per, content=per.content if sort.content or sort.words else NO_WORDS, mass=False)
    if per.words and not per.content and sort.content and per.head in sort.content:
        return False
    return not sort.dimension and bool(per.head) and within(sort, loose, lexicon)


def expand(story: Story) -> None:
    done: set[tuple[frozenset[Fact], str, str]] = {
        (fact.basis, fact.key.sort.head, fact.key.verb) for fact in story.facts if "product" in fact.flags
    }
    for _ in range(MAX_ROUNDS):
        before = len(story.facts)
        for rate in [
            fact
            for fact in story.facts
            if fact.key.pers and "product" not in fact.flags or fact.key.pers and "partial" in fact.flags
        ]:
            if rate.flags & {"sample", "merged"} or rate.key.negated:
                continue
            for per, count in _counts(story, rate):
                product = _product_key(story, rate, per, count)
                mark = (
                    rate.basis | count.basis,
                    product.sort.head,
                    product.verb + (product.owner.text if product.owner else ""),
                )
                if mark not in done and (mark[0], mark[1], product.verb) not in done:
                    done.add(mark)
                    _apply(story, rate, per, count, product)
        if len(story.facts) == before:
            return


def _counts(story: Story, rate: Fact) -> list[tuple[Sort, Fact]]:
    """The amounts to multiply a rate by. One that is per two things takes the count of things before the time."""
    for per in sorted(
        rate.key.pers,
        key=lambda per: (rate.bound is None or per.head != rate.bound.key.sort.head, per.dimension == "time"),
    ):
        found = [fact for fact in story.facts if _may_count(story, rate, per, fact)]
        if found:
            return [(per, count) for count in _select(story, rate, per, found)]
    return []


def _may_count(story: Story, rate: Fact, per: Sort, fact: Fact) -> bool:
    key = fact.key
    if (
        not counts_for(story, key.sort, per)
        or fact.flags & {"merged", "sample"}
        or key.attribute == "age"
        or key.negated
    ):
        return False
    if not fact.basis.isdisjoint(rate.basis) or any(
        own.head == other.head for own in key.pers for other in rate.key.pers
    ):
        return False
    if any(overlaps(own, rate.key.sort, story.lexicon) for own in key.pers) or (
        "mirror" in fact.flags and rate.key.role != "have"
    ):
        return False
    if (
        "implied" in fact.flags
        and "asked" not in fact.flags
        and fact.key.role not in ("buy", "sell")
        and rate.bound is not fact
        and rate.key.role != "cost"
        and not key.sort.dimension
    ):
        return False
    if rate.bound is not None and rate.bound.key.sort.head == per.head:
        return (
            fact is rate.bound
            or (rate.bound in fact.basis and fact.key.sort.head == per.head)
            or (rate.key.role == "have" and fact.key.role in LOSSES)
        )
    mine, theirs = rate.key.owner, key.owner
    if (
        mine
        and theirs
        and mine.family == theirs.family == "person"
        and mine != theirs
        and (per.dimension or rate.key.role == key.role)
    ):
        return False
    if (
        per.dimension == "time"
        and mine
        and theirs
        and mine.family == theirs.family == "thing"
        and mine.head == theirs.head
        and not mine.same(theirs)
    ):
        return False
    for tag in rate.key.tags:
        rivals = [other for other in key.tags if other.family == tag.family]
        if (
            tag.family == "time"
            and rivals
            and not fit(tag, fact, story.lexicon)
            and not any(
                word in ("morning", "afternoon", "evening", "night", "breakfast", "lunch", "dinner")
                for word in tag.words
            )
        ):
            return False
    return not _better_rate(story, rate, per, fact)


def _better_rate(story: Story, rate: Fact, per: Sort, count: Fact) -> bool:
    """Whether a rate for the same things was stated of this count in particular."""
    for other in story.facts:
        if (
            other is rate
            or not other.key.pers
            or "product" in other.flags
            or "sample" in other.flags
            or not overlaps(other.key.sort, rate.key.sort, story.lexicon)
        ):
            continue
        if other.key.role != rate.key.role and "cost" not in (other.key.role, rate.key.role):
            continue
        if other.bound is count or (
            other.bound and other.bound in count.basis and other.bound.key.sort.head == count.key.sort.head
        ):
            return True
        if other.bound is None and any(
            own != per
            and counts_for(story, count.key.sort, own)
            and within(own, per, story.lexicon)
            and not own.dimension
            and not within(per, own, story.lexicon)
            for own in other.key.pers
        ):
            return True
        if other.bound is None and any(own.head == per.head for own in other.key.pers):
            mine = sum(fit(tag, count, story.lexicon) == 2 for tag in rate.key.labels)
            if sum(fit(tag, count, story.lexicon) == 2 for tag in other.key.labels) > mine:
                return True
    return False


def _select(story: Story, rate: Fact, per: Sort, found: list[Fact]) -> list[Fact]:
    if per.dimension == "time":
        # "5 days a week" says how many days a week has for this purpose, so weeks are not converted.
        schedules = [
            fact
            for fact in story.facts
            if fact.key.sort.dimension == "time"
            and fact is not rate
            and fact.key.pers
            and counts_for(story, fact.key.sort, per)
            and _same_person(fact, rate)
        ]
        return [
            fact
            for fact in found
            if fact.key.sort.head == per.head
            or fact in schedules
            or not any(counts_for(story, fact.key.sort, own) for other in schedules for own in other.key.pers)
        ]
    asked = [fact for fact in found if "asked" in fact.flags]
    stated = [fact for fact in found if fact not in asked]
    if rate.key.role == "have" or rate.bound or len(stated) < 2:
        return found
    role = (
        "buy"
        if rate.key.role in ("pay", "cost")
        else "sell"
        if rate.key.role == "gain" and rate.key.sort.dimension == "money"
        else ""
    )
    same = [
        fact
        for fact in stated
        if fact.key.verb == rate.key.verb
        or fact.key.role == role
        or (rate.key.role == "cost" and fact.key.role == "sell")
    ]
    if same and not any(fact.key.role in LOSSES and fact not in same for fact in stated if role == "sell" or False):
        return same + asked
    if any(fact.key.role in LOSSES or "part" in fact.flags for fact in stated) and any(
        fact.is_state or fact.key.role in GAINS for fact in stated
    ):
        rests = [fact for fact in stated if fact.thing and fact.thing.amount and fact.thing.amount.kind == "rest"]
        if rests or any(fact.key.pers for fact in stated):
            return rests + asked
        return [*_remaining(story, rate, per, stated), *asked]
    return found


def _same_person(one: Fact, other: Fact) -> bool:
    return not one.key.person or not other.key.person or one.key.person == other.key.person


def _remaining(story: Story, rate: Fact, per: Sort, stated: list[Fact]) -> list[Fact]:
    """What is done to each of some things, after others have gone, is done to those that remain."""
    if (
        "applied" in rate.flags
        or any(fact.moment > rate.moment for fact in stated)
        or not any(fact.key.role in LOSSES for fact in stated)
    ):
        return []
    rate.flags.add("applied")
    stock = held(story, Key(per, marks=frozenset(("left",))), rate.moment, rate.place)
    return [stock] if stock else []


def _product_key(story: Story, rate: Fact, per: Sort, count: Fact) -> Key:
    one, other = rate.key, count.key
    pers = (*(own for own in one.pers if own is not per), *other.pers)
    goods = frozenset((other.sort.head, *other.sort.words, *other.sort.content)) - {""}
    tags = [*other.tags, *(tag for tag in one.tags if tag not in other.tags)]
    if per.dimension != "time":
        tags.append(
            Tag(
                "what",
                goods,
                f"{'for' if one.sort.dimension == 'money' else 'in'} {story.describe(Key(other.sort))}",
                other.sort.head,
            )
        )
    inherited = (
        one.role == "have"
        and per.dimension != "time"
        and other.role not in ("need",)
        or (one.role == "have" and other.role == "need")
    )
    if inherited and one.sort.dimension != "money" and not one.attribute:
        sort = replace(
            one.sort,
            words=one.sort.words
            | (other.sort.content - {one.sort.head} if one.sort.head in other.sort.content else NO_WORDS),
        )
        if one.sort.dimension and not one.sort.content:
            sort = replace(sort, content=other.sort.content)
        return replace(
            other,
            sort=sort,
            pers=pers,
            tags=tuple(tags),
            owner=other.owner or one.owner,
            marks=other.marks - {"total", "remaining"},
        )
    verb, role, owner = one.verb, one.role, one.owner or other.owner
    if one.sort.dimension == "money" and one.role == "cost":
        verb, role = {"buy": ("pay", "pay"), "sell": ("earn", "gain")}.get(other.role, (verb, role))
        owner = other.owner if role != "cost" or (other.owner and other.owner.family == "person") else owner
    elif other.owner and other.owner.family == "person" and not (owner and owner.family == "person"):
        owner = other.owner if not owner or owner.family != "thing" or per.dimension != "time" else owner
    return replace(
        one,
        verb=verb,
        role=role,
        owner=owner,
        pers=pers,
        tags=tuple(tags),
        marks=other.marks & {"further", "start"},
        mood=other.mood if other.mood != "can" and "asked" not in count.flags else "",
    )


def _apply(story: Story, rate: Fact, per: Sort, count: Fact, key: Key) -> None:
    if per.dimension == "time" and story.lexicon.ratio(count.key.sort.head, per.head) is None:
        if "asked" not in count.flags:
            return
        story.convert(count.value, count.key.sort.head, per.head, count.place)
    if per.dimension and story.lexicon.ratio(count.key.sort.head, per.head) is None:
        return
    times = story.convert(count.value, count.key.sort.head, per.head, count.place)
    value = story.derive(
        key,
        times * rate.value,
        "apply_rate" if per.dimension or key.sort.dimension else "multiply",
        "rate times count",
        count.place,
        rate.place,
    )
    flags = (
        {"product"}
        | (count.flags & {"part", "mirror"})
        | ({"asked"} & (count.flags | rate.flags))
        | (rate.flags & {"mirror"})
    )
    if len(rate.key.pers) > 1 or key.pers:
        flags.add("partial")
    moment = count.moment if key.role == count.key.role or "asked" in count.flags else max(count.moment, rate.moment)
    story.add(Fact(key, value, moment, rate.place, parents=(count, rate), flags=flags))


def available(story: Story, sort: Sort, rate: Fact | None, owner: Tag | None = None) -> Fact | None:
    """All there is of a sort to divide up: what the question gives, else what is held, else the sum of what is stated."""
    barred = rate.basis if rate else frozenset[Fact]()
    facts = [
        fact
        for fact in story.facts
        if not fact.key.pers
        and not fact.flags & {"merged", "sample", "mirror", "quotient"}
        and fact.basis.isdisjoint(barred)
        and not fact.key.negated
        and within(
            fact.key.sort, replace(sort, content=sort.content if fact.key.sort.content else NO_WORDS), story.lexicon
        )
        and fact.key.attribute != "age"
    ]
    facts = [
        fact
        for fact in facts
        if not ("implied" in fact.flags and not fact.key.sort.dimension)
        and not (fact.thing and fact.thing.amount and fact.thing.amount.kind == "even" and not fact.standard)
    ]
    if (
        owner
        and owner.family == "person"
        and any(fact.key.person == owner.head for fact in facts)
        and len({fact.key.person for fact in facts if fact.is_state} - {""}) > 1
    ):
        facts = [fact for fact in facts if fact.key.person in (owner.head, "")]
    asked = [fact for fact in facts if "asked" in fact.flags]
    rests = [
        fact
        for fact in facts
        if fact.thing
        and fact.thing.amount
        and (fact.thing.amount.kind == "rest" or "part" in fact.flags)
        and fact.key.role == "share"
    ]
    key = Key(replace(sort, mass=bool(sort.dimension)))
    if not facts:
        return None
    if asked or rests:
        return add_up(story, key, asked or rests[-1:], story.question)
    if any(fact.key.role in LOSSES for fact in facts) and any(
        fact.is_state or fact.key.role in GAINS for fact in facts
    ):
        return held(story, replace(key, marks=frozenset(("left",)), tense="future"), END, story.question, barred)
    if any("part" in fact.flags or "left" in fact.key.marks for fact in facts) and len(facts) > 1:
        raise ambiguous("which amount is divided", "It is not clear which amount is divided up.", story.question)
    if len({fact.key.role if fact.key.role not in (*GAINS, "have") else "" for fact in facts}) > 1:
        raise ambiguous("which amount is divided", "It is not clear which amount is divided up.", story.question)
    return add_up(story, key, facts, story.question)


def invert(story: Story, wanted: Sort | None = None) -> bool:
    """Finds a count that nobody states from its rate and the total: 20 pens at 5 a box are 4 boxes."""
    found = False
    for rate in [
        fact for fact in story.facts if len(fact.key.pers) == 1 and not fact.flags & {"sample", "merged", "mirror"}
    ]:
        per = rate.key.pers[0]
        if wanted is not None and not (
            counts_for(story, wanted, per)
            or counts_for(story, per, wanted)
            or (wanted.dimension and wanted.dimension == per.dimension)
        ):
            continue
        if any(
            not fact.key.pers and rate in fact.parents and not _counts_unknown(fact.parents[0]) for fact in story.facts
        ):
            continue
        try:
            pool = available(story, rate.key.sort, rate, rate.key.owner)
        except RefusedError:
            if wanted is not None:
                raise
            continue
        if pool is None or (
            pool.key.sort.dimension and story.lexicon.ratio(pool.key.sort.head, rate.key.sort.head) is None
        ):
            continue
        key = Key(
            per,
            "",
            "quotient",
            pool.key.owner if pool.key.owner and pool.key.owner.family == "person" else rate.key.owner,
        )
        value: Expr = story.variable(key, whole=wanted is None and not per.dimension)
        amount = story.convert(pool.value, pool.key.sort.head, rate.key.sort.head, pool.place)
        story.relate(value, amount / rate.value, "divide", "total over rate", pool.place, rate.place)
        story.add(
            Fact(key, value, END - 2, rate.place, parents=(pool, rate), flags={"quotient"} | (pool.flags & {"asked"}))
        )
        found = True
    return found


def _counts_unknown(count: Fact) -> bool:
    amount = count.thing.amount if count.thing else None
    return "implied" in count.flags or (amount is not None and amount.kind == "vague")
