"""Weeks, months, quarters and years. A week starts on Monday."""

from datetime import date, timedelta

from bot.store.records import Every
from bot.text import day_text

_MONTHS = {"month": 1, "quarter": 3, "year": 12}


def first_day(every: Every, day: date) -> date:
    """Return the first day of the period that a day is in."""
    if every == "week":
        return day - timedelta(days=day.weekday())
    return months_after(day, -((day.month - 1) % _MONTHS[every]))


def next_first_day(every: Every, day: date) -> date:
    """Return the first day of the period after the one that a day is in."""
    if every == "week":
        return first_day(every, day) + timedelta(weeks=1)
    return months_after(first_day(every, day), _MONTHS[every])


def name(every: Every, day: date) -> str:
    """Return the name of the period that a day is in, such as `March 2026` or `Q1 2026`."""
    first = first_day(every, day)
    names = {
        "week": f"Week of {day_text(first)}",
        "month": f"{first:%B %Y}",
        "quarter": f"Q{(first.month + 2) // 3} {first.year}",
        "year": str(first.year),
    }
    return names[every]


def months_after(day: date, months: int) -> date:
    """Return the first day of the month that is so many after a day's own."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)
