"""Matches owners and settings: whose an amount is, and where, when and what for."""

from ..lexicon import Lexicon
from .keys import NO_WORDS, Fact, Key, Tag
from .periods import PART_OF_A_DAY, SEASON, length_of, shortest
from .story import Story

_ANY_TIME = frozenset(("day", "week", "month", "year", "season", "today", "this", "that", "time", "period", "weekend"))
_DESCRIBING = ("doing", "which", "what", "for", "with", "as", "by")


def by_labels(story: Story, key: Key, facts: list[Fact]) -> list[Fact]:
    """The facts that have the key's owner and each of its tags. A sample counts only when it is itself named."""
    facts = _by_owner(story, key, facts)
    for tag in key.tags:
        facts = _by_tag(story, key, tag, facts)
    if key.owner and _one_of_them(key.owner, facts, story.lexicon):
        return []
    if key.owner_family == "thing" and key.owner and not key.owner.plural:
        named = [fact for fact in facts if not fact.has("sample") or fit(key.owner, fact, story.lexicon)]
        prices = [fact for fact in named if fact.has("sample")] if "exactly" in key.marks else []
        return [fact for fact in named if not fact.has("product") or fact.basis.isdisjoint(prices)]
    return [fact for fact in facts if not fact.has("sample")]


def _one_of_them(owner: Tag, facts: list[Fact], lexicon: Lexicon) -> bool:
    """What "a bird" eats says nothing of "the birds" until their number is known, nor do boys of the children."""
    owners = {fact.key.owner for fact in facts}
    if len(owners) != 1 or (only := owners.pop()) is None or owner.family != "thing":
        return False
    if only.head == owner.head:
        return owner.plural and not only.plural
    return only.plural and only.head in lexicon.opposites


def fit(tag: Tag, fact: Fact, lexicon: Lexicon) -> int:
    """2 where the fact says all that the tag does, 1 where it names the same noun more briefly."""
    key, best = fact.key, 0
    about = Tag("what", frozenset((key.sort.head, key.verb, *key.sort.words, *key.sort.content, *key.sort.also)))
    for label in (*key.labels, about):
        possessor = label.possessor or (key.person if tag.family == "thing" else "")
        if (tag.possessor and possessor and tag.possessor != possessor) or label.members:
            continue
        if tag.possessor and not possessor and label is key.owner and fact.marked("total") and label.plural:
            continue
        if {tag.family, label.family} == {"before", "after"}:
            continue
        if tag.family in ("to", "from") and label.family != tag.family and label.family in ("to", "from", "person"):
            continue
        if all(any(lexicon.is_kind_of(own, word) for own in label.words) for word in tag.words):
            best = max(best, 1 if tag.family == "thing" and tag.possessor and not possessor else 2)
        if label is not about and label.words and label.words < tag.words and label.head in (tag.head, ""):
            best = max(best, 1 if label.head else 2)
    return best


def rivals(tag: Tag, label: Tag) -> bool:
    """Whether the two answer the same question about an amount, so that they could disagree."""
    kinds = {tag.family, label.family}
    return (
        len(kinds) == 1
        or kinds <= {"thing", "place", "what", "for"}
        or kinds in ({"thing", "person"}, {"doing", "which"})
    )


def _by_owner(story: Story, key: Key, facts: list[Fact]) -> list[Fact]:
    owner = key.owner
    if owner is None or not owner.words:
        return [fact for fact in facts if not fact.has("mirror")] or (facts if key.role == "gain" else [])
    if owner.family == "thing":
        return _by_tag(story, key, owner, facts)
    if owner.family == "group":
        groups = [fact for fact in facts if fact.key.owner_family == "group"]
        return [fact for fact in groups if fact.key.owner and fact.key.owner.words in (owner.words, NO_WORDS)]
    own = [fact for fact in facts if fact.key.person == owner.head or _is_located(owner, fact, story.lexicon)]
    others = [fact for fact in facts if fact not in own and (fact.key.person or fact.key.owner_family == "group")]
    story.set_aside.update(fact for fact in others if fact.key.owner_family == "person" and not _is_speaker(key, fact))
    known = story.mentions(owner.head.split()[-1], story.question[0]) or owner.head in ("male", "female", "you")
    if others or not known or "exactly" in key.marks:
        return own
    nobodys = [
        fact for fact in facts if fact not in own and (fact.key.owner is None or fact.key.role in ("have", "cost"))
    ]
    if key.attribute:
        return [fact for fact in own if fact.key.owner_family == "person" and not fact.has("product")]
    if own and key.role == "have" and any(fact.key.owner for fact in nobodys):
        return own
    return [fact for fact in facts if fact in own or fact in nobodys]


