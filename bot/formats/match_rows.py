"""Tables with a row per match."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from bot.errors import BadFile
from bot.formats import ranking
from bot.formats.cells import (
    DRAW,
    flag,
    is_blank,
    is_number,
    is_total,
    plain,
    score_pair,
    spell_scores,
    verdict,
)
from bot.formats.collector import Collector, Lineup, Unusable
from bot.formats.counts import Counts
from bot.formats.decoding import Progress
from bot.formats.grid import Row
from bot.formats.headings import OPPONENT, Kind
from bot.formats.lineups import Lineups, Unfinished
from bot.formats.occasion import Occasion
from bot.formats.options import Best, ReadOptions
from bot.formats.outcomes import ResultColumn, result_columns
from bot.formats.results import Placing
from bot.formats.sides import SideColumns
from bot.formats.table import Table
from bot.formats.witnesses import Witness
from bot.text import listing, quoted

Decided = tuple[tuple[Placing, ...], str | None]  # the sides, and the score as text

TOO_WIDE = "the row has more cells than the header; a name with a comma needs quotes"


class MatchRows(ABC):
    """The pass over the rows. A subclass says what one row means."""

    def __init__(self, table: Table, sides: Sequence[SideColumns], scores: Sequence[int]) -> None:
        if len(scores) not in (0, 1, len(sides)):
            raise BadFile("Name a column of scores for each side, or one for both.")
        self.table = table
        self.sides = sides
        self.scores = scores
        self.has_opponents = {side.label for side in sides} == {None, OPPONENT}
        self.numbers = table.numbers(scores)
        self.used = [*scores, *(c for side in sides for c in (*side.names, *side.discord_ids))]

    @abstractmethod
    def decide(self, cells: Sequence[str], people: Lineups) -> Decided: ...

    @abstractmethod
    def describe(self) -> list[str]: ...

    def witnesses(self) -> list[Witness]:
        return []

    def read(self, collector: Collector, progress: Progress | None) -> None:
        table = self.table
        occasion = Occasion(table, collector)
        people = Lineups(table, collector, [s.names[0] for s in self.sides if len(s.names) == 1])
        counts = Counts(table, self.used)
        used = [*self.used, *occasion.columns, *counts.columns]
        unfinished: Row | None = None
        for line, cells in table.rows(progress, needed=max(used) + 1):
            try:
                if len(cells) > table.width:
                    raise Unusable(TOO_WIDE)
                if is_total(cells):
                    raise Unusable("it is a row of totals")
                if unfinished:
                    above, unfinished = unfinished, None
                    self._refuse_partners(above, cells)
                game = occasion.carried(occasion.game(cells))
                occasion.require_held(cells)
                sides, score = self.decide(cells, people)
                for _ in range(counts.times(cells) if counts.columns else 1):
                    collector.add(line, sides, occasion.played(cells), game, score)
            except Unusable as fault:
                if isinstance(fault, Unfinished):
                    unfinished = line, cells
                if "".join(cells).strip():
                    collector.skip(line, str(fault))
        notes = [*people.notes.values(), self.numbers.note, counts.note, *occasion.describe()]
        collector.layout += filter(None, [*self.describe(), *notes, *table.describe(used)])
        collector.alternatives += people.notes

    def _refuse_partners(self, above: Row, cells: Sequence[str]) -> None:
        """Below `Ada &`, a row that lacks something of a whole match is the rest of that one."""
        line, started = above
        named = {column for side in self.sides for column in side.names}
        others = [column for column in self.used if column not in named]
        if all(is_blank(cells[column]) or is_blank(started[column]) for column in others):
            raise Unusable(f"it holds the partners of line {line:,}; put teammates in one cell")

    def lineups(self, cells: Sequence[str], people: Lineups) -> list[Lineup]:
        """Who was on each side. Where there are more than two, some may be empty."""
        lineups = []
        for _, names, ids in self.sides:
            if len(names) == 1 and not ids:
                lineup = people.whole_side(cells[names[0]])
            else:
                lineup = ()
                for seat, name in enumerate(names):
                    lineup += people.one_seat(cells[name], cells[ids[seat]] if ids else "")
            if not lineup and len(self.sides) == 2:
                raise Unusable(f"nobody is named in {self.table.title(*names)}")
            lineups.append(lineup)
        return lineups

    def score_text(self, cells: Sequence[str]) -> str | None:
        """The score, where one cell has all of it."""
        if len(self.scores) != 1 or is_blank(cell := cells[self.scores[0]]):
            return None
        return self.numbers.as_text(cell)

    def known_scores(self, cells: Sequence[str], lineups: Sequence[Lineup]) -> list[float]:
        """The score of each side that played, or nothing unless they all have one."""
        if len(self.scores) < 2:
            return []
        scores = []
        for column, lineup in zip(self.scores, lineups, strict=True):
            if lineup:
                if (score := self.numbers.read(cells[column])) is None:
                    return []
                scores.append(score)
        return scores

    def side_titles(self) -> list[str]:
        return [" + ".join(map(self.table.title, side.names)) for side in self.sides]


class RankedRows(MatchRows):
    """Winner and loser, or 1st, 2nd and 3rd: the headers give the places."""

    def __init__(self, table: Table, sides: Sequence[SideColumns], scores: Sequence[int]) -> None:
        self._flags = [c for c in table.having(Kind.DRAW) if _holds_flags(table, c)][:1]
        self._results = table.mapped.get("result", table.having(Kind.RESULT)[:1])
        paired = [column for column in self._results if table.mostly(column, score_pair)]
        super().__init__(table, sides, scores or paired)
        self.used += [*self._flags, *self._results]
        self._has_level_scores = False

    def witnesses(self) -> list[Witness]:
        table, labels = self.table, [side.label for side in self.sides]
        is_mapped = "winners" in table.mapped
        are_own = is_mapped or [table.heading(column).side for column in self.scores] == labels
        if not (len(self.sides) == len(self.scores) == 2 and are_own):
            return []
        first, second = (table.reference(*side.names) for side in self.sides)
        scored = ReadOptions(side_a=first, side_b=second, scores=table.reference(*self.scores))
        return [
            Witness(self.sides[0].names, ReadOptions(winners=first, losers=second)),
            Witness(self.scores, scored, is_score=True),
        ]

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        lineups = self.lineups(cells, people)
        if not lineups[0]:
            raise Unusable("nobody came first")
        for side in self.sides:
            if cells[side.names[0]].strip().lower() in ("draw", "tie"):
                raise Unusable("it is a draw that doesn't name both sides")
        present = list(filter(None, lineups))
        places = [1] * len(present) if self._is_draw(cells) else range(1, len(present) + 1)
        scores = self.known_scores(cells, lineups)
        if len(set(scores)) == 1 and places[-1] > 1:
            self._has_level_scores = True
        text = self.score_text(cells) or spell_scores(scores, places)
        return tuple(map(Placing, places, present)), text

    def describe(self) -> list[str]:
        titles = self.side_titles()
        order = " beat ".join(titles) if len(titles) == 2 else f"{listing(titles)}, in that order"
        sentences = [f"One match a row: {order}."]
        if columns := [*self._flags, *self._results]:
            sentences.append(f"A row is a draw if {self.table.title(*columns)} says so.")
        if self._has_level_scores:
            sentences.append("Some rows have level scores, and count as wins all the same.")
        return sentences

    def _is_draw(self, cells: Sequence[str]) -> bool:
        for column in self._flags:
            if (is_draw := _says_draw(cells[column])) is None:
                raise Unusable(f"{quoted(cells[column])} doesn't say whether it was a draw")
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
    """A draw can also be a tournament's bracket, and ties can be numbered."""
    cells = [cell for cell in table.distinct([column]) if not is_blank(cell)]
    others = [cell for cell in cells if _says_draw(cell) is None]
    return 2 * len(others) <= len(cells) and not any(map(is_number, others))


