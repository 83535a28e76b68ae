"""What a part is a part of, and what "the rest" is the rest of."""

from msgspec.structs import replace

from ..refusals import RefusedError, ambiguous, unsupported
from ..syntax import Thing
from .cast import Cast, content_words
from .ellipsis import has_amount
from .keys import GAINS, LOSSES, START, Fact, Key, Tag
from .labels import fit
from .matching import overlaps, within
from .sorts import innermost
from .stocks import amount_of, held
from .story import Story


def note_whole(fact: Fact, cast: Cast) -> None:
    """Completes the key of a part's whole: whose it is, which ones, and how many if that is said here."""
    if fact.whole is None or fact.thing is None or fact.thing.whole is None:
        return
    story, whole = cast.story, innermost(fact.thing)
    owner = cast.tag(whole.possessor or whole) if whole.possessor or whole.head in ("his", "hers") else None
    key = replace(fact.whole, owner=owner if owner and owner.words else None)
    number = whole.amount.number if whole.amount and whole.amount.kind == "number" and has_amount(whole) else None
    if number is not None and whole.determiner:
        if any(
            other.number and other.number.value == number.value and other.key.sort.head == key.sort.head
            for other in story.facts
            if other is not fact
        ):
            story.confirm(number)
        else:
            value = story.derive(key, story.number(number), "state", "stated amount", fact.place)
            story.add(Fact(key, value, fact.moment - 0.1, fact.place, whole))
        fact.thing = replace(fact.thing, whole=replace(whole, amount=None))
    tags: list[Tag] = []
    for part in fact.thing.parts:
        clause = part.clause if part.role == "relative" else None
        things = [inner.thing for inner in clause.parts] if clause else [part.thing] if part.word == "with" else []
        tags += [Tag("what", content_words(thing)) for thing in things if thing]
        if clause and clause.subject and fact.key.person and cast.tag(clause.subject).head != fact.key.person:
            raise unsupported("part of another's amount", fact.place)
        if clause and clause.verb and clause.verb.lemma not in ("be", "have") and not clause.subject:
            tags.append(Tag("what", frozenset((clause.verb.lemma,))))
    fact.whole = replace(key, tags=tuple(tags))


def whole_of(story: Story, fact: Fact, thing: Thing) -> Fact:
    whole = thing.whole or thing
    key = fact.whole or Key(fact.key.sort)
    if key.is_money and not key.sort.head:
        key = replace(key, sort=next((one.key.sort for one in story.facts if one.key.sort.head == "dollar"), key.sort))
    if (
        key.owner
        and fact.key.owner_family == "person"
        and fact.key.role in LOSSES
        and not key.owner.same(fact.key.owner)
    ):
        holds = any(other.is_state and other.key.owner == fact.key.owner for other in story.facts)
        if holds:
            raise ambiguous("whose things", "This may be a part of either one's things.", fact.place)
    if any(other.key.pers == fact.key.pers for other in story.facts if other.moment < fact.moment):
        key = replace(key, pers=fact.key.pers)
    left = "remaining" in whole.marks or any(part.word == "left" for part in thing.parts) or _has_left(thing)
    if left or any(one.amount and one.amount.kind == "rest" for one in (thing, whole)):
        return _rest(story, fact, key)
    later = [
        other
        for other in story.facts
        if other.moment >= fact.moment and (other.has("part") or not other.is_state or other.marked("left"))
    ]
    key, taken = _which_part(story, fact, key, innermost(thing)), _taken_alongside(story, fact, key)
    found = amount_of(
        story, key, fact.moment, fact.place, [*taken, *(other for other in story.facts if other.moment >= fact.moment)]
    )
    found = found or amount_of(story, key, fact.moment, fact.place, [*later, *taken])
    if (
        found
        and found.has("sum")
        and any(len({fit(tag, one, story.lexicon) for one in found.parents}) > 1 for tag in fact.key.labels)
    ):
        raise ambiguous(
            "part of one or of all", "This may be a part of one of these amounts or of them all.", fact.place
        )
    narrower = found is not None and not any(
        within(key.sort, one.key.sort, story.lexicon) for one in (found, *found.parents) if not one.has("sum")
    )
    if found and narrower and (not found.has("sum") or fact.key.sort != key.sort):
        raise RefusedError("no_reference", "whole not known in full", "Only some of the whole is stated.", fact.place)
    if found is not None:
        return found
    if any(
        other.is_state
        and other.key.person == fact.key.person != ""
        and other.moment < fact.moment
        and other.key.sort == key.sort
        for other in story.facts
    ):
        raise unsupported("part of an amount that is only compared", fact.place)
    if innermost(thing).kind == "pronoun" or key.tags or not key.sort.head:
        raise RefusedError("no_reference", "part of nothing", "Nothing says what this is a part of.", fact.place)
    return story.unstated(replace(key, marks=frozenset(("start",))), START, fact.place)


