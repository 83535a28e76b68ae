"""Defines the amounts that are given in terms of others: comparisons, fractions of a whole, and the rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..algebra import ONE, Expr, total
from ..refusals import Place, RefusedError, ambiguous, unsupported
from ..syntax import Amount, Clause, Part, Thing, Verb
from .ages import age, shift_of
from .cast import Cast, content_words
from .ellipsis import has_amount
from .frames import Frame, add_parts, frame_of
from .keys import END, NO_WORDS, START, Fact, Key, Sort, Tag
from .matching import GAINS, LOSSES, fit, overlaps, usual, within
from .nominals import as_clause, is_nominal
from .statements import is_comparison
from .stocks import amount_of, held, unknown_value
from .story import Story
from .totals import add_up, alternatives, in_unit, members

_TIMES_MORE = '"N times more" is read as N times as many.'


class Term:
    """How an amount is worked out from what it refers to. It is built when its clause is read, since pronouns mean
    what they mean there, and valued when all the facts are in."""

    def __init__(self, thing: Thing, standard: Part | None, host: Key, cast: Cast) -> None:
        self.thing = thing
        self.amount = thing.amount or Amount("scale")
        self.place = cast.place
        self.inner: Term | None = None
        self.keys: list[list[Key]] = []
        self.implicit = False
        compared = standard.clause if standard else None
        whole = thing.whole if thing.whole and self.amount.kind == "scale" else None
        if whole is not None and has_amount(whole) and whole.amount and whole.amount.kind == "number" and not compared:
            self.inner = Term(whole, None, host, cast)
        elif whole is not None and (
            is_comparison(whole) or compared or (self.amount.number and self.amount.number.form == "multiple")
        ):
            self._refer(whole, compared, host, cast)
        elif compared and compared.subject and has_amount(compared.subject) and compared.subject.determiner != "the":
            self._nest(compared, host, cast)
        elif compared:
            self.keys = reference_keys(compared, host, cast)
        elif self.amount.direction or (self.amount.kind in ("scale", "even") and whole is None):
            self.implicit = True

    def _nest(self, compared: Clause, host: Key, cast: Cast) -> None:
        thing = compared.subject or Thing()
        standard = next((part for part in compared.parts if part.role == "standard"), None)
        others = tuple(part for part in compared.parts if part is not standard)
        if others and thing.whole:
            thing = replace(thing, whole=replace(thing.whole, parts=thing.whole.parts + others))
        elif others:
            raise unsupported("nested comparison", self.place)
        if thing.whole and not is_comparison(thing.whole):
            self.inner = Term(replace(thing, whole=None), Part("standard", clause=Clause(thing.whole)), host, cast)
        else:
            self.inner = Term(thing, standard, host, cast)

    def _refer(self, whole: Thing, compared: Clause | None, host: Key, cast: Cast) -> None:
        pointing = whole.head in ("that", "this") or whole.determiner in ("that", "this")
        if compared:
            self.keys = reference_keys(compared, host, cast)
        elif pointing and not whole.parts:
            self.implicit = True
        else:
            self.keys = reference_keys(Clause(whole), host, cast)
            same = [
                keys
                for keys in self.keys
                if len(keys) == 1
                and keys[0].owner == host.owner
                and keys[0].tags == host.tags
                and overlaps(keys[0].sort, host.sort, cast.lexicon)
                and within(keys[0].sort, host.sort, cast.lexicon)
                and keys[0].shift == host.shift
                and keys[0].verb == host.verb
                and keys[0].attribute == host.attribute
            ]
            if same and not whole.possessor and not whole.parts:
                self.keys, self.implicit = [], True


def reference_keys(compared: Clause, host: Key, cast: Cast) -> list[list[Key]]:
    """Each way to read a standard, as the keys to add up: the host's key with what the standard says instead."""
    subject, place = compared.subject, cast.place
    host = replace(
        host, marks=host.marks & {"start", "question"}, tags=tuple(replace(tag, text=tag.text) for tag in host.tags)
    )
    leaders = list(cast.subjects)
    if subject and is_nominal(subject):
        named = as_clause(replace(subject, parts=subject.parts + compared.parts), Thing(amount=Amount("asked")), cast)
        compared = replace(named, verb=named.verb or compared.verb)
        subject = (
            compared.subject
            if not (compared.subject and compared.subject.amount and compared.subject.amount.kind == "asked")
            else None
        )
    frame = (
        frame_of(replace(compared, subject=None if subject else compared.subject, place=place), cast)
        if compared.verb
        else Frame(compared, Verb("be"))
    )
    if not compared.verb:
        add_parts(frame, compared.parts, cast)
    cast.subjects = leaders
    key = _overridden(host, frame, compared, cast)
    sorts = [key.sort]
    for slot in frame.slots:
        amount = slot.thing.amount
        if amount is None or amount.kind != "asked":
            if has_amount(slot.thing):
                raise unsupported("amount inside a comparison", place)
            continue
        if slot.thing.head or slot.thing.members:
            sorts = [cast.sort(replace(thing, amount=amount)) for thing in slot.thing.members or (slot.thing,)]
        if amount.attribute and amount.attribute != "price":
            key = replace(key, attribute=amount.attribute, verb="have", role="have")
            sorts = [
                sort
                if host.attribute or sort.dimension
                else Sort(dimension=cast.lexicon.dimensions[amount.attribute], mass=True)
                for sort in sorts
            ]
    for thing in frame.objects:
        if thing.kind == "noun" and thing.plural:
            sorts = [cast.sort(thing)]
            key = replace(key, tags=tuple(tag for tag in key.tags if tag.words != content_words(thing)))
    keys = [replace(key, sort=sort) for sort in sorts]
    if subject is None:
        return [keys]
    return [[one for key in keys for one in reading(key)] for reading in _readings(subject, compared, host, cast)]


