"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import is_blank, plain
from bot.formats.collector import Unusable
from bot.formats.options import DateOrder, ReadOptions
from bot.text import quoted

MONTH_NAMES = [
    "january", "february", "march", "april", "may", "june", "july",
    "august", "september", "october", "november", "december",
]  # fmt: skip
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(MONTH_NAMES, 1)
    for length in (3, 4, len(name))
}
_SERIAL_ZERO = date(1899, 12, 30)
_LONGEST = 64

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?)?", re.ASCII)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_CLOCK = re.compile(
    r"(?:,? at |,? |t)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
    r"(?: ?(?P<zone>[a-z]{1,4}))?(?: ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:\.0+)?")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\.?")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})"
_SPELLED = (
    re.compile(rf"{_DAY}[-/. ]*(?:of )?{_MONTH}[-/., ]*(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"{_MONTH}[-/. ]*{_DAY}[-/., ]+(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"(?P<year>\d{{4}})[-/. ]{_MONTH}[-/. ]{_DAY}"),
)
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")  # a spreadsheet's count of days, 1954 to 2091
_UNIX = re.compile(r"(1([,. ]?)\d{3}\2\d{3}\2\d{3})(?:\2\d{3}|\.\d+)?")


def parse_date(cell: str, order: DateOrder) -> date | None:
    """Read a date or datetime, or return None if the cell isn't one."""
    return _parse(cell, lambda: order)


def is_date(cell: str) -> bool:
    return bool(parse_date(cell, "day-first") or parse_date(cell, "month-first"))


def is_unix_time(cell: str) -> bool:
    return _UNIX.fullmatch(cell.strip()) is not None


def day_of(played: date | None) -> date | None:
    return played.date() if isinstance(played, datetime) else played


def join_date(year: str, month: str, day: str) -> str:
    """Join three cells into one date, in a form that has only one reading."""
    year, month, day = (plain(part).removesuffix(".0") for part in (year, month, day))
    if len(year) == 2 and year.isdecimal():
        year = str(_full_year(year))
    if all(map(is_blank, (year, month, day))):
        return ""
    return f"{year or '?'}-{month}-{day}"


@lru_cache(maxsize=1024)
def lone_date(text: str) -> date | None:
    """Read a date that has no column to settle its order, or return None if it is no date."""
    readings = {parse_date(text, "day-first"), parse_date(text, "month-first")} - {None}
    if len(readings) > 1:
        raise Unusable(f"The date {quoted(text)} could have the day or the month first.")
    return readings.pop() if readings else None


class DateColumn:
    """A column of dates, which must all agree on one order of day and month."""

    def __init__(self, order: DateOrder | None, all_cells: Callable[[], Iterable[str]]) -> None:
        self._order = order
        self._all_cells = all_cells
        self.read = lru_cache(maxsize=2**14)(self._read)
        self.note: str | None = None

    def _read(self, cell: str) -> date | None:
        if played := _parse(cell, self._settled_order):
            return played
        if is_blank(cell) or "??" in cell:
            return None
        raise Unusable(f"{quoted(cell)} isn't a date with a day, month and year.")

    def _settled_order(self) -> DateOrder:
        self._order = self._order or _order_of(self._all_cells())
        self.note = f"Dates are read {self._order.replace('-', ' ')}."
        return self._order


def _order_of(cells: Iterable[str]) -> DateOrder:
    """Work out whether the cells put the day or the month first, or ask."""
    proofs: dict[DateOrder, str] = {}
    doubtful = None
    for cell in cells:
        day_first, month_first = parse_date(cell, "day-first"), parse_date(cell, "month-first")
        if day_first != month_first:
            if day_first and month_first:
                doubtful = doubtful or cell
            else:
                proofs.setdefault("day-first" if day_first else "month-first", cell)
    choices = [
        Choice("Day first", ReadOptions(date_order="day-first")),
        Choice("Month first", ReadOptions(date_order="month-first")),
    ]
    if len(proofs) == 2:
        raise Ambiguous(
            f"The date {quoted(proofs['day-first'])} has the day first, but "
            f"{quoted(proofs['month-first'])} has the month first. Which is meant?",
            choices,
        )
    if doubtful and not proofs:
        raise Ambiguous(
            f"The date {quoted(doubtful)} could have the day or the month first. Which is it?",
            choices,
        )
    return next(iter(proofs), "day-first")


def _parse(cell: str, order: Callable[[], DateOrder]) -> date | None:
    if len(cell) > _LONGEST:
        return None
    try:
        moment = (
            datetime.fromisoformat(cell) if _ISO.fullmatch(cell) else _parse_moment(cell, order)
        )
    except ValueError:
        return None
    if not 1000 <= moment.year <= 9998:
        return None
    # Spreadsheets save a bare date as its midnight.
    is_bare_date = moment.tzinfo is None and moment.time() == time.min
    return moment.date() if is_bare_date else moment


def _parse_moment(cell: str, order: Callable[[], DateOrder]) -> datetime:
    text = _WEEKDAY.sub("", plain(cell).strip("'"))
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return datetime.combine(_SERIAL_ZERO, time.min) + timedelta(seconds=seconds)
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(re.sub(r"\D", "", unix[1])), UTC)
    if clock := _CLOCK.search(text):
        return datetime.combine(_parse_day(text[: clock.start()], order), _parse_time(clock))
    return datetime.combine(_parse_day(text, order), time.min)


def _parse_day(text: str, order: Callable[[], DateOrder]) -> date:
    if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return date(*map(int, found.groups()))
    if found := _YEAR_LAST.fullmatch(text):
        day, month = (found[1], found[2]) if order() == "day-first" else (found[2], found[1])
        return date(_full_year(found[3]), int(month), int(day))
    for pattern in _SPELLED:
        found = pattern.fullmatch(text)
        if found and found["month"] in _MONTHS:
            return date(_full_year(found["year"]), _MONTHS[found["month"]], int(found["day"]))
    raise ValueError(text)


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 4:
        return year
    return year + (1900 if year >= 69 else 2000)  # This is POSIX's rule.


def _parse_time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    zone = UTC if clock["zone"] in ("z", "utc", "gmt") else None  # other letters name many zones
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(offset if clock["sign"] == "+" else -offset)
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)
