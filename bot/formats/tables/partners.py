"""Doubles that are written on two rows, with the partners below."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import is_blank
from bot.formats.options import ReadOptions
from bot.formats.sheets.grid import Row
from bot.formats.tables.table import Table

LOOSE_JOINER = re.compile(r"\A\s*(?:& ?|[+/] )(?=\w)|(?<=\w)(?: ?&| [+/])\s*\Z")


class Partners:
    """Joins `Ada &` to the row below, and `& Cy` to the row above."""

    def __init__(self, table: Table, names: Sequence[int], outcomes: Sequence[int]) -> None:
        self._table, self._names, self._outcomes = table, names, outcomes
        self._others = [column for column in range(table.width) if column not in names]
        self.note: str | None = None

    def joined(self, rows: Iterable[Row]) -> Iterator[Row]:
        self._ask_about_bare_rows()
        is_told = self._table.options.rows == "partners"
        is_loose = cache(LOOSE_JOINER.search)
        start, above, was_loose = 0, [], False
        for line, cells in rows:
            has_loose = False
            for column in self._names:
                if is_loose(cells[column]):
                    has_loose = True
            may_join = has_loose or was_loose or is_told
            if above and may_join and self._continues(above, cells):
                above = self._merged(above, cells)
                self.note = "Partners on the next row are part of the match above."
            else:
                if above:
                    yield start, above
                start, above = line, cells
            was_loose = has_loose
        if above:
            yield start, above

    def _continues(self, above: Sequence[str], cells: Sequence[str]) -> bool:
        both = [(above[c], cells[c]) for c in self._outcomes if above[c] and cells[c]]
        if len(above) != len(cells) or any(ours != theirs for ours, theirs in both):
            return False
        is_marked = any(
            LOOSE_JOINER.search(above[column], 1) or LOOSE_JOINER.match(cells[column])
            for column in self._names
        )
        return is_marked or (self._table.options.rows == "partners" and self._is_bare(cells))

    def _merged(self, above: Sequence[str], cells: Sequence[str]) -> list[str]:
        merged = [ours or theirs for ours, theirs in zip(above, cells, strict=True)]
        for column in self._names:
            if not is_blank(cells[column]):
                first = LOOSE_JOINER.sub("", above[column])
                merged[column] = f"{first} + {cells[column].lstrip(' &+/')}"
        return merged

    def _is_bare(self, cells: Sequence[str]) -> bool:
        has_names = any(cells[column] for column in self._names)
        return has_names and not any(cells[column] for column in self._others)

    def _ask_about_bare_rows(self) -> None:
        """Unmarked partners are names and nothing else, each time below other people's match."""
        pairs = [pair for pair in pairwise(self._table.sample) if self._is_bare(pair[1])]
        if len(pairs) < 2 or not self._outcomes or self._table.options.rows:
            return
        for above, cells in pairs:
            names = [row[column] for row in (above, cells) for column in self._names]
            is_marked = any(map(LOOSE_JOINER.search, names))
            if is_marked or self._is_bare(above) or len(set(names)) < len(names):
                return
        raise Ambiguous(
            "Some rows have only names. Are they the partners of the players in the row above?",
            [
                Choice("They are partners", ReadOptions(rows="partners")),
                Choice("They are other matches", ReadOptions(rows="as-read")),
            ],
        )
