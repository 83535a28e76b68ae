"""Finds what a share is a share of."""

from msgspec.structs import replace

from ...refusals import RefusedError, ambiguous, unsupported
from ...syntax import Thing, has_amount
from ..facts.cast import Cast, content_words
from ..facts.sorts import innermost
from ..keys import CHANGES, GAINS, LOSSES, NO_WORDS, START, Fact, Key, Tag
from ..story import Story
from ..sums.labels import fit
from ..sums.matching import overlaps, within
from ..sums.stocks import amount_of
from ..sums.totals import add_up
from .remainders import rest_of

_THOSE = frozenset(("those", "these"))


def note_whole(fact: Fact, cast: Cast) -> None:
    """Completes the key of a part's whole: whose it is, which ones, and how many if that is said here."""
    if fact.whole is None or fact.thing is None or fact.thing.whole is None:
        return
    story, whole = cast.story, innermost(fact.thing)
    owner = cast.tag(whole.possessor or whole) if whole.possessor or whole.head in ("his", "hers") else None
    owner = owner or (_last_holder(story, fact) if whole.kind == "pronoun" else None)
    key = replace(fact.whole, owner=owner if owner and owner.words else None)
    if key.owner and key.owner_family == "person" and fact.is_state and fact.key.owner is None:
        story.rekey(fact, replace(fact.key, owner=key.owner))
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
    words = NO_WORDS if _is_of_the_rest(fact.thing) else _qualifying_words(fact.thing)
    fact.whole = replace(key, tags=(Tag("what", words),) if words else ())


def _last_holder(story: Story, fact: Fact) -> Tag | None:
    """Where several people have such things, "half of them" are those of the one who was last said to have some."""
    sort = (fact.whole or fact.key).sort
    held = [one for one in story.facts if one.moment < fact.moment and overlaps(one.key.sort, sort, story.lexicon)]
    held = [one for one in held if (one.is_state or one.key.role in GAINS) and not one.has("part")]
    if len({one.key.owner for one in held}) < 2 or held[-1].key.owner_family != "person":
        return None
    same_sentence = story.adjoins(held[-1], fact)
    return (
        held[-1].key.owner if held[-1].key.owner == fact.key.owner or (same_sentence and not fact.key.owner) else None
    )


def whole_of(story: Story, fact: Fact, thing: Thing) -> Fact:
    """The amount that a fraction is taken of, or that "the rest" names."""
    fact.taken_of = _whole(story, fact, thing)
    return fact.taken_of


def _whole(story: Story, fact: Fact, thing: Thing) -> Fact:
    key = _whole_key(story, fact)
    words = _qualifying_words(thing)
    if _is_of_the_rest(thing):
        if words - {"leave", "remain"}:
            raise unsupported("qualified whole", fact.place)
        return rest_of(story, fact, key)
    if words:
        return _qualified(story, fact, key, words)
    return (
        _part_pointed_to(story, fact, key, innermost(thing))
        or _stated_whole(story, fact, key)
        or _unknown_whole(story, fact, key)
    )


def _whole_key(story: Story, fact: Fact) -> Key:
    """Money is in the story's dollars, and a share of a rate is at that rate."""
    key = fact.whole or Key(fact.key.sort)
    if key.is_money and not key.sort.head:
        key = replace(key, sort=next((one.key.sort for one in story.facts if one.key.sort.head == "dollar"), key.sort))
    anothers = key.owner and fact.key.owner_family == "person" and not key.owner.same(fact.key.owner)
    has_own = any(other.is_state and other.key.owner == fact.key.owner for other in story.facts)
    if anothers and has_own and fact.key.role in LOSSES:
        raise ambiguous("whose things", "This may be a part of either one's things.", fact.place)
    at_rate = any(other.key.pers == fact.key.pers for other in story.facts if other.moment < fact.moment)
    return replace(key, pers=fact.key.pers) if at_rate else key


