"""Doubles that are written on two rows, with the partners below."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import is_blank
from bot.formats.collector import Collector
from bot.formats.options import ReadOptions
from bot.formats.sheets.grid import Row
from bot.formats.tables.table import Table

_LEADING = re.compile(r"\A\s*[&+/]\s+(?=\S)")
_TRAILING = re.compile(r"(?<=\S)(?:\s*&|\s+[+/])\s*\Z")
LOOSE_JOINER = re.compile(rf"\A&|{_LEADING.pattern}|{_TRAILING.pattern}")


class Partners:
    """A pass over the rows that joins `Ada &` to the row below, and `& Cy` to the row above."""

    def __init__(self, table: Table, names: Sequence[int], outcomes: Sequence[int]) -> None:
        self._table = table
        self._names = names
        self._outcomes = outcomes
        self._others = [column for column in range(table.width) if column not in names]
        self._starts, self._ends = cache(_LEADING.match), cache(_TRAILING.search)

    def joined(self, rows: Iterable[Row], collector: Collector) -> Iterator[Row]:
        self._ask_about_bare_rows()
        held: Row | None = None
        for row in rows:
            if held and self._continues(held[1], row[1]):
                held = held[0], self._merged(held[1], row[1])
                collector.note("Partners on the next row are part of the match above.")
            else:
                if held:
                    yield held
                held = row
        if held:
            yield held

    def _continues(self, above: Sequence[str], cells: Sequence[str]) -> bool:
        one, other = self._names
        ends, starts = self._ends, self._starts
        is_marked = (
            ends(above[one]) or ends(above[other]) or starts(cells[one]) or starts(cells[other])
        )
        are_partners = is_marked or (
            self._table.options.rows == "partners" and self._is_bare(cells)
        )
        if not are_partners:
            return False
        both = [column for column in self._outcomes if above[column] and cells[column]]
        return len(above) == len(cells) and all(above[column] == cells[column] for column in both)

    def _merged(self, above: Sequence[str], cells: Sequence[str]) -> list[str]:
        merged = [ours or theirs for ours, theirs in zip(above, cells, strict=True)]
        for column in self._names:
            if not is_blank(cells[column]):
                names = _TRAILING.sub("", above[column]), _LEADING.sub("", cells[column])
                merged[column] = " + ".join(names)
        return merged

    def _is_bare(self, cells: Sequence[str]) -> bool:
        has_names = any(cells[column] for column in self._names)
        return has_names and not any(cells[column] for column in self._others)

    def _ask_about_bare_rows(self) -> None:
        """Ask whether rows that have only names are unmarked partners.

        Partners' rows have names and nothing else, and each is below other people's match.
        """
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
