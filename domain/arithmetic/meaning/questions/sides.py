"""Finds the two sides of "how many more X than Y" by the words that tell one from the other."""

from msgspec.structs import replace

from ..keys import CHANGES, Fact, Key, Tag, Words
from ..story import Story
from ..sums.labels import rivals
from ..sums.matching import overlaps, verb_fit


def parallel_sides(story: Story, first: Key, second: Key) -> tuple[Fact, Fact] | None:
    """Two amounts that are told alike, one with each side's words: "tickets for adults" for "adult tickets"."""
    own, theirs = _words(first) - _words(second), _words(second) - _words(first)
    if first.pers or second.pers or first.negated or second.negated or first.shift or second.shift:
        return None
    if not (own or theirs or first.verb != second.verb) or any(tag.members for tag in first.labels + second.labels):
        return None
    ones, others = _candidates(story, first, second, own, theirs), _candidates(story, second, first, theirs, own)
    if len(ones) != 1 or len(others) != 1 or ones == others:
        return None
    one, other = ones[0], others[0]
    alike = first.verb != second.verb or (one.key.verb, one.key.mood) == (other.key.verb, other.key.mood)
    return (one, other) if alike and _is_settled(story, first, one) and _is_settled(story, second, other) else None


def _words(key: Key) -> Words:
    sort = key.sort
    nouns = () if sort.dimension or not sort.head else (sort.head,)
    return frozenset((*nouns, *sort.words, *sort.content)).union(*(tag.words for tag in key.labels))


def _candidates(story: Story, key: Key, rival: Key, own: Words, theirs: Words) -> list[Fact]:
    facts = [fact for fact in story.facts if _is_of_the_kind(story, key, fact) and own <= fact.said()]
    facts = [fact for fact in facts if not (theirs and theirs <= fact.said()) and not _disagrees(story, key, fact)]
    if key.verb != rival.verb:
        return [fact for fact in facts if fact.key.verb != rival.verb and verb_fit(key, fact, story.lexicon) == 2]
    exact = [fact for fact in facts if verb_fit(key, fact, story.lexicon) == 2]
    return exact or [fact for fact in facts if fact.has("product") and verb_fit(key, fact, story.lexicon)]


def _is_of_the_kind(story: Story, key: Key, fact: Fact) -> bool:
    sort, other = key.sort, fact.key
    if other.pers or other.negated or fact.has("implied", "mirror", "merged", "asked") or other.attribute == "age":
        return False
    if len({key.attribute, other.attribute} - {""}) > 1:
        return False
    if sort.dimension:
        return sort.dimension == other.sort.dimension
    return bool(sort.head) and story.lexicon.is_kind_of(other.sort.head, sort.head)


def _disagrees(story: Story, key: Key, fact: Fact) -> bool:
    """Whether the question says something of its amount that the fact gainsays, or that the story never says."""
    said = fact.said()
    if not key.sort.words | key.sort.content <= said:
        told = all(story.mentions(word, story.question[0]) for word in key.sort.words | key.sort.content)
        if not told or any(key.sort.words | key.sort.content <= other.said() for other in story.facts):
            return True
    return any(not tag.words <= said and not _is_scenery(story, tag, fact) for tag in key.labels)


def _is_scenery(story: Story, tag: Tag, fact: Fact) -> bool:
    """The story names it, and the fact names nothing else in its place."""
    told = all(story.mentions(word, story.question[0]) for word in tag.words)
    claimed = any(tag.words <= other.said() for other in story.facts)
    return told and not claimed and not any(rivals(tag, label) for label in fact.key.labels)


def _is_settled(story: Story, key: Key, fact: Fact) -> bool:
    """What is held or needed is the amount as stated only while nothing has happened to it."""
    if key.marks & {"left", "remaining"} or (fact.key.mood and not key.mood) or prices_several(key, fact):
        return False
    if key.role not in ("have", "need") and not key.mood:
        return True
    return all(
        other.key.role in ("have", "need", "cost") and not other.marked("now", "left", "then")
        for other in story.facts
        if other is not fact and overlaps(other.key.sort, fact.key.sort, story.lexicon)
    ) and fact.key.role not in set(CHANGES) - {"make", "gain", "buy"}


def prices_several(key: Key, found: Fact) -> bool:
    """What "the hat" costs is not what 2 hats came to."""
    if key.role != "cost" or key.owner is None or key.owner.plural or not found.has("product"):
        return False
    count = found.parents[0]
    return count.key.sort.head == key.owner.head and not (count.number and count.number.value == 1)


def as_stated(key: Key, fact: Fact) -> Key:
    """The key in the story's own words."""
    return replace(fact.key, marks=key.marks)
