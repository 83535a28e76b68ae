"""Brings the story and its question to the same words, where they tell one thing in two ways."""

from msgspec.structs import replace

from ..keys import Fact, Key
from ..story import Story
from ..sums.coverage import require_no_misread_amount
from ..sums.matching import is_way_of, of_sort, overlaps
from ..sums.routes import is_motion
from ..sums.settings import require_nothing_new
from .periods import with_days_listed

_STAYING = ("stay", "remain")


def reword(story: Story, asked: list[Key]) -> list[Key]:
    """Rewords the facts in place, and returns the question's keys. Refuses a question that no rewording can meet."""
    require_no_misread_amount(story, asked)
    for key in asked:
        require_nothing_new(story, key)
    for fact in story.facts:
        _reword_fact(story, fact)
    _settle_joining(story, asked)
    staying = _settle_crowds(story, asked)
    keys = [_as_held(key, staying) for key in asked]
    for rewrite in (_as_timed, _as_gone, _as_whole_task, _as_opening):
        keys = [rewrite(story, key) for key in keys]
    return keys


def _reword_fact(story: Story, fact: Fact) -> None:
    key = _as_timed(story, fact.key)
    key = _as_gone(story, key) if fact.has("agents") else key
    key = with_days_listed(key) if fact.marked("total") and not key.pers else key
    fact.key = replace(key, role="share") if _is_kept_back(story, fact) else key


def _is_kept_back(story: Story, fact: Fact) -> bool:
    """In "she kept 30 and sold the rest" the 30 are a part of what she had, and not all that she has."""
    rest = any(one.amount.kind == "rest" and one.moment > fact.moment for one in story.facts)
    return fact.key.verb == "keep" and fact.number is not None and rest and fact is not story.facts[0]


def _as_gone(story: Story, key: Key) -> Key:
    """Those that move "away", "off" or "out", in whatever manner, leave."""
    verb, _, particle = key.verb.partition(" ")
    gone = particle in ("away", "off", "out") and verb != "go" and is_way_of(verb, "move about", story.lexicon)
    return replace(key, role="depart") if gone and key.owner is None else key


def _settle_crowds(story: Story, asked: list[Key]) -> set[str]:
    """Where some come or go, "13 ducks are swimming" says how many are there. Returns the verbs that say so."""
    moving = [fact for fact in story.facts if _comes_or_goes(story, fact)]
    staying = _verbs_of_staying(story, asked, moving)
    crowds = [fact for fact in story.facts if _is_a_crowd(fact) and fact not in moving]
    doings: set[str] = set()
    for fact in [one for one in crowds if _is_joined(story, one, crowds, moving)]:
        key = fact.key
        if fact.is_state:
            doings |= {tag.head for tag in key.tagged("doing") if not tag.text}
        elif key.verb in _STAYING:
            fact.key = _as_held(key, staying)
        elif not fact.has("part"):
            doings.add(key.verb)
            fact.key = replace(key, verb="have", role="have")
    return staying | (doings if len(doings) == 1 else set())


def _verbs_of_staying(story: Story, asked: list[Key], moving: list[Fact]) -> set[str]:
    """To "stay" is to be left where others leave, unless it is to stay at some new place, as a hotel."""
    keys = [*asked, *(fact.key for fact in story.facts)]
    places = {tag.head for fact in story.facts if fact.key.verb not in _STAYING for tag in fact.key.labels}
    lodging = any(tag.head not in places for key in keys if key.verb in _STAYING for tag in key.tags)
    return set(_STAYING) if any(fact.key.role == "depart" for fact in moving) and not lodging else set()


def _comes_or_goes(story: Story, fact: Fact) -> bool:
    return fact.key.owner is None and (fact.key.role in ("arrive", "depart") or is_motion(story, fact))


