"""Where a clause says that things come from and go to, and whether that is where a stock is kept."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from ...lexicon import Lexicon
from ..keys import CHANGES, Fact, Key, Tag
from ..story import Story
from .matching import is_way_of


class Side(Enum):
    """What one end of a movement is: the stock, another stock of such things, some other place, or not said."""

    HERE = auto()
    RIVAL = auto()
    ELSEWHERE = auto()
    UNSAID = auto()


def relocates(key: Key, lexicon: Lexicon) -> bool:
    """Whether the verb only changes where things are: "put", "moved", "planted"."""
    return key.role == "add" or is_way_of(key.verb, "put", lexicon)


def is_motion(story: Story, fact: Fact) -> bool:
    """Whether the things themselves go somewhere: "9 went back to class", "3 fell to the ground", "2 more fly in"."""
    key = fact.key
    verb = key.verb.partition(" ")[0]
    if not fact.has("agents") or key.sort.dimension or key.negated or key.role in CHANGES:
        return False
    if not is_way_of(verb, "move about", story.lexicon):
        return False
    words = story.tokens_in(fact.place)
    directed = bool(words) and words[-1].text in ("in", "inside", "outside", "back", "over", "down")
    routed = key.tagged("to", "from", "off") or any(tag.text.startswith(("into", "onto")) for tag in key.tags)
    return directed or (bool(routed) and (key.tense == "past" or fact.marked("further")))


def sources(key: Key) -> list[Tag]:
    """As in "from the box", "off the bus" and "left the garage"."""
    return key.tagged("from", "off", "out", "out of", *(("what",) if key.role == "depart" else ()))


def goals(key: Key, lexicon: Lexicon) -> list[Tag]:
    """As in "into the box", "put on the shelf" and "joined the club". "At the stop" only says where it happens."""
    places = [tag for tag in key.tagged("place") if not tag.text.startswith("at ")]
    inward = relocates(key, lexicon) or key.role == "arrive" or key.verb in ("drop", "grow")
    named = key.tagged("to", *(("what",) if key.role == "arrive" else ()))
    return named + [tag for tag in places if inward or tag.text.startswith(("into", "onto"))]


def places_of(keys: Iterable[Key]) -> list[Tag]:
    """The places and containers that these amounts are in."""
    return [tag for key in keys for tag in key.labels if tag.family in ("place", "thing")]


def is_same_place(one: Tag, other: Tag) -> bool:
    """The "tree" may be "her pear tree", but not "Bo's tree", and the "bus stop" is not the "bus"."""
    if one.possessor and other.possessor and one.possessor != other.possessor:
        return False
    if any(word.startswith("other ") for word in one.words ^ other.words):
        return False
    return one.head == other.head != "" and (one.words <= other.words or other.words <= one.words)


def side_of(tags: Sequence[Tag], homes: Sequence[Tag], rivals: Sequence[Fact]) -> Side:
    """`homes` name the stock, and `rivals` are the other stocks of such things."""
    elsewhere = [tag for tag in places_of(fact.key for fact in rivals) if not any(tag.same(home) for home in homes)]
    here = any(is_same_place(tag, home) for tag in tags for home in homes)
    there = any(is_same_place(tag, place) for tag in tags for place in elsewhere)
    if here != there:
        return Side.HERE if here else Side.RIVAL
    return Side.ELSEWHERE if tags and not here else Side.UNSAID
