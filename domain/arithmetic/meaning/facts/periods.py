"""Which times can lie within which: a morning in a day, a Monday in a week, the first half in a game."""

from msgspec.structs import replace

from ...lexicon import Lexicon
from ..keys import Key, Tag
from .calendar import DAYS

PART_OF_A_DAY, DAY, WEEK, MONTH, SEASON, YEAR = range(6)
_LENGTHS: dict[str, int] = {
    **dict.fromkeys(("morning", "noon", "afternoon", "evening", "night", "tonight"), PART_OF_A_DAY),
    **dict.fromkeys(("breakfast", "lunch", "dinner", "supper", "recess", "hour"), PART_OF_A_DAY),
    **dict.fromkeys(("day", "today", "yesterday", "tomorrow"), DAY),
    **dict.fromkeys(("week", "weekend"), WEEK),
    **dict.fromkeys(("season", "semester", "spring", "summer", "fall", "autumn", "winter"), SEASON),
    "month": MONTH,
    "year": YEAR,
}
TURNS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ANOTHER = frozenset(("yesterday", "tomorrow", "before", "after"))


def with_days_listed(key: Key) -> Key:
    """ "From Monday to Wednesday" is on Monday, Tuesday and Wednesday."""
    ends = [tag for tag in key.tagged("from", "to", "through") if tag.head in DAYS]
    if len(ends) != 2 or ends[0].family != "from" or DAYS.index(ends[0].head) >= DAYS.index(ends[1].head):
        return key
    names = DAYS[DAYS.index(ends[0].head) : DAYS.index(ends[1].head) + 1]
    days = tuple(Tag("time", frozenset((name,)), f"on {name.title()}", name) for name in names)
    span = Tag("time", frozenset(names), f"{ends[0].text} {ends[1].text}", plural=True, members=days)
    return replace(key, tags=(*(tag for tag in key.tags if tag not in ends), span))


def turn_of(key: Key) -> int:
    """2 for "in the second game" or "the second boy", and 0 where no turn is named."""
    words = {word for tag in key.labels for name in tag.words for word in name.split()}
    return next((number for number, turn in enumerate(TURNS, 1) if turn in words), 0)


def length_of(tag: Tag, lexicon: Lexicon) -> int | None:
    """How long the time is, as a rank. None for what is no time."""
    if lexicon.is_a(tag.head, "calendar"):
        return DAY if tag.head.endswith("day") else MONTH
    return _LENGTHS.get(tag.head)


def shortest(key: Key, lexicon: Lexicon) -> int | None:
    """The length of the time in which the amount falls: a morning, for "on Monday in the morning"."""
    lengths = [length_of(one, lexicon) for tag in key.tags for one in tag.members or (tag,)]
    return min((length for length in lengths if length is not None), default=None)


def may_contain(wide: Key, narrow: Key, lexicon: Lexicon) -> bool:
    """Whether the one's time may take in the other's: "that week" and "on Monday", but not "last week"."""
    times, others = wide.tagged("time"), narrow.tagged("time")
    if any(one.words < other.words for one in times for other in others):
        return True
    outer, inner = shortest(wide, lexicon), shortest(narrow, lexicon)
    if outer is None or inner is None or outer <= inner:
        return False
    dates = any(lexicon.is_a(tag.head, "calendar") for tag in others)
    if any(_is_another(tag, lexicon) and not (dates and "last" in tag.words) for tag in times if tag not in others):
        return False
    if any(tag.head == "weekend" for tag in times):
        return any(tag.head in ("saturday", "sunday") for tag in others)
    named = [replace(tag, head=word) for tag in others if tag not in times for word in tag.words]
    return all(length_of(tag, lexicon) != outer for tag in named)


def is_stage_of(stage: Key, event: Key, lexicon: Lexicon) -> bool:
    """Whether "in the first half" may be a stage of "in the game"."""
    settings = [key.tagged("place", "time") for key in (stage, event)]
    numbered = [any(lexicon.is_a(word, "ordinal") for tag in tags for word in tag.words) for tags in settings]
    heads = [{tag.head for tag in tags} for tags in settings]
    undated = shortest(event, lexicon) is None
    return numbered == [True, False] and bool(heads[1]) and heads[0].isdisjoint(heads[1]) and undated


def _is_another(tag: Tag, lexicon: Lexicon) -> bool:
    return any(word in _ANOTHER or lexicon.is_a(word, "ordinal") for word in tag.words)
