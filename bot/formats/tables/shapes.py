"""Finding a table's header, and the shape of the results below it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, zip_longest

from bot.errors import BadFile
from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import DRAW, is_blank, is_number, plain, verdict
from bot.formats.collector import Collector
from bot.formats.dates import is_date
from bot.formats.limits import Limits
from bot.formats.options import ReadOptions
from bot.formats.results import FileResult
from bot.formats.sheets.grid import Grid, Row
from bot.formats.tables.finishes import Finishes
from bot.formats.tables.headings import LOSER, Kind, parse_heading
from bot.formats.tables.layouts.contest_rows import ContestRows
from bot.formats.tables.layouts.match_rows import ListedRows, MatchRows
from bot.formats.tables.layouts.player_rows import PlayerRows, match_columns, player_column
from bot.formats.tables.layouts.ranked_rows import RankedRows
from bot.formats.tables.layouts.score_sheet import could_be_name, player_columns, score_sheet
from bot.formats.tables.lineups import ANY_JOINER
from bot.formats.tables.outcomes import named_side, result_column
from bot.formats.tables.refusals import refusal_for
from bot.formats.tables.roster import Roster, find_roster
from bot.formats.tables.sides import (
    SideColumns,
    contesting_sides,
    ranked_sides,
    score_columns,
    set_columns,
)
from bot.formats.tables.signs import check_signs
from bot.formats.tables.table import HEADER_WITHIN, Table, Unrecognised
from bot.formats.tables.witnesses import Witness, cross_check
from bot.values import replace

MAX_COLUMNS = 1000

_SAMPLE_ROWS = 200
_CHECKED_ROWS = 2000
_MOST_COMPARED = 30  # columns


_Rows = MatchRows | PlayerRows


class _Checked:
    """A table's shape, held against the rest of the table as it is read."""

    def __init__(self, table: Table, shape: _Rows) -> None:
        self._table = table
        self._shape = shape

    def read(self, collector: Collector) -> None:
        table, shape = self._table, self._shape
        trial = partial(self._trial, collector.limits)
        if (options := cross_check(table, shape.witnesses(), trial, collector)) != table.options:
            shape = _shape(table.again(options))
        shape.read(collector)
        if not collector.is_export:
            check_signs(collector, table.options.rows, shape.has_opponents)

    def _trial(self, limits: Limits, witness: Witness) -> list[FileResult]:
        """The first matches by one witness alone. Questions are left for the real reading."""
        collector = Collector(limits)
        with suppress(BadFile):
            options = witness.alone(self._table.options)
            _shape(self._table.again(options, _CHECKED_ROWS)).read(collector)
        return collector.results


Shape = _Checked | Roster


def recognise(grid: Grid, options: ReadOptions) -> Shape:
    """The way to read a grid, or Unrecognised with what the user can do about it."""
    head = []
    for line, cells in islice(grid.rows(), _SAMPLE_ROWS):
        if any(cells[MAX_COLUMNS:]):
            raise Unrecognised(f"Line {line:,} has more than {MAX_COLUMNS:,} columns.")
        if "".join(cells).strip():
            head.append((line, cells[:MAX_COLUMNS]))
    if not head:
        raise Unrecognised("It is empty.")
    if roster := find_roster(grid, head, options):
        return roster
    refusals = []
    for attempt, (header, sample) in enumerate(_possible_headers(head, options)):
        try:
            # Any words above numbers would pass for a score sheet, so only the likeliest may.
            table = Table(grid, header, sample, options)
            return _Checked(table, _shape(table, may_be_sheet=attempt == 0))
        except Unrecognised as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _possible_headers(
    head: Sequence[Row], options: ReadOptions
) -> Iterator[tuple[Row, Sequence[Row]]]:
    """Header rows, each with the rows below it. Titles and notes above it have fewer words."""
    top = [cells for _, cells in head[:HEADER_WITHIN]]
    known = [_count_known(cells) for cells in top]
    worded = [sum(not (is_blank(c) or is_number(c) or is_date(c)) for c in cells) for cells in top]
    likeliest = next(row for row, count in enumerate(worded) if count > 0.7 * max(worded) - 0.1)
    is_mapped = replace(options, joined=None, rows=None, zeros=None) != ReadOptions()
    if is_mapped and not known[likeliest] and _is_data(head, likeliest):
        cells = top[likeliest]
        first = next(row for row, other in enumerate(top) if len(other) >= len(cells))
        yield (head[first][0] - 1, [""] * len(cells)), head[first:]
    others = [
        row for row, count in enumerate(known) if count > 1 and not any(map(is_date, top[row]))
    ]
    for row in [likeliest, *others]:
        line, cells = head[row]
        if row and _needs_groups(cells):
            yield (line, _with_groups(top[row - 1], cells)), head[row + 1 :]
        yield head[row], head[row + 1 :]


def _count_known(cells: Sequence[str]) -> int:
    return sum(parse_heading(cell).kind not in (Kind.UNKNOWN, Kind.DETAIL) for cell in cells)


def _is_data(head: Sequence[Row], row: int) -> bool:
    """Whether a row has a date in it, or mostly names that come up again."""
    cells = list(filter(None, head[row][1]))
    below = {cell for _, others in head[row + 1 :] if others != head[row][1] for cell in others}
    return any(map(is_date, cells)) or 2 * sum(cell in below for cell in cells) >= len(cells)


