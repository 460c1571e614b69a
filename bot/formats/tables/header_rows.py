"""Finding a table's header, below any title and notes."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from bot.errors import BadFile
from bot.formats.cells import is_blank, is_number
from bot.formats.dates import is_date
from bot.formats.options import NONE, ReadOptions
from bot.formats.sheets.grid import Grid, Row
from bot.formats.tables.headings import Kind, parse_heading
from bot.formats.tables.table import HEADER_WITHIN, SAMPLE_ROWS, Unrecognised
from bot.text import fold, quoted
from bot.values import replace

MAX_COLUMNS = 1000

Headed = tuple[Row, Sequence[Row]]  # a header, and the first rows below it


def first_rows(grid: Grid) -> list[Row]:
    head = []
    for line, cells in islice(grid.rows(), SAMPLE_ROWS):
        if any(cells[MAX_COLUMNS:]):
            raise Unrecognised(f"Line {line:,} has more than {MAX_COLUMNS:,} columns.")
        if "".join(cells).strip():
            head.append((line, cells[:MAX_COLUMNS]))
    if not head:
        raise Unrecognised("It is empty.")
    return head


def possible_headers(head: Sequence[Row], options: ReadOptions) -> Iterator[Headed]:
    """Yield the ways to part the header from the rows, likeliest first."""
    if options.header and fold(options.header) == NONE:
        yield without_header(head)
        return
    if options.header:
        yield from _headed_by(head, _row_named(head, options.header))
        return
    is_mapped = replace(options, joined=None, rows=None, zeros=None) != ReadOptions()
    if is_mapped and seems_headerless(head):
        yield without_header(head)
    top = [cells for _, cells in head[:HEADER_WITHIN]]
    others = [
        row
        for row, cells in enumerate(top)
        if _count_known(cells) > 1 and not any(map(is_date, cells))
    ]
    for row in [_likeliest(head), *others]:
        yield from _headed_by(head, row)


def seems_headerless(head: Sequence[Row]) -> bool:
    """Return whether the likeliest header has a date in it, or mostly names that come up again."""
    row = _likeliest(head)
    cells = list(filter(None, head[row][1]))
    if _count_known(cells):
        return False
    below = {cell for _, others in head[row + 1 :] if others != head[row][1] for cell in others}
    mostly_recur = 2 * sum(cell in below for cell in cells) >= len(cells)
    return any(map(is_date, cells)) or mostly_recur


def without_header(head: Sequence[Row]) -> Headed:
    """Give the rows a header of empty cells. A title above them has only one cell."""
    first = next((row for row, (_, cells) in enumerate(head) if any(cells[1:])), 0)
    width = max(len(cells) for _, cells in head[first:])
    return (head[first][0] - 1, [""] * width), head[first:]


def _row_named(head: Sequence[Row], header: str) -> int:
    for row, (line, _) in enumerate(head):
        if str(line) == header.strip():
            return row
    raise BadFile(f"The header is on one of the first lines, or is none, and not {quoted(header)}.")


def _likeliest(head: Sequence[Row]) -> int:
    """Find the first row with about 70% of the most words. Titles and notes have fewer."""
    worded = [
        sum(not (is_blank(cell) or is_number(cell) or is_date(cell)) for cell in cells)
        for _, cells in head[:HEADER_WITHIN]
    ]
    return next(row for row, count in enumerate(worded) if 10 * count >= 7 * max(worded))


def _headed_by(head: Sequence[Row], row: int) -> Iterator[Headed]:
    line, cells = head[row]
    if row and _needs_groups(cells):
        yield (line, _with_groups(head[row - 1][1], cells)), head[row + 1 :]
    yield head[row], head[row + 1 :]


def _count_known(cells: Sequence[str]) -> int:
    return sum(parse_heading(cell).kind not in (Kind.UNKNOWN, Kind.DETAIL) for cell in cells)


def _needs_groups(cells: Sequence[str]) -> bool:
    players = [cell for cell in cells if parse_heading(cell).kind is Kind.PLAYER]
    return len(set(players)) < len(players)


def _with_groups(groups: Sequence[str], cells: Sequence[str]) -> list[str]:
    """Join a header of two rows, such as Team 1 and Team 2 over Player 1, Player 2 and Score."""
    joined = []
    group = ""
    for above, cell in zip_longest(groups, cells, fillvalue=""):
        group = above or group
        if not cell:
            joined.append(above.strip())
        elif cells.count(cell) > 1:
            joined.append(f"{group} {cell}".strip())
        else:
            joined.append(cell)
    return joined
