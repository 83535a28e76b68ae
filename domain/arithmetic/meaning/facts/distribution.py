"""Works out what each amount of a clause is per: "each", "a day", "boxes of 5", "twice a week"."""

from msgspec.structs import replace

from ...lexicon import Lexicon
from ...refusals import RefusedError, ambiguous, unsupported
from ...syntax import Part, Thing, has_amount
from ..keys import CLOCK, NO_WORDS, Fact, Sort, Tag
from .cast import THEY, Cast
from .frames import Frame, Slot

DAY = Sort("day", dimension="time")
PERSON = Sort("person")
DAILY = ("morning", "afternoon", "evening", "night")
Facts = dict[Slot, Fact]


def distribute(frame: Frame, facts: Facts, chief: Slot | None, cast: Cast) -> None:
    for slot, fact in facts.items():
        pers = _pers(frame, slot, facts, slot is chief, cast)
        fact.key = replace(fact.key, pers=tuple(dict.fromkeys(pers)))
        if fact.key.pers and slot is not chief and slot.word in ("of", "with", "size") and not fact.key.is_money:
            fact.key = replace(fact.key, verb="have", role="have", tags=())
        if (
            frame.standard
            and any(
                part.role == "per" or (part.thing and "all" in part.thing.marks)
                for part in _parts_of(frame.standard, slot)
            )
            and fact.key.pers
        ):
            raise unsupported("comparison of a rate with an amount", slot.place)
        on_other_days = any(word.startswith("other") for tag in fact.key.tagged("time") for word in tag.words)
        if (fact.key.tagged("which") or on_other_days) and any(
            per.dimension == "time" and per.head not in CLOCK for per in fact.key.pers
        ):
            raise unsupported("rate for some days only", slot.place)
        _bind(frame, slot, facts, cast)
        owner = fact.key.owner
        if owner and owner.family == "thing" and any(per.head == owner.head for per in fact.key.pers):
            fact.key = replace(fact.key, owner=None)
        if slot is chief or (slot.word in ("for", "at") and not _before(slot, facts)):
            fact.maybe_per = _maybe_per(frame, fact, cast)
    _require_each_read(frame, facts, cast)
    _require_whole_list(frame, facts, cast)
    if chief in facts:
        _repeat_on_schedule(facts[chief], list(facts.values()))


def _require_each_read(frame: Frame, facts: Facts, cast: Cast) -> None:
    """An "each" that makes no amount a rate, as in "3 for each friend's album", would be dropped in silence."""
    words = cast.story.words_in(frame.clause.place)
    stated = [fact for fact in facts.values() if fact.amount.kind != "even" and not fact.has("implied")]
    if (
        words.isdisjoint(("each", "every", "per", "apiece"))
        or not stated
        or frame.clause.form == "relative"
        or frame.standard
        or "apart" in frame.marks
    ):
        return
    if not any(fact.key.pers for fact in facts.values()):
        raise RefusedError("no_reference", "each", 'Nothing says what "each" ranges over.', frame.clause.place)


def _require_whole_list(frame: Frame, facts: Facts, cast: Cast) -> None:
    """In "a bun for $2 and a drink for $1 for each of her sons" the sons may be getting the bun too."""
    if frame.clause.form != "fragment" or not facts:
        return
    moment = next(iter(facts.values())).moment
    earlier = [fact for fact in cast.story.facts if fact.moment == moment - 1]
    pers = {per.head for fact in facts.values() for per in fact.key.pers if is_people(per, cast.lexicon)}
    covered = {sort.head for fact in earlier for sort in (fact.key.sort, *fact.key.pers)}
    whose = [
        tag for fact in earlier for tag in fact.key.tagged("to", "for") if fact.key.role != "cost" or tag.possessor
    ]
    told_whose = bool(whose) or any(is_people(fact.key.sort, cast.lexicon) for fact in earlier)
    if earlier and pers - covered and not told_whose and not any(fact.key.pers for fact in earlier):
        raise ambiguous("each or all", "This may be said of the whole list or of its last member.", frame.clause.place)


def _parts_of(standard: Part, slot: Slot) -> tuple[Part, ...]:
    """The parts of a standard that restrict a comparison per thing, as "in all the lanes" does."""
    clause = standard.clause
    parts = (*clause.parts, *(clause.subject.parts if clause.subject else ())) if clause else ()
    return tuple(part for part in parts if part.role != "per" and slot.amount.kind == "scale")


