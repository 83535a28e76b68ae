"""Turns each amount of a clause into a fact."""

from msgspec.structs import replace

from ..algebra import Expr
from ..refusals import Place, RefusedError, ambiguous, unsupported
from ..syntax import Amount, Thing
from .ages import shift_of
from .cast import EVERYONE, THEY, Cast, content_words
from .ellipsis import has_amount
from .frames import Frame, Slot, per_sort
from .keys import NO_WORDS, Fact, Key, Sort, Tag
from .story import Story

_CARRIED_MARKS = frozenset(("total", "left", "now", "start", "then", "already", "equally", "steady", "before", "also"))
_TRADES = {"buy": ("pay", "pay"), "sell": ("earn", "gain")}


def record(frame: Frame, cast: Cast, moment: float) -> list[Fact]:
    """The facts of a clause, the one it is chiefly about first. That of a question's asked amount is not added."""
    owners = _distributed(frame)
    return [fact for owner in owners for fact in _record(frame, owner, cast, moment)]


def _distributed(frame: Frame) -> list[Tag | None]:
    """ "Tom and Ann each have 5" says it of each."""
    owner, first = frame.owner, next((slot for slot in frame.slots if slot.word != "members"), None)
    if "both" in frame.marks or (frame.subject and "all" in frame.subject.marks and frame.role not in ("cost", "have")):
        if "each" not in frame.marks and not (first and first.each) and frame.clause.form != "question":
            raise ambiguous("both or all", "This may be said of each of them or of all together.", frame.clause.place)
    each = "each" in frame.marks or (first is not None and first.each and not frame.objects)
    if each and owner and owner.members and first and not any(slot.word == "members" for slot in frame.slots):
        frame.marks.discard("each")
        first.each = first.each and first is not frame.slots[0]
        return list(owner.members)
    return [owner]


def _record(frame: Frame, owner: Tag | None, cast: Cast, moment: float) -> list[Fact]:
    story = cast.story
    shift = shift_of(frame, story)
    chief = _chief(frame)
    facts: dict[int, Fact] = {}
    for index, slot in enumerate(frame.slots):
        if slot.word == "members" and slot.thing.kind == "pronoun":
            continue
        earlier = list(facts.values())
        key = _key(frame, slot, slot is chief, owner, earlier, cast)
        fact = facts[index] = Fact(replace(key, shift=shift), Expr(""), moment, frame.clause.place, slot.thing)
        fact.flags |= _flags(frame, slot)
    for index, fact in facts.items():
        _add_rates(frame, index, facts, chief, cast)
        fact.siblings = [other for other in facts.values() if other is not fact]
    _repeat_on_schedule(
        list(facts.values()), next((fact for fact in facts.values() if chief and fact.thing is chief.thing), None)
    )
    comparing = [
        fact for fact in facts.values() if fact.thing and fact.thing.amount and _may_compare(fact.thing.amount)
    ]
    if frame.standard and not comparing:
        raise unsupported("comparison without an amount", frame.standard.place)
    if frame.standard:
        comparing[-1].standard = frame.standard
    for index, fact in facts.items():
        if fact.thing and fact.thing.amount and fact.thing.amount.kind != "asked":
            _give_value(fact, [*frame.slots[index].pers, *(frame.pers if frame.slots[index] is chief else ())], story)
            story.add(fact)
            _mirror(fact, cast)
    return sorted(facts.values(), key=lambda fact: not (chief and fact.thing is chief.thing))


def _may_compare(amount: Amount) -> bool:
    return bool(amount.direction) or amount.kind in ("scale", "even")


def _chief(frame: Frame) -> Slot | None:
    """The amount that the verb is about: its object, else its subject, else the first."""
    asked = [slot for slot in frame.slots if slot.thing.amount and slot.thing.amount.kind == "asked"]
    stated = [slot for slot in frame.slots if slot.word not in ("members", "size") and slot.thing.determiner != "each"]
    objects = [slot for slot in stated if slot.word == "object"]
    lone = [
        slot
        for slot in stated
        if slot.thing.head != "occasion" and not (slot.thing.head == "day" and (slot.pers or slot.thing.parts))
    ]
    return next(iter(asked or objects or lone or stated), None)


