"""A glimpse of a table's columns, by which a person can say what each one is."""

from collections import Counter
from contextlib import suppress

from msgspec import Struct

from bot.formats.advice import Ambiguous
from bot.formats.collector import Collector
from bot.formats.columns import Columns
from bot.formats.limits import LOCAL
from bot.formats.options import NONE, ReadOptions
from bot.formats.sheets.grid import Grid
from bot.formats.spreadsheet import unguard
from bot.formats.tables import header_rows
from bot.formats.tables.occasion import Circumstances
from bot.formats.tables.table import Table
from bot.text import clean, shorten

_VALUES = 4
_LINES = 12
_LENGTH = 30


class Column(Struct, frozen=True):
    number: int  # counted from 0
    header: str
    values: list[str]  # the first few that differ
    commonest: str


class Outline(Struct, frozen=True):
    columns: list[Column]  # without the empty ones
    header: str  # as the option says it
    lines: dict[int, str]  # the first few, by their numbers
    occasion: Columns  # the date and the game, if they are plain to see
    sheet: str | None = None
    sheets: list[str] = []


def outline(grid: Grid, header: str | None) -> Outline:
    head = header_rows.first_rows(grid)
    if header is None and header_rows.seems_headerless(head):
        header = NONE
    options = ReadOptions(header=header)
    table = Table(grid, *next(header_rows.possible_headers(head, options)), options, keeps_all=True)
    columns = []
    for number, title in enumerate(table.headers):
        counts = Counter(clean(unguard(cell)) for cell in table.values(number))
        values = [shorten(value, _LENGTH) for value in list(counts)[:_VALUES]]
        commonest = max(counts, key=counts.__getitem__, default="")
        if title or values:
            columns.append(Column(number, shorten(title, 60), values, commonest[:100]))

    occasion = Columns()
    with suppress(Ambiguous):
        occasion = Columns(roles=Circumstances(table, Collector(LOCAL)).roles())
    lines = {line: shorten(clean(" · ".join(cells)), 100) for line, cells in head[:_LINES]}
    return Outline(columns, header or str(table.header_line), lines, occasion)