def stated_pers(frame: Frame, slot: Slot, *, chief: bool) -> list[Thing]:
    return [*slot.pers, *(frame.pers if chief else ())]


def per_sort(thing: Thing, cast: Cast) -> Sort:
    """What a rate is per. Any day will do for "every morning"."""
    if thing.marks & {"further", "other"}:
        raise unsupported("rate for only the further ones", cast.place)
    sort = cast.sort(replace(thing, determiner="each"))
    return DAY if sort.head in DAILY and not sort.words else sort


def _before(slot: Slot, facts: Facts) -> list[Fact]:
    slots = list(facts)
    return [facts[one] for one in slots[: slots.index(slot)] if one.word != "size" and not facts[one].key.is_money]


def _pers(frame: Frame, slot: Slot, facts: Facts, chief: bool, cast: Cast) -> list[Sort]:
    before, stated = _before(slot, facts), stated_pers(frame, slot, chief=chief)
    sorts = [per_sort(per, cast) for per in stated]
    if chief and frame.subject and (owner := frame.subject.possessor) and owner.determiner == "each":
        facts[slot].key = replace(
            facts[slot].key, owner=None, tags=(*facts[slot].key.tags, Tag("what", frozenset((frame.subject.head,))))
        )
        sorts.append(per_sort(owner, cast))
    if chief and _is_of_everyone(frame):
        facts[slot].key = replace(facts[slot].key, owner=None)
        sorts.append(PERSON)
    holder = _holder(frame, slot, facts[slot], before)
    if holder is not None and holder.head and slot.word == "size" and stated:
        raise unsupported("size and rate", slot.place)
    if holder is not None and holder.head and not stated:
        return [cast.sort(replace(holder, whole=None))]
    subject = frame.counted_subject
    of_each = chief and "each" in frame.marks
    some_have = chief and subject and slot.word == "object" and frame.role == "have" and facts[subject].has("part")
    if (slot.each and not _repeats_each(frame, slot)) or of_each or some_have or any(not sort.head for sort in sorts):
        counts = [facts[subject]] if of_each and subject else [] if of_each else before
        return [*(sort for sort in sorts if sort.head), _each_of(frame, slot, counts, facts, cast)]
    return sorts or (_per_unsaid(frame, slot, facts[slot], before[-1]) if before else [])


def _is_of_everyone(frame: Frame) -> bool:
    everyone = frame.subject is not None and frame.subject.head == "everyone"
    return everyone and "total" not in frame.marks and not frame.is_question


def _per_unsaid(frame: Frame, slot: Slot, fact: Fact, count: Fact) -> list[Sort]:
    """After "5 rows", "with 8 in a row" is for each, and a bare "with 8" or "at $8" may be for each or for all."""
    several = count.thing is not None and count.thing.plural and count.amount.kind != "asked"
    if not several or slot.word not in ("with", "at") or slot.thing.determiner == "each":
        return []
    one_of_them = slot.word == "with" and any(thing.head == count.key.sort.head for thing in frame.singulars)
    if one_of_them or (slot.word == "at" and _is_a_unit_price(frame, fact, count)):
        return [count.key.sort]
    instrument = frame.role in ("pay", "make") or frame.sense == "buy" or frame.is_question
    if (slot.word == "at" and fact.key.sort.dimension) or (slot.word == "with" and not instrument):
        raise ambiguous("each or all", "This may be the amount for each one or for all of them.", slot.place)
    return []


def _is_a_unit_price(frame: Frame, price: Fact, goods: Fact) -> bool:
    """In "sold 40 cakes at $12" that is the price of one, where "for $12" may be that of all."""
    plain = goods.number and goods.number.value > 1 and not goods.key.sort.dimension and not goods.key.pers
    whole = price.thing is not None and "total" in price.thing.marks
    return (
        price.key.is_money and bool(plain) and frame.role == "sell" and not (whole or frame.marks & {"total", "shared"})
    )


def _repeats_each(frame: Frame, slot: Slot) -> bool:
    """The last "each" of "each box holds 20 pens each", or of "2 pieces of 27 cm each", says nothing new."""
    subject = frame.subject
    sized = any(other.word == "of" and other.after == slot.thing for other in frame.slots)
    return sized or (
        len(frame.slots) == 1 and subject is not None and subject.determiner == "each" and bool(subject.head)
    )


