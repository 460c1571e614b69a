"""Typed dates, and days as times in the log."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import get_args

from bot.errors import Refusal
from bot.formats.dates import day_of, parse_date
from bot.formats.options import DateOrder
from bot.rating.model import UNDATED
from bot.text import fold, quoted

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


def local(at: int, zone: tzinfo) -> datetime:
    return (_EPOCH + timedelta(seconds=at)).astimezone(zone)


def iso_text(at: int, zone: tzinfo) -> str | None:
    return local(at, zone).isoformat() if at > UNDATED else None


def local_day(at: int, zone: tzinfo) -> date | None:
    """Return the day of a time in the log, or None for an undated match."""
    return local(at, zone).date() if at > UNDATED else None


def start_of(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp())


def end_of(day: date, zone: tzinfo) -> int:
    return start_of(day + timedelta(days=1), zone) - 1


def played_at(day: date, zone: tzinfo, now: int) -> int:
    """Return the time for a match of some day: now for today, and otherwise that day's end."""
    return min(end_of(day, zone), now)


def read_day(text: str, zone: tzinfo, now: int) -> date:
    today = local(now, zone).date()
    days = _readings(fold(text), today)
    if len(days) > 1:
        either = " or ".join(f"`{day}`" for day in sorted(days))
        raise Refusal(f"{quoted(text)} could be day first or month first. Write {either}.")
    if not days:
        raise Refusal(
            f"I can't read {quoted(text)} as a date. Write it like `yesterday`, `friday` or "
            f"`{today}`."
        )
    day = days.pop()
    if day > today:
        raise Refusal(f"{day} is in the future: it is {today} in this server's time zone, {zone}.")
    return day


def _readings(text: str, today: date) -> set[date]:
    relative_day = _relative(text, today)
    if relative_day:
        return {relative_day}
    days = [_written(text, order, today) for order in get_args(DateOrder)]
    return {day for day in days if day}


def _relative(text: str, today: date) -> date | None:
    if text in ("today", "now", "tonight"):
        return today
    if text in ("yesterday", "last night"):
        return today - timedelta(days=1)
    if found := re.fullmatch(r"([0-9]{1,4}) days? ago", text):
        return today - timedelta(days=int(found[1]))
    word = text.removeprefix("last ")
    for weekday, name in enumerate(_WEEKDAYS):
        if len(word) >= 3 and name.startswith(word):
            days_back = (today.weekday() - weekday) % 7
            if days_back == 0 and text.startswith("last "):
                days_back = 7
            return today - timedelta(days=days_back)
    return None


def _written(text: str, order: DateOrder, today: date) -> date | None:
    """Read a date as a file may have it. Without its year, it is the latest such day."""
    if day := day_of(parse_date(text, order)):
        return day
    for year in (today.year, today.year - 1):
        day = day_of(parse_date(f"{text.rstrip('.')}/{year}", order))
        if day and day <= today:
            return day
    return None
