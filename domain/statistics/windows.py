"""Cuts items, in time order, into windows."""

from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

from ..errors import InputError
from .columns import Integers

USUAL_WINDOWS = 12
MAX_WINDOWS = 36
FEWEST_IN_A_WINDOW = 20
FEWEST_PERIODS = 2
PERIODS: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: "{:04}-W{:02}".format(*day.isocalendar()[:2]),
    "month": lambda day: day.isoformat()[:7],
    "quarter": lambda day: f"{day.year:04}-Q{(day.month + 2) // 3}",
    "year": lambda day: f"{day.year:04}",
}


def cut(days: Sequence[str], day_of_item: Integers, by: str | None) -> tuple[str, list[str], Integers]:
    """The unit, the windows' names and each item's window. `days` holds the distinct dates, earliest first.

    Left to choose, it takes the shortest period that gives a dozen windows or fewer, and for items that all
    fall in one, runs of equally many items.
    """
    if by not in (None, "items", *PERIODS):
        raise InputError(f"--by takes items, {', '.join(PERIODS)}.")
    dates = [date.fromisoformat(day) for day in days]
    for unit, name_of in PERIODS.items():
        periods = [name_of(day) for day in dates]
        names = list(dict.fromkeys(periods))
        if unit == by and len(names) > MAX_WINDOWS:
            raise InputError(
                f"--by {by} gives {len(names):,} windows, and the limit is {MAX_WINDOWS}. Take a longer one."
            )
        if unit == by or (by is None and FEWEST_PERIODS <= len(names) <= USUAL_WINDOWS):
            return unit, names, np.searchsorted(names, periods)[day_of_item]
    return "items", *_runs(len(day_of_item))


def _runs(items: int) -> tuple[list[str], Integers]:
    windows = max(1, min(10, items // FEWEST_IN_A_WINDOW))
    ends = [items * (window + 1) // windows for window in range(windows)]
    names = [f"{start + 1}-{end}" for start, end in zip([0, *ends], ends, strict=False)]
    return names, np.searchsorted(ends, np.arange(items), side="right")
