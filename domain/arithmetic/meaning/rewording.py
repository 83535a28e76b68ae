"""Brings the story and its question to the same words, where they tell one thing in two ways."""

from msgspec.structs import replace

from ..lexicon import Lexicon
from ..refusals import RefusedError
from .keys import GAINS, LOSSES, NO_WORDS, Fact, Key, Tag
from .matching import is_way_of, of_sort, overlaps
from .periods import PART_OF_A_DAY, shortest, with_days_listed
from .routes import is_motion
from .story import Story

_STAYING = ("stay", "remain")


def reword(story: Story, asked: list[Key]) -> list[Key]:
    """Rewords the facts in place, and returns the question's keys."""
    _split_vague_lists(story)
    _require_no_hidden_change(story, asked)
    _settle_opening(story, asked)
    for fact in story.facts:
        _reword_fact(story, fact)
    _settle_joining(story, asked)
    staying = _settle_crowds(story, asked)
    for key in asked:
        _require_nothing_new(story, key)
    keys = [_as_held(_as_timed(key, story.lexicon), staying) for key in asked]
    for rewrite in (_as_measured, _as_present, _as_whole_task, _as_still_to_do, _as_opening, _as_brought, _as_gone):
        keys = [rewrite(story, key) for key in keys]
    return keys


def _require_no_hidden_change(story: Story, asked: list[Key]) -> None:
    """ "Some change", "threw 3 back" and "some fruiting plants" may be read as amounts of quite other things."""
    wanted = {key.sort.head for key in asked}
    for fact in story.facts:
        head, vague = fact.key.sort.head, fact.amount.kind == "vague"
        misread = head == "back" or (vague and (head == "change" or (fact.has("agents") and fact.key.verb in wanted)))
        if misread and head not in wanted:
            raise RefusedError("unread_wording", "left-out noun", "It is not clear what this counts.", fact.place)


def _reword_fact(story: Story, fact: Fact) -> None:
    key = _as_paid(story, _as_timed(fact.key, story.lexicon))
    key = _as_gone(story, key) if fact.has("agents") else key
    key = with_days_listed(key) if fact.marked("total") and not key.pers else key
    if key.verb == "leave with" and key.owner and fact is story.facts[0]:
        key = replace(key, verb="have", role="have", tags=(), marks=key.marks | {"start"})
    rest = any(one.amount.kind == "rest" and one.moment > fact.moment for one in story.facts)
    if key.verb == "keep" and fact.number and rest and fact is not story.facts[0]:
        key = replace(key, role="share")
    if (key.verb, key.role) != (fact.key.verb, fact.key.role):
        story.rekey(fact, key)
    fact.key = key


def _as_gone(story: Story, key: Key) -> Key:
    """Those that move "away" or "off", in whatever manner, leave."""
    verb, _, particle = key.verb.partition(" ")
    gone = particle in ("away", "off") and verb != "go" and is_way_of(verb, "move about", story.lexicon)
    return replace(key, role="depart") if gone and key.owner is None else key


def _as_brought(story: Story, key: Key) -> Key:
    """Where he only spends, and has some left, what he "brought" is what he had at first."""
    facts = [fact for fact in of_sort(story, key) if not fact.has("mirror", "sample")]
    outcomes = [fact for fact in facts if fact.is_outcome and fact.key.person == key.person]
    if key.verb != "bring" or key.tense != "past" or len(outcomes) != 1:
        return key
    spent = all(fact.key.role in LOSSES for fact in facts if fact not in outcomes)
    return replace(key, verb="have", role="have", tags=(), marks=key.marks | {"start"}) if spent else key


def _require_nothing_new(story: Story, key: Key) -> None:
    """Nothing that the story states can fix what was spent "on shoes", or "for lunch", if it never mentions them."""
    start, end = story.question
    told = {
        word
        for token in story.tokens
        if not start <= token.start < end
        for word in (token.text, token.noun, token.verb)
    }
    lexicon, open_ended = story.lexicon, not told.isdisjoint(("rest", "remaining", "other", "others"))
    for word in sorted((key.sort.words | key.sort.content) - told - {"new"} - lexicon.opposites.keys()):
        if lexicon.classes.get(word, NO_WORDS) & {"contrast", "colour"} and not open_ended:
            raise _something_new(story, word)
    if key.tagged("outside") and "outside" not in told:
        raise _something_new(story, "outside")
    for tag in (one for listed in key.tags for one in listed.members or (listed,)):
        lead, _, named = tag.text.partition(" ")
        bare = (
            lead in ("on", "to", "from", "for")
            and tag.family != "doing"
            and not named.startswith("the ")
            and not tag.possessor
        )
        if not bare or not told.isdisjoint(word for words in tag.words for word in words.split()):
            continue
        if not _may_be_inferred(story, key, tag):
            raise _something_new(story, named)


