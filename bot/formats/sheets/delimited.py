"""CSV and TSV as rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.errors import BadFile
from bot.formats.limits import Limits
from bot.formats.sheets.decoding import Progress, TextFile
from bot.formats.sheets.grid import Row

_DELIMITERS = "\t;,|"  # ties go to the one that is rarer inside cells
_EXCEL_HINT = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*[\r\n]', re.IGNORECASE)


class DelimitedText:
    def __init__(self, text: TextFile, limits: Limits) -> None:
        self._text = text
        self._limits = limits
        head = list(islice(filter(str.strip, text.lines()), 100))
        hint = _EXCEL_HINT.match(head[0]) if head else None
        self.delimiter = (
            hint[1] if hint else max(_DELIMITERS, key=lambda mark: _delimiter_fit(head, mark))
        )

    def rows(self, progress: Progress | None = None) -> Iterator[Row]:
        # Unless it is strict, the reader lets a stray quote swallow the rows that follow.
        reader = csv.reader(
            self._text.lines(progress), delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        limits = self._limits
        line = 1
        total = 0
        try:
            for cells in reader:
                if any(cells):
                    total += len(cells)
                    limits.require(total, limits.cells, "cells")
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise BadFile(
                f"Line {line:,} has a quotation mark that isn't closed at the end of its cell, "
                "or an enormous cell. The file may be cut off."
            ) from error

    def ends_cleanly(self) -> bool:
        return self._text.has_final_line_end()


def _delimiter_fit(lines: list[str], delimiter: str) -> int:
    """Count the lines that a delimiter splits, counting twice those of the usual width."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # reported with its line once the rows are read
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if len(cells) > 1:
                widths[len(cells)] += 1
    return widths.total() + max(widths.values(), default=0)