def _stated_whole(story: Story, fact: Fact, key: Key) -> Fact | None:
    """The whole as it is told before the share, or failing that after it."""
    taken = [*_taken_alongside(story, fact, key), *(one for one in story.facts if fact.twin is one or one.twin is fact)]
    later = [other for other in story.facts if other.moment >= fact.moment]
    outcomes = [other for other in later if not _may_be_the_whole(other, fact)]
    found = amount_of(story, key, fact.moment, fact.place, [*taken, *later])
    found = found or amount_of(story, key, fact.moment, fact.place, [*outcomes, *taken])
    if found is not None:
        _require_all_of_it(story, fact, key, found)
    return found


def _require_all_of_it(story: Story, fact: Fact, key: Key, found: Fact) -> None:
    """The amount found must be neither more nor less than what the share is of."""
    lexicon, summed = story.lexicon, found.has("sum")
    one_of_them = summed and any(len({fit(tag, one, lexicon) for one in found.parents}) > 1 for tag in fact.key.labels)
    in_one_place = any(_may_narrow(story, tag) and not fit(tag, found, lexicon) for tag in fact.key.tagged("place"))
    owner = key.owner if key.owner_family == "thing" else None
    not_all_its = owner and len(found.basis) > 1 and not any(fit(owner, one, lexicon) for one in found.basis)
    if one_of_them or in_one_place or not_all_its:
        reason = "This may be a part of one of these amounts or of them all."
        raise ambiguous("part of one or of all", reason, fact.place)
    covered = any(within(key.sort, one.key.sort, lexicon) for one in (found, *found.parents) if not one.has("sum"))
    if not covered and not (summed and fact.key.sort == key.sort):
        raise RefusedError("no_reference", "whole not known in full", "Only some of the whole is stated.", fact.place)


def _unknown_whole(story: Story, fact: Fact, key: Key) -> Fact:
    """What there was at first, for other facts to fix."""
    earlier = [other for other in story.facts if other.is_state and other.moment < fact.moment]
    if any(other.key.person == fact.key.person != "" and other.key.sort == key.sort for other in earlier):
        raise unsupported("part of an amount that is only compared", fact.place)
    if not key.sort.head:
        raise RefusedError("no_reference", "part of nothing", "Nothing says what this is a part of.", fact.place)
    return story.unstated(replace(key, marks=frozenset(("start",))), START, fact.place)


def _may_narrow(story: Story, place: Tag) -> bool:
    """Where each row holds so many bricks, "half of the bricks in the last row" are not half of them all."""
    return any(per.head == place.head for fact in story.facts for per in fact.key.pers) and not place.plural


def _qualifying_words(thing: Thing) -> frozenset[str]:
    """What "that sing", "with hats" or "that Tom baked" says of a whole."""
    words = NO_WORDS
    for part in (*thing.parts, *(innermost(thing).parts if thing.whole else ())):
        clause = part.clause if part.role in ("relative", "doing") and part.word != "to" else None
        if clause is None and part.word != "with":
            continue
        inner = [one.thing for one in (part, *(clause.parts if clause else ())) if one.thing]
        inner += [clause.subject] if clause and clause.subject else []
        verb = clause.verb if clause else None
        said = NO_WORDS.union(*map(content_words, inner)) | ({verb.lemma} - {"be", "have"} if verb else NO_WORDS)
        if verb and (verb.negated or (verb.lemma == "be" and not said)):
            raise unsupported("qualified whole", part.place)
        words |= said
    return words