def _settle_joining(story: Story, asked: list[Key]) -> None:
    """Where it matters how many are barking "now" or "still", 3 more that bark join them, and 3 that go leave."""
    keys = [*asked, *(fact.key for fact in story.facts if fact.has("agents"))]
    timed = [key for key in keys if key.role in ("plain", "progress") and key.marks & {"now", "left"} and not key.owner]
    crowd = next((fact for fact in story.facts if any(key.verb == fact.key.verb for key in timed)), None)
    if crowd is None or not crowd.has("agents") or crowd.key.verb == "go":
        return
    for fact in story.facts:
        key = fact.key
        if fact is crowd or not fact.has("agents") or key.sort != crowd.key.sort:
            continue
        if key.verb == crowd.key.verb and fact.marked("further") and set(key.tags) <= set(crowd.key.tags):
            fact.key = replace(key, verb="join", role="arrive")
        elif key.verb == "go" and fact.has("part") and key.tagged("for"):
            fact.key = replace(key, role="depart")


def _is_a_crowd(fact: Fact) -> bool:
    key = fact.key
    plain = not (key.pers or key.negated or key.mood or key.sort.dimension or key.tagged("what"))
    return plain and (fact.is_state or (key.role in ("plain", "progress") and key.owner is None))


def _is_joined(story: Story, fact: Fact, crowds: list[Fact], moving: list[Fact]) -> bool:
    """Whether some of these come or go, or some of those listed with them: "5 crows and 7 doves sat there"."""
    together = [one for one in crowds if abs(one.moment - fact.moment) == 1 and one.key.tags == fact.key.tags]
    return any(overlaps(one.key.sort, mover.key.sort, story.lexicon) for one in (fact, *together) for mover in moving)


def _as_held(key: Key, verbs: set[str]) -> Key:
    """Those who "stayed" are those left."""
    if key.verb not in verbs:
        return key
    left = {"left"} if key.verb in _STAYING else set[str]()
    return replace(key, verb="have", role="have", marks=key.marks | left)


def _as_whole_task(story: Story, key: Key) -> Key:
    """With 40 pages read and 20 left, the pages "in the book", or to read "in all", are those there were at first."""
    facts = [fact for fact in of_sort(story, key) if not fact.has("mirror")]
    if len(facts) < 2 or key.marks & {"left", "now"} or key.pers:
        return key
    *done, left = facts
    if not (left.is_state and left.marked("left")) or any(one.key.role != "progress" or one.key.mood for one in done):
        return key
    task = key.mood == "need" and "total" in key.marks and all(fact.key.verb == key.verb for fact in done)
    if not (task or _asks_what_it_holds(story, key, left)):
        return key
    return Key(key.sort, owner=left.key.owner, marks=frozenset(("question", "start")), tense="past")


def _asks_what_it_holds(story: Story, key: Key, left: Fact) -> bool:
    """Whether the question is about a book or the like that the story named, and what is left is of no other."""
    named = bool(key.labels) and all(story.mentions(tag.head, left.place[0]) for tag in key.labels)
    contents = key.role == "have" and not key.mood and key.owner_family != "person"
    return named and contents and not left.key.tagged("place")


def _as_timed(story: Story, key: Key) -> Key:
    """ "At the end of his walk" is no place."""
    lexicon = story.lexicon
    ends = [tag for tag in key.tagged("place") if tag.head == "end" and tag.text.startswith("at ")]
    dated = any(lexicon.is_a(word, "time") or lexicon.is_a(word, "ordinal") for tag in ends for word in tag.words)
    if key.role != "have" or not ends or dated:
        return key
    return replace(key, tags=tuple(tag for tag in key.tags if tag not in ends), marks=key.marks | {"now"})


def _as_opening(story: Story, key: Key) -> Key:
    """Where she had "some" and the outcome is told, what she "had", or "already had", is that opening amount."""
    states = [fact for fact in of_sort(story, key) if fact.is_state and fact.key.person in (key.person, "")]
    if key.role != "have" or key.tense != "past" or key.marks - {"question", "already"} or len(states) != 2:
        return key
    first, last = states
    if first.amount.kind != "vague" or not last.is_outcome or not set(key.tags) <= set(first.key.tags):
        return key
    return replace(key, marks=frozenset(("question", "start")), tags=tuple(key.tagged("place")))
