"""Amounts that are asked for and never stated, but that the others leave no choice about."""

from msgspec.structs import replace

from ..facts.periods import TURNS
from ..keys import CHANGES, END, GAINS, NO_WORDS, Fact, Key, Sort
from ..story import Story
from ..sums.matching import of_sort, verb_fit, within
from ..sums.routes import relocates
from ..sums.stocks import amount_of
from ..sums.timing import is_later
from ..sums.totals import add_up, in_unit, members, unit_of

NOTHING_ELSE = "Nothing else changed the amount."


def _less(story: Story, key: Key, whole: Fact, parts: list[Fact], rule: str) -> Fact:
    first = parts[0].key
    part = add_up(story, replace(key, sort=first.sort, negated=first.negated), parts, story.question)
    key = unit_of(key, [whole, part])
    return story.result(key, in_unit(story, whole, key) - in_unit(story, part, key), ("subtract", rule), whole, part)


def complement(story: Story, key: Key) -> Fact | None:
    """Those that did not do something, or are the opposite of something, are the rest."""
    if key.pers:
        return None
    if parts := _contrary(story, key):
        whole = _whole_told_before(story, parts) or _whole_held(story, key, parts)
        if whole and whole.has("part") and not within(key.sort, whole.key.sort, story.lexicon):
            return None
    elif parts := _opposite(story, key):
        whole = _whole_held(story, key, parts)
        if whole and whole.key.sort.head == "person" and "child" in story.lexicon.kinds.get(key.sort.head, ()):
            return None
    else:
        return None
    return _less(story, key, whole, parts, "complement") if whole else None


def _contrary(story: Story, key: Key) -> list[Fact]:
    """The 21 that cracked, where the question is how many did not."""
    contrary = replace(key, negated=not key.negated, marks=key.marks - {"left"})
    facts = [fact for fact in members(story, contrary) if not fact.key.mood]
    exact = all(fact.has("part") or verb_fit(contrary, fact, story.lexicon) == 2 for fact in facts)
    return facts if exact else []


def _opposite(story: Story, key: Key) -> list[Fact]:
    """The girls, where the question is about the boys. The men alone are not the adults."""
    opposites = story.lexicon.opposites
    named = next((word for word in (key.sort.head, *sorted(key.sort.words)) if word in opposites), None)
    if named is None or key.negated:
        return []
    sort = Sort(opposites[named]) if named == key.sort.head else replace(key.sort, words=frozenset((opposites[named],)))
    facts = members(story, Key(sort, tags=tuple(key.tagged("place", "time"))))
    heads = {fact.key.sort.head for fact in facts}
    one_half = len(heads) == 1 and sort.head in opposites and sort.head not in heads
    return [] if one_half else facts


def _whole_told_before(story: Story, parts: list[Fact]) -> Fact | None:
    """The one amount that the story gives of such things before the parts, if nothing else happens to them."""
    first, lexicon = parts[0], story.lexicon
    sort = first.whole.sort if first.whole else first.key.sort
    if not all(within(part.key.sort, sort, lexicon) for part in parts):
        return None
    others = [
        fact for fact in story.facts if fact not in parts and not fact.key.pers and not fact.has("mirror", "merged")
    ]
    others = [fact for fact in others if within(sort, fact.key.sort, lexicon) or within(fact.key.sort, sort, lexicon)]
    wholes = [fact for fact in others if not fact.has("part") and fact.moment < first.moment]
    if not wholes or any(fact.key.role in CHANGES for fact in others if fact not in wholes):
        return None
    if len({(fact.key.verb, fact.key.mood) for fact in wholes}) > 1 or not all(_can_hold(one, parts) for one in wholes):
        return None
    if first.has("part") and all(within(fact.key.sort, sort, lexicon) for fact in wholes):
        return add_up(story, replace(wholes[0].key, sort=sort, tags=()), wholes, story.question)
    alone = len(wholes) == 1 and not first.has("part") and not any(fact.has("part") for fact in others)
    whole = wholes[0].key.sort
    described = sort.head == whole.head and (first.is_state or within(whole, sort, lexicon))
    return wholes[0] if alone and described and within(sort, whole, lexicon) else None


def _can_hold(whole: Fact, parts: list[Fact]) -> bool:
    """Whether the parts must come out of this amount: they say so, or it is what there is, or is to be done."""
    key = whole.key
    if whole.marked("left", "now") or whole.has("sample", "implied"):
        return False
    supply = whole.is_state or key.role in GAINS or key.mood == "need"
    doers = {part.key.person for part in parts} - {"", key.person}
    return all(part.has("part") for part in parts) or (supply and not (doers and key.person))


def _whole_held(story: Story, key: Key, parts: list[Fact]) -> Fact | None:
    """What there is of the whole that the parts name, or of the one wider kind: the pupils, for the girls."""
    first, lexicon = parts[0], story.lexicon
    sorts = [fact.key.sort for fact in story.facts if not fact.key.pers]
    wider = [one for one in sorts if within(first.key.sort, one, lexicon) and not within(one, first.key.sort, lexicon)]
    if first.taken_of and all(part.taken_of is first.taken_of for part in parts) and first.taken_of.has("part"):
        return first.taken_of
    if first.whole and all(part.has("part") for part in parts):
        alike = all(part.whole and part.whole.sort == first.whole.sort for part in parts)
        return amount_of(story, Key(first.whole.sort if alike else key.sort), first.moment, story.question, parts)
    return amount_of(story, Key(wider[0]), END, story.question, parts) if wider and first.is_state else None