def _overridden(host: Key, frame: Frame, compared: Clause, cast: Cast) -> Key:
    families = {tag.family for tag in frame.tags}
    if families & {"place", "for", "what"} and host.sort.dimension == "money":
        families |= {"place", "for", "what"}
    key = replace(
        host,
        tags=(*(tag for tag in host.tags if tag.family not in families), *frame.tags),
        marks=host.marks | (frame.marks & {"start", "now", "left"}),
    )
    verb = compared.verb
    if verb and not (verb.lemma == "do" or (verb.lemma == "be" and host.role in ("have", "cost"))):
        role = frame.role if not (host.sort.dimension == "money" and frame.role == "make") else "gain"
        sense = "spend" if host.sort.dimension == "time" and role in ("take", "pay") else frame.sense
        key = replace(
            key,
            verb=sense,
            role="plain" if sense == "spend" and host.sort.dimension == "time" else role,
            negated=verb.negated,
        )
        if role != host.role:
            key = replace(key, tags=tuple(frame.tags))
    if host.attribute == "age":
        frame.attribute = "age"
    shift = shift_of(frame, cast.story)
    if (
        shift
        or "now" in frame.marks
        or (verb and verb.tense == "present" and compared.subject and not is_nominal(compared.subject))
    ):
        key = replace(key, shift=shift, tense=verb.tense if verb and shift else "present")
    if frame.pers:
        key = replace(key, pers=tuple(Sort(per.head, dimension=cast.lexicon.dimension(per.head)) for per in frame.pers))
    return key


def _readings(subject: Thing, compared: Clause, host: Key, cast: Cast):
    """What the noun phrase of a standard may stand in for: the owner, the things counted, or a tag."""
    lexicon = cast.lexicon
    things = subject.members or (subject,)
    if subject.head in ("that", "this", "there") and subject.kind == "pronoun":
        return [lambda key: [replace(key, marks=key.marks | {"previous"}) if subject.head != "there" else key]]
    if subject.head in ("his", "hers") or (not subject.head and subject.possessor and not subject.words):
        possessor = cast.tag(
            subject.possessor or subject,
            host.owner if host.owner and host.owner.family == "person" else cast.people.get(host.person),
        )
        owner = (
            replace(host.owner, possessor=possessor.head, text=f"{possessor.text}'s {host.owner.head}")
            if host.owner and host.owner.family == "thing"
            else possessor
        )
        return [lambda key: [replace(key, owner=owner)]]
    same_owner = bool(
        compared.verb
        and (
            compared.parts
            or compared.verb.lemma != "do"
            and compared.verb.lemma != cast.story.lexicon.synonyms.get(host.verb, host.verb)
            and compared.verb.lemma != "be"
        )
    )
    if (
        same_owner
        and subject.kind == "pronoun"
        and host.owner
        and host.owner.family == "person"
        and cast.is_person(subject)
    ):
        tag = cast.tag(subject)
    else:
        tag = cast.tag(
            subject,
            host.owner
            if subject.kind == "pronoun"
            or subject.possessor
            and subject.possessor.kind == "pronoun"
            and host.owner
            and "'s" in host.owner.head
            else None,
        )
    tags = tag.members or (tag,)
    if not subject.head and not subject.members and host.owner and host.owner.family == "thing":
        tags = (replace(tag, words=tag.words | {host.owner.head}, head=host.owner.head),)
    if subject.amount and subject.amount.number and has_amount(subject):
        raise unsupported("amount inside a comparison", cast.place)

    def as_owner(key: Key) -> list[Key]:
        return [replace(key, owner=one) for one in tags]

    def as_sort(key: Key) -> list[Key]:
        sorts = [_other_sort(cast.sort(replace(thing, amount=None)), thing, key.sort, cast) for thing in things]
        return [
            replace(key, sort=sort, owner=cast.tag(thing.possessor) if thing.possessor else key.owner)
            for sort, thing in zip(sorts, things, strict=True)
        ]

    def as_tag(family: str):
        def reading(key: Key) -> list[Key]:
            kept = tuple(one for one in key.tags if one.family != family)
            return [replace(key, tags=(*kept, replace(one, family=family))) for one in tags]

        return reading

    if all(lexicon.is_a(one.head, "time") for one in tags):
        return [as_tag("time")]
    own = {one.family for one in compared_tags(compared)}
    families = list(dict.fromkeys(one.family for one in host.tags if one.family != "time" and one.family not in own))
    if all(one.family in ("person", "group") for one in tags):
        return [
            as_owner,
            *(as_tag(family) for family in families if family in ("to", "from", "for") and not compared.verb),
            *([as_sort] if not compared.verb and subject.kind == "name" and subject.head.endswith("s") else []),
        ]
    if compared.verb and compared.verb.lemma != "be":
        return [as_owner]
    owned = host.owner is not None and host.owner.family == "thing"
    sorted_as = [as_sort] if not host.attribute and host.sort.dimension != "money" else []
    return (
        [*sorted_as, as_owner, *map(as_tag, families)] if not owned else [as_owner, *sorted_as, *map(as_tag, families)]
    )