def _flags(frame: Frame, slot: Slot) -> set[str]:
    thing = slot.thing
    flags = set[str]() if has_amount(thing) else {"implied"}
    if frame.clause.form == "question":
        flags.add("asked")
    if frame.clause.form == "restated":
        flags.add("restated")
    if "shared" in frame.marks:
        flags.add("shared")
    elided = not thing.head and slot.word == "subject" and not (thing.amount and thing.amount.direction)
    among = any(
        other.word == "among" and other.place[0] < slot.place[1] and other.thing.determiner == "the"
        for other in frame.slots
        if other is not slot
    )
    if (
        (thing.whole and not is_comparison(thing.whole))
        or elided
        or among
        or (thing.amount and thing.amount.kind == "rest")
    ):
        flags.add("part")
    if thing.determiner in ("the", "each") and thing.amount:
        flags.add("definite")
    return flags


def is_comparison(whole: Thing) -> bool:
    """Whether "half of" this is a new amount beside it, and not a part taken out of it."""
    if "remaining" in whole.marks or (whole.amount and whole.amount.kind == "rest"):
        return False
    return (
        whole.kind == "name"
        or whole.head in ("that", "this")
        or whole.head in MEASURE_NOUNS
        or whole.determiner in ("that", "this")
    )


MEASURE_NOUNS = frozenset(
    ("number", "amount", "total", "sum", "quantity", "count", "time", "population", "score", "age", "height", "length")
) | frozenset(("width", "depth", "distance", "weight", "price", "cost", "value", "size"))


def _key(frame: Frame, slot: Slot, chief: bool, owner: Tag | None, earlier: list[Fact], cast: Cast) -> Key:
    thing, amount = slot.thing, slot.thing.amount or Amount("number")
    sort = _sort(frame, slot, earlier, cast)
    cast.story.said_sorts[id(thing)] = sort
    marks = (frame.marks & _CARRIED_MARKS if chief else NO_WORDS) | (thing.marks & {"further", "remaining", "average"})
    verb, role, tags = frame.sense, frame.role, list(frame.tags)
    attribute = amount.attribute or (frame.attribute if chief else "")
    if attribute and not sort.head:
        sort = replace(sort, dimension=cast.lexicon.dimensions.get(attribute, ""), mass=True)
    if slot.word == "subject" and chief:
        sort, verb, role, tags = _said_of_subject(frame, sort)
    elif slot.word in ("subject", "members", "size") or (thing.determiner == "each" and not chief):
        verb, role, tags = "have", "have", []
        owner = owner if slot.word == "size" else None
    elif (
        not chief
        and not sort.dimension
        and frame.clause.form != "question"
        and slot.word.split()[-1] in cast.lexicon.verb_class
    ):
        verb = slot.word.split()[-1]
        role = cast.lexicon.verb_class[verb]
    elif not chief and not sort.dimension and slot.word not in ("of", "with"):
        verb, role = "have", "have"
        tags = [tag for tag in tags if tag.family == "time"]
    if owner is None and frame.slots[0].word == "subject" and slot.word not in ("subject", "size"):
        owner = (
            cast.tag(replace(frame.slots[0].thing.whole or frame.slots[0].thing, possessor=None, amount=None))
            if cast.sort(frame.slots[0].thing).head and frame.clause.form != "question"
            else None
        )
    if sort.dimension == "money":
        verb, role, tags = _about_money(frame, slot, (verb, role, tags), earlier, attribute)
        sort, attribute = replace(sort, content=NO_WORDS, words=NO_WORDS), ""
    elif sort.dimension == "time" and role in ("take", "pay", "need") and verb != "need":
        verb, role = "spend", "plain"
    if attribute in ("length", "distance", "size") and role != "have":
        attribute = ""
    bare = not thing.head and amount.kind == "number" and frame.verb.lemma == "be" and not amount.direction
    if (
        (bare or sort.head == "year")
        and frame.verb.lemma in ("be", "turn")
        and owner
        and owner.family == "person"
        and not attribute
    ):
        sort, attribute = Sort("year", dimension="time"), "age"
    if attribute == "age":
        sort, verb, role = Sort(sort.head or "year", dimension="time"), "have", "have"
    return Key(
        sort,
        verb,
        role,
        owner,
        tuple(tags),
        (),
        attribute,
        frozenset(marks),
        frame.verb.tense,
        frame.verb.mood,
        frame.verb.negated and (chief or slot.word != "subject"),
    )


