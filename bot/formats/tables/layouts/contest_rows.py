"""Tables with a row per match, whose cells say who won."""

from collections.abc import Sequence

from bot.formats import ranking
from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import is_blank, is_total, score_pair
from bot.formats.collector import Collector, Unusable
from bot.formats.columns import Shape
from bot.formats.options import ReadOptions
from bot.formats.results import Placing
from bot.formats.tables.headings import Kind
from bot.formats.tables.layouts.match_rows import Decided, MatchRows
from bot.formats.tables.lineups import Lineups
from bot.formats.tables.outcomes import ResultColumn, result_columns
from bot.formats.tables.sides import SideColumns, score_columns
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import Witness
from bot.rating.model import Best
from bot.text import quoted, spell_scores

HIGH_SCORE = 6  # where every score is this high, a 0 stands out


class ContestRows(MatchRows):
    """Sides that a result column decides between, or else their scores."""

    def __init__(
        self,
        table: Table,
        sides: Sequence[SideColumns],
        scores: Sequence[int],
        result: int | None,
        sets: Sequence[int] = (),
    ) -> None:
        super().__init__(table, sides, scores)
        self.whole_score = sets or self.whole_score
        self.used += sets
        self.result = None
        if result is not None and result not in scores:
            self.result = ResultColumn(table, result, sides)
            self.used += self.result.columns
        self._has_places = {table.heading(column).kind for column in scores} == {Kind.PLACE}
        self.is_scored = bool(scores) and not self._has_places
        self._best: Best | None = "lowest" if self._has_places else table.options.best

    def read(self, collector: Collector) -> None:
        table = self.table
        rows = []
        for cells in map(self.without_the_absent, table.sample):
            if not is_total(cells):
                row = [self.numbers.read(cells[column]) for column in self.scores]
                rows.append([number for number in row if number is not None])
        self.check_scores([numbers for numbers in rows if len(numbers) > 1])
        super().read(collector)
        if self.is_scored and not self.result:
            collector.alternatives.append(ranking.turned_round(self._best))

    def without_the_absent(self, cells: Sequence[str]) -> Sequence[str]:
        return cells

    def check_scores(self, rows: Sequence[Sequence[float]]) -> None:
        """Ask about numbers in the first rows that may be no scores."""
        # Between two sides, 2 and 1 under Score are just that.
        if self._best is None and len(self.scores) > 2:
            ranking.require_scores(rows, self.table.title(*self.scores))
        # Fixtures still to come are often 0-0, in a game whose winners score far more.
        if not self.result:
            self.ask_about_zeros([max(map(abs, numbers)) for numbers in rows])

    def ask_about_zeros(self, numbers: Sequence[float]) -> None:
        stand_out = 0 in numbers and min(filter(None, numbers), default=0) >= HIGH_SCORE
        if stand_out and self.table.options.zeros is None:
            raise Ambiguous(
                f"In {self.table.title(*self.scores)}, is 0 a score, or does it mean not played?",
                [
                    Choice("0 is not played", ReadOptions(zeros="absent")),
                    Choice("0 is a score", ReadOptions(zeros="score")),
                ],
            )

    def witnesses(self) -> list[Witness]:
        table = self.table
        if self.result:
            others = result_columns(table, [side.label for side in self.sides], scores=self.used)
            found = [
                Witness(
                    [column], ReadOptions(result=table.reference(column)), may_lead_with_winner=True
                )
                for column in dict.fromkeys([self.result.column, *others])
            ]
            scored = self.scores or self.whole_score
            if scored:
                by_scores = ReadOptions(result="none")
                found.append(Witness(scored, by_scores, self.is_scored, may_lead_with_winner=True))
            return found
        scores = score_columns(table, self.sides, [Kind.SCORE])
        if not self._has_places or len(scores) != len(self.sides) or scores == self.scores:
            return []
        return [
            Witness(self.scores, ReadOptions(scores=table.reference(*self.scores))),
            Witness(scores, ReadOptions(scores=table.reference(*scores)), is_score=True),
        ]

    def decide(self, cells: Sequence[str], people: Lineups) -> Decided:
        lineups = self.lineups(cells, people)
        present = list(filter(None, lineups))
        scores = self.known_scores(cells, lineups)
        if scores and not any(scores) and self.table.options.zeros == "absent":
            scores = []
            if not (self.result and self.result.said(cells)):
                raise Unusable("Every score is 0, so it wasn't played.")
        text = self.score_text(cells)
        best = self._best
        said = self.result.said(cells) if self.result else ""
        if self.result and said:
            winners = self.result.winners(said, lineups)
            won = [is_winner for is_winner, lineup in zip(winners, lineups, strict=True) if lineup]
            if not any(won):
                raise Unusable(f"The winner, {quoted(said)}, didn't play.")
            places = ranking.by_winners(won, scores, best)
            if not text and score_pair(said):
                text = self.numbers.as_text(said)
        elif self.result and self.table.mapped.get("scores") == []:
            raise Unusable("There is no result.")
        else:
            places = ranking.by_number(
                scores or self._scores_from_text(cells, text, len(present)), best
            )
        if not text and not self._has_places:
            text = spell_scores(scores, places)
        return tuple(map(Placing, places, present)), text, () if self._has_places else scores

    def shape(self) -> tuple[Shape, dict[str, tuple[int, ...]]]:
        result = (self.result.column,) if self.result else ()
        if len(self.sides) > 2:
            return "players", {"players": self.name_columns(), "result": result}
        first, second = (tuple(side.names) for side in self.sides)
        return "sides", {"side_a": first, "side_b": second, "result": result}

    def describe(self) -> list[str]:
        titles = self.side_titles()
        sentences = [f"One match a row: {' against '.join(titles)}."]
        if self.result:
            sentences.append(f"{self.table.title(*self.result.columns)} says who won.")
            if len(titles) == 2 and self.table.heading(self.result.column).kind is Kind.RESULT:
                sentences.append(f"W, 1 and 1-0 mean that {titles[self.result.subject]} won.")
        scored = self.scores or self.whole_score
        if self._has_places:
            sentences.append(f"Places are in {self.table.title(*self.scores)}, where 1 is best.")
        elif scored:
            sentences += [f"Scores are in {self.table.title(*scored)}.", self.describe_best()]
        return sentences

    def describe_best(self) -> str:
        if self.result:
            return f"Where no winner is given, the {self._best or 'highest'} score wins."
        return ranking.describe(self._best)

    def _scores_from_text(
        self, cells: Sequence[str], text: str, side_count: int
    ) -> Sequence[float]:
        """Read the scores from a text such as 21-15 or 6-4 6-3, or raise why there are none."""
        if not text:
            if all(is_blank(cells[column]) for column in self.scores):
                raise Unusable("There is no result.")
            for column in sorted(self.scores, key=lambda column: is_blank(cells[column])):
                self.numbers.require(cells[column])
        pair = score_pair(text) if side_count == 2 else None
        if not pair:
            raise Unusable(f"{quoted(text)} isn't a score such as 21-15.")
        return pair
