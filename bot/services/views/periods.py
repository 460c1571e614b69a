"""The stretch of the log that a typed period means: all time, a year, month, week or season."""

import re
from datetime import date, timedelta
from itertools import chain

from msgspec import Struct

from bot.errors import NotFound, Refusal
from bot.formats.dates import MONTH_NAMES
from bot.ids import OVERALL, LadderId
from bot.services.core import calendar, dates, ledger
from bot.services.core.context import Context
from bot.services.ladders import ladders, seasons
from bot.store import stats
from bot.store.ratings import FIRST, Position
from bot.store.records import Every, Ladder
from bot.text import fold, listing, quoted
from bot.values import replace

_YEAR = r"(?P<year>[12][0-9]{3})"
_MONTH = r"(?P<month>[a-z]{3,9}|[0-9]{1,2})"
_MONTH_FORMS = [f"{_MONTH}[-/., ]+{_YEAR}", f"{_YEAR}[-/. ]+{_MONTH}", "(?P<month>[a-z]{3,9})"]
_MONTHS_OFFERED = 120


class Period(Struct, frozen=True):
    name: str
    start: Position = FIRST
    end: Position = ledger.LAST
    # This names the season's ladder, where that isn't the one in question.
    season_of: str | None = None
    year: int | None = None  # This is set if it is a whole year.
    season: tuple[LadderId, int] | None = None  # This is a season's ladder and number.


ALL_TIME = Period("All time")


def read(ctx: Context, text: str | None, ladder: LadderId | None) -> Period:
    """Read a typed period. `season` or `calendar` in front settles a name that could be either."""
    wanted = fold(text or "")
    if not wanted:
        return ALL_TIME
    dated = _on_calendar(ctx, wanted.removeprefix("calendar "))
    found = _seasons_called(ctx, wanted, ladder)
    if dated and found:
        raise Refusal(
            f"{quoted(found[0].name)} is also a season's name. Give `period` as "
            f"`season {wanted}` or `calendar {wanted}`."
        )
    if len(found) > 1:
        owners = listing([quoted(period.season_of or "") for period in found], 5)
        raise Refusal(f"{owners} each have such a season. Give one of them as `ladder`.")
    if dated:
        return dated
    if found:
        return found[0]
    year = ctx.today.year
    raise Refusal(
        f"{quoted(text or '')} is no year, month or season here. Write it like `{year}`, "
        f"`march`, `march {year - 1}` or `last month`, or pick one from the list."
    )


def around(ctx: Context, every: Every, day: date) -> Period:
    """Return the week, month, quarter or year that a day is in."""
    start = dates.start_of(calendar.first_day(every, day), ctx.zone)
    end = dates.start_of(calendar.next_first_day(every, day), ctx.zone)
    year = day.year if every == "year" else None
    return Period(calendar.name(every, day), (start, 0), (end, 0), year=year)


def season(ctx: Context, owner: LadderId, number: int, ladder: LadderId | None) -> Period:
    """Return a ladder's season by its number, for figures about `ladder`."""
    for period in _seasons(ctx, owner):
        if period.season == (owner, number):
            return _marked(ctx, period, owner, ladder)
    raise NotFound("That season has been taken back. Run `/stats` again.")


def choices(ctx: Context, typed: str, ladder: str | None) -> list[tuple[str, str]]:
    today = ctx.today
    first = stats.first_played(ctx.snapshot.connection, ctx.snapshot.server_id)
    since = dates.local(first or ctx.now, ctx.zone).date()
    years = [str(year) for year in range(today.year, since.year - 1, -1)]
    months = [calendar.months_after(today, -back) for back in range(_MONTHS_OFFERED)]
    played = [f"{month:%B %Y}" for month in months if month >= since.replace(day=1)]

    owners = _season_owners(ctx, ladders.resolve(ctx, ladder).id if ladder else None)
    every: list[Period] = []
    for owner in chain.from_iterable(owners):
        every += reversed(_seasons(ctx, owner))
    names = {fold(season.name): season.name for season in every}

    def on_calendar(label: str) -> tuple[str, str]:
        return label, f"calendar {label}" if fold(label) in names else label

    offered = [
        *map(on_calendar, ["All time", "This year", "This month", "Last month", "This week"]),
        *((f"{name} (season)", f"season {name}") for name in names.values()),
        *map(on_calendar, ["Last week", "Last year", *years, *played]),
    ]
    return [(label, value) for label, value in offered if fold(typed) in fold(label)]


def _on_calendar(ctx: Context, wanted: str) -> Period | None:
    today = ctx.today
    if wanted in ("all", "all time", "all-time", "ever"):
        return ALL_TIME
    if wanted in ("this week", "last week"):
        return around(ctx, "week", today - timedelta(weeks=wanted == "last week"))
    year = {"this year": today.year, "last year": today.year - 1}.get(wanted)
    if re.fullmatch(_YEAR, wanted):
        year = int(wanted)
    if year:
        return around(ctx, "year", date(year, 1, 1))
    if month := _month(wanted, today):
        return around(ctx, "month", month)
    return None


def _month(wanted: str, today: date) -> date | None:
    """Return the first day of a typed month. Without a year, it is the latest such month."""
    if wanted in ("this month", "last month"):
        return calendar.months_after(today, 0 if wanted == "this month" else -1)
    for form in _MONTH_FORMS:
        found = re.fullmatch(form, wanted)
        number = _month_number(found["month"]) if found else None
        if found and number:
            latest = today.year if number <= today.month else today.year - 1
            return date(int(found.groupdict().get("year", latest)), number, 1)
    return None


def _month_number(word: str) -> int | None:
    for number, name in enumerate(MONTH_NAMES, start=1):
        if name.startswith(word) or word.lstrip("0") == str(number):
            return number
    return None


def _season_owners(ctx: Context, ladder: LadderId | None) -> list[list[LadderId]]:
    """Return the ladders whose seasons may be meant, in groups from the likeliest on."""
    owners = stats.ladders_with_seasons(ctx.snapshot.connection, ctx.snapshot.server_id)
    overall = [owner for owner in owners if owner == OVERALL]
    if ladder:
        return [[owner for owner in owners if owner == ladder], overall]
    return [overall, [owner for owner in owners if owner != OVERALL]]


def _seasons(ctx: Context, owner: LadderId) -> list[Period]:
    found = seasons.of_ladder(ctx, owner)
    starts = [FIRST, *(season.end for season in found)]
    return [
        Period(each.name, start, each.end, season=(owner, each.number))
        for each, start in zip(found, starts, strict=False)
    ]


def _marked(ctx: Context, period: Period, owner: LadderId, ladder: LadderId | None) -> Period:
    """Return a season with its ladder's name, unless that is the ladder in question."""
    is_own = owner == (ladder or OVERALL)
    return period if is_own else replace(period, season_of=ctx.need(Ladder, owner).name)


def _seasons_called(ctx: Context, wanted: str, ladder: LadderId | None) -> list[Period]:
    for group in _season_owners(ctx, ladder):
        found = []
        for owner in group:
            if period := _season_called(_seasons(ctx, owner), wanted):
                found.append(_marked(ctx, period, owner, ladder))
        if found:
            return found
    return []


def _season_called(known: list[Period], wanted: str) -> Period | None:
    """Find a season by its name, or else as `season NAME`, `season 2` or `last season`."""
    names = {fold(season.name): season for season in known}
    marked = {f"season {name}": season for name, season in names.items()}
    numbered = {f"season {number}": season for number, season in enumerate(known, start=1)}
    relative = {"this season": known[-1], "last season": known[-2]}
    return (relative | numbered | marked | names).get(wanted)