class ContestRows(MatchRows):
    """Sides that a result column decides between, or else their scores."""

    def __init__(
        self, table: Table, sides: Sequence[SideColumns], scores: Sequence[int], result: int | None
    ) -> None:
        super().__init__(table, sides, scores)
        self.result = None
        if result is not None and result not in scores:
            self.result = ResultColumn(table, result, sides)
            self.used.append(result)
        self._has_places = {table.heading(each).kind for each in scores} == {Kind.PLACE}
        self._best: Best | None = "lowest" if self._has_places else table.options.best

    def read(self, collector: Collector, progress: Progress | None) -> None:
        if self._best is None and self.may_hold_places() and self._looks_like_places():
            raise ranking.doubt(self.table.title(*self.scores))
        super().read(collector, progress)
        if self.is_scored() and not self.result:
            collector.alternatives.append(ranking.turned_round(self._best))

    def witnesses(self) -> list[Witness]:
        if self.result is None:
            return []
        table, labels = self.table, [side.label for side in self.sides]
        others = result_columns(table, labels, scores=self.used)
        found = [
            Witness([c], ReadOptions(result=table.reference(c)), may_lead_with_winner=True)
            for c in dict.fromkeys([self.result.column, *others])
        ]
        if scored := self.deciding_scores():
            by_scores = ReadOptions(result="none")
            found.append(Witness(scored, by_scores, self.is_scored(), may_lead_with_winner=True))
        return found

    def deciding_scores(self) -> Sequence[int]:
        return self.scores

    def is_scored(self) -> bool:
        return bool(self.scores) and not self._has_places

    def may_hold_places(self) -> bool:
        return len(self.scores) > 2  # between two sides, 2 and 1 under Score are just that

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        lineups = self.lineups(cells, people)
        present = list(filter(None, lineups))
        scores = self.known_scores(cells, lineups)
        text = self.score_text(cells)
        best = self._best
        if self.result and not is_blank(said := cells[self.result.column]):
            winners = self.result.winners(said, lineups)
            won = [is_winner for is_winner, lineup in zip(winners, lineups, strict=True) if lineup]
            if not any(won):
                raise Unusable(f"the winner, {quoted(said)}, didn't play")
            places = ranking.by_winners(won, scores, best)
            text = text or (self.numbers.as_text(said) if score_pair(said) else None)
        elif self.result and self.table.mapped.get("scores") == []:
            raise Unusable("there is no result")
        else:
            places = ranking.by_number(scores or self.other_scores(cells, len(present)), best)
        if not text and not self._has_places:
            text = spell_scores(scores, places)
        return tuple(map(Placing, places, present)), text

    def describe(self) -> list[str]:
        titles = self.side_titles()
        sentences = [f"One match a row: {' against '.join(titles)}."]
        if self.result:
            sentences.append(f"{self.table.title(self.result.column)} says who won.")
            if len(titles) == 2 and self.table.heading(self.result.column).kind is Kind.RESULT:
                sentences.append(f"W, 1 and 1-0 mean that {titles[self.result.subject]} won.")
        if self._has_places:
            sentences.append(f"Places are in {self.table.title(*self.scores)}, where 1 is best.")
        elif self.scores:
            sentences += [
                f"Scores are in {self.table.title(*self.scores)}.",
                self.describe_best(),
            ]
        return sentences

    def describe_best(self) -> str:
        if self.result:
            return f"Where no winner is given, the {self._best or 'highest'} score wins."
        return ranking.describe(self._best)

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

    def other_scores(self, cells: Sequence[str], side_count: int) -> Sequence[float]:
        """The scores from a cell such as 21-15, or else why there are none."""
        filled = [cells[column] for column in self.scores if not is_blank(cells[column])]
        if not filled:
            raise Unusable("there is no result")
        if len(self.scores) > 1:
            for cell in filled:
                self.numbers.require(cell)
            raise Unusable("a score is missing")
        if side_count != 2 or not (pair := score_pair(filled[0])):
            raise Unusable(f"{quoted(filled[0])} isn't a score such as 21-15")
        return pair


