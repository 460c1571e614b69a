"""Tables with a row per match, whose cells say who won."""

from collections.abc import Sequence

from bot.formats import ranking
from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import (
    is_blank,
    is_total,
    score_pair,
    spell_scores,
)
from bot.formats.collector import Collector, Unusable
from bot.formats.options import Best, ReadOptions
from bot.formats.results import Placing
from bot.formats.sheets.decoding import Progress
from bot.formats.tables.headings import Kind
from bot.formats.tables.lineups import Lineups
from bot.formats.tables.match_rows import Decided, MatchRows
from bot.formats.tables.outcomes import ResultColumn, result_columns
from bot.formats.tables.sides import SideColumns, score_columns
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import Witness
from bot.text import quoted

HIGH_SCORE = 6  # where every score is this high, a 0 stands out


class ContestRows(MatchRows):
    """Sides that a result column decides between, or else their scores."""

    def __init__(
        self, table: Table, sides: Sequence[SideColumns], scores: Sequence[int], result: int | None
    ) -> None:
        super().__init__(table, sides, scores)
        self.result = None
        if result is not None and result not in scores:
            self.result = ResultColumn(table, result, sides)
            self.used += self.result.columns
        self._has_places = {table.heading(each).kind for each in scores} == {Kind.PLACE}
        self._best: Best | None = "lowest" if self._has_places else table.options.best

    def read(self, collector: Collector, progress: Progress | None) -> None:
        if self._best is None and self.may_hold_places() and self._looks_like_places():
            raise ranking.doubt(self.table.title(*self.scores))
        if self.table.options.zeros is None and self.has_suspect_zeros():
            raise Ambiguous(
                f"In {self.table.title(*self.scores)}, is 0 a score, or does it mean not played?",
                [
                    Choice("0 is not played", ReadOptions(zeros="absent")),
                    Choice("0 is a score", ReadOptions(zeros="score")),
                ],
            )
        super().read(collector, progress)
        if self.is_scored() and not self.result:
            collector.alternatives.append(ranking.turned_round(self._best))

    def witnesses(self) -> list[Witness]:
        if self.result is None:
            return self._places_and_scores() if self._has_places else []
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

    def _places_and_scores(self) -> list[Witness]:
        table = self.table
        scores = score_columns(table, self.sides, [Kind.SCORE])
        if len(scores) != len(self.sides) or scores == self.scores:
            return []
        return [
            Witness(self.scores, ReadOptions(scores=table.reference(*self.scores))),
            Witness(scores, ReadOptions(scores=table.reference(*scores)), is_score=True),
        ]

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
        if scores and not any(scores) and self.table.options.zeros == "absent":
            scores = []
            if not (self.result and self.result.said(cells)):
                raise Unusable("every score is 0, so it wasn't played")
        text = self.score_text(cells)
        best = self._best
        if self.result and (said := self.result.said(cells)):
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
            sentences.append(f"{self.table.title(*self.result.columns)} says who won.")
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

    def sampled_scores(self) -> list[list[float]]:
        """The numbers of each of the first rows that has several."""
        rows = [
            [number for c in self.scores if (number := self.numbers.read(cells[c])) is not None]
            for cells in self.table.sample
            if not is_total(cells)
        ]
        return [numbers for numbers in rows if len(numbers) > 1]

    def has_suspect_zeros(self) -> bool:
        """Fixtures still to come are often 0-0, in a game whose winners score far more."""
        tops = [max(map(abs, numbers)) for numbers in self.sampled_scores()]
        return not self.result and 0 in tops and min(filter(None, tops), default=0) >= HIGH_SCORE

    def _looks_like_places(self) -> bool:
        matches = self.sampled_scores()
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
