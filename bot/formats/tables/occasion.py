"""Whether and when a table's matches were played, and of what game."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import flag, is_blank
from bot.formats.collector import Collector, Unusable
from bot.formats.dates import DateColumn, is_date, is_unix_time, join_date
from bot.formats.options import ReadOptions
from bot.formats.spreadsheet import unguard
from bot.formats.tables.headings import Kind
from bot.formats.tables.table import Table
from bot.text import fold, quoted

_LABEL = re.compile(  # of a match, such as 7, Game 2 or Semi-final
    r"(?:game|match|g|round(?: of)?)? ?#?(?P<number>\d{1,18})(?:\.0+)?"
    r"|(?:(?:grand |semi[ -]?|quarter[ -]?)?finals?|semis?|qf|group|play-?offs?"
    r"|(?:3rd|third) place)(?: ?#?\d+| [a-h]| stage)?"
)
_NUMBERING = re.compile(r"(?i:(?<![a-z])(?:u?id|number|no|phone|born)(?![a-z]))|[a-z]Id\b|#")
_COUNT = re.compile(r"count|times|n|freq(?:uency)?|occurrences|wins|victories", re.IGNORECASE)
_MOST_TIMES = 1000
_HELD = re.compile(r"(?:is[ _]?)?(?:played|completed?|finished)\??", re.IGNORECASE)
_CALLED_OFF = re.compile(r"cancell?ed|void(?:ed)?|postponed|abandoned|deleted|not played|scheduled")


def game_counters(table: Table) -> list[int]:
    """List the columns headed Game that label the matches.

    Beside a match's id, 501 may be a game.
    """
    if table.is_export:
        return []
    has_ids = any(table.heading(column).doubt < 2 for column in table.having(Kind.MATCH))
    counters = []
    for column in table.having(Kind.GAME):
        matched = [_LABEL.fullmatch(fold(cell)) for cell in table.values(column)]
        labels = [found for found in matched if found]
        numbers = {int(found["number"] or 1) for found in labels}
        counts_up = any(number == 1 or number - 1 in numbers for number in numbers)
        is_mostly_labels = 2 * len(labels) > len(table.values(column))
        if is_mostly_labels and (counts_up or not has_ids):
            counters.append(column)
    return counters


def count_column(table: Table) -> int | None:
    """Find a column of whole numbers under a header such as Count, unless they number the rows."""
    if table.options.rows not in (None, "counted"):
        return None
    for column in table.headings:
        wholes = [value.strip().removesuffix(".0") for value in table.values(column)]
        is_count = _COUNT.fullmatch(table.headers[column]) and all(map(str.isdecimal, wholes))
        if is_count and wholes != [str(n + 1) for n in range(len(wholes))]:
            return column
    return None


def times_played(table: Table, column: int, cell: str) -> int:
    """Return how many times a row's result happened.

    0 and 1 can only mean whether it happened. Larger numbers may count something else.
    """
    digits = "1" if is_blank(cell) else cell.strip().removesuffix(".0")
    if digits == "0":
        raise Unusable(f"{table.title(column)} is 0, so it didn't happen.")
    if digits != "1" and table.options.rows != "counted":
        raise Ambiguous(
            f"Does {table.title(column)} say how many times each row's result happened?",
            [
                Choice("Yes, count it that often", ReadOptions(rows="counted")),
                Choice("No, each row is one match", ReadOptions(rows="as-read")),
            ],
        )
    is_count = digits.isdecimal() and len(digits) < 9 and 0 < int(digits) <= _MOST_TIMES
    if not is_count:
        raise Unusable(f"{quoted(cell)} isn't a count from 0 to {_MOST_TIMES:,}.")
    return int(digits)


class Circumstances:
    """The columns that say whether and when each match was played, and of what game."""

    def __init__(self, table: Table, collector: Collector) -> None:
        self._table = table
        self._collector = collector
        games = [column for column in table.having(Kind.GAME) if column not in game_counters(table)]
        self.game_column = table.choose("game", games)
        dated = table.mapped.get("date")
        if dated is None:
            dated = _date_columns(table)[:1] or _date_parts(table)
        self._dated = dated
        self._dates = DateColumn(table.options.date_order, lambda: table.distinct(*dated))
        self._statuses = [
            column for column in table.headings if fold(table.headers[column]).endswith("status")
        ]
        self._flags = [
            column for column in table.headings if _HELD.fullmatch(table.headers[column])
        ]
        games = [] if self.game_column is None else [self.game_column]
        self.columns = list(dict.fromkeys([*dated, *games, *self._statuses, *self._flags]))
        self._last_game: str | None = None

    def roles(self) -> dict[str, tuple[int, ...]]:
        games = () if self.game_column is None else (self.game_column,)
        return {"date": tuple(self._dated), "game": games}

    def require_held(self, cells: Sequence[str] | Mapping[int, str]) -> None:
        for column in self._statuses:
            status = fold(cells[column])
            if _CALLED_OFF.fullmatch(status):
                raise Unusable(f"Its status is {quoted(status)}.")
        for column in self._flags:
            if flag(cells[column]) is False:
                raise Unusable(f"{self._table.title(column)} says {quoted(cells[column])}.")

    def played(self, cells: Sequence[str] | Mapping[int, str]) -> date | None:
        if len(self._dated) > 1:
            return self._dates.read(join_date(*(cells[column] for column in self._dated)))
        return self._dates.read(cells[self._dated[0]]) if self._dated else None

    def game(self, cells: Sequence[str] | Mapping[int, str]) -> str | None:
        if self.game_column is None:
            return None
        return self._collector.game(unguard(cells[self.game_column]))

    def carry_game(self, game: str | None) -> str | None:
        """Return a match's game, or else that of the match above. Call it in the file's order."""
        if game:
            self._last_game = game
        elif self._last_game:
            self._collector.note("A row without a game takes the game of the row above.")
        return self._last_game

    def describe(self) -> list[str]:
        if not self._dated:
            sentences = ["There is no date column, so matches keep the file's order."]
        else:
            sentences = [f"The date is in {self._table.title(*self._dated)}."]
        if self._dates.note:
            sentences.append(self._dates.note)
        if self.game_column is not None:
            sentences.append(f"The game is in {self._table.title(self.game_column)}.")
        return sentences


def _date_parts(table: Table) -> list[int]:
    columns = {fold(table.headers[column]): column for column in table.headings}
    parts = [columns[part] for part in ("year", "month", "day") if part in columns]
    return parts if len(parts) == 3 else []


def _date_columns(table: Table) -> list[int]:
    """List the columns that hold dates.

    Day, Time or Played may hold something else. A plain Date is always taken at its word.
    """
    headed = table.having(Kind.DATE)
    convincing = [column for column in headed if any(map(is_date, table.values(column)))]
    trusted = [
        column for column in headed if not table.heading(column).doubt or not table.values(column)
    ]
    return convincing or trusted or _unheaded_dates(table)


def _unheaded_dates(table: Table) -> list[int]:
    """Find the one column of dates, whatever it is called.

    Of bare numbers, only Unix times count.
    """
    by_days: dict[tuple[str, ...], int] = {}  # a start and an end are as good as each other
    for column in table.having(Kind.UNKNOWN, Kind.DETAIL):
        is_numeric = table.is_numeric(column)
        cells = table.values(column)
        is_own = not (table.heading(column).side or _NUMBERING.search(table.headers[column]))
        if is_own and table.mostly(column, is_unix_time if is_numeric else is_date):
            days = tuple(cell if is_numeric else cell[:10] for cell in cells)
            by_days.setdefault(days, column)
    columns = list(by_days.values())
    # The first two digits of a Unix time last for three years. Those of other numbers don't.
    eras = set()
    for column in columns:
        for cell in filter(is_unix_time, table.values(column)):
            eras.add(int(re.sub(r"\D", "", cell)[:2]))
    is_doubtful = bool(eras) and max(eras) - min(eras) > 1
    if len(columns) > 1 or is_doubtful:
        choices = [
            Choice(table.title(column), ReadOptions(date=table.reference(column)))
            for column in columns[:8]
        ]
        raise Ambiguous(
            f"{table.title(*columns)} may hold dates. Which says when a match was played?",
            [*choices, Choice("None of them", ReadOptions(date="none"))],
        )
    return columns