def _said_of_subject(frame: Frame, sort: Sort) -> tuple[Sort, str, str, list[Tag]]:
    """In "3 of them are red" the rest of the clause says which ones."""
    if frame.sense != "be":
        return (
            sort,
            frame.sense,
            "plain" if frame.role in ("have", "need", "cost") or frame.objects else frame.role,
            list(frame.tags),
        )
    tags = [tag for tag in frame.tags if tag.family != "what"]
    for quality in frame.objects[:1]:
        if quality.members or quality.kind == "pronoun":
            raise unsupported("list of qualities", frame.clause.place)
        if quality.plural or quality.determiner == "a":
            also = sort.also | {sort.head} - {""}
            sort = (
                replace(sort, head=quality.head, words=sort.words | set(quality.words), also=also, dimension="")
                if not sort.dimension
                else replace(sort, content=sort.content | content_words(quality))
            )
        else:
            sort = replace(sort, words=sort.words | content_words(quality))
    return sort, "have", "have", tags


def _about_money(
    frame: Frame, slot: Slot, said: tuple[str, str, list[Tag]], earlier: list[Fact], attribute: str
) -> tuple[str, str, list[Tag]]:
    """Money beside a thing bought is paid for it, and beside a thing sold is earned for it."""
    verb, role, tags = said
    goods = [fact.key.sort for fact in earlier if fact.key.sort.dimension != "money"]
    about = content_words(slot.thing.content) if slot.thing.content else frozenset(slot.thing.words)
    about |= {word for sort in goods[-1:] for word in (sort.head, *sort.words, *sort.content) if slot.word != "object"}
    if about:
        tags = [*tags, Tag("what", about, f"for the {' '.join(sorted(about))}")]
    if (
        slot.word == "size"
        or attribute == "price"
        or (frame.verb.lemma == "be" and frame.owner and frame.owner.family == "thing")
    ):
        return "cost", "cost", tags
    if verb == "charge":
        return ("charge", "cost", tags) if frame.owner else ("pay", "pay", tags)
    if slot.word == "with" and (role == "pay" or frame.verb.lemma == "buy"):
        return ("tender", "tender", tags) if role == "pay" else ("have", "have", [])
    if slot.word in ("for", "at") and role not in ("buy", "sell", "pay") and (goods or frame.objects):
        return "cost", "cost", tags
    if role == "sell" and slot.word != "object" and not goods and not frame.objects:
        return "cost", "cost", tags
    verb, role = _TRADES.get(role, (verb, role))
    return verb, "gain" if role == "make" else role, tags


