"""What "the rest" is the rest of."""

from itertools import combinations

from msgspec.structs import replace

from ...algebra import total
from ...lexicon import Lexicon
from ...refusals import RefusedError, ambiguous, unsupported
from ..facts.sorts import innermost
from ..keys import CHANGES, LOSSES, NO_WORDS, Fact, Key, Sort
from ..story import Story
from ..sums.labels import fit
from ..sums.matching import overlaps, within
from ..sums.overlap import distinct
from ..sums.stocks import held
from ..sums.totals import in_unit


def rest_of(story: Story, fact: Fact, key: Key) -> Fact:
    """What remains of the things that `key` names, when `fact` speaks of them."""
    found = _rest_of_division(story, fact, key) or _rest_of_stock(story, fact, key)
    first = min(found.basis, key=lambda one: one.moment)
    for other in story.facts:
        between = first.moment < other.moment < fact.moment and not story.adjoins(first, other)
        if between and other not in found.basis and _may_be_a_part(story, other, key):
            raise ambiguous("the rest", "These may be among what is taken out to leave the rest.", other.place)
    return found


def _may_be_a_part(story: Story, fact: Fact, whole: Key) -> bool:
    """After "80 guests", "there are 20 women" may be guests, though no pack says so."""
    unplaced = fact.is_state and is_plain_count(fact) and not fact.parents and fact.whole is None
    alike = fact.key.sort.dimension == whole.sort.dimension and not within(fact.key.sort, whole.sort, story.lexicon)
    return unplaced and alike and not fact.has("receiver", "unstated", "definite", "asked")


def _rest_of_division(story: Story, fact: Fact, key: Key) -> Fact | None:
    """Where a whole is only sorted into kinds, the rest is the whole less the parts that were named of it."""
    lexicon = story.lexicon
    facts = [one for one in story.facts if is_plain_count(one) and within(one.key.sort, key.sort, lexicon)]
    earlier = sorted((one for one in facts if one.moment < fact.moment), key=lambda one: one.moment)
    whole = _divided(story, fact, key, facts, earlier)
    changes = [one for one in facts if one.key.role in CHANGES and one not in (whole, fact)]
    if whole is None or any(one.taken_of is not whole or one.number is None for one in changes):
        return None
    parts = [one for one in earlier if one is not whole and _whole_behind(story, one, facts) is whole]
    unplaced = [one for one in facts if not one.taken_of and one.number and one not in (whole, *parts)]
    if not parts or any(one.amount.kind == "rest" for one in parts):
        return None
    _require_true_division(story, whole, parts, fact)
    if any(_whole_behind(story, one, facts) in (whole, None) for one in unplaced if not _holds(one, whole, lexicon)):
        return None
    key = replace(whole.key, marks=frozenset(("left",)))
    taken = total([in_unit(story, part, key) for part in parts])
    value = story.derive(key, whole.value - taken, "subtract", "what remains", fact.place)
    remainder = Fact(key, value, fact.moment, fact.place, parents=(whole, *parts), flags={"stock", "remainder"})
    story.sums.append((key, [whole, *parts]))
    for part in parts:
        part.flags.add("part")
    return remainder


def _require_true_division(story: Story, whole: Fact, parts: list[Fact], rest: Fact) -> None:
    """The tall ones may be yellow ones too, and the rest of what was lost is not the rest of what is held."""
    kinds = [(one, other) for one, other in combinations(parts, 2) if one.key.sort.head == other.key.sort.head]
    kinds = [(one, other) for one, other in kinds if not overlaps(one.key.sort, other.key.sort, story.lexicon)]
    lost = whole.key.role in LOSSES and any(key.role == "have" and key.person for key in story.wanted)
    if lost or not all(distinct(one, other, story.lexicon) for one, other in kinds):
        raise ambiguous("the rest", "It is not clear what is taken out to leave the rest.", rest.place)


def is_plain_count(fact: Fact) -> bool:
    return not (
        fact.key.pers or fact.has("implied", "mirror", "merged", "sample") or (fact.has("asked") and fact.parents)
    )


def _divided(story: Story, fact: Fact, key: Key, facts: list[Fact], earlier: list[Fact]) -> Fact | None:
    """A bare "the rest" is of the whole that the latest part is of."""
    named = fact.thing is not None and innermost(fact.thing).kind == "noun" and innermost(fact.thing).head
    if earlier and not named:
        whole = _whole_behind(story, earlier[-1], facts)
        if whole and whole.has("part") and not story.adjoins(earlier[-1], fact):
            raise ambiguous("the rest", "This may be the rest of the part just divided, or of the whole.", fact.place)
        return whole
    wholes = [one for one in facts if one is not fact and within(key.sort, one.key.sort, story.lexicon)]
    wholes = [one for one in wholes if not any(_whole_behind(story, one, facts) is other for other in wholes)]
    owned = key.owner is None or all(one.key.person in ("", key.owner.head) for one in wholes)
    return wholes[0] if len(wholes) == 1 and owned else None


def _whole_behind(story: Story, part: Fact, facts: list[Fact]) -> Fact | None:
    """For a fraction, what it was taken of. For a count, the one amount that holds its kind of thing."""
    if (whole := part.taken_of) is not None:
        return whole.parents[0] if whole.has("remainder") else whole
    lexicon = story.lexicon
    if part.whole is not None:
        named = part.whole.sort
        holders = [one for one in facts if one.moment < part.moment and _is_of_sort(one, named, lexicon)]
        holders = [one for one in holders if not one.whole or not _is_of_sort(one, one.whole.sort, lexicon)]
    else:
        holders = [one for one in facts if _holds(one, part, lexicon)]
    return holders[0] if len(holders) == 1 else None


def _is_of_sort(fact: Fact, sort: Sort, lexicon: Lexicon) -> bool:
    return within(fact.key.sort, sort, lexicon) and within(sort, replace(fact.key.sort, also=NO_WORDS), lexicon)


def _holds(whole: Fact, part: Fact, lexicon: Lexicon) -> bool:
    """Whether the part is some of what has to be done, or a narrower kind of the whole's things in the same place."""
    one, other = whole.key, part.key
    same_doing = (one.verb, one.owner, one.sort) == (other.verb, other.owner, other.sort)
    if same_doing and (one.mood, other.mood) == ("need", ""):
        return True
    narrower = within(other.sort, one.sort, lexicon) and not within(one.sort, other.sort, lexicon)
    return narrower and all(fit(tag, whole, lexicon) for tag in other.labels) and other.role in ("have", one.role)


def _rest_of_stock(story: Story, fact: Fact, key: Key) -> Fact:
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
    agents = [other for other in story.facts if other.has("agents") and not other.key.pers]
    if any(other.moment > fact.moment and other.key.sort == key.sort for other in agents):
        raise unsupported("the rest before its other parts", fact.place)
    kept = [other for other in story.facts if other.amount.kind == "rest" and other.moment < fact.moment]
    found = held(story, replace(key, marks=frozenset(("remaining",))), fact.moment, fact.place, later)
    if found is None or not found.has("stock") or any(overlaps(other.key.sort, key.sort, lexicon) for other in kept):
        raise RefusedError("no_reference", "the rest", "Nothing earlier says what this is the rest of.", fact.place)
    return found
