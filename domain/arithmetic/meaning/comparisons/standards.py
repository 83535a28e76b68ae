"""Reads a standard ("than Bo", "as he did on Monday") as the host's key with something put in its place."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...refusals import RefusedError, unsupported
from ...syntax import Amount, Clause, Part, Thing, Verb, has_amount
from ..clauses.nominals import as_clause, is_nominal
from ..facts.calendar import is_one, period_before
from ..facts.cast import Cast, content_words
from ..facts.distribution import per_sort
from ..facts.frames import Frame, add_parts, frame_of
from ..keys import Key, Sort, Tag
from .ages import shift_of

Reading = list[Key]
"""The keys whose amounts add up to what a standard names."""


def readings_of(compared: Clause, host: Key, cast: Cast) -> list[Reading]:
    """Each way to read a standard, the likeliest first."""
    host = replace(host, marks=host.marks & {"start", "question"})
    if compared.verb and compared.verb.lemma == "leave" and not compared.parts and host.role != "depart":
        compared = replace(compared, verb=Verb("have", compared.verb.tense), parts=(Part("mark", "left"),))
    earlier = next((part.thing for part in compared.parts if part.role == "earlier"), None)
    if earlier:
        return _at_earlier_times(compared, earlier, host, cast)
    compared = _unfolded(compared, host, cast)
    if compared.subject and is_nominal(compared.subject):
        named = replace(compared.subject, parts=compared.subject.parts + compared.parts)
        clause = as_clause(named, Thing(amount=Amount("asked")), cast)
        compared = replace(clause, verb=clause.verb or compared.verb)
    asked = compared.subject and compared.subject.amount and compared.subject.amount.kind == "asked"
    subject = None if asked else compared.subject
    frame = _frame(compared if asked else replace(compared, subject=None), cast)
    keys = _with_sorts(_with_setting(host, frame, compared, cast), frame, cast)
    if subject is None:
        return [keys]
    if subject.kind == "pronoun" and subject.head in ("that", "this", "there"):
        return [[replace(key, marks=key.marks | {"previous"}) if subject.head != "there" else key for key in keys]]
    if subject.determiner == "each" and subject.kind == "pronoun":
        raise unsupported("comparison with each of several", cast.place)
    if has_amount(subject):
        return [_as_owner(keys, _others(subject, host, cast))]
    readings = _with_subject(subject, keys, host, cast, has_verb=bool(compared.verb and compared.verb.lemma != "be"))
    if compared.verb and compared.verb.lemma == "have" and not frame.objects and _is_perfect(host, cast):
        return [*readings_of(replace(compared, verb=replace(compared.verb, lemma="do")), host, cast), *readings]
    return readings


def _unfolded(compared: Clause, host: Key, cast: Cast) -> Clause:
    """ "The books that Bo has" is "Bo has books". With nothing to say which, "the books" name no amount."""
    named = compared.subject
    if named is None or named.kind != "noun" or compared.verb or is_nominal(named):
        return compared
    bare, parts = replace(named, parts=()), (*named.parts, *compared.parts)
    said = parts[0].clause if parts and parts[0].role == "relative" else None
    if said and said.subject and named.plural:
        return replace(said, parts=(Part("object", thing=bare), *parts[1:]))
    if not parts and named.plural and not named.possessor and not named.amount and cast.sort(named) == host.sort:
        raise unsupported("comparison with itself", cast.place)
    return replace(compared, subject=bare, parts=parts)


def _is_perfect(host: Key, cast: Cast) -> bool:
    """After "has eaten", "than Bo has" may be short for "than Bo has eaten"."""
    own = cast.story.tokens_in(cast.place)
    return host.role != "have" and host.tense == "past" and sum(token.verb == "have" for token in own) > 1


def _others(subject: Thing, host: Key, cast: Cast) -> list[Tag]:
    """ "The other three children" are those three others whom the story gives such an amount for."""
    number = subject.amount.number if subject.amount and subject.amount.kind == "number" else None
    alike = [fact.key for fact in cast.story.facts if fact.key.verb == host.verb and not fact.has("asked", "mirror")]
    owners = list(dict.fromkeys(key.owner for key in alike if key.owner and key.owner != host.owner))
    people = all(owner.family == "person" for owner in owners) and host.owner_family == "person"
    named = cast.lexicon.is_kind_of(subject.head, "person") or cast.is_role(subject.head) or not subject.head
    if "remaining" not in subject.marks or number is None or number.value != len(owners) or not (people and named):
        raise unsupported("amount inside a comparison", cast.place)
    cast.story.confirm(number)
    return owners


def _at_earlier_times(compared: Clause, earlier: Thing, host: Key, cast: Cast) -> list[Reading]:
    times = tuple(_earlier_times(earlier, host, cast))
    setting = Part("phrase", "on", Thing(earlier.head))
    readings = readings_of(replace(compared, parts=(setting,)), host, cast) if compared.subject else [[host]]
    return [_as_tag(keys, times, "time") for keys in readings]


def _earlier_times(earlier: Thing, host: Key, cast: Cast) -> list[Tag]:
    """The times meant by "the day before" or "the first two days", seen from the host's own time."""
    own = host.tagged("time")
    told = [tag for fact in cast.story.facts if fact.key.verb == host.verb for tag in fact.key.tagged("time")]
    times = list({tag.words: tag for tag in told if all(tag.words != one.words for one in own)}.values())
    number = earlier.amount.number if earlier.amount else None
    if number and number.value == len(times) and all(is_one(earlier.head, tag) for tag in times):
        cast.story.confirm(number)
        return times
    if not number and len(own) == 1:
        following = own[0].words & {"next", "following"} and times and is_one(earlier.head, times[-1])
        if before := times[-1] if following else period_before(own[0], earlier.head):
            return [before]
    raise RefusedError("no_reference", "earlier time", "Nothing says which time this is.", cast.place)