def _qualified(story: Story, fact: Fact, key: Key, words: frozenset[str]) -> Fact:
    """A share of "the pupils who sing" is of the amount that says so, and not of all the pupils."""
    facts = [one for one in story.facts if one is not fact and fact not in one.basis and not one.key.pers]
    facts = [one for one in facts if within(one.key.sort, key.sort, story.lexicon) and not one.has("merged")]
    facts = [one for one in facts if words <= one.said() | {*one.key.verb.split()} and not one.key.negated]
    facts = [one for one in facts if one.moment < fact.moment] or [one for one in facts if not one.has("part")]
    facts = [one for one in facts if not one.has("mirror")] or facts
    if len({(one.key.verb, one.key.owner) for one in facts}) != 1 or (len(facts) > 1 and not key.is_money):
        raise RefusedError("no_reference", "qualified whole", "No one amount is given for just these.", fact.place)
    return add_up(story, replace(facts[0].key, tags=()), facts, fact.place)


def _is_of_the_rest(thing: Thing) -> bool:
    whole = thing.whole or thing
    verbs = [part.clause.verb.lemma for part in thing.parts if part.clause and part.clause.verb]
    left = "remaining" in whole.marks or any(part.word == "left" for part in thing.parts) or "leave" in verbs
    return left or any(one.amount and one.amount.kind == "rest" for one in (thing, whole))


def _may_be_the_whole(later: Fact, fact: Fact) -> bool:
    """Whether an amount stated after a part can be its whole, and is not what the part led to."""
    outcome = later.marked("now", "then") or (later.key.tense == "present" and fact.key.tense == "past")
    changed = fact.key.role in CHANGES and outcome
    return later.is_state and not (later.has("part") or later.marked("left") or changed)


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
    one_sentence = story.adjoins(taken[0], fact)
    together = all(other.has("part") for other in taken) and (one_sentence or _are_shares_of_one([*taken, fact]))
    original = fact.thing is not None and "start" in innermost(fact.thing).marks
    if (together and not fact.marked("then")) or original:
        return taken
    return story.choose([taken, []], ["of the amount at first", "of what is left"], fact.place)


def _are_shares_of_one(parts: list[Fact]) -> bool:
    """Fractions that never mention what remains are of the one whole, if there is room in it for them all."""
    numbers = [part.amount.number for part in parts if part.amount.kind == "scale" and part.thing]
    plain = not any(part.thing and _is_of_the_rest(part.thing) for part in parts)
    return plain and len(numbers) == len(parts) and sum(number.value for number in numbers if number) < 1


def _part_pointed_to(story: Story, fact: Fact, key: Key, whole: Thing) -> Fact | None:
    """After "half are boys", "a third of those" is of the boys. "Of them" may be of the boys or of everyone."""
    parts = [one for one in story.facts if one.moment < fact.moment and one.has("part") and not one.parents]
    parts = [one for one in parts if one.key.role not in LOSSES and not one.key.pers]
    parts = [
        one for one in parts if len({one.key.person, fact.key.person} - {""}) < 2 and not _are_rivals(story, one, fact)
    ]
    written = story.words_in(fact.place)
    pointing = whole.kind == "pronoun" or whole.determiner in ("that", "this")
    pointing = (pointing and not written.isdisjoint((whole.head, whole.determiner))) or bool(written & _THOSE)
    if not parts or not pointing or not within(parts[-1].key.sort, key.sort, story.lexicon):
        return None
    alone = len(parts) == 1 or parts[-2] is parts[-1].taken_of or not story.adjoins(parts[-2], parts[-1])
    if written & _THOSE and alone and whole.kind == "pronoun" and _THOSE.isdisjoint(story.words_in(parts[-1].place)):
        return parts[-1]
    if written & _THOSE or not story.adjoins(parts[-1], fact):
        raise ambiguous("part of a part", "This may be a part of the whole or of the part just named.", fact.place)
    return None


def _are_rivals(story: Story, part: Fact, other: Fact) -> bool:
    """Red ones are not blue, nor boys girls, so neither is a part of the other."""
    lexicon = story.lexicon
    own, theirs = ({one.key.sort.head, *one.key.sort.words} for one in (part, other))
    coloured = all(any(lexicon.is_a(word, "colour") for word in words) for words in (own - theirs, theirs - own))
    return coloured or any(lexicon.opposites.get(word) in theirs for word in own)
