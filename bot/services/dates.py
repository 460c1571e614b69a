"""Typed dates, and days as times in the log."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.errors import Refusal
from bot.formats.dates import MONTH_NAMES
from bot.rating.model import UNDATED
from bot.text import fold, quoted

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_EARLIEST_YEAR = 1000


def local(at: int, zone: tzinfo) -> datetime:
    return (_EPOCH + timedelta(seconds=at)).astimezone(zone)


def iso_text(at: int, zone: tzinfo) -> str | None:
    return local(at, zone).isoformat() if at > UNDATED else None


def day_text(at: int, zone: tzinfo) -> str:
    if at <= UNDATED:
        return "undated"
    day = local(at, zone)
    return f"{day.day} {day:%b %Y}"


def start_of(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp())


def end_of(day: date, zone: tzinfo) -> int:
    return start_of(day + timedelta(days=1), zone) - 1


def played_at(day: date, zone: tzinfo, now: int) -> int:
    """Today means now, and an earlier date the end of that day."""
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
    if (day := days.pop()) > today:
        raise Refusal(f"{day} is in the future: it is {today} in this server's time zone, {zone}.")
    return day


def _readings(text: str, today: date) -> set[date]:
    if text in ("today", "now", "yesterday"):
        return {today - timedelta(days=text == "yesterday")}
    if found := re.fullmatch(r"([0-9]{1,4}) days? ago", text):
        return {today - timedelta(days=int(found[1]))}
    if (weekday := _index(text.removeprefix("last "), _WEEKDAYS)) is not None:
        back = (today.weekday() - weekday) % 7
        return {today - timedelta(days=back or 7 * text.startswith("last "))}

    parts = re.split(r"[-/., ]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", text).strip(". "))
    months = [month + 1 for part in parts if (month := _index(part, MONTH_NAMES)) is not None]
    numbers = [int(part) for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    orders: list[tuple[int, int, int]] = []
    if len(months) + len(numbers) == len(parts):
        match months, numbers:
            case [], [year, month, day] if year > 31:
                orders = [(year, month, day)]
            case [], [first, second, year]:
                orders = [(year, second, first), (year, first, second)]
            case [month], [day, year]:
                orders = [(year, month, day)]
            case [month], [day]:
                orders = [(today.year - ((month, day) > (today.month, today.day)), month, day)]
    days = set()
    for order in orders:
        with suppress(ValueError):
            days.add(date(*order))
    return {day for day in days if day.year >= _EARLIEST_YEAR}


def _index(word: str, names: list[str]) -> int | None:
    return next((n for n, name in enumerate(names) if word[2:] and name.startswith(word)), None)
