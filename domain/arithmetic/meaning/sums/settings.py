"""Whether an owner, place or time that the question names, and no fact does, can be the setting of them all."""

from ...lexicon import Lexicon
from ...refusals import RefusedError
from ..facts.periods import PART_OF_A_DAY, SEASON, length_of, shortest
from ..keys import NO_WORDS, Fact, Key, Tag
from ..story import Story

_ANY_TIME = frozenset(("day", "week", "month", "year", "season", "today", "this", "that", "time", "period", "weekend"))
_DESCRIBING = ("doing", "which", "what", "for", "with", "as", "by")


def require_nothing_new(story: Story, key: Key) -> None:
    """Nothing that the story states can fix what was spent "on shoes", or how many "are red", if it never says so."""
    start, end = story.question
    outside = [token for token in story.tokens if not start <= token.start < end]
    told = {word for token in outside for word in (token.text, token.noun, token.verb)}
    tags = [one for listed in key.tags for one in listed.members or (listed,)]
    if "need" in (key.role, key.mood):
        tags = [tag for tag in tags if tag.head not in story.lexicon.verb_class]
    new = [*_new_qualities(story.lexicon, key, told), *(tag.text for tag in tags if _is_new(story, tag, told))]
    if new:
        reason = f'The question asks about "{new[0]}", and the problem says nothing of it.'
        raise RefusedError("not_stated", "question about something new", reason, story.question)


def _new_qualities(lexicon: Lexicon, key: Key, told: set[str]) -> list[str]:
    """A quality that was never named may still be that of "the rest", or the opposite of one that was."""
    if not told.isdisjoint(("rest", "remaining", "other", "others")):
        return []
    words = (key.sort.words | key.sort.content) - told - {"new"} - lexicon.opposites.keys()
    return sorted(word for word in words if lexicon.classes.get(word, NO_WORDS) & {"contrast", "colour"})


def _is_new(story: Story, tag: Tag, told: set[str]) -> bool:
    """A day may be the one that a total or a rate leaves open, and "groceries" sum up what was bought."""
    lexicon, (lead, _, named) = story.lexicon, tag.text.partition(" ")
    if tag.family == "outside":
        return "outside" not in told
    bare = lead in ("on", "to", "from", "for") and not (tag.possessor or named.startswith("the "))
    if not bare or tag.family == "doing" or any(word in told for name in tag.words for word in name.split()):
        return False
    if tag.family == "time":
        return length_of(tag, lexicon) == PART_OF_A_DAY
    gathers = lexicon.is_a(tag.head, "collective") or any(tag.head in lexicon.kinds.get(noun, ()) for noun in told)
    return not (gathers or any(fact.has("asked") and fact.key.sort.head == tag.head for fact in story.facts))


def spans_them_all(story: Story, tag: Tag, facts: list[Fact]) -> bool:
    """ "Both days" are all the days that are named, and the only day of a story takes in its morning and its lunch."""
    times = [fact.key.tagged("time") for fact in facts]
    if tag.family != "time" or len(facts) < 2 or not all(times):
        return False
    days = {token.text for token in story.tokens if token.is_a("calendar") or token.is_a("day")}
    if tag.plural and tag.words <= {"day"}:
        return len(facts) == 2 and all(any(one.head in (*days, "day") for one in own) for own in times)
    other_days = any(token.text in ("next", "following", "previous", "last") for token in story.tokens)
    within_a_day = all(shortest(fact.key, story.lexicon) == PART_OF_A_DAY for fact in facts)
    return not days ^ tag.words and within_a_day and not other_days


def is_setting(story: Story, key: Key, tag: Tag, facts: list[Fact], others: list[Tag]) -> bool:
    """`others` are the facts' own answers to the question that the tag answers."""
    if _picks_some_out(story, tag, others) or _is_only_a_total(key, facts):
        return False
    if tag.family == "after" or "after" in tag.words:
        return not any(fact.key.tagged("before") for fact in facts)
    seen = all(story.mentions(word, story.question[0]) for word in tag.words)
    if tag.family == "time":
        return _is_period(story, tag, facts, others) or (seen and not others)
    if tag.family == "thing":
        return _is_collective(story, key, tag, facts, seen=seen)
    compared = any(fact.standard for fact in facts) and len({fact.key.labels for fact in facts}) > 1
    if compared and not (tag.plural or "total" in key.marks):
        return False
    return _is_told_of_all(story, key, tag, facts, others) if seen else _sums_up(story, key, tag, facts, others)


def _picks_some_out(story: Story, tag: Tag, others: list[Tag]) -> bool:
    """ "The second", "the other floors", "outside the boxes", or "the red box" beside a blue one."""
    ordinal = any(story.lexicon.is_a(word, "ordinal") for word in tag.words)
    rest = tag.plural and tag.is_other
    like = [label for label in others if label.head == tag.head != ""]
    contrasted = any(not tag.plural or (tag.possessor and label.possessor) for label in like)
    contrasted |= len(tag.words) > 1 and any(tag.head in one.words and one.words - tag.words for one in others)
    return ordinal or rest or contrasted or tag.family in ("before", "outside", "without")


def _is_only_a_total(key: Key, facts: list[Fact]) -> bool:
    """What a comparison names, as "downstairs", is not the total."""
    return "exactly" in key.marks and all(fact.marked("total") and not fact.parents for fact in facts)