def _needs_groups(cells: Sequence[str]) -> bool:
    players = [cell for cell in cells if parse_heading(cell).kind is Kind.PLAYER]
    return len(set(players)) < len(players)


def _with_groups(groups: Sequence[str], cells: Sequence[str]) -> list[str]:
    """Join a header of two rows, such as Team 1 and Team 2 over Player 1, Player 2 and Score."""
    joined, group = [], ""
    for above, cell in zip_longest(groups, cells, fillvalue=""):
        group = above or group
        is_grouped = not cell or cells.count(cell) > 1
        joined.append(f"{group if cell else above} {cell}".strip() if is_grouped else cell)
    return joined


def _shape(table: Table, may_be_sheet: bool = True) -> _Rows:
    mapped = table.mapped
    if len(listed := mapped.get("players", [])) > 1:
        shape = score_sheet(table, listed) or _by_match(table)
    elif mapped.keys() & {"winners", "losers", "side_a", "side_b"}:
        shape = _by_match(table)
    else:
        shape = _by_player(table) or _by_match(table) or _by_list(table)
        if not shape and may_be_sheet and len(players := player_columns(table)) > 1:
            shape = score_sheet(table, players)
        if not shape:
            _ask_by_content(table)
    if shape is None:
        raise refusal_for(table)
    return shape


def _by_player(table: Table) -> _Rows | None:
    match, player = match_columns(table), player_column(table)
    if not match or player is None:
        return None
    # Player, Opponent and Round is a match a row, though its rounds repeat.
    is_certain = "match" in table.mapped or table.heading(match[0]).doubt < 3
    if not is_certain and (_by_match(table) or _by_list(table)):
        return None
    finishes = Finishes(table, player)
    return PlayerRows(table, match, player, finishes) if finishes.can_rank() else None


def _by_match(table: Table) -> _Rows | None:
    ranked, sides = ranked_sides(table), contesting_sides(table)
    result = result_column(table, [side.label for side in sides])
    if ranked:
        is_mapped = table.mapped.keys() & {"winners", "losers"}
        if is_mapped or result is None or _ranks_everyone(table, ranked, sides):
            return RankedRows(table, ranked, score_columns(table, ranked))
    if not sides:
        return None
    scores = score_columns(table, sides)
    if len(scores) == len(sides) or (scores and len(sides) == 2):
        return ContestRows(table, sides, scores, result)
    if len(sides) == 2 and (sets := set_columns(table)):
        return ContestRows(table, sides, [], result, sets)
    if result is None or _holds_scores(table, sides, result):
        return None
    return ContestRows(table, sides, scores, result)


def _ranks_everyone(
    table: Table, ranked: Sequence[SideColumns], sides: Sequence[SideColumns]
) -> bool:
    """Winner and Loser may only point at other columns, or leave out draws and other players."""
    column = ranked[0].names[0]
    if not sides:
        unknown = table.having(Kind.UNKNOWN)
        worded = {plain(table.headers[c]) for c in unknown if not table.is_numeric(c)}
        return not table.mostly(column, lambda cell: plain(cell) in worded)
    labels = [side.label for side in sides]
    return len(sides) <= len(ranked) and not any(
        verdict(cell) == DRAW or plain(cell) in labels or named_side(table, sides, cell) is not None
        for cell in table.values(column)
    )


def _holds_scores(table: Table, sides: Sequence[SideColumns], result: int) -> bool:
    """Red and Blue over numbers are a score sheet and not ids, if Red wins or Victor scores."""
    columns = [column for side in sides for column in side.names]
    if not all(map(table.is_numeric, columns)):
        return False
    if could_be_name(table.headers[result]) and table.is_numeric(result):
        return any(
            row[result] not in ("", "0", "1", "2", *(row[column] for column in columns))
            for row in table.sample
        )
    return table.mostly(result, table.headers.__contains__)


def _by_list(table: Table) -> _Rows | None:
    players, result = player_column(table), result_column(table)
    if players is None or result is None or not table.mostly(players, ANY_JOINER.search):
        return None
    return ListedRows(table, players, result)


def _ask_by_content(table: Table) -> None:
    """In any language, a column that repeats one of two others may say which of them won."""
    columns = sorted([*table.headings, *table.picks])
    worded = [column for column in columns if not table.is_numeric(column)][:_MOST_COMPARED]
    rows = [{column: plain(cells[column]) for column in worded} for cells in table.sample]
    choices = []
    for result in [] if table.mapped.keys() - {"date", "game"} else worded:
        said = [row for row in rows if row[result]]
        hits = {side: sum(row[side] == row[result] for row in said) for side in worded}
        sides = [side for side, times in hits.items() if 0 < times < len(said)]
        is_repeat = len(sides) == 2 and sum(hits[side] for side in sides) >= 0.8 * len(said)
        if is_repeat and table.heading(result).side != LOSER:
            a, b, winner = map(table.reference, (*sides, result))
            label = f"{table.title(result)} won, of {table.title(*sides)}"
            choices.append(Choice(label, ReadOptions(side_a=a, side_b=b, result=winner)))
    if choices:
        raise Ambiguous(
            "A column repeats one of two others. Does it name the winner? If it names the loser "
            "or anything else, give the columns headers such as Winner and Loser.",
            choices[:8],
        )
