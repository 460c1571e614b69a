"""Rows of text cells, wherever they come from."""

from collections.abc import Iterator
from typing import Protocol

from bot.formats.sheets.decoding import Progress

Row = tuple[int, list[str]]  # a line number and its cells


class Grid(Protocol):
    @property
    def delimiter(self) -> str | None: ...

    def rows(self, progress: Progress | None = None) -> Iterator[Row]:
        """Start a fresh pass over the rows that aren't empty."""

    def ends_cleanly(self) -> bool:
        """Return whether the last row is known to be whole."""