def _sort(frame: Frame, slot: Slot, earlier: list[Fact], cast: Cast) -> Sort:
    """A noun that was left out is one that the story has counted before."""
    thing, story = slot.thing, cast.story
    if thing.members and thing.amount and thing.amount.kind == "asked":
        return Sort()
    if thing.members:
        return Sort(" or ".join(member.head for member in thing.members))
    whole = thing.whole
    while whole and whole.whole:
        whole = whole.whole
    if whole and (is_comparison(whole) or whole.head in MEASURE_NOUNS):
        whole = whole.content if whole.content and whole.head in ("number", "amount") else None
        sort = cast.sort(whole) if whole and not whole.members else Sort()
    elif (
        whole
        and not whole.plural
        and whole.kind == "noun"
        and not any(whole.head in (fact.key.sort.head, *fact.key.sort.content) for fact in story.facts)
    ):
        sort = cast.sort(whole) if whole.head in ("money", "cash") else Sort()
    else:
        sort = cast.sort(thing)
    amount = thing.amount or Amount("number")
    if (
        whole
        and not whole.plural
        and sort.head
        and not sort.dimension
        and not any(fact.key.sort.head == sort.head for fact in story.facts)
    ):
        sort = next((fact.key.sort for fact in story.facts if sort.head in fact.key.sort.content), sort)
    adjective = (
        sort.head
        and not thing.plural
        and amount.number
        and amount.number.value > 1
        and not sort.dimension
        and not thing.content
    )
    if adjective and cast.lexicon.is_a(sort.head, "contrast") and amount.kind == "number":
        sort = Sort("", sort.words | {sort.head})
    if sort.head or sort.dimension or amount.attribute or (amount.mass and amount.kind == "asked" and not thing.whole):
        return sort
    if frame.verb.lemma in ("be", "turn") and frame.owner and frame.owner.family == "person":
        return sort
    if (frame.standard or (thing.whole and is_comparison(thing.whole))) and not sort.words and amount.kind != "asked":
        return replace(sort, mass=amount.mass)
    found = earlier_sort(
        story, frame.clause.place, [fact for fact in earlier if slot.word in ("of", "with")], amount.mass, slot, frame
    )
    return replace(found, words=sort.words or found.words)


def earlier_sort(story: Story, place: Place, within: list[Fact], mass: bool, slot: Slot, frame: Frame) -> Sort:
    facts = [
        fact
        for fact in story.facts
        if not fact.flags & {"implied", "mirror"} and (fact.key.sort.head or fact.key.sort.dimension)
    ]
    if within and len(within) > 1:
        return within[0].key.sort
    if (
        slot.word in ("of", "with")
        and frame.objects
        and frame.objects[0] is not slot.after
        and frame.objects[0].head
        and frame.objects[0].kind == "noun"
    ):
        return Sort(frame.objects[0].head)
    if frame.clause.form == "fragment" and facts:
        chief = [fact for fact in facts if fact.moment == facts[-1].moment]
        return next((fact.key.sort for fact in chief if fact.key.verb == frame.sense), chief[0].key.sort)
    plain = bool(slot.thing.amount and slot.thing.amount.kind in ("number", "asked") and not mass)
    facts = [fact for fact in facts if not (plain and fact.key.sort.dimension)] or facts
    same_verb = [fact for fact in facts if fact.key.verb == frame.sense and frame.role != "have"]
    options: dict[str, Sort] = {}
    for fact in reversed(same_verb or facts):
        sort = fact.key.sort
        if "part" in fact.flags and fact.thing and not fact.thing.head and len(facts) > 1:
            continue
        known = options.setdefault(sort.dimension or sort.head, sort)
        options[sort.dimension or sort.head] = replace(
            known, words=known.words & sort.words, content=known.content & sort.content
        )
    if not options:
        raise RefusedError("no_reference", "left-out noun", "Nothing earlier says what is counted here.", place)
    return story.choose(list(options.values()), [story.lexicon.plural(name) for name in options], place)


