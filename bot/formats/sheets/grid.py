"""Rows of text cells, wherever they come from."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from bot.formats.sheets.decoding import Progress

Row = tuple[int, list[str]]  # a line number and its cells


class Grid(Protocol):
    @property
    def delimiter(self) -> str | None: ...

    def rows(self, progress: Progress | None = None) -> Iterator[Row]:
        """A fresh pass over the rows that aren't empty."""

    def ends_cleanly(self) -> bool:
        """Whether the last row is known to be whole."""


class Excerpt:
    """The first rows of a grid, for trying a reading out."""

    def __init__(self, grid: Grid, length: int) -> None:
        self.delimiter = grid.delimiter
        self._rows = list(islice(grid.rows(), length))

    def rows(self, progress: Progress | None = None) -> Iterator[Row]:
        return iter(self._rows)

    def ends_cleanly(self) -> bool:
        return True
