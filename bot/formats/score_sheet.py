"""Tables with a row per match and a column per player."""

from collections.abc import Sequence

from bot.formats import ranking
from bot.formats.cells import is_blank, is_number
from bot.formats.collector import Lineup, Unusable
from bot.formats.dates import is_date
from bot.formats.headings import LOSER, WINNER, Kind
from bot.formats.lineups import Lineups
from bot.formats.match_rows import ContestRows
from bot.formats.sides import SideColumns
from bot.formats.table import Table


def player_columns(table: Table) -> list[int]:
    """The columns of a score sheet, or none if this doesn't look like one."""
    if "players" in table.mapped:
        return table.mapped["players"]
    if _has_names_down_the_side(table):
        return []
    named = [
        column
        for column, heading in table.headings.items()
        if heading.kind is Kind.UNKNOWN
        or (heading.kind in (Kind.PLAYER, Kind.TEAM) and heading.side not in (None, WINNER, LOSER))
    ]
    scored = [column for column in named if table.mostly(column, is_number)]
    unplayed = [column for column in named if not table.values(column)]  # they may join later
    worded = [c for c in named if c not in scored + unplayed and not table.mostly(c, is_date)]
    # Two columns of words are more likely the players, with their scores beside them.
    return sorted(scored + unplayed) if len(scored) > 1 and len(worded) < 2 else []


def _has_names_down_the_side(table: Table) -> bool:
    """As in standings and cross tables, whose numbers are not matches."""
    first = table.values(0)
    is_unexplained = not table.headers[0] or table.heading(0).kind is Kind.UNKNOWN
    is_labelled = table.mostly(0, lambda cell: any(map(str.isdigit, cell)))  # Week 3, or a date
    if (
        is_unexplained
        and not is_labelled
        and 0 in table.headings
        and 1 < len(set(first)) == len(first)
    ):
        return True
    return any(not table.is_numeric(column) for column in table.having(Kind.PLAYER, Kind.TEAM))


class ScoreSheet(ContestRows):
    def __init__(self, table: Table, players: Sequence[int]) -> None:
        super().__init__(table, [SideColumns(None, [column]) for column in players], players)

    def may_hold_places(self) -> bool:
        return True

    def lineups(self, cells: Sequence[str], people: Lineups) -> list[Lineup]:
        lineups = [
            () if is_blank(cells[column]) else people.one_seat(self.table.headers[column])
            for column in self.scores
        ]
        for column, lineup in zip(self.scores, lineups, strict=True):
            if not lineup and not is_blank(cells[column]):
                raise Unusable(f"column {column + 1} has a score but no player's name")
        return lineups

    def describe(self) -> list[str]:
        sentences = [
            f"A score sheet with a column each for {self.table.title(*self.scores)}.",
            "An empty cell didn't play.",
            ranking.describe(self.table.options.best),
        ]
        if self.result:
            sentences.append(f"{self.table.title(self.result.column)} says who came first.")
        return sentences
