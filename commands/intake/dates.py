"""Dates in the spellings people use, as UTC."""

import re
import warnings
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from dateutil import parser

from ...domain.errors import InputError, excerpt
from .cells import RowError

_YEAR_LAST = re.compile(r"(?P<before>[^\W\d]+\.?,? )?(\d\d?)(?P<mark>[/.\- ]) ?(\d\d?)(?P=mark) ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(\d{4})[/.\-年] ?(\d\d?)[/.\-月] ?(\d\d?)(?!\d)日?")
_NUMBER = re.compile(r"\d+([.,]\d+)?([eE]\+?\d\d?)?")
_MAX_CHARACTERS = 100
_EXCEL_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# IST, CST and BST are left out: each names several zones.
_ZONE_HOURS = {
    "UTC": 0,
    "GMT": 0,
    "UT": 0,
    "Z": 0,
    "WET": 0,
    "WEST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "JST": 9,
    "KST": 9,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
}


def timestamp(value: object, order: str | None = None) -> str:
    """`value` as 2026-03-04T09:30:00.000000Z. A time with no zone is UTC. `order` settles 03/04/2026."""
    try:
        moment = _moment(value, order)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, ArithmeticError):
        under = f" in the order {order}" if order and depends_on_order(value) else ""
        raise RowError(
            f'"{excerpt(str(value))}" is not a date{under}. Write it as 2026-03-04 or 2026-03-04T09:30:00Z, '
            "or pass --map COLUMN=extra if the column holds no dates."
        ) from None
    return datetime.isoformat(moment.replace(tzinfo=None), timespec="microseconds") + "Z"


def depends_on_order(value: object) -> bool:
    return isinstance(value, str) and _YEAR_LAST.match(_tidied(value)) is not None


class DateOrder:
    """Works out from all of a file's dates whether the day or the month comes first."""

    def __init__(self) -> None:
        self._proof: dict[str, tuple[str, str]] = {}
        self._doubt: str | None = None

    def see(self, text: str, place: str) -> None:
        readings = {order: day for order in ("dmy", "mdy") if (day := _day(text, order))}
        match = _YEAR_LAST.match(_tidied(text))
        if not readings or not match:
            return
        said = f'{place}: "{excerpt(text)}"'
        if match["mark"] == "-" and len(match[5]) == len(match[2]) == 2 and _day(text, "ymd"):
            raise InputError(f"{said} could start or end with its year. Pass --dates ymd, --dates dmy or --dates mdy.")
        if len(readings) == 1:
            self._proof.setdefault(next(iter(readings)), (place, excerpt(text)))
        elif readings["dmy"] != readings["mdy"] and match["mark"] != "." and not self._doubt:
            either, other = (f"{day.day} {day:%B}" for day in readings.values())
            self._doubt = f"{said} could be {either} or {other}. Pass --dates dmy or --dates mdy."

    def decide(self) -> str:
        """Dates written with dots have the day first, unless one of them shows otherwise."""
        if len(self._proof) > 1:
            (day_place, day_first), (month_place, month_first) = self._proof["dmy"], self._proof["mdy"]
            raise InputError(
                f'{day_place}: "{day_first}" has the day first, but "{month_first}" ({month_place}) has the month '
                "first. Write them one way, or pass --dates dmy or --dates mdy to find the rows that differ."
            )
        if self._doubt and not self._proof:
            raise InputError(self._doubt)
        return next(iter(self._proof), "dmy")


def _day(text: str, order: str) -> date | None:
    match = _YEAR_LAST.match(_tidied(text))
    try:
        return _in_order(match, order) if match else None
    except ValueError:
        return None


def _in_order(match: re.Match[str], order: str) -> date:
    parts = dict(zip(order, (match[2], match[4], match[5]), strict=True))
    year = int(parts["y"])
    if len(parts["y"]) <= 2:
        year += 2000 if year < 69 else 1900  # as POSIX does, and unlike a rule that moves with today's date
    return date(year, int(parts["m"]), int(parts["d"]))


def _tidied(text: str) -> str:
    return " ".join(text[: _MAX_CHARACTERS + 1].split())


def _moment(value: object, order: str | None) -> datetime:
    if isinstance(value, datetime):
        return value
    if len(str(value).strip()) > _MAX_CHARACTERS:
        raise ValueError(value)
    text = _tidied(str(value).strip())
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    if match := _YEAR_LAST.match(text):
        text = f"{_in_order(match, order or 'dmy')}{text[match.end() :]}"
    elif match := _YEAR_FIRST.match(text):
        text = f"{date(*map(int, match.groups()))}{text[match.end() :]}"
    elif not re.search(r"[^\W\d]", text) or re.search(r"\d[/.-]\d\d?[/.-]\d", text):
        raise ValueError(text)  # dateutil would guess the order of these numbers
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _from_words(text)


def _from_number(text: str) -> datetime:
    """20260304, Excel's count of days, or the seconds since 1970 in any of four units. Their ranges do not overlap."""
    if re.fullmatch(r"(19|20)\d{6}(\d{4}|\d{6})?", text):
        return datetime.strptime(text.ljust(14, "0"), "%Y%m%d%H%M%S")
    number = int(text) if text.isdecimal() else float(text.replace(",", "."))
    if 10_000 <= number < 100_000:
        return _EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 10**3, 10**6, 10**9):
        if 10**8 <= number / per_second < 10**10:
            return _EPOCH + timedelta(microseconds=number * 10**6 // per_second if per_second > 1 else number * 10**6)
    raise ValueError(text)


def _from_words(text: str) -> datetime:
    # dateutil reads GMT+2 as POSIX does, two hours behind; people and JavaScript mean two hours ahead.
    text = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)", "", re.sub(r" \([^()]*\)$", "", text))
    with warnings.catch_warnings(action="ignore"):
        # Whatever the text leaves out comes from the default, so two defaults show an incomplete date.
        one, other = (parser.parse(text, default=datetime(n, n % 10, n % 10), tzinfos=_zone) for n in (2001, 2002))
    if one != other:
        raise ValueError(text)
    return one


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name is not None and name not in _ZONE_HOURS:
        raise RowError(f'the time zone "{name}" is unknown or names several. Write its offset, such as +01:00.')
    return None if name is None else timezone(timedelta(hours=_ZONE_HOURS[name]))