class SetRows(ContestRows):
    """Two sides, and a column for each set."""

    def __init__(
        self, table: Table, sides: Sequence[SideColumns], sets: Sequence[int], result: int | None
    ) -> None:
        super().__init__(table, sides, [], result)
        self._sets = sets
        self.used += sets

    def deciding_scores(self) -> Sequence[int]:
        return self._sets

    def score_text(self, cells: Sequence[str]) -> str:
        played = (cells[column] for column in self._sets if not is_blank(cells[column]))
        return " ".join(map(self.numbers.as_text, played))

    def other_scores(self, cells: Sequence[str], side_count: int) -> Sequence[float]:
        if not (text := self.score_text(cells)):
            raise Unusable("there is no result")
        if not (pair := score_pair(text)):
            raise Unusable(f"{quoted(text)} isn't a score such as 6-4 6-3")
        return pair

    def describe(self) -> list[str]:
        return [*super().describe(), f"Sets are in {self.table.title(*self._sets)}."]


class ListedRows(MatchRows):
    """Everyone who played in one cell, and the winners in another."""

    def __init__(self, table: Table, players: int, result: int) -> None:
        super().__init__(table, [SideColumns(None, [players])], [])
        self._result = ResultColumn(table, result, self.sides)
        self.used.append(result)

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        lineups = [(entrant,) for entrant in self.lineups(cells, people)[0]]
        if is_blank(said := cells[self._result.column]):
            raise Unusable("there is no result")
        won = (
            [True] * len(lineups) if verdict(said) == DRAW else self._result.winners(said, lineups)
        )
        return tuple(map(Placing, ranking.by_number(won, "highest"), lineups)), None

    def describe(self) -> list[str]:
        players, winner = self.side_titles()[0], self.table.title(self._result.column)
        return [f"One match a row: each of {players} played alone, and {winner} says who won."]