def _something_new(story: Story, words: str) -> RefusedError:
    reason = f'The question asks about "{words}", and the problem says nothing of it.'
    return RefusedError("not_stated", "question about something new", reason, story.question)


def _may_be_inferred(story: Story, key: Key, tag: Tag) -> bool:
    """A day may be the one that a total or a rate leaves open, and "groceries" sum up what was bought."""
    lexicon = story.lexicon
    if tag.family == "time":
        return shortest(Key(key.sort, tags=(tag,)), lexicon) != PART_OF_A_DAY
    nouns = {token.noun for token in story.tokens}
    gathers = lexicon.is_a(tag.head, "collective") or any(tag.head in lexicon.kinds.get(noun, ()) for noun in nouns)
    return gathers or any(fact.has("asked") and fact.key.sort.head == tag.head for fact in story.facts)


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


def _as_timed(key: Key, lexicon: Lexicon) -> Key:
    """ "At the end of his walk" is no place."""
    ends = [tag for tag in key.tagged("place") if tag.head == "end" and tag.text.startswith("at ")]
    dated = any(lexicon.is_a(word, "time") or lexicon.is_a(word, "ordinal") for tag in ends for word in tag.words)
    if key.role != "have" or not ends or dated:
        return key
    return replace(key, tags=tuple(tag for tag in key.tags if tag not in ends), marks=key.marks | {"now"})


def _as_paid(story: Story, key: Key) -> Key:
    """Whoever buys a kite "for 16 tickets", and has had tickets, spends them."""
    if key.verb not in ("buy for", "buy with") or not story.lexicon.is_a(key.sort.head, "currency"):
        return key
    had = any(fact.key.role in ("have", *GAINS) and fact.key.sort == key.sort for fact in story.facts)
    return replace(key, verb="spend", role="pay") if had else key


def _as_still_to_do(story: Story, key: Key) -> Key:
    """Where she had to read 9 pages and has read 4, the pages "left" are those that she must still read."""
    facts = of_sort(story, key)
    if key.role != "have" or "left" not in key.marks or key.tags or {fact.key.mood for fact in facts} != {"need", ""}:
        return key
    deeds = {(fact.key.verb, fact.key.role, fact.key.owner) for fact in facts}
    verb, role, owner = deeds.pop()
    return (
        key
        if deeds or role != "progress" or key.owner not in (None, owner)
        else replace(key, verb=verb, role=role, owner=owner, mood="need")
    )


def _as_opening(story: Story, key: Key) -> Key:
    """Where she had "some" and the outcome is told, what she "had", or "already had", is that opening amount."""
    states = [fact for fact in of_sort(story, key) if fact.is_state and fact.key.person in (key.person, "")]
    if key.role != "have" or key.tense != "past" or key.marks - {"question", "already"} or len(states) != 2:
        return key
    first, last = states
    if first.amount.kind != "vague" or not last.is_outcome or not set(key.tags) <= set(first.key.tags):
        return key
    return replace(key, marks=frozenset(("question", "start")), tags=tuple(key.tagged("place")))


def _as_measured(story: Story, key: Key) -> Key:
    """ "The amount of nuts" is in kilograms, where nuts are only weighed."""
    start, end = story.question
    amount = any(token.text in ("amount", "quantity") for token in story.tokens if start <= token.start < end)
    sorts = [fact.key.sort for fact in story.facts if not fact.has("implied")]
    weighed = any(sort.dimension and key.sort.head in sort.content for sort in sorts)
    if amount and weighed and all(sort.head != key.sort.head for sort in sorts):
        return replace(key, sort=replace(key.sort, mass=True))
    return key
