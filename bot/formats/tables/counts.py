"""A column that says how often each row's result happened."""

import re
from collections.abc import Collection, Sequence

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import is_blank
from bot.formats.collector import Unusable
from bot.formats.options import ReadOptions
from bot.formats.tables.signs import AS_READ
from bot.formats.tables.table import Table
from bot.text import quoted

_HEADER = re.compile(r"count|times|n|freq(?:uency)?|occurrences", re.IGNORECASE)
_MOST = 1000


class Counts:
    """0 and 1 can only mean whether it happened. Larger numbers may count something else."""

    def __init__(self, table: Table, used: Collection[int]) -> None:
        self._table = table
        self.columns = [
            column
            for column in table.headings
            if _HEADER.fullmatch(table.headers[column]) and column not in used
            if table.options.rows in (None, "counted") and _could_count(table.values(column))
        ][:1]
        self._numbers = table.numbers(self.columns)
        self._title = table.title(*self.columns)
        self.note = f"{self._title} says how often a row happened." if self.columns else None

    def times(self, cells: Sequence[str]) -> int:
        cell = cells[self.columns[0]]
        times = 1 if is_blank(cell) else self._numbers.require(cell)
        if times == 0:
            raise Unusable(f"{self._title} is 0, so it didn't happen")
        if times != 1 and self._table.options.rows != "counted":
            raise Ambiguous(
                f"Does {self._title} say how many times each row's result happened?",
                [
                    Choice("Yes, count it that often", ReadOptions(rows="counted")),
                    Choice("No, each row is one match", AS_READ.options),
                ],
            )
        if not 0 < times <= _MOST or times % 1:
            raise Unusable(f"{quoted(cell)} isn't a count from 0 to {_MOST:,}")
        return int(times)


def _could_count(values: Sequence[str]) -> bool:
    """Whole numbers, other than the rows' own."""
    wholes = [value.strip().removesuffix(".0") for value in values]
    return all(map(str.isdecimal, wholes)) and wholes != [str(n + 1) for n in range(len(wholes))]