def _is_located(owner: Tag, fact: Fact, lexicon: Lexicon) -> bool:
    """The clause "there are 5 in Tom's box" or "in Ohio" gives the owner as a place."""
    if fact.key.person or fact.key.role not in ("have", "cost"):
        return False
    return fit(owner, fact, lexicon) == 2 or any(tag.possessor == owner.head for tag in fact.key.tagged("place"))


def _is_speaker(key: Key, fact: Fact) -> bool:
    return not {key.person, fact.key.person}.isdisjoint(("male", "female", "we", "you"))


def _by_tag(story: Story, key: Key, tag: Tag, facts: list[Fact]) -> list[Fact]:
    fits = {fact: fit(tag, fact, story.lexicon) for fact in facts}
    best = max(fits.values(), default=0)
    if tag.family == "time" and _spans_them_all(story, tag, facts):
        return facts
    if not best:
        exact = "exactly" in key.marks and tag.family == "thing"
        return facts if not exact and _is_setting(story, key, tag, facts) else []
    found = [fact for fact in facts if fits[fact] == best]
    matched = [label for fact in found for label in fact.key.labels if label.words & tag.words]
    families = {tag.family, *(label.family for label in matched)}
    chosen: list[Fact] = []
    current = False
    for fact in facts:
        labels = [label for label in fact.key.labels if label.family in families]
        current = fact in found or (current and not labels)
        shared = not labels and any(_shares_a_sentence(story, fact, other) for other in found)
        if fact in found or ((current or shared) and _carries_over(tag, fact, found)):
            chosen.append(fact)
        elif any(_excludes(own, label) for own in matched for label in labels):
            story.set_aside.add(fact)
    return chosen


def _spans_them_all(story: Story, tag: Tag, facts: list[Fact]) -> bool:
    """ "Both days" are all the days that are named, and the only day of a story takes in its morning and its lunch."""
    times = [fact.key.tagged("time") for fact in facts]
    if len(facts) < 2 or not all(times):
        return False
    days = {token.text for token in story.tokens if token.is_a("calendar") or token.is_a("day")}
    if tag.plural and tag.words == {"day"}:
        return len(facts) == 2 and all(any(one.head in (*days, "day") for one in own) for own in times)
    other_days = any(token.text in ("next", "following", "previous", "last") for token in story.tokens)
    within_a_day = all(shortest(fact.key, story.lexicon) == PART_OF_A_DAY for fact in facts)
    return days == tag.words and within_a_day and not other_days


def _tells_apart(story: Story, tag: Tag, facts: list[Fact]) -> bool:
    """Whether the tag's noun is said with some of these amounts and not with others, though no fact is tagged so."""
    places = [token.start for token in story.tokens if token.noun == tag.head]
    stated = [fact for fact in facts if not fact.parents and not fact.has("unstated")]
    return len({any(fact.place[0] <= at < fact.place[1] for at in places) for fact in stated}) > 1


def _excludes(one: Tag, other: Tag) -> bool:
    """Two days, two receivers or two doers are surely different. Two places may be one inside the other."""
    if one.family != other.family or one.words <= other.words or other.words <= one.words or other.plural:
        return False
    return one.family != "place" or one.text.split()[:1] == other.text.split()[:1]


def _shares_a_sentence(story: Story, fact: Fact, other: Fact) -> bool:
    """In "Ada took 6 and Ben took 9 to the beach" the last words go with both clauses."""
    parallel = fact.key.verb == other.key.verb and fact.place[0] < other.place[0]
    return parallel and "." not in story.text[fact.place[1] : other.place[0]]


def _carries_over(tag: Tag, fact: Fact, found: list[Fact]) -> bool:
    """A place or a time, once named, holds for the next amounts of other things or other people."""
    if tag.family not in ("place", "time", "thing") or fact.marked("then") or fact.has("part") or fact.key.is_money:
        return False
    if tag.family == "thing" and fact.key.owner and all(other.key.owner != fact.key.owner for other in found):
        return False
    return all(other.key.sort != fact.key.sort or other.key.owner != fact.key.owner for other in found)


