"""Finding the shape of the results in a table."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.errors import BadFile
from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import DRAW, plain, score_pair, verdict
from bot.formats.collector import Collector
from bot.formats.limits import Limits
from bot.formats.options import NONE, ReadOptions
from bot.formats.results import FileResult, TableReading
from bot.formats.sheets.grid import Grid, Row
from bot.formats.spreadsheet import unguard
from bot.formats.tables import habits, header_rows, numberings, own_words
from bot.formats.tables.finishes import Finishes
from bot.formats.tables.habits import Habits
from bot.formats.tables.headings import LOSER, Kind
from bot.formats.tables.layouts.contest_rows import ContestRows
from bot.formats.tables.layouts.match_rows import ListedRows, MatchRows
from bot.formats.tables.layouts.place_sheet import PlaceSheet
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
from bot.formats.tables.table import Table, Unrecognised
from bot.formats.tables.witnesses import Witness, cross_check
from bot.text import clean
from bot.values import replace

_CHECKED_ROWS = 2000
_MOST_COMPARED = 30  # columns


_Rows = MatchRows | PlayerRows


class _CheckedShape:
    """A table's shape, held against the rest of the table as it is read."""

    def __init__(self, table: Table, shape: _Rows, head: Sequence[Row], is_habit: bool) -> None:
        self._table = table
        self._shape = shape
        self._head = head
        self.is_habit = is_habit  # Its headers were met before.

    def read(self, collector: Collector) -> None:
        table, shape = self._table, self._shape
        trial = partial(self._read_by_witness, collector.limits)
        options = cross_check(table, shape.witnesses(), trial, collector)
        if options == table.options and isinstance(shape, PlayerRows) and not table.is_export:
            options = numberings.settle_place_column(table, shape.finishes, shape.unused(), trial)
        if options != table.options:
            shape = _choose_shape(table.again(options))
        shape.read(collector)
        # No choice of columns helps where the rows are wider than the header.
        if all(len(cells) <= table.width for _, cells in self._head):
            own_words.ask_if_unread(table, collector)
            if not collector.results:
                cause = collector.why_empty()
                raise Unrecognised(cause, width=table.width, cause=cause)
        if not collector.is_export:
            check_signs(collector, table.options, shape.has_opponents)
        collector.table = self._reading(collector)
        if self.is_habit and collector.table.habit != ReadOptions():
            if any(table.headers):
                sentence = "It is read as the last file with these headers was."
            else:
                sentence = "It is read as the last file that had one of these rows was."
            collector.layout.insert(0, sentence)

    def _reading(self, collector: Collector) -> TableReading:
        table = self._table
        columns = collector.columns
        used = sorted({column for role in columns.roles.values() for column in role})
        rows = {
            line: [clean(unguard(cells[column])) for column in used if column < len(cells)]
            for line, cells in self._head
        }
        header = str(table.header_line) if any(table.headers) else NONE
        options = replace(table.options, header=header)
        digest = habits.digest_of(table, self._head)
        return TableReading(columns, options, habits.options_to_remember(table), digest, rows)

    def _read_by_witness(self, limits: Limits, witness: Witness) -> list[FileResult]:
        """Read the first matches by one witness alone. Questions are left for the real reading."""
        collector = Collector(limits)
        with suppress(BadFile):
            options = witness.alone(self._table.options)
            _choose_shape(self._table.again(options, _CHECKED_ROWS)).read(collector)
        return collector.results


Shape = _CheckedShape | Roster


