"""What a table's cells and headers say, where each player has a column of their own."""

import re
from collections.abc import Mapping, Sequence
from math import isclose

from bot.formats.cells import plain
from bot.formats.options import NONE
from bot.formats.tables.table import Table
from bot.text import fold, quoted

_BETWEEN_WORDS = re.compile(r"[ _]+")


def is_absent(table: Table, cell: str) -> bool:
    said = table.options.absent
    return said not in (None, NONE) and plain(cell).removesuffix(".0") == plain(said or "")


def describe_absence(table: Table) -> str:
    if table.options.absent in (None, NONE):
        return "An empty cell didn't play."
    return f"An empty cell didn't play, nor did {quoted(table.options.absent or '')}."


def total_among(table: Table, columns: Sequence[int]) -> int | None:
    """Find the column that is the sum of the others. Added up by hand, it may be off at times."""
    numbers = table.numbers(columns)
    totals = dict.fromkeys(columns, 0)
    telling_rows = 0
    for cells in table.sample:
        numbers_read = {column: numbers.read(cells[column]) for column in columns}
        scores = {column: score for column, score in numbers_read.items() if score}
        if len(scores) > 2:
            telling_rows += 1
            everything = sum(scores.values())
            for column, score in scores.items():
                totals[column] += isclose(2 * score, everything)
    column = max(totals, key=totals.__getitem__)
    return column if totals[column] > max(1, telling_rows / 2) else None


def without_shared_words(headers: Mapping[int, str]) -> dict[int, str]:
    """Take off the words that every header begins or ends with, as long as a name is left."""
    words = [_BETWEEN_WORDS.split(header) for header in headers.values()]
    for end in (-1, 0):
        while (
            min(map(len, words)) > 1
            and len({fold(header_words[end]) for header_words in words}) == 1
        ):
            for header_words in words:
                del header_words[end]
    names = dict(zip(headers, map(" ".join, words), strict=True))
    whole = {column: " ".join(_BETWEEN_WORDS.split(header)) for column, header in headers.items()}
    return dict(headers) if names == whole else names