def _holder(frame: Frame, slot: Slot, fact: Fact, before: list[Fact]) -> Thing | None:
    """The thing that holds this amount apiece: "boxes of 5", "a box with 5", "sells pens for $2"."""
    if slot.word in ("of", "size") or (slot.word == "with" and _is_single(slot.after)):
        return slot.after
    goods = frame.objects[0] if frame.objects else None
    if slot.word in ("for", "at") and fact.key.is_money and not before and goods and frame.role == "sell":
        return goods if goods.plural and not goods.determiner and goods.kind == "noun" else None
    return None


def _is_single(thing: Thing | None) -> bool:
    number = thing.amount.number if thing and thing.amount and thing.amount.kind == "number" else None
    return thing is not None and (thing.determiner == "a" or (number is not None and number.value == 1))


def _each_of(frame: Frame, slot: Slot, before: list[Fact], facts: Facts, cast: Cast) -> Sort:
    """What a bare "each" ranges over: the nearest count before it, else a noun of the clause, else one of the story."""
    own = facts[slot]
    others = [fact for fact in facts.values() if fact is not own and not fact.key.sort.dimension]
    before, others = ([one for one in row if one.key.sort != own.key.sort] for row in (before, others))
    if before or (others and slot.each):
        return (before[-1] if before else others[0]).key.sort
    if named := _each_in_clause(frame, slot, own, cast):
        return cast.sort(replace(named, amount=None))
    options = _each_in_story(frame, own, cast)
    if not options:
        raise RefusedError("no_reference", "each", 'Nothing says what "each" ranges over.', slot.place)
    return cast.story.choose(options, [sort.head for sort in options], slot.place)


def _each_in_clause(frame: Frame, slot: Slot, own: Fact, cast: Cast) -> Thing | None:
    """The "pens" of "pens cost $2 each", the "pen" of "a pen costs $2 each", the "boys" of "3 each to the boys"."""
    goods = slot.after.content if slot.after and cast.lexicon.dimension(slot.after.head) else slot.after
    receivers = [part.thing for part in frame.clause.parts if part.word == "to" and frame.role == "transfer"]
    for thing in (goods, *frame.objects, *receivers, frame.subject):
        if thing and thing.plural and thing.kind == "noun" and thing.head not in ("", own.key.sort.head):
            return thing
    subject = frame.subject
    any_one = subject and subject.kind == "noun" and subject.head and frame.role in ("cost", "have")
    return subject if any_one and subject and not cast.is_person(subject) else None


def _each_in_story(frame: Frame, own: Fact, cast: Cast) -> list[Sort]:
    """The things counted so far, latest first. Only people do what people do, be they counted or named."""
    counted = [
        fact.key.sort for fact in cast.story.facts if not fact.key.sort.dimension and not fact.has("implied", "mirror")
    ]
    named = [cast.sort(thing) for thing in cast.things if thing.plural and not thing.members]
    counted = [sort for sort in counted if sort.head != own.key.sort.head]
    options = list({sort.head: sort for sort in reversed(counted or named) if sort.head != own.key.sort.head}.values())
    options = [sort for sort in options if not cast.lexicon.is_kind_of(sort.head, own.key.sort.head)] or options
    if frame.clause.form == "fragment" or any(thing.head == "them" for thing in frame.objects):
        rated = [
            per
            for fact in cast.story.facts
            if fact.moment == own.moment - 1
            for per in fact.key.pers
            if not per.dimension
        ]
        if rated or frame.clause.form != "fragment":
            return rated[:1] or options[:1]
    subject = frame.subject
    if subject and subject.determiner == "each" and not subject.head and (nearest := _just_counted(frame, own, cast)):
        return [nearest]
    acting = subject and (subject.head in THEY or subject.determiner == "each") and frame.role not in ("cost", "have")
    if not acting or frame.objects or frame.sense in ("weigh", "take", "need", "sell", "go"):
        return options
    agents = {fact.key.sort.head for fact in cast.story.facts if fact.has("agents", "receiver")}
    people = [sort for sort in options if is_people(sort, cast.lexicon)]
    people = [sort for sort in people if sort in counted] or [sort for sort in counted if sort.head in agents][-1:]
    if people and cast.subjects and cast.subjects[-1].members and frame.sense != "get":
        raise ambiguous("each", "This may be each of the people named, or each of those counted.", frame.clause.place)
    if subject and not subject.head and counted and not people:
        return options
    return people or ([PERSON] if any(tag.members for tag in cast.subjects) else [])