def recognise(grid: Grid, options: ReadOptions, known: Habits) -> Shape:
    """Return the way to read a grid, or raise Unrecognised with what the user can do about it."""
    head = header_rows.first_rows(grid)
    recalled = habits.recall_options(head, options, known)
    options = recalled or options
    if roster := find_roster(grid, head, options):
        return roster
    refusals = []
    for attempt, (header, sample) in enumerate(header_rows.possible_headers(head, options)):
        try:
            # Any words above numbers would pass for a score sheet, so only the likeliest may.
            table = Table(grid, header, sample, options)
            return _CheckedShape(
                table, _choose_shape(table, may_be_sheet=attempt == 0), head, bool(recalled)
            )
        except Unrecognised as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _choose_shape(table: Table, may_be_sheet: bool = True) -> _Rows:
    mapped = table.mapped
    listed = mapped.get("players", [])
    shape: _Rows | None
    if "places" in mapped:
        shape = PlaceSheet(table) if mapped["places"][1:] else None
    elif len(listed) > 1:
        has_own_scores = mapped.get("scores") and mapped["scores"] != listed
        sheet = None if has_own_scores else score_sheet(table, listed)
        shape = sheet or _by_match(table)
    elif listed and mapped.get("match") == []:
        shape = _by_list(table)
    elif mapped.keys() & {"winners", "losers", "side_a", "side_b", "order"}:
        shape = _by_match(table)
    else:
        shape = _by_player(table) or _by_match(table) or _by_list(table)
        if not shape and may_be_sheet:
            players = player_columns(table)
            if len(players) > 1:
                shape = score_sheet(table, players)
        if not shape:
            _ask_by_content(table)
    if shape is None:
        raise refusal_for(table)
    return shape


def _by_player(table: Table) -> _Rows | None:
    match = match_columns(table)
    player = player_column(table)
    if not match or player is None:
        return None
    # Player, Opponent and Round is a match a row, though its rounds repeat.
    is_certain = "match" in table.mapped or table.heading(match[0]).doubt < 3
    if not is_certain and (_by_match(table) or _by_list(table)):
        return None
    finishes = Finishes(table, player)
    return PlayerRows(table, match, player, finishes) if finishes.can_rank() else None


def _by_match(table: Table) -> _Rows | None:
    ranked = ranked_sides(table)
    sides = contesting_sides(table)
    result = result_column(table, [side.label for side in sides])
    if ranked:
        is_mapped = table.mapped.keys() & {"winners", "losers", "order"}
        if is_mapped or result is None or _ranks_everyone(table, ranked, sides):
            return RankedRows(table, ranked, score_columns(table, ranked))
    if not sides:
        return None
    scores = score_columns(table, sides)
    are_sets = scores[1:] and table.mostly(scores[0], score_pair)
    if are_sets and len(sides) == 2 and "scores" in table.mapped:
        return ContestRows(table, sides, [], result, scores)
    if len(scores) == len(sides) or (scores and len(sides) == 2):
        return ContestRows(table, sides, scores, result)
    sets = set_columns(table) if len(sides) == 2 else []
    if sets:
        return ContestRows(table, sides, [], result, sets)
    if result is None or _holds_scores(table, sides, result):
        return None
    return ContestRows(table, sides, scores, result)


def _ranks_everyone(
    table: Table, ranked: Sequence[SideColumns], sides: Sequence[SideColumns]
) -> bool:
    """Return whether the ranked columns alone tell the whole result.

    Winner and Loser may only point at other columns, or leave out draws and other players.
    """
    column = ranked[0].names[0]
    if not sides:
        unknown = table.having(Kind.UNKNOWN)
        worded = {plain(table.headers[other]) for other in unknown if not table.is_numeric(other)}
        return not table.mostly(column, lambda cell: plain(cell) in worded)
    labels = [side.label for side in sides]
    return len(sides) <= len(ranked) and not any(
        verdict(cell) == DRAW or plain(cell) in labels or named_side(table, sides, cell) is not None
        for cell in table.values(column)
    )


def _holds_scores(table: Table, sides: Sequence[SideColumns], result: int) -> bool:
    """Return whether the sides' columns hold scores.

    Red and Blue over numbers are a score sheet and not ids, if Red wins or Victor scores.
    """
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
    players = player_column(table)
    result = result_column(table)
    if players is None or result is None or not table.mostly(players, ANY_JOINER.search):
        return None
    return ListedRows(table, players, result)


def _ask_by_content(table: Table) -> None:
    """Ask whether a column that repeats one of two others names the winner, in any language."""
    if table.mapped.keys() - {"date", "game"}:
        return
    columns = sorted([*table.headings, *table.picks])
    worded = [column for column in columns if not table.is_numeric(column)][:_MOST_COMPARED]
    rows = [{column: plain(cells[column]) for column in worded} for cells in table.sample]
    choices = []
    for result in worded:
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
