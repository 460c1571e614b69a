"""A file's results at their times, in the order of a log."""

from datetime import date, datetime, tzinfo
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from bot.errors import BadFile
from bot.formats.reader import in_played_order
from bot.formats.results import FileResult, Reading, Skipped
from bot.rating.model import UNDATED
from bot.services.core import dates


class TimedResult(NamedTuple):
    at: int
    played: date | None  # This is its own date or time, or else that of the row above.
    result: FileResult

    @property
    def is_day_only(self) -> bool:
        return self.played is not None and not isinstance(self.played, datetime)


class Timeline(Struct, frozen=True):
    rows: list[TimedResult]  # They are in log order.
    skipped: list[Skipped]


def timeline(reading: Reading, zone: tzinfo, now: int) -> Timeline:
    today = dates.local(now, zone).date()

    @cache
    def instant(played: date | None) -> int | None:
        """Return the time in the log for a date, or None for a day still to come."""
        if isinstance(played, datetime):
            at = int((played if played.tzinfo else played.replace(tzinfo=zone)).timestamp())
            return min(at, now) if at <= dates.end_of(today, zone) else None
        if played is None:
            return UNDATED
        return dates.played_at(played, zone, now) if played <= today else None

    rows, skipped = [], list(reading.skipped)
    for played, result in in_played_order(reading.results):
        at = instant(played)
        if at is None:
            skipped.append(Skipped(result.line, f"Its date, {played:%Y-%m-%d}, is in the future."))
        else:
            rows.append(TimedResult(at, played, result))
    if reading.results and not rows:
        raise BadFile(f"Every match in the file is dated in the future: today is {today}.")
    rows.sort(key=itemgetter(0))
    return Timeline(rows, sorted(skipped, key=lambda row: row.line))