def _frame(compared: Clause, cast: Cast) -> Frame:
    """Nobody named in a standard becomes the one that later pronouns mean."""
    leaders, place = list(cast.subjects), cast.place
    frame = (
        frame_of(replace(compared, place=place), cast)
        if compared.verb
        else Frame(replace(compared, place=place), Verb("be"))
    )
    if not compared.verb:
        add_parts(frame, compared.parts, cast)
    cast.subjects = leaders
    return frame


def _with_setting(host: Key, frame: Frame, compared: Clause, cast: Cast) -> Key:
    families = {tag.family for tag in frame.tags}
    if host.is_money and families & {"place", "for", "what"}:
        families |= {"place", "for", "what"}
    tags = (*(tag for tag in host.tags if tag.family not in families), *frame.tags)
    key = replace(host, tags=tags, marks=host.marks | (frame.marks & {"start", "now", "left"}))
    elsewhere = [tag for tag in frame.tags if tag.family == "place" and host.owner and tag.head == host.owner.head]
    if elsewhere and host.owner_family == "thing" and host.role == "have":
        owner = replace(elsewhere[0], family="thing", text=elsewhere[0].text.partition(" ")[2])
        key = replace(key, owner=owner, tags=tuple(tag for tag in tags if tag not in elsewhere))
        tags = key.tags
    verb = compared.verb
    measuring = verb is not None and verb.lemma in ("be", "weigh", "measure") and host.role in ("have", "cost")
    if verb and verb.lemma != "do" and not measuring:
        sense, role = frame.sense, "gain" if host.is_money and frame.role == "make" else frame.role
        if host.sort.dimension == "time" and role in ("take", "pay"):
            sense, role = "spend", "plain"
        key = replace(
            key, verb=sense, role=role, negated=verb.negated, tags=tags if role == host.role else tuple(frame.tags)
        )
    return _with_time(key, frame, verb, cast)


def _with_time(key: Key, frame: Frame, verb: Verb | None, cast: Cast) -> Key:
    """A standard may have a time or a rate of its own: "as Bo is now", "as Bo was 3 years ago", "as Bo a day"."""
    frame.attribute = frame.attribute or key.attribute
    shift = shift_of(frame, cast.story)
    present = verb and verb.tense == "present" and not any(slot.amount.kind == "asked" for slot in frame.slots)
    now = "now" in frame.marks or any(tag.head == "today" for tag in frame.tags)
    if shift or now or (present and key.attribute == "age" and "then" not in frame.marks):
        key = replace(key, shift=shift, tense="present")
    pers = [*frame.pers, *(per for slot in frame.slots for per in slot.pers)]
    return replace(key, pers=tuple(per_sort(per, cast) for per in pers)) if pers else key