def _just_counted(frame: Frame, own: Fact, cast: Cast) -> Sort | None:
    """In "Tom has 4 dogs. Each eats 2 bones" the one thing counted in the clause before is meant."""
    facts = [fact for fact in cast.story.facts if not fact.has("mirror")]
    latest = [fact for fact in facts if fact.moment == own.moment - 1]
    if len(latest) != 1 or frame.is_question or latest[0].has("listed", "implied", "part"):
        return None
    sort = latest[0].key.sort
    return None if sort.dimension or sort.head in ("", own.key.sort.head) else sort


def is_people(sort: Sort, lexicon: Lexicon) -> bool:
    roles = lexicon.classes.get(sort.head, NO_WORDS) & {"male", "female", "role"}
    return bool(roles) or lexicon.is_kind_of(sort.head, "person")


def _require_one_antecedent(frame: Frame) -> None:
    """In "a stack of comics, each of which costs $4" it is each comic, and nobody counts those."""
    subject = frame.subject
    if subject and "antecedent" in subject.marks and "each" in frame.marks and subject.content and not subject.plural:
        raise ambiguous("each", "This is said of each of some things that are not counted.", frame.clause.place)


def _bind(frame: Frame, slot: Slot, facts: Facts, cast: Cast) -> None:
    """Ties a rate to the count that it was said of, in its own clause or just before "that" or "which"."""
    fact = facts[slot]
    _require_one_antecedent(frame)

    def counts(other: Fact, per: Sort) -> bool:
        sort = other.key.sort
        return other is not fact and (
            per.head == sort.head or (per.dimension != "time" and "" != per.dimension == sort.dimension)
        )

    nearest = [*reversed(_before(slot, facts)), *facts.values()]
    fact.bound = next((other for other in nearest for per in fact.key.pers if counts(other, per)), None)
    if slot.word == "size":
        fact.bound = next((other for other in facts.values() if other.thing and other.thing.size == slot.thing), None)
    subject = frame.subject
    if fact.bound is None and subject and "antecedent" in subject.marks:
        earlier = [other for other in cast.story.facts if other.thing and other.thing.head == subject.head]
        if earlier and not subject.plural and not any(counts(earlier[-1], per) for per in fact.key.pers):
            fact.key = replace(fact.key, pers=(*fact.key.pers, earlier[-1].key.sort))
        fact.bound = earlier[-1] if earlier and fact.key.pers else None
    if (bound := fact.bound) is not None:
        pers = tuple(bound.key.sort if per.head == bound.key.sort.head else per for per in fact.key.pers)
        fact.key = replace(fact.key, pers=pers)


def _maybe_per(frame: Frame, fact: Fact, cast: Cast) -> tuple[Sort, ...]:
    subject = frame.subject
    things = [thing for thing in frame.singulars if not cast.lexicon.dimension(thing.head)]
    if subject and subject.kind == "noun" and subject.head and not has_amount(subject) and subject.determiner != "each":
        any_one = subject.determiner == "a" or (subject.plural and not subject.determiner)
        any_one = any_one or _is_an_uncounted_kind(subject, frame, cast)
        if any_one or (fact.key.role == "cost" and not subject.plural):
            things.insert(0, subject)
        if any_one:
            fact.flags.add("any one")
    sorts = [cast.sort(replace(thing, amount=None)) for thing in things if not thing.members]
    return tuple(sort for sort in sorts if all(per.head != sort.head for per in fact.key.pers))


def _is_an_uncounted_kind(subject: Thing, frame: Frame, cast: Cast) -> bool:
    """In "crates that hold 9 books" nobody counts the crates, and each holds 9."""
    counted = any(fact.key.sort.head == subject.head for fact in cast.story.facts)
    return "antecedent" in subject.marks and subject.plural and frame.role == "have" and not counted


def _repeat_on_schedule(chief: Fact, facts: list[Fact]) -> None:
    """In "he runs 3 miles 5 days a week" the miles are for each of the days."""
    for fact in facts:
        sort, pers = fact.key.sort, fact.key.pers
        if fact is chief or not (sort.head == "occasion" or (sort.head in ("day", "night") and pers)):
            continue
        daily = any(per.head == "day" for per in chief.key.pers)
        sort = DAY if sort.head == "night" or (daily and pers and pers[0].head == "week") else sort
        fact.key = replace(fact.key, owner=chief.key.owner, sort=sort)
        for repeated in (
            chief,
            *(other for other in facts if other.key.is_money and not other.key.pers and other is not chief),
        ):
            if all(per.head != sort.head for per in repeated.key.pers):
                repeated.key = replace(repeated.key, pers=(*repeated.key.pers, sort))
            repeated.bound = repeated.bound or fact
