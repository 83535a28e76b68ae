"""Brings the story and its question to the same words, where they tell one thing in two ways."""

from msgspec.structs import replace

from .keys import GAINS, LOSSES, Fact, Key
from .matching import of_sort, overlaps
from .routes import is_motion
from .story import Story

_STAYING = ("stay", "remain")


def reword(story: Story, asked: list[Key]) -> list[Key]:
    """Rewords the facts in place, and returns the question's keys."""
    _split_vague_lists(story)
    _settle_opening(story, asked)
    staying = _settle_crowds(story, asked)
    keys = [_as_held(key, staying) for key in asked]
    for rewrite in (_as_measured, _as_present, _as_whole_task):
        keys = [rewrite(story, key) for key in keys]
    return keys


def _split_vague_lists(story: Story) -> None:
    """ "Some games and files" are some games and some files."""
    for fact in list(story.facts):
        first, *others = fact.key.sort.head.split(" or ")
        if others and fact.amount.kind == "vague" and not fact.parents:
            story.rekey(fact, replace(fact.key, sort=replace(fact.key.sort, head=first)))
            for key in (replace(fact.key, sort=replace(fact.key.sort, head=head)) for head in others):
                story.add(Fact(key, story.variable(key), fact.moment, fact.place, fact.thing, flags={"listed"}))


def _settle_opening(story: Story, asked: list[Key]) -> None:
    """Whoever "had caught some", and then lost some, had those at first."""
    if len(story.facts) < 3 or "start" not in asked[0].marks:
        return
    first, second = story.facts[:2]
    before = any(token.text == "had" for token in story.tokens if first.place[0] <= token.start < first.place[1])
    if before and first.amount.kind == "vague" and first.key.role in GAINS and second.key.role in LOSSES:
        first.key = replace(first.key, verb="have", role="have")


def _settle_crowds(story: Story, asked: list[Key]) -> set[str]:
    """Where some come or go, "13 ducks are swimming" says how many are there. Returns the verbs that say so."""
    moving = [fact for fact in story.facts if _comes_or_goes(story, fact)]
    places = {tag.head for fact in story.facts if fact.key.verb not in _STAYING for tag in fact.key.labels}
    stays = [key for key in (*asked, *(fact.key for fact in story.facts)) if key.verb in _STAYING]
    lodging = any(tag.head not in places for key in stays for tag in key.tags)
    verbs: set[str] = set(_STAYING) if any(fact.key.role == "depart" for fact in moving) and not lodging else set()
    crowds = [fact for fact in story.facts if _is_a_crowd(fact) and fact not in moving]
    doings: set[str] = set()
    for fact in crowds:
        key = fact.key
        if not any(
            overlaps(key.sort, other.key.sort, story.lexicon) or _are_listed(fact, other, crowds, story)
            for other in moving
        ):
            continue
        if fact.is_state:
            doings |= {tag.head for tag in key.tagged("doing") if not tag.text}
        elif key.verb in _STAYING:
            fact.key = _as_held(key, verbs)
        elif not fact.has("part"):
            doings.add(key.verb)
            fact.key = replace(key, verb="have", role="have")
    return verbs | (doings if len(doings) == 1 else set())


def _comes_or_goes(story: Story, fact: Fact) -> bool:
    return fact.key.owner is None and (fact.key.role in ("arrive", "depart") or is_motion(story, fact))


def _is_a_crowd(fact: Fact) -> bool:
    key = fact.key
    plain = not (key.pers or key.negated or key.mood or key.sort.dimension or key.tagged("what"))
    return plain and (fact.is_state or (key.role in ("plain", "progress") and key.owner is None))


def _are_listed(fact: Fact, mover: Fact, crowds: list[Fact], story: Story) -> bool:
    """In "5 crows and 7 doves sat there; 3 crows came" the doves are there as the crows are."""
    alongside = [one for one in crowds if abs(one.moment - fact.moment) == 1]
    return any(
        overlaps(one.key.sort, mover.key.sort, story.lexicon) and one.key.tags == fact.key.tags for one in alongside
    )


def _as_held(key: Key, verbs: set[str]) -> Key:
    """Those who "stayed" are those left."""
    if key.verb not in verbs:
        return key
    left = {"left"} if key.verb in _STAYING else set[str]()
    return replace(key, verb="have", role="have", marks=key.marks | left)


def _as_present(story: Story, key: Key) -> Key:
    """Where nobody is said to be away, those "present" are those that there are."""
    told = [token.text for token in story.tokens if token.start < story.question[0]]
    enrolled = any(fact.key.owner for fact in story.facts)
    if (
        "present" not in key.sort.words
        or enrolled
        or not {"present", "absent", "away", "missing", "not"}.isdisjoint(told)
    ):
        return key
    return replace(key, sort=replace(key.sort, words=key.sort.words - {"present"}))


def _as_whole_task(story: Story, key: Key) -> Key:
    """With 40 pages read and 20 left, the pages "in all" are those that there were to read."""
    facts = [fact for fact in of_sort(story, key) if not fact.has("mirror")]
    left = [fact for fact in facts if fact.is_state and fact.marked("left")]
    done = [fact for fact in facts if fact not in left]
    if len(left) != 1 or not done or key.marks & {"left", "now"} or key.pers:
        return key
    if not all(fact.key.role == "progress" and not fact.key.mood and fact.moment < left[0].moment for fact in done):
        return key
    task = key.mood == "need" and "total" in key.marks and all(fact.key.verb == key.verb for fact in done)
    contents = key.role == "have" and not key.mood and key.owner_family != "person" and bool(key.labels)
    contents &= all(story.mentions(tag.head, left[0].place[0]) for tag in key.labels) and not left[0].key.tagged(
        "place"
    )
    if not (task or contents):
        return key
    return Key(key.sort, owner=left[0].key.owner, marks=frozenset(("question", "start")), tense="past")


def _as_measured(story: Story, key: Key) -> Key:
    """ "The amount of nuts" is in kilograms, where nuts are only weighed."""
    start, end = story.question
    amount = any(token.text in ("amount", "quantity") for token in story.tokens if start <= token.start < end)
    sorts = [fact.key.sort for fact in story.facts if not fact.has("implied")]
    weighed = any(sort.dimension and key.sort.head in sort.content for sort in sorts)
    if amount and weighed and all(sort.head != key.sort.head for sort in sorts):
        return replace(key, sort=replace(key.sort, mass=True))
    return key
