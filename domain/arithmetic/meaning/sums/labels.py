"""Matches owners and settings: whose an amount is, and where, when and what for."""

from ...lexicon import Lexicon
from ..keys import NO_WORDS, Fact, Key, Tag
from ..story import Story
from ..written import share_a_sentence
from .settings import is_setting, spans_them_all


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
        if tag.family == "time" and label.family in ("to", "from") and key.tagged("to") and key.tagged("from"):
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
    where = kinds <= {"thing", "place", "what", "for"}
    return len(kinds) == 1 or where or kinds in ({"thing", "person"}, {"doing", "which"})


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
    if key.attribute and any(fact.key.owner_family == "person" for fact in own):
        return [fact for fact in own if fact.key.owner_family == "person" and not fact.has("product")]
    if others or not known or "exactly" in key.marks:
        return own
    nobodys = [
        fact for fact in facts if fact not in own and (fact.key.owner is None or fact.key.role in ("have", "cost"))
    ]
    if key.attribute:
        return []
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
    if spans_them_all(story, tag, facts):
        return facts
    if not best:
        exact = "exactly" in key.marks and tag.family == "thing"
        others = [label for fact in facts for label in fact.key.labels if rivals(tag, label)]
        return facts if not exact and is_setting(story, key, tag, facts, others) else []
    found = [fact for fact in facts if fits[fact] == best]
    matched = [label for fact in found for label in fact.key.labels if label.words & tag.words]
    families = {tag.family, *(label.family for label in matched)}
    chosen: list[Fact] = []
    current = False
    for fact in facts:
        labels = [label for label in fact.key.labels if label.family in families]
        current = fact in found or (current and not labels)
        shared = not labels and any(_leads_up_to(story, fact, other) for other in found)
        if fact in found or ((current or shared) and _carries_over(tag, fact, found)):
            chosen.append(fact)
        elif any(_excludes(own, label) for own in matched for label in labels):
            story.set_aside.add(fact)
    return chosen


def _excludes(one: Tag, other: Tag) -> bool:
    """Two days, two receivers or two doers are surely different. Two places may be one inside the other."""
    if one.family != other.family or one.words <= other.words or other.words <= one.words or other.plural:
        return False
    return one.family != "place" or one.text.split()[:1] == other.text.split()[:1]


def _leads_up_to(story: Story, fact: Fact, other: Fact) -> bool:
    """In "Ada took 6 and Ben took 9 to the beach" the last words go with both clauses."""
    return fact.key.verb == other.key.verb and fact.place[0] < other.place[0] and share_a_sentence(story, fact, other)


def _carries_over(tag: Tag, fact: Fact, found: list[Fact]) -> bool:
    """A place or a time, once named, holds for the next amounts of other things or other people."""
    if tag.family not in ("place", "time", "thing") or fact.marked("then") or fact.has("part") or fact.key.is_money:
        return False
    if tag.family == "thing" and fact.key.owner and all(other.key.owner != fact.key.owner for other in found):
        return False
    return all(other.key.sort != fact.key.sort or other.key.owner != fact.key.owner for other in found)