def compared_tags(compared: Clause) -> list[Tag]:
    return []


def _other_sort(sort: Sort, thing: Thing, host: Sort, cast: Cast) -> Sort:
    """In "more red pens than blue" and "more cups of flour than sugar" the noun carries over."""
    if not sort.head:
        return replace(host, words=sort.words)
    if host.content and sort.head != host.head and not sort.content:
        counted = any(fact.key.sort.head == sort.head for fact in cast.story.facts)
        if not counted:
            return replace(host, content=sort.words | {sort.head})
    if host.words and not thing.plural and sort.head != host.head:
        return replace(host, words=sort.words | {sort.head})
    return sort


def look_up(story: Story, readings: Sequence[list[Key]], host: Fact | None, moment: float, place: Place) -> Fact:
    """The amount a standard names. Where no fact states it, it is an unknown for other clauses to settle."""
    without = [host] if host else []
    known = [keys for keys in readings if all(_is_stated(story, key, without) for key in keys)]
    keys = story.choose(
        known or readings[:1], [" and ".join(map(story.describe, keys)) for keys in known or readings[:1]], place
    )
    found = [_one(story, one, host, moment, place) for key in keys for one in alternatives(key)]
    return (
        found[0]
        if len(found) == 1
        else add_up(story, replace(keys[0], owner=None, tags=(), sort=_common(found)), found, place)
    )


def _common(facts: Sequence[Fact]) -> Sort:
    sorts = [fact.key.sort for fact in facts]
    same = all(
        sort.head == sorts[0].head or (sort.dimension and sort.dimension == sorts[0].dimension) for sort in sorts
    )
    return Sort(sorts[0].head, dimension=sorts[0].dimension) if same else Sort("item")


def _is_stated(story: Story, key: Key, without: list[Fact]) -> bool:
    if key.attribute == "age" or "previous" in key.marks:
        return True
    aside = set(story.set_aside)
    found = all(
        any(_names(story, one, fact) for fact in members(story, _essential(story, one, without), without))
        for one in alternatives(key)
    )
    story.set_aside = aside
    return found


def _names(story: Story, key: Key, fact: Fact) -> bool:
    return key.owner is None or key.owner.family != "thing" or fit(key.owner, fact, story.lexicon) > 0


def _essential(story: Story, key: Key, without: Sequence[Fact]) -> Key:
    """Drops the tags that came over from the host and that nothing else has, and takes on the rate of what is found."""
    others = [fact for fact in story.facts if fact not in without and fact.basis.isdisjoint(without)]
    host = without[0].key if without else None
    near = [
        fact
        for fact in others
        if overlaps(fact.key.sort, key.sort, story.lexicon)
        and (
            key.owner is None
            or fact.key.owner is None
            or fit(key.owner, fact, story.lexicon)
            or fact.key.person == key.owner.head
        )
    ]
    tags = tuple(
        tag
        for tag in key.tags
        if not host
        or tag not in host.tags
        or any(fit(tag, fact, story.lexicon) for fact in near)
        or (tag.family == "time" and any(other.family == "time" for fact in near for other in fact.key.tags))
    )
    key = replace(key, tags=tags)
    if host and key.owner and key.owner.family == "thing":
        key = replace(
            key,
            pers=tuple(
                replace(per, head=key.owner.head) if any("of subject" in f.flags for f in without) else per
                for per in key.pers
            ),
        )
    return key


