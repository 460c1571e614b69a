"""Tables with a row per match, whose headers say who won."""

from collections.abc import Sequence

from bot.formats.cells import DRAW, flag, is_blank, is_number, plain, score_pair, verdict
from bot.formats.collector import Unusable
from bot.formats.columns import Shape
from bot.formats.options import ReadOptions
from bot.formats.results import Placing
from bot.formats.tables.headings import Kind
from bot.formats.tables.layouts.match_rows import Decided, MatchRows
from bot.formats.tables.lineups import Lineups
from bot.formats.tables.occasion import count_column
from bot.formats.tables.outcomes import result_columns
from bot.formats.tables.sides import SideColumns, contesting_sides
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import Witness
from bot.text import listing, quoted, spell_scores
from bot.values import replace


class RankedRows(MatchRows):
    """A table whose headers give the places: winner and loser, or 1st, 2nd and 3rd."""

    def __init__(self, table: Table, sides: Sequence[SideColumns], scores: Sequence[int]) -> None:
        flags = [column for column in table.having(Kind.DRAW) if _holds_flags(table, column)]
        self._flags = flags[:1]
        results = [column for column in table.having(Kind.RESULT) if column != count_column(table)]
        self._results = table.mapped.get("result", results[:1])
        paired = [column for column in self._results if table.mostly(column, score_pair)]
        super().__init__(table, sides, scores or paired)
        self.used += [*self._flags, *self._results]

    def witnesses(self) -> list[Witness]:
        if len(self.sides) != 2 or "order" in self.table.mapped:
            return []
        table = self.table
        is_mapped = "winners" in table.mapped
        first, second = (table.reference(*side.names) for side in self.sides)
        found = [Witness(self.sides[0].names, ReadOptions(winners=first, losers=second))]
        contest = ReadOptions(side_a=first, side_b=second)
        for column in result_columns(table, scores=self.name_columns()):
            if is_mapped or table.mostly(column, lambda cell: verdict(cell) is not None):
                found.append(Witness([column], replace(contest, result=table.reference(column))))
        # Beside Winner, a place is more likely a rung of the ladder than a result.
        if len(self.scores) == 2 and table.heading(self.scores[0]).kind is not Kind.PLACE:
            are_own = table.heading(self.scores[0]).side == self.sides[0].label
            rivals = contesting_sides(table)
            if len(rivals) == 2 and not are_own:
                first, second = (table.reference(*side.names) for side in rivals)
            elif not (are_own or is_mapped):
                return found
            scores = table.reference(*self.scores)
            scored = ReadOptions(side_a=first, side_b=second, scores=scores, result="none")
            found.append(Witness(self.scores, scored, is_score=True, may_lead_with_winner=True))
        return found

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        lineups = self.lineups(cells, people)
        if not lineups[0]:
            raise Unusable("Nobody came first.")
        for side in self.sides:
            if cells[side.names[0]].strip().lower() in ("draw", "tie"):
                raise Unusable("It is a draw that doesn't name both sides.")
        present = list(filter(None, lineups))
        places: Sequence[int] = range(1, len(present) + 1)
        if (self._flags or self._results) and self._is_draw(cells):
            places = [1 for _ in present]
        if not self.scores:
            return tuple(map(Placing, places, present)), None, ()
        scores = self.known_scores(cells, lineups)
        text = self.score_text(cells) or spell_scores(scores, places)
        return tuple(map(Placing, places, present)), text, scores

    def shape(self) -> tuple[Shape, dict[str, tuple[int, ...]]]:
        if len(self.sides) > 2 or "order" in self.table.mapped:
            return "order", {"order": self.name_columns()}
        winners, losers = (tuple(side.names) for side in self.sides)
        return "winners", {"winners": winners, "losers": losers, "result": tuple(self._results)}

    def describe(self) -> list[str]:
        titles = self.side_titles()
        if len(titles) == 2:
            sentences = [f"One match a row: {titles[0]} beat {titles[1]}."]
        else:
            sentences = [f"One match a row: {listing(titles)}, in that order."]
        columns = [*self._flags, *self._results]
        if columns:
            sentences.append(f"A row is a draw if {self.table.title(*columns)} says so.")
        elif len(self.scores) > 1:
            sentences.append("A row with level scores counts as a win all the same.")
        return sentences

    def _is_draw(self, cells: Sequence[str]) -> bool:
        for column in self._flags:
            is_draw = _says_draw(cells[column])
            if is_draw is None:
                raise Unusable(f"{quoted(cells[column])} doesn't say whether it was a draw.")
            if is_draw:
                return True
        for column in self._results:
            cell = cells[column]
            pair = score_pair(cell)
            if verdict(cell) == DRAW or plain(cell) in ("0.5", "0,5") or pair == (DRAW, DRAW):
                return True
        return False


def _says_draw(cell: str) -> bool | None:
    if is_blank(cell):
        return False
    said = verdict(cell)
    return flag(cell) if said is None or flag(cell) else said == DRAW


def _holds_flags(table: Table, column: int) -> bool:
    """Return whether a Draw column says which rows were draws.

    A draw can also be a tournament's bracket, and ties can be numbered.
    """
    cells = [cell for cell in table.distinct(column) if not is_blank(cell)]
    others = [cell for cell in cells if _says_draw(cell) is None]
    return 2 * len(others) <= len(cells) and not any(map(is_number, others))
