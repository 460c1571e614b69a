"""Plays over time, in as many columns as a phone can show."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal

from msgspec import Struct

Unit = Literal["day", "month", "year"]
_MOST_DAYS, _MOST_MONTHS = 62, 36


class Activity(Struct, frozen=True):
    unit: Unit
    columns: list[tuple[date, int]]  # Each column has its first day, and its plays.


def activity(by_day: Mapping[date, int], first: date, last: date) -> Activity:
    days = (last - first).days + 1
    months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    unit: Unit
    if days <= _MOST_DAYS:
        unit, starts = "day", [first + timedelta(days=n) for n in range(days)]
    elif len(months) <= _MOST_MONTHS:
        unit, starts = "month", [date(month // 12, month % 12 + 1, 1) for month in months]
    else:
        unit, starts = "year", [date(year, 1, 1) for year in range(first.year, last.year + 1)]
    plays = Counter[date]()
    for day, number in by_day.items():
        plays[starts[bisect_right(starts, day) - 1]] += number
    return Activity(unit, [(start, plays[start]) for start in starts])