def _is_setting(story: Story, key: Key, tag: Tag, facts: list[Fact]) -> bool:
    """Whether a tag that no fact has can be the setting of them all."""
    others = [label for fact in facts for label in fact.key.labels if rivals(tag, label)]
    spanning = len({label.words for label in others}) > 1
    seen = all(story.mentions(word, story.question[0]) for word in tag.words)
    ordinal = any(story.lexicon.is_a(word, "ordinal") for word in tag.words)
    picks_out = ordinal or (tag.plural and any(word.startswith("other ") for word in tag.words))
    like = [label for label in others if label.head == tag.head != ""]
    if picks_out or tag.family == "before" or any(not tag.plural or (tag.possessor and one.possessor) for one in like):
        return False
    if "exactly" in key.marks and all(fact.marked("total") and not fact.parents for fact in facts):
        return False
    if tag.family == "after" or "after" in tag.words:
        return not any(fact.key.tagged("before") for fact in facts)
    if tag.family in _DESCRIBING and not tag.plural and _tells_apart(story, tag, facts):
        return False
    if tag.family == "time":
        return _is_period(story, tag, facts, others) or (seen and not others)
    if tag.family == "thing":
        return _is_collective(story, key, tag, facts, seen=seen)
    summing = tag.plural or "total" in key.marks
    derived = all(fact.has("product") for fact in facts)
    sums_up = story.lexicon.is_a(tag.head, "collective") or any(
        story.lexicon.is_kind_of(label.head, tag.head) for label in others
    )
    if key.is_money and others and not (seen or sums_up) and tag.family in ("place", "for"):
        return False
    if any(fact.standard for fact in facts) and len({fact.key.labels for fact in facts}) > 1 and not summing:
        return False
    if tag.family in ("what", "doing") and not (spanning or sums_up) and all(_names_another(tag, one) for one in facts):
        return False
    if tag.family in _DESCRIBING:
        object_of_agents = tag.family == "what" and any(fact.has("agents") for fact in facts)
        return (
            seen or (not (key.is_money or object_of_agents) and (spanning or not others)) or (spanning and tag.plural)
        )
    return (seen and (not others or spanning or derived or summing)) or (spanning and (summing or sums_up))


def _names_another(tag: Tag, fact: Fact) -> bool:
    """Time spent playing golf is not spent playing chess."""
    return not fact.parents and not fact.key.is_money and bool(fact.key.tagged(tag.family))


def _is_period(story: Story, tag: Tag, facts: list[Fact], others: list[Tag]) -> bool:
    """Whether "that week" or the like just spans the times that the facts name."""
    if not tag.words <= _ANY_TIME or (others and len({label.words for label in others}) < 2):
        return False
    if tag.head == "weekend" and any(not label.words & {"friday", "saturday", "sunday"} for label in others):
        return False
    if (
        tag.head in ("day", "today")
        and not tag.plural
        and any(story.lexicon.is_a(label.head, "calendar") for label in others)
    ):
        return False
    outer, inner = length_of(tag, story.lexicon), [length_of(label, story.lexicon) for label in others]
    far_longer = outer is not None and inner and all(one is not None and one + 1 < outer < SEASON for one in inner)
    if far_longer and not story.mentions(tag.head, story.question[0]):
        return False
    timed = any(per.dimension == "time" for fact in story.facts for per in fact.key.pers)
    return not timed or any(fact.parents for fact in facts)


def _is_collective(story: Story, key: Key, tag: Tag, facts: list[Fact], *, seen: bool) -> bool:
    """Whether an owner such as "the girls" or "the farm" stands for the owners of all these facts."""
    owners = {fact.key.owner for fact in facts if fact.key.owner}
    people = story.lexicon.is_kind_of(tag.head, "person") or story.lexicon.is_a(tag.head, "role")
    if (
        key.role == "cost"
        and not tag.plural
        and any(fact.key.role == "pay" and not fact.parents for fact in facts)
        and any(fact.key.role == "cost" for fact in facts)
    ):
        return False
    if len(owners) > 1:
        return seen or (tag.plural and people) or tag.head in ("family", "team", "group")
    things = any(owner.family == "thing" for owner in owners)
    return (seen or tag.plural) and not things and (not owners or key.role in ("have", "cost")) and not key.attribute
