"""Tables with a row per match and a column per player."""

from collections.abc import Sequence

from bot.errors import BadFile
from bot.formats import ranking
from bot.formats.cells import is_blank, is_number, is_total
from bot.formats.collector import Collector, Lineup, Unusable
from bot.formats.decoding import Progress
from bot.formats.headings import LOSER, WINNER, Kind
from bot.formats.lineups import Lineups
from bot.formats.match_rows import ContestRows
from bot.formats.sides import SideColumns
from bot.formats.table import Table


def player_columns(table: Table) -> list[int]:
    """The columns of a score sheet, or none if this doesn't look like one."""
    if "players" in table.mapped:
        return table.mapped["players"]
    if any(not table.mostly(column, is_number) for column in table.having(Kind.PLAYER, Kind.TEAM)):
        return []  # names down the side: standings, or a cross table
    named = [
        column
        for column, heading in table.headings.items()
        if heading.kind is Kind.UNKNOWN
        or (heading.kind in (Kind.PLAYER, Kind.TEAM) and heading.side not in (None, WINNER, LOSER))
    ]
    scored = [column for column in named if table.mostly(column, is_number)]
    unplayed = [column for column in named if not table.values(column)]  # they may join later
    worded = len(named) - len(scored) - len(unplayed)
    # Two columns of words are more likely the players, with their scores beside them.
    return sorted(scored + unplayed) if len(scored) > 1 and worded < 2 else []


class ScoreSheet(ContestRows):
    def __init__(self, table: Table, players: Sequence[int]) -> None:
        super().__init__(table, [SideColumns(None, [column]) for column in players], players)

    def read(self, collector: Collector, progress: Progress | None) -> None:
        if self.table.options.best is None and self._looks_like_places():
            raise BadFile(
                f"The numbers under {self.table.title(*self.scores)} could be places or scores. "
                "Choose `--best lowest` for places or `--best highest` for scores."
            )
        super().read(collector, progress)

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

    def _looks_like_places(self) -> bool:
        rows = [
            [
                number
                for column in self.scores
                if (number := self.numbers.read(cells[column])) is not None
            ]
            for cells in self.table.sample
            if not is_total(cells)
        ]
        matches = [numbers for numbers in rows if len(numbers) > 1]
        return 2 * sum(map(ranking.could_be_places, matches)) > len(matches)
