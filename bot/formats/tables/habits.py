"""Reading a table as the last one with the same headers was read."""

import hashlib
from collections.abc import Mapping, Sequence

from msgspec import convert
from msgspec.structs import asdict

from bot.formats.advice import Choice
from bot.formats.columns import by_number
from bot.formats.options import NONE, SHAPING_OPTIONS, ReadOptions
from bot.formats.sheets.grid import Row
from bot.formats.spreadsheet import unguard
from bot.formats.tables import header_rows
from bot.formats.tables.table import HEADER_WITHIN, Table
from bot.text import fold
from bot.values import replace

Habits = Mapping[int, ReadOptions]  # by the digest of the headers


def digest_of(table: Table, head: Sequence[Row]) -> int:
    """Digest a table's headers as written, or else its first row.

    Digests are stored, so what goes into one must never change.
    """
    if any(table.headers):
        return _digest(dict(head)[table.header_line])
    _, ((_, cells), *_) = header_rows.without_header(head)
    return _digest(cells)


def options_to_remember(table: Table) -> ReadOptions:
    """Return the options without the headers' words or the sheet's, which may be people's names."""
    named = {option: by_number(columns) for option, columns in table.mapped.items()}
    if table.named_picks is not None:
        named["picks"] = by_number(table.named_picks)
    place = {"sheet": None, "header": None if any(table.headers) else NONE}
    return convert(asdict(table.options) | named | place, ReadOptions)


def recall_options(head: Sequence[Row], options: ReadOptions, habits: Habits) -> ReadOptions | None:
    """Return the options on top of those that these headers had, unless they choose a shape."""
    if not habits or any(getattr(options, name) for name in SHAPING_OPTIONS):
        return None
    for line, cells in head[:HEADER_WITHIN]:
        if habit := habits.get(_digest(cells)):
            habit = replace(habit, header=habit.header or str(line))
            if options.header in (None, habit.header):
                return Choice("", options).added_to(habit)
    return None


def _digest(cells: Sequence[str]) -> int:
    text = "\t".join(fold(unguard(cell)) for cell in cells).rstrip("\t")
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1
