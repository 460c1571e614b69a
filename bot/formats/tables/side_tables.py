"""A second table on the sheet, to the right of the log."""

from collections.abc import Sequence
from itertools import groupby

from bot.formats.cells import is_number, is_total
from bot.formats.tables.headings import parse_heading


def standings_beside(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> set[int]:
    """Columns past an empty one that list the log's people, or its totals, with numbers."""
    columns = [list(filter(None, cells)) for cells in zip(*rows, strict=True)]
    runs = groupby(range(len(columns)), key=lambda column: bool(headers[column] or columns[column]))
    blocks = [list(run) for is_filled, run in runs if is_filled]
    known = {cell for block in blocks[:1] for c in block for cell in (headers[c], *columns[c])}
    beside = set()
    for block in blocks[1:]:
        filled = [column for column in block if columns[column]]
        worded = [column for column in filled if not any(map(is_number, columns[column]))]
        if 0 < len(worded) < len(filled) and _is_index(
            headers[worded[0]], columns[worded[0]], known
        ):
            beside.update(block)
    return beside


def _is_index(header: str, cells: Sequence[str], known: set[str]) -> bool:
    is_known = 2 * len(known.intersection(cells)) > len(cells) or is_total(cells)
    return is_known and len(set(cells)) == len(cells) and not parse_heading(header).side
