"""Tables with a row per match."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from bot.errors import BadFile
from bot.formats import ranking
from bot.formats.cells import DRAW, is_blank, verdict
from bot.formats.collector import Collector, Party, Unusable
from bot.formats.columns import Columns, Shape
from bot.formats.results import Person, Placing
from bot.formats.tables import picks
from bot.formats.tables.headings import OPPONENT
from bot.formats.tables.lineups import Lineups
from bot.formats.tables.occasion import Circumstances, count_column, times_played
from bot.formats.tables.outcomes import ResultColumn
from bot.formats.tables.partners import Partners
from bot.formats.tables.sides import SideColumns
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import Witness

# A decided row has its sides, the score as text, and each side's own score.
Decided = tuple[tuple[Placing, ...], str | None, Sequence[float]]


class MatchRows(ABC):
    """The pass over the rows. A subclass says what one row means."""

    def __init__(self, table: Table, sides: Sequence[SideColumns], scores: Sequence[int]) -> None:
        if len(scores) not in (0, 1, len(sides)):
            raise BadFile("Name a column of scores for each side, or one for both.")
        self.table = table
        self.sides = sides
        self.scores = scores
        self.whole_score = scores if len(scores) == 1 else ()  # or else a column for each set
        self.has_opponents = {side.label for side in sides} == {None, OPPONENT}
        self.count = count_column(table)
        self.numbers = table.numbers(scores)
        self.used = list(scores)
        for side in sides:
            self.used += [*side.names, *side.discord_ids]
        # Bracket sites mark a disqualification with -1, where no score is otherwise below 0.
        pairs = [self._scores_in(row) for row in table.sample if len(sides) == len(scores) == 2]
        is_lowest = all((score or 0) >= 0 or score == -1 for pair in pairs for score in pair)
        is_marked = is_lowest and any(pair in ({-1, 0}, {-1, None}) for pair in pairs)
        self.marks_disqualifications = is_marked and not table.options.rows

    @abstractmethod
    def decide(self, cells: Sequence[str], people: Lineups) -> Decided: ...

    @abstractmethod
    def describe(self) -> list[str]: ...

    @abstractmethod
    def shape(self) -> tuple[Shape, dict[str, tuple[int, ...]]]:
        """Return the table's shape, and the columns that say who played and who won."""

    def witnesses(self) -> list[Witness]:
        return []

    def read(self, collector: Collector) -> None:
        table = self.table
        occasion = Circumstances(table, collector)
        whole = [side.names[0] for side in self.sides if len(side.names) == 1]
        shared = [column for column in whole if column not in self.scores]
        people = Lineups(table, collector, shared)
        used = [*self.used, *occasion.columns]
        pick_columns = table.picks_of(self.name_columns())
        count = None if self.count in self.used else self.count
        if count is not None:
            used.append(count)
            collector.note(f"{table.title(count)} says how often a row happened.")
        rows = table.rows(collector.progress, needed=max(used) + 1)
        if len(shared) == len(self.sides) == 2 and table.options.joined != "one-name":
            outcomes = [column for column in self.used if column not in shared]
            rows = Partners(table, shared, outcomes).joined(rows, collector)
        for line, cells in rows:
            try:
                table.require_entry(cells)
                game = occasion.carry_game(occasion.game(cells))
                occasion.require_held(cells)
                if self.marks_disqualifications and -1 in self._scores_in(cells):
                    raise Unusable("−1 marks a disqualification.")
                sides, score, points = self.decide(cells, people)
                picked = self._picks(cells, people, pick_columns) if pick_columns else ()
                times = 1 if count is None else times_played(table, count, cells[count])
                for _ in range(times):
                    collector.add(
                        line,
                        sides,
                        occasion.played(cells),
                        game,
                        score,
                        points=points,
                        picks=picked,
                    )
            except Unusable as fault:
                if "".join(cells).strip():
                    collector.skip(line, str(fault))
        collector.layout += [
            *self.describe(),
            *occasion.describe(),
            *table.describe([*used, *pick_columns.values()]),
        ]
        collector.layout += self.numbers.notes
        collector.columns = self._columns(pick_columns, occasion)

    def _columns(self, pick_columns: Mapping[int, int], occasion: Circumstances) -> Columns:
        shape, roles = self.shape()
        picks = [
            tuple(pick_columns[column] for column in side.names if column in pick_columns)
            for side in self.sides
        ]
        scores = tuple(self.whole_score or self.scores)
        if shape in ("winners", "sides"):
            roles |= {"picks": picks[0], "picks_b": picks[1], "scores": scores}
            if not self.whole_score:
                roles |= {"scores": scores[:1], "scores_b": scores[1:]}
        else:
            roles = {"picks": sum(picks, ()), "scores": scores} | roles
        return Columns(shape, roles | occasion.roles())

    def name_columns(self) -> tuple[int, ...]:
        return tuple(column for side in self.sides for column in side.names)

    def lineups(self, cells: Sequence[str], people: Lineups) -> list[Party]:
        """Return who was on each side. Where there are more than two sides, some may be empty."""
        lineups = []
        for _, names, ids in self.sides:
            if len(names) == 1 and not ids:
                lineup = people.whole_side(cells[names[0]])
            else:
                lineup = ()
                for seat, name in enumerate(names):
                    lineup += people.one_seat(cells[name], cells[ids[seat]] if ids else "")
            if not lineup and len(self.sides) == 2:
                raise Unusable(f"Nobody is named in {self.table.title(*names)}.")
            lineups.append(lineup)
        return lineups

    def score_text(self, cells: Sequence[str]) -> str:
        """Return the score as it is written, unless each side has its own."""
        if not self.whole_score:
            return ""
        filled = [cells[column] for column in self.whole_score if not is_blank(cells[column])]
        return " ".join(map(self.numbers.as_text, filled))

    def known_scores(self, cells: Sequence[str], lineups: Sequence[Party]) -> list[float]:
        """Return the score of each side that played, or an empty list unless they all have one."""
        if len(self.scores) < 2:
            return []
        scores = []
        for column, lineup in zip(self.scores, lineups, strict=True):
            if lineup:
                score = self.numbers.read(cells[column])
                if score is None:
                    return []
                scores.append(score)
        return scores

    def side_titles(self) -> list[str]:
        return [" + ".join(map(self.table.title, side.names)) for side in self.sides]

    def _scores_in(self, cells: Sequence[str]) -> set[float | None]:
        return {self.numbers.read(cells[column]) for column in self.scores}

    def _picks(
        self, cells: Sequence[str], people: Lineups, pick_columns: Mapping[int, int]
    ) -> list[tuple[Person | None, str]]:
        found = []
        for side, lineup in zip(self.sides, self.lineups(cells, people), strict=True):
            names = [column for column in side.names if not is_blank(cells[column])]
            seats = [(person,) for person in lineup] if names[1:] else [lineup]
            for column, seat in zip(names, seats, strict=False):
                if column in pick_columns:
                    found += picks.of_lineup(seat, cells[pick_columns[column]])
        return found


class ListedRows(MatchRows):
    """A table with everyone who played in one cell, and the winners in another."""

    def __init__(self, table: Table, players: int, result: int) -> None:
        super().__init__(table, [SideColumns(None, [players])], [])
        self._result = ResultColumn(table, result, self.sides)
        self.used.append(result)

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        lineups = [(entrant,) for entrant in self.lineups(cells, people)[0]]
        said = cells[self._result.column]
        if is_blank(said):
            raise Unusable("There is no result.")
        if verdict(said) == DRAW:
            return tuple(Placing(1, lineup) for lineup in lineups), None, ()
        won = self._result.winners(said, lineups)
        return tuple(map(Placing, ranking.by_number(won, "highest"), lineups)), None, ()

    def shape(self) -> tuple[Shape, dict[str, tuple[int, ...]]]:
        return "players", {"players": self.name_columns(), "result": (self._result.column,)}

    def describe(self) -> list[str]:
        players, winner = self.side_titles()[0], self.table.title(self._result.column)
        return [f"One match a row: each of {players} played alone, and {winner} says who won."]