def _one(story: Story, key: Key, host: Fact | None, moment: float, place: Place) -> Fact:
    if key.attribute == "age":
        key = replace(key, sort=Sort("year", dimension="time"))
        return Fact(key, age(story, key, place), moment, place)
    if "previous" in key.marks and host:
        return previous(story, host)
    without = [fact for fact in (host, host and host.twin) if fact]
    key = _essential(story, key, without)
    when = START if "start" in key.marks else END if "now" in key.marks else moment
    found = amount_of(story, key, when, place, without)
    if found is not None and (
        key.owner is None
        or key.owner.family != "thing"
        or any(_names(story, key, fact) for fact in (found, *found.basis, *found.parents))
    ):
        return found
    if host is None:
        raise RefusedError(
            "not_stated", "amount not stated", f"The problem does not give {story.describe(key)}.", place
        )
    sort = key.sort if key.sort.head and not key.sort.mass else _sort_in_use(story, key, host)
    if not host.key.sort.head:
        host.key = replace(host.key, sort=sort)
    return unknown_value(
        story, replace(key, sort=usual(story, sort), marks=NO_WORDS), min(moment, host.moment) - 0.01, place
    )


def _sort_in_use(story: Story, key: Key, host: Fact) -> Sort:
    sorts = {
        replace(fact.key.sort, words=NO_WORDS)
        for fact in story.facts
        if fact.key.sort.head
        and within(fact.key.sort, key.sort, story.lexicon)
        and (fact.key.verb == key.verb or key.sort.dimension)
        and "implied" not in fact.flags
    }
    if len(sorts) != 1:
        raise RefusedError(
            "no_reference", "comparison with nothing", "Nothing says what this is compared with.", host.place
        )
    return sorts.pop()


def previous(story: Story, host: Fact) -> Fact:
    """What "twice as many" is twice, when nothing says: the one earlier amount of that kind. Several are each tried."""
    key = host.key
    earlier = [
        fact
        for fact in story.facts
        if fact.place[0] < host.place[0]
        and not fact.flags & {"implied", "mirror", "merged", "asked", "partial", "stated rate"}
        and host not in fact.basis
        and not (fact.thing and fact.thing.amount and fact.thing.amount.kind == "vague")
    ]
    earlier = [
        fact
        for fact in earlier
        if (fact.key.attribute == "age") == (key.attribute == "age") and fact not in host.siblings
    ]
    alike = [fact for fact in earlier if within(fact.key.sort, key.sort, story.lexicon)]
    alike = alike or [
        fact
        for fact in earlier
        if fact.key.sort.dimension == key.sort.dimension and fact.key.verb == key.verb and not fact.parents
    ]
    alike = [fact for fact in alike if fact.key.verb == key.verb] or alike
    alike = [fact for fact in alike if len(fact.key.pers) == len(key.pers)] or alike
    if not alike:
        raise RefusedError(
            "no_reference", "comparison with nothing", "Nothing says what this is compared with.", host.place
        )
    if len(alike) > 1:
        reason = f"This could be compared with {' or with '.join(story.describe(fact.key) for fact in alike[:3])}."
        raise ambiguous("comparison with several possible references", reason, host.place)
    return alike[0]


def define(story: Story, fact: Fact, term: Term) -> None:
    amount = term.amount
    if term.implicit and amount.kind == "even":
        return
    value = _value(story, fact, term)
    if value is None:
        return
    number = amount.number
    additive = amount.kind == "number"
    share = number is not None and number.form in ("percent", "fraction")
    operation = (
        "compare_additive"
        if additive
        else "subtract"
        if amount.kind == "rest"
        else "percent"
        if share
        else "compare_multiplicative"
    )
    rule = "the rest" if amount.kind == "rest" else "part of a whole" if "part" in fact.flags else "comparison"
    assumption = _TIMES_MORE if number and number.form == "multiple" and amount.direction else ""
    story.relate(fact.value, value, operation, rule, fact.place, assumption=assumption)


