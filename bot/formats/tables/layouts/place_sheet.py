"""Tables with a row per match, and a column for each player's place."""

from collections import Counter
from collections.abc import Sequence

from bot.formats import ranking
from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import is_blank
from bot.formats.collector import Unusable
from bot.formats.columns import Shape
from bot.formats.options import NONE, ReadOptions
from bot.formats.results import Placing
from bot.formats.tables import own_columns
from bot.formats.tables.finishes import place_in
from bot.formats.tables.layouts.match_rows import Decided
from bot.formats.tables.layouts.score_sheet import ScoreSheet
from bot.formats.tables.lineups import Lineups
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import Witness
from bot.text import clean, quoted


class PlaceSheet(ScoreSheet):
    def __init__(self, table: Table) -> None:
        super().__init__(table, table.mapped["places"], is_scored=False)
        self.shortens_names = table.options.names != "whole"

    def witnesses(self) -> list[Witness]:
        return []

    def check_scores(self, rows: Sequence[Sequence[float]]) -> None:
        """Ask what the commonest cell that is no place means."""
        others: Counter[str] = Counter()
        for cell in (cell for column in self.scores for cell in self.table.values(column)):
            try:
                place_in(cell, self.numbers)
            except Unusable:
                others[clean(cell)] += 1
        if others and self.table.options.absent is None:
            [(cell, _)] = others.most_common(1)
            raise Ambiguous(
                f"{quoted(cell)} isn't a place. Does it mean that someone didn't play?",
                [
                    Choice("Yes, they didn't play", ReadOptions(absent=cell)),
                    Choice("No, skip those rows", ReadOptions(absent=NONE)),
                ],
            )

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        cells = self.without_the_absent(cells)
        seats = zip(self.scores, self.lineups(cells, people), strict=True)
        present = {column: lineup for column, lineup in seats if not is_blank(cells[column])}
        finishes = [place_in(cells[column], self.numbers) for column in present]
        places = ranking.by_number(finishes, "lowest")
        return tuple(map(Placing, places, present.values())), None, ()

    def shape(self) -> tuple[Shape, dict[str, tuple[int, ...]]]:
        return "places", {"places": tuple(self.scores), "scores": ()}

    def describe(self) -> list[str]:
        return [
            f"Each player's place is in {self.table.title(*self.scores)}, where 1 is best.",
            own_columns.describe_absence(self.table),
        ]