def _add_rates(frame: Frame, index: int, facts: dict[int, Fact], chief: Slot | None, cast: Cast) -> None:
    slot, fact = frame.slots[index], facts[index]
    before = [
        other
        for at, other in facts.items()
        if at < index and not other.key.sort.dimension == "money" and frame.slots[at].word != "size"
    ]
    pers = [*slot.pers, *(frame.pers if slot is chief else ())]
    sorts = [per_sort(per, cast) for per in pers]
    holder = (
        slot.after
        if slot.word in ("of", "size") or (slot.word == "with" and slot.after and not slot.after.plural)
        else None
    )
    priced = slot.word in ("for", "at") and fact.key.sort.dimension == "money" and not before and not pers
    if (
        priced
        and frame.objects
        and frame.objects[0].plural
        and not frame.objects[0].determiner
        and frame.objects[0].kind == "noun"
    ):
        holder = frame.objects[0]
    distributive = (
        slot is chief
        and frame.slots[0].word == "subject"
        and slot.word == "object"
        and bool(frame.slots[0].thing.whole)
        and frame.role == "have"
    )
    if holder is not None and holder.head and not pers:
        sorts.append(cast.sort(replace(holder, whole=None)))
    elif slot.each or distributive or (slot is chief and "each" in frame.marks) or any(not sort.head for sort in sorts):
        sorts = [sort for sort in sorts if sort.head]
        subject_only = slot is chief and "each" in frame.marks
        sorts.append(
            _each_of(frame, slot, before[:1] if subject_only else before, list(facts.values())[index + 1 :], cast)
        )
    elif (
        slot.word in ("with", "at")
        and before
        and not pers
        and frame.role != "pay"
        and not (before[-1].thing and not before[-1].thing.plural)
    ):
        raise ambiguous("each or all", "This may be the amount for each one or for all of them.", slot.place)
    if holder is not None and holder.head and pers and slot.word == "size":
        raise unsupported("size and rate", slot.place)
    fact.key = replace(fact.key, pers=tuple(dict.fromkeys(sorts)))
    if sorts and slot is not chief and not fact.key.sort.dimension == "money" and slot.word in ("of", "with", "size"):
        fact.key = replace(fact.key, verb="have", role="have", tags=())
    counts = [
        other for other in facts.values() if other is not fact and any(per.head == other.key.sort.head for per in sorts)
    ]
    antecedent = frame.subject is not None and "antecedent" in frame.subject.marks
    if antecedent and frame.subject:
        counts = (
            counts
            or [
                other
                for other in cast.story.facts[-4:]
                if other.thing and other.thing.head == frame.subject.head and not other.parents
            ][-1:]
        )
        if counts and not sorts and not frame.subject.plural:
            fact.key = replace(fact.key, pers=(counts[0].key.sort,))
    if counts and fact.key.pers:
        fact.bound = (
            counts[-1]
            if antecedent
            else min(counts, key=lambda other: (other not in before, -before.index(other) if other in before else 0))
        )
        fact.key = replace(
            fact.key,
            pers=tuple(fact.bound.key.sort if per.head == fact.bound.key.sort.head else per for per in fact.key.pers),
        )
    if (
        fact.key.pers
        and frame.subject
        and fact.key.owner
        and fact.key.owner.family == "thing"
        and any(per.head == fact.key.owner.head for per in fact.key.pers)
    ):
        fact.flags.add("of subject")
    if slot is chief or (slot.word in ("for", "at") and not before):
        fact.maybe_per = _maybe_per(frame, fact, cast)


def _each_of(frame: Frame, slot: Slot, before: list[Fact], later: list[Fact], cast: Cast) -> Sort:
    """What a bare "each" ranges over: the nearest count before it, else a plural in the clause."""
    if before and not ("each" in frame.marks and frame.slots[0].word != "subject" and slot.word == "object"):
        return before[-1].key.sort
    counts = [fact for fact in later if not fact.key.sort.dimension]
    if counts and slot.each:
        return counts[0].key.sort
    for thing in (slot.after, *frame.objects, frame.subject):
        if thing and thing.plural and thing.kind == "noun" and thing.head:
            return cast.sort(thing)
    named = [
        thing
        for thing in cast.things
        if thing.plural and thing is not slot.thing and not cast.lexicon.dimension(thing.head)
    ]
    personal = frame.subject is not None and frame.subject.head in THEY and not frame.objects and frame.role != "cost"
    options = list(
        {
            thing.head: cast.sort(thing)
            for thing in reversed(named)
            if thing.head != slot.thing.head and not thing.members
        }.values()
    )
    if personal:
        options = [sort for sort in options if cast.lexicon.is_kind_of(sort.head, "person")]
    if not options:
        raise RefusedError("no_reference", "each", 'Nothing says what "each" ranges over.', slot.place)
    return cast.story.choose(options[:3], [sort.head for sort in options[:3]], slot.place)