def _has_left(thing: Thing) -> bool:
    return any(part.clause and part.clause.verb and part.clause.verb.lemma == "leave" for part in thing.parts)


def _rest(story: Story, fact: Fact, key: Key) -> Fact:
    """Parts that are only described, as "4 are blue" is, come out of the whole even if they are named later."""
    lexicon = story.lexicon
    described = [
        other
        for other in story.facts
        if fact.is_state
        and other.is_state
        and not other.has("part")
        and not overlaps(other.key.sort, fact.key.sort, lexicon)
    ]
    described = [
        other for other in described if all(story.mentions(word, fact.place[0]) for word in other.key.sort.words)
    ]
    described += [
        other
        for other in story.facts
        if other.is_state and other.key.sort == key.sort and not other.has("part") and not other.marked("left", "now")
    ]
    later = [other for other in story.facts if other.moment >= fact.moment and other not in described]
    if any(other.moment > fact.moment and other.has("agents") and other.key.sort == key.sort for other in story.facts):
        raise unsupported("the rest before its other parts", fact.place)
    kept = [other for other in story.facts if other.amount.kind == "rest" and other.moment < fact.moment]
    found = held(story, replace(key, marks=frozenset(("remaining",))), fact.moment, fact.place, later)
    if found is None or not found.has("stock") or any(overlaps(other.key.sort, key.sort, lexicon) for other in kept):
        raise RefusedError("no_reference", "the rest", "Nothing earlier says what this is the rest of.", fact.place)
    return found


def _taken_alongside(story: Story, fact: Fact, key: Key) -> list[Fact]:
    """Earlier losses to leave out, when a fraction is of the amount at first and not of what is left."""
    taken = [
        other for other in story.facts if other.moment < fact.moment and not other.key.pers and not other.has("mirror")
    ]
    taken = [other for other in taken if other.key.role in LOSSES or (other.has("part") and other.key.role in GAINS)]
    taken = [
        other
        for other in taken
        if overlaps(other.key.sort, key.sort, story.lexicon)
        and (key.owner is None or other.key.person in ("", key.owner.head))
    ]
    if not taken:
        return []
    if (
        key.owner
        and any(other.key.person not in ("", key.owner.head) for other in story.facts if other.is_state)
        and any(other.standard for other in story.facts if other.key.person == key.owner.head)
    ):
        raise unsupported("part of an amount that is only compared", fact.place)
    together = all(other.has("part") for other in taken) and ". " not in story.text[taken[0].place[0] : fact.place[0]]
    original = fact.thing is not None and "start" in innermost(fact.thing).marks
    if (together and not fact.marked("then")) or original:
        return taken
    return story.choose([taken, []], ["of the amount at first", "of what is left"], fact.place)


def _which_part(story: Story, fact: Fact, key: Key, whole: Thing) -> Key:
    """After "half are boys", "a third of them" in a new sentence may be of the boys or of everyone."""
    parts = [
        other
        for other in story.facts
        if other.moment < fact.moment and other.has("part") and other.key.role not in LOSSES
    ]
    apart = parts and ". " in story.text[parts[-1].place[0] : fact.place[0]]
    pointing = whole.kind == "pronoun" or whole.determiner in ("that", "this")
    written = {token.text for token in story.tokens if fact.place[0] <= token.start < fact.place[1]}
    pointing = pointing and not written.isdisjoint((whole.head, whole.determiner))
    if (
        parts
        and pointing
        and not key.tags
        and (apart or whole.head in ("those", "these"))
        and within(parts[-1].key.sort, key.sort, story.lexicon)
    ):
        raise ambiguous("part of a part", "This may be a part of the whole or of the part just named.", fact.place)
    return key
