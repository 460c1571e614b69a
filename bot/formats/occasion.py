"""When a table's matches were played, and of what game."""

import re
from collections.abc import Sequence
from datetime import date

from bot.formats.collector import Collector
from bot.formats.dates import DateColumn, is_date
from bot.formats.headings import Kind
from bot.formats.spreadsheet import unguard
from bot.formats.table import Table

_COUNTER = re.compile(r"\s*(?:game|match|g)? ?#?\d+(?:\.0+)?\s*", re.IGNORECASE)


def game_counters(table: Table) -> list[int]:
    """Columns headed Game that number the matches, where nothing else does."""
    if any(table.heading(column).doubt < 2 for column in table.having(Kind.MATCH)):
        return []
    return [
        column for column in table.having(Kind.GAME) if table.mostly(column, _COUNTER.fullmatch)
    ]


class Occasion:
    def __init__(self, table: Table, collector: Collector) -> None:
        self._table = table
        self._collector = collector
        games = [column for column in table.having(Kind.GAME) if column not in game_counters(table)]
        self.game_column = table.choose("game", games)
        self.date_column = table.choose("date", _date_columns(table))
        dated = [] if self.date_column is None else [self.date_column]
        self._dates = DateColumn(table.options.date_order, lambda: table.distinct(dated))
        self.columns = dated if self.game_column is None else [*dated, self.game_column]

    def played(self, cells: Sequence[str]) -> date | None:
        return None if self.date_column is None else self._dates.read(cells[self.date_column])

    def game(self, cells: Sequence[str]) -> str | None:
        if self.game_column is None:
            return None
        return self._collector.game(unguard(cells[self.game_column]))

    def describe(self) -> list[str]:
        if self.date_column is None:
            sentences = ["There is no date column, so matches keep the file's order."]
        else:
            sentences = [f"The date is in {self._table.title(self.date_column)}."]
        if self._dates.note:
            sentences.append(self._dates.note)
        if self.game_column is not None:
            sentences.append(f"The game is in {self._table.title(self.game_column)}.")
        return sentences


def _date_columns(table: Table) -> list[int]:
    """Day, Time or Played may hold something else. A plain Date is always taken at its word."""
    headed = table.having(Kind.DATE)
    convincing = [column for column in headed if any(map(is_date, table.values(column)))]
    trusted = [c for c in headed if not table.heading(c).doubt or not table.values(c)]
    return convincing or trusted or _unheaded_dates(table)


def _unheaded_dates(table: Table) -> list[int]:
    """The one column of dates, whatever it is called. Bare numbers are not evidence enough."""
    columns = [
        column
        for column in table.having(Kind.UNKNOWN, Kind.DETAIL)
        if not table.is_numeric(column) and table.mostly(column, is_date)
    ]
    return columns if len(columns) == 1 else []