def _with_sorts(key: Key, frame: Frame, cast: Cast) -> Reading:
    sorts = [key.sort]
    for slot in frame.slots:
        amount, thing = slot.amount, slot.thing
        if amount.kind != "asked" and has_amount(thing):
            raise unsupported("amount inside a comparison", cast.place)
        if amount.kind == "asked" and (thing.head or thing.members):
            sorts = [_other_sort(replace(one, amount=amount), key.sort, cast) for one in thing.members or (thing,)]
        if amount.kind == "asked" and amount.attribute not in ("", "price"):
            sorts = [
                key.sort if key.attribute else Sort(dimension=cast.lexicon.dimensions[amount.attribute], mass=True)
            ]
            key = replace(key, attribute=amount.attribute, verb="have", role="have")
    for thing in frame.objects:
        if thing.kind == "noun" and thing.plural:
            sorts = [_other_sort(thing, key.sort, cast)]
            key = replace(key, tags=tuple(tag for tag in key.tags if tag.words != content_words(thing)))
    return [replace(key, sort=sort) for sort in sorts]


def _with_subject(subject: Thing, keys: Reading, host: Key, cast: Cast, *, has_verb: bool) -> list[Reading]:
    """The noun phrase of a standard may stand in for the owner, the things counted, or a tag."""
    unchanged = all(_says_the_same(key, host) for key in keys)
    if subject.head in ("his", "hers") or (not subject.head and subject.possessor and not subject.words):
        possessor = cast.tag(
            subject.possessor or replace(subject, head="him" if subject.head == "his" else "her"),
            cast.people.get(host.person) if unchanged else None,
        )
        owned = host.owner and replace(
            host.owner, possessor=possessor.head, text=f"{possessor.text}'s {host.owner.head}"
        )
        return [[replace(key, owner=owned if host.owner_family == "thing" else possessor) for key in keys]]
    relative = subject.possessor is not None and "'s" in host.person
    named = cast.tag(subject, host.owner if unchanged and (subject.kind == "pronoun" or relative) else None)
    tags = named.members or (named,)
    if not subject.head and not subject.members and host.owner and host.owner_family == "thing":
        tags = (replace(named, words=named.words | {host.owner.head}, head=host.owner.head),)
    as_owner = _as_owner(keys, tags)
    if all(cast.lexicon.is_a(tag.head, "time") for tag in tags):
        return [_as_tag(keys, tags, "time")]
    if has_verb or host.attribute == "age":
        return [as_owner]
    families = dict.fromkeys(tag.family for tag in host.tags if tag.family != "time" and tag in keys[0].tags)
    people = all(tag.family in ("person", "group") for tag in tags)
    as_tags = [
        _as_tag(keys, tags, family) for family in families if not people or family in ("to", "from", "for", "place")
    ]
    counted = (
        not host.attribute
        and not (host.is_money or host.role == "cost")
        and (not people or (subject.kind == "name" and subject.head.endswith("s")))
    )
    as_sort = [_as_sort(keys, subject, cast)] if counted else []
    return (
        [as_owner, *as_sort, *as_tags]
        if people or (host.owner_family == "thing" and not subject.plural)
        else [*as_sort, as_owner, *as_tags]
    )


def _says_the_same(key: Key, host: Key) -> bool:
    same_sort = key.sort.head in ("", host.sort.head) or not host.sort.head
    return (
        same_sort
        and (key.sort.words, key.sort.content) == (host.sort.words, host.sort.content)
        and (key.verb, key.tags, key.shift) == (host.verb, host.tags, host.shift)
        and key.marks == host.marks
    )


def _as_owner(keys: Reading, tags: Sequence[Tag]) -> Reading:
    return [replace(key, owner=tag, marks=key.marks | {"exactly"}) for key in keys for tag in tags]


def _as_tag(keys: Reading, tags: tuple[Tag, ...], family: str) -> Reading:
    return [
        replace(key, tags=(*(own for own in key.tags if own.family != family), replace(tag, family=family)))
        for key in keys
        for tag in tags
    ]


def _as_sort(keys: Reading, subject: Thing, cast: Cast) -> Reading:
    return [
        replace(
            key,
            sort=_other_sort(thing, key.sort, cast),
            owner=cast.tag(thing.possessor) if thing.possessor else key.owner,
        )
        for key in keys
        for thing in subject.members or (subject,)
    ]


def _other_sort(thing: Thing, host: Sort, cast: Cast) -> Sort:
    """In "more red pens than blue" and "more cups of flour than sugar" the noun carries over."""
    sort = cast.sort(thing)
    if not sort.head and not sort.dimension:
        return replace(host, words=sort.words)
    if sort.head == host.head or sort.content or sort.dimension:
        return sort
    stated = [fact.key.sort for fact in cast.story.facts]
    if host.content and (sort.head in host.content or all(other.head != sort.head for other in stated)):
        return replace(host, content=sort.words | {sort.head}, text=cast.surface(thing))
    if host.words and not thing.plural and host.head:
        return replace(host, words=sort.words | {sort.head})
    return sort