def _value(story: Story, fact: Fact, term: Term) -> Expr | None:
    amount, number = term.amount, term.amount.number
    if amount.kind == "number" and not amount.direction and number:
        return story.convert(story.number(number), term.thing.head, fact.key.sort.head, fact.place)
    if term.inner:
        base = _value(story, fact, term.inner)
        if base is None:
            return None
    else:
        source = (
            previous(story, fact)
            if term.implicit
            else look_up(story, term.keys, fact, fact.moment, fact.place)
            if term.keys
            else _whole(story, fact, term.thing)
        )
        _adopt(story, fact, source)
        base = in_unit(story, source, fact.key)
    if number is None:
        return base
    given = story.number(number)
    if amount.kind == "number":
        return base + given if amount.direction > 0 else base - given
    if number.form == "percent" and amount.direction:
        return base * (ONE + given if amount.direction > 0 else ONE - given)
    return given * base


def _adopt(story: Story, fact: Fact, source: Fact) -> None:
    """An amount given by comparison is in the unit, and at the rate, of what it is compared with."""
    own, other = fact.key.sort, source.key.sort
    if not own.head or own.mass:
        fact.key = replace(
            fact.key,
            sort=replace(
                other,
                words=own.words or other.words,
                content=(own.content | {own.head} - {""})
                if own.head and other.content and own.head not in other.content
                else other.content,
            ),
        )
        story.unknowns[fact.value.op] = story.unknown(fact.key)
    elif own.dimension != other.dimension and (own.dimension or other.dimension):
        raise RefusedError(
            "unit_mismatch", "mixed units", "This compares amounts in different kinds of unit.", fact.place
        )
    if len(source.key.pers) != len(fact.key.pers) or any(
        a.head != b.head and (a.dimension or b.dimension) for a, b in zip(source.key.pers, fact.key.pers, strict=True)
    ):
        raise unsupported("comparison of a rate with an amount", fact.place)


def _whole(story: Story, fact: Fact, thing: Thing) -> Fact:
    """What a fraction is a fraction of, or what the rest is the rest of."""
    whole = thing.whole or thing
    rest = (
        (whole.amount is not None and whole.amount.kind == "rest")
        or "remaining" in whole.marks
        or (thing.amount and thing.amount.kind == "rest")
    )
    inner = whole.whole or whole
    sort = fact.wholesort if fact.wholesort is not None else fact.key.sort
    owner = fact.whole_owner
    tags = tuple(Tag("what", words) for words in fact.whole_tags)
    key = Key(
        sort,
        owner=owner,
        tags=tags,
        pers=fact.key.pers
        if any(other.key.pers == fact.key.pers for other in story.facts if other.moment < fact.moment)
        else (),
    )
    later = [
        other
        for other in story.facts
        if other.moment >= fact.moment
        and ("part" in other.flags or not other.is_state or rest or "left" in other.key.marks)
    ]
    if rest:
        found = held(story, replace(key, marks=frozenset(("remaining",))), fact.moment, fact.place, later)
        if found is None or "stock" not in found.flags:
            raise RefusedError("no_reference", "the rest", "Nothing earlier says what this is the rest of.", fact.place)
        return found
    taken = [
        other
        for other in story.facts
        if other.moment < fact.moment
        and not other.key.pers
        and (other.key.role in LOSSES or ("part" in other.flags and other.key.role in GAINS))
        and overlaps(other.key.sort, sort, story.lexicon)
        and "mirror" not in other.flags
        and (owner is None or other.key.person in ("", owner.head))
    ]
    if taken:
        together = (
            all("part" in other.flags for other in taken)
            and "then" not in fact.key.marks
            and _same_sentence(story, taken[0].place, fact.place)
        )
        if (
            together
            or "start" in inner.marks
            or story.choose([True, False], ["of the amount at first", "of what is left"], fact.place)
        ):
            later += taken
    earlier = [
        other
        for other in story.facts
        if other.moment < fact.moment
        and "part" in other.flags
        and other.key.sort == sort
        and not tags
        and other.key.role in ("plain", "progress", "other", "share", "have")
    ]
    if earlier and inner.kind == "pronoun" and inner.head in ("those", "these"):
        raise ambiguous("part of a part", "This may be a part of the whole or of the part just named.", fact.place)
    found = amount_of(story, key, fact.moment, fact.place, later)
    if found is not None:
        return found
    if not sort.head or inner.kind == "pronoun":
        raise RefusedError("no_reference", "part of nothing", "Nothing says what this is a part of.", fact.place)
    return unknown_value(story, replace(key, owner=owner, marks=frozenset(("start",))), START, fact.place)


def _same_sentence(story: Story, one: Place, other: Place) -> bool:
    return ". " not in story.text[one[0] : other[0]]