def missing_change(story: Story, key: Key) -> Fact | None:
    """A change that is asked about and never stated lies between what there was and what there is."""
    changing = key.role in CHANGES or relocates(key, story.lexicon)
    if not changing or key.pers or key.negated or key.mood or _names_something_new(story, key):
        return None
    facts = [fact for fact in of_sort(story, key) if not fact.has("mirror")]
    outcome = _outcome_of(story, facts)
    told = story.mentions(key.verb.split()[0], story.question[0])
    alike = [fact for fact in facts if fact.key.verb == key.verb or (fact.key.role == key.role and not told)]
    if outcome is None or alike or (sum(fact.moment < outcome.moment for fact in facts) > 1 and not told):
        return None
    story.assume(NOTHING_ELSE)
    gap = replace(key, sort=unit_of(key, facts).sort, marks=NO_WORDS, tense="past")
    return story.unstated(gap, outcome.moment - 0.5, story.question)


def _outcome_of(story: Story, facts: list[Fact]) -> Fact | None:
    """The one amount among these that says what there is after something has happened."""
    states = [fact for fact in facts if fact.is_state]
    events = [fact for fact in facts if fact.key.role in CHANGES]
    later = [fact for fact in states if is_later(story, fact, states, events)]
    return later[0] if len(later) == 1 and (later[0].is_outcome or not events) else None


def _names_something_new(story: Story, key: Key) -> bool:
    tags = key.tagged("time", "to", "from", "for", *(("place",) if key.is_money else ()))
    words = {word.split()[-1] for tag in tags for word in tag.words} - {"day", "that"}
    return any(not story.mentions(word, story.question[0]) for word in words)


def missing_part(story: Story, key: Key) -> Fact | None:
    """The one of "the first, the second and the third" that has no amount, when the total and their number do."""
    if found := _missing_person(story, key):
        return found
    asked = _ordinals(story, key)
    facts = [fact for fact in of_sort(story, key) if not fact.has("mirror") and verb_fit(key, fact, story.lexicon)]
    parts = [fact for fact in facts if _ordinals(story, fact.key)]
    totals = [fact for fact in facts if fact not in parts]
    counts = [
        fact
        for fact in story.facts
        if fact.number and fact.number.value == len(parts) + 1 and fact not in facts and _counts_parts(fact, parts)
    ]
    if len(asked) != 1 or len(totals) != 1 or not parts or key.pers or not (counts or asked == {"last"}):
        return None
    told = [_ordinals(story, fact.key) for fact in parts]
    named = asked.union(*told) - {"last"}
    if any(asked <= one for one in told) or not named <= set(TURNS[: len(parts) + 1]):
        return None
    if totals[0].key.person and any(fact.key.person not in ("", totals[0].key.person) for fact in parts):
        return None
    for count in counts:
        story.confirm(count.number)
    totals[0].flags.add("split")
    return _less(story, replace(key, owner=None, tags=()), totals[0], parts, "the part not named")


def _counts_parts(count: Fact, parts: list[Fact]) -> bool:
    """ "Two days" count the parts only if these are told day by day."""
    sort = count.key.sort
    return not sort.dimension or all(any(tag.head == sort.head for tag in part.key.tags) for part in parts)


def _missing_person(story: Story, key: Key) -> Fact | None:
    """What "they" did together, less Ed's share, is his friend's when the story has just the two."""
    facts = [fact for fact in of_sort(story, key) if not fact.has("mirror")]
    wholes = [fact for fact in facts if _is_a_joint_total(fact)]
    parts = [fact for fact in facts if fact not in wholes]
    if len(wholes) != 1 or not parts or key.pers or any(verb_fit(key, fact, story.lexicon) < 2 for fact in facts):
        return None
    whole, shares = wholes[0], [key, *(part.key for part in parts)]
    alike = all(
        set(one.tags) <= set(whole.key.tags) and within(whole.key.sort, one.sort, story.lexicon) for one in shares
    )
    names = {one.person.split()[-1] for one in shares if one.person}
    if not alike or len(names) != len(shares) or names != _people_before(story, whole):
        return None
    whole.flags.add("split")
    return _less(story, key, whole, parts, "the part not named")


def _is_a_joint_total(fact: Fact) -> bool:
    owner = fact.key.owner
    return fact.marked("total") and not fact.parents and owner is not None and owner.plural and not fact.key.person


def _people_before(story: Story, fact: Fact) -> set[str]:
    """The names and roles that the story has used so far. A plural, as "friends", stays one and matches nobody."""
    told = [token for token in story.tokens if token.start < fact.place[1]]
    roles = {token.text if token.plural else token.noun for token in told if _is_someone(story, token.noun)}
    return roles | {token.text for token in told if token.is_a("name")}


def _is_someone(story: Story, noun: str) -> bool:
    role = any(story.lexicon.is_a(noun, name) for name in ("role", "male", "female"))
    return role or story.lexicon.is_kind_of(noun, "person")


def _ordinals(story: Story, key: Key) -> set[str]:
    words = {word for tag in key.labels for name in tag.words for word in name.split()} | key.sort.words
    return {word for word in words if story.lexicon.is_a(word, "ordinal")}