def _maybe_per(frame: Frame, fact: Fact, cast: Cast) -> tuple[Sort, ...]:
    subject = frame.subject
    things = [thing for thing in frame.singulars if not cast.lexicon.dimension(thing.head)]
    if subject and subject.kind == "noun" and subject.head and not has_amount(subject) and subject.determiner != "each":
        priced = fact.key.role == "cost" and (not subject.plural or not subject.determiner)
        if subject.determiner == "a" or priced:
            things.insert(0, subject)
    return tuple(cast.sort(replace(thing, amount=None)) for thing in things if not thing.members)


def _repeat_on_schedule(facts: list[Fact], chief: Fact | None) -> None:
    """In "he runs 3 miles 5 days a week" the miles are for each of the days."""
    for fact in facts:
        sort = fact.key.sort
        repeats = sort.head == "occasion" or (sort.head in ("day", "night") and bool(fact.key.pers))
        if repeats and chief and fact is not chief:
            fact.key = replace(fact.key, owner=chief.key.owner)
            if (
                sort.head == "occasion"
                and fact.key.pers
                and any(per.head == "day" for per in chief.key.pers)
                and fact.key.pers[0].head == "week"
            ):
                fact.key = replace(fact.key, sort=Sort("day", dimension="time"))
            elif not any(per.head == sort.head for per in chief.key.pers):
                chief.key = replace(chief.key, pers=(*chief.key.pers, sort))
            chief.bound = fact


def _give_value(fact: Fact, pers: list[Thing], story: Story) -> None:
    """A plain number is the fact's value at once. Any other amount is defined when all facts are in."""
    amount = (fact.thing.amount if fact.thing else None) or Amount("vague")
    plain = amount.kind == "number" and amount.number is not None
    fractional = plain and amount.number is not None and amount.number.value.denominator > 1
    fact.value = story.variable(fact.key, whole=False if fractional else None)
    divisors = [
        per.amount.number
        for per in pers
        if per.amount and per.amount.number and per.determiner != "each" and has_amount(per)
    ]
    if plain and amount.number and not amount.direction:
        value = story.number(amount.number)
        for divisor in divisors:
            value /= story.number(divisor)
        story.relate(fact.value, value, "divide" if divisors else "state", "stated amount", fact.place)
    elif divisors:
        raise unsupported("comparison of rates", fact.place)


def _mirror(fact: Fact, cast: Cast) -> None:
    """What one gives, another gets; what one takes from another, that one loses."""
    key = fact.key
    giving = key.role in ("transfer", "sell", "pay") or key.verb == "give away"
    family = "to" if giving else "from" if key.role in ("take", "gain", "buy") else ""
    for tag in key.tags:
        if tag.family == family and not tag.members and tag.head:
            other = cast.people.get(tag.head) or replace(tag, family="thing", text=tag.text.partition(" ")[2])
            if other.family == "thing" and not giving:
                continue
            tags = [one for one in key.tags if one is not tag]
            if key.owner and key.owner != EVERYONE:
                tags.append(
                    replace(
                        key.owner,
                        family="from" if giving else "to",
                        text=f"{'from' if giving else 'to'} {key.owner.text}",
                    )
                )
            verb, role = ("get", "gain") if giving else ("give", "transfer")
            mirrored = replace(key, verb=verb, role=role, owner=other, tags=tuple(tags))
            cast.story.add(
                Fact(
                    mirrored,
                    fact.value,
                    fact.moment,
                    fact.place,
                    parents=(fact,),
                    flags={"mirror", *fact.flags - {"part"}},
                )
            )
