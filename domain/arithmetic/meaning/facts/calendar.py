"""The order of days and months, and which time "the day before" is."""

from itertools import pairwise

from msgspec.structs import replace

from ...numerals import ORDINALS
from ..keys import Tag

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS: tuple[str, ...] = tuple(_MONTH_NAMES.split())
_ORDERS = ((*DAYS, DAYS[0]), (*MONTHS, MONTHS[0]), ORDINALS, ("yesterday", "today", "tomorrow"), ("last", "this"))
_BEFORE = {later: earlier for order in _ORDERS for earlier, later in pairwise(order)}


def is_one(period: str, time: Tag) -> bool:
    """Whether the time is one such period, as Monday and the first day are each a day."""
    if time.head == period:
        return not time.plural
    named = "day" if time.head.endswith(("day", "morrow")) else "month" if time.head in MONTHS else ""
    return period == named and len(time.words) == 1


def period_before(time: Tag, period: str) -> Tag | None:
    """The day before Tuesday is Monday, and the week before the third week is the second."""
    named = time.words - {period}
    if not is_one(period, time) or len(named) != 1 or (word := min(named)) not in _BEFORE:
        return None
    earlier = _BEFORE[word]
    text = time.text.replace(word, earlier).replace(word.title(), earlier.title())
    return replace(
        time, words=time.words - {word} | {earlier}, head=earlier if time.head == word else period, text=text
    )