def _is_spanning(labels: list[Tag]) -> bool:
    return len({label.words for label in labels}) > 1


def _gathers(lexicon: Lexicon, tag: Tag, others: list[Tag]) -> bool:
    """ "Groceries" gather up purchases, and "fruit" the apples and the pears."""
    return lexicon.is_a(tag.head, "collective") or any(lexicon.is_kind_of(one.head, tag.head) for one in others)


def _is_told_of_all(story: Story, key: Key, tag: Tag, facts: list[Fact], others: list[Tag]) -> bool:
    """For words that the story has used: they set the scene, unless the facts name a rival."""
    if tag.family not in _DESCRIBING:
        summing = tag.plural or "total" in key.marks
        return not others or _is_spanning(others) or summing or all(fact.has("product") for fact in facts)
    if not tag.plural and _tells_apart(story, tag, facts):
        return False
    return not _names_another(tag, facts, others) or _gathers(story.lexicon, tag, others)


def _sums_up(story: Story, key: Key, tag: Tag, facts: list[Fact], others: list[Tag]) -> bool:
    """For words that the story has not used: they name the outcome of a sum, or what the amount is for."""
    if not tag.plural and _tells_apart(story, tag, facts):
        return False
    spanning, gathers = _is_spanning(others), _gathers(story.lexicon, tag, others)
    if spanning and (
        (gathers and key.sort.dimension != "time")
        or (tag.plural and not (key.is_money and tag.family in ("place", "for")))
    ):
        return True
    if key.is_money or tag.family not in _DESCRIBING:
        return spanning and "total" in key.marks and not key.is_money
    derived = all(fact.parents for fact in facts)
    purpose = tag.family in ("doing", "which") or (tag.family == "what" and bool(key.tagged("doing")))
    return (derived or purpose) and (spanning or not others)


def _tells_apart(story: Story, tag: Tag, facts: list[Fact]) -> bool:
    """Whether the tag's noun is said with some of these amounts and not with others, though no fact is tagged so."""
    places = [token.start for token in story.tokens if token.noun == tag.head]
    stated = [fact for fact in facts if not fact.parents and not fact.has("unstated")]
    return len({any(fact.place[0] <= at < fact.place[1] for at in places) for fact in stated}) > 1


def _names_another(tag: Tag, facts: list[Fact], others: list[Tag]) -> bool:
    """Time spent playing golf is not spent playing chess."""
    stated = all(not fact.parents and not fact.key.is_money and fact.key.tagged(tag.family) for fact in facts)
    return tag.family in ("what", "doing") and stated and not _is_spanning(others)


def _is_period(story: Story, tag: Tag, facts: list[Fact], others: list[Tag]) -> bool:
    """Whether "that week" or the like just spans the times that the facts name."""
    if not tag.words <= _ANY_TIME or (others and not _is_spanning(others)):
        return False
    if tag.head == "weekend" and any(not label.words & {"saturday", "sunday"} for label in others):
        return False
    outer = length_of(tag, story.lexicon)
    inner = [length for label in others if (length := length_of(label, story.lexicon)) is not None]
    if outer is not None and inner and not tag.plural:
        far_longer = max(inner) + 1 < outer < SEASON and not story.mentions(tag.head, story.question[0])
        if far_longer or (max(inner) >= outer and tag.head != "weekend"):
            return False
    timed = any(per.dimension == "time" for fact in story.facts for per in fact.key.pers)
    return not timed or any(fact.parents for fact in facts)


def _is_collective(story: Story, key: Key, tag: Tag, facts: list[Fact], *, seen: bool) -> bool:
    """Whether an owner such as "the girls" or "the farm" stands for the owners of all these facts."""
    owners = {fact.key.owner for fact in facts if fact.key.owner}
    roles = {fact.key.role for fact in facts if fact.key.role == "cost" or not fact.parents}
    if key.role == "cost" and not tag.plural and {"pay", "cost"} <= roles:
        return False
    if not tag.plural and any(owner.head.endswith(f" {tag.head}") for owner in owners):
        return False
    if len(owners) > 1:
        if tag.plural and _is_people(story.lexicon, tag.head):
            return _are_all_of_them(story, tag, owners, seen=seen)
        return seen or story.lexicon.is_kind_of(tag.head, "group")
    things = any(owner.family == "thing" for owner in owners)
    return (seen or tag.plural) and not things and (not owners or key.role in ("have", "cost")) and not key.attribute


def _is_people(lexicon: Lexicon, noun: str) -> bool:
    return lexicon.is_kind_of(noun, "person") or lexicon.is_a(noun, "role")


def _are_all_of_them(story: Story, tag: Tag, owners: set[Tag], *, seen: bool) -> bool:
    """Ann is not one of "her cousins", Tom of "the girls", nor the teacher of "the students"."""
    lexicon = story.lexicon
    people = {owner.head for owner in owners if owner.family == "person"}
    if tag.possessor:
        return tag.possessor not in people and (
            seen or all(lexicon.is_kind_of(one.split()[-1], tag.head) for one in people)
        )
    if seen or len(owners) == 2:
        return True
    if any("'" in person for person in people):
        return False
    gender = next((name for name in ("male", "female") if lexicon.is_a(tag.head, name)), "")
    return not gender or all(lexicon.genders.get(person) == gender for person in people)
