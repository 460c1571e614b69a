"""A second table on the sheet, beside the log."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby

from bot.formats.cells import is_number, is_total
from bot.formats.tables.headings import parse_heading


def standings_beside(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> set[int]:
    """Find columns, set off by an empty one, that list the log's people or totals with numbers."""
    columns = [list(filter(None, cells)) for cells in zip(*rows, strict=True)]
    runs = groupby(range(len(columns)), key=lambda column: bool(headers[column] or columns[column]))
    blocks = [list(run) for is_filled, run in runs if is_filled]
    if len(blocks) < 2:
        return set()
    everywhere = Counter(chain(headers, *columns))
    beside = set()
    for block in blocks:
        filled = [column for column in block if columns[column]]
        worded = [column for column in filled if not any(map(is_number, columns[column]))]
        if 0 < len(worded) < len(filled) and not parse_heading(headers[worded[0]]).side:
            names = columns[worded[0]]
            here = Counter(cell for column in block for cell in (headers[column], *columns[column]))
            elsewhere = sum(everywhere[name] > here[name] for name in names)
            is_listed_once = len(set(names)) == len(names)
            are_mostly_in_log = 2 * elsewhere > len(names)
            if is_listed_once and (are_mostly_in_log or is_total(names)):
                beside.update(block)
    return beside
