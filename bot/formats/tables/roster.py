"""A table of people and their ratings, which holds no matches."""

import re
from collections import defaultdict
from collections.abc import Sequence

from bot.formats.cells import flag, is_blank, is_number
from bot.formats.collector import Collector, Unusable
from bot.formats.options import ReadOptions
from bot.formats.results import STANDINGS_HEADER, Person, StartingRating
from bot.formats.sheets.grid import Grid, Row
from bot.formats.spreadsheet import unguard
from bot.formats.tables.headings import Kind, parse_heading
from bot.formats.tables.lineups import person_in
from bot.formats.tables.table import HEADER_WITHIN, Table
from bot.rating.model import MAX_PRIOR_GAMES, MAX_RATING, MIN_RATING
from bot.text import fold, quoted

_RATING = re.compile(
    r"(?:(?:current|start|starting|initial|seed|player|fide|club)[ _-]?)?"
    r"(?:elo|rating|elo[ _-]?rating|rtg|mmr)"
)
_GAMES = re.compile(
    r"(?:(?:#|no\.?|number|num|total|rated)(?: of)?[ _-]?)?"
    r"(?:played|(?:games|matches)(?:[ _-]?played)?)"
)
_JUNIOR = re.compile(r"(?:is[ _-]?)?junior\??")
_NUMBERING = ("id", "#", "no", "no.", "nr")  # of the people, where a log numbers its matches


def find_roster(grid: Grid, head: Sequence[Row], options: ReadOptions) -> "Roster | None":
    """Return the grid as a roster, if it is one.

    A roster has one column of names, one of ratings, and nothing that makes rows a match.
    """
    for index, (line, cells) in enumerate(head[:HEADER_WITHIN]):
        ratings = [column for column, cell in enumerate(cells) if _RATING.fullmatch(fold(cell))]
        if len(ratings) == 1 and any(parse_heading(cell).kind is Kind.PLAYER for cell in cells):
            table = Table(grid, (line, cells), head[index + 1 :], options)
            return None if _tells_of_matches(table) else Roster(table, ratings[0])
    return None


def _tells_of_matches(table: Table) -> bool:
    has_sides = any(heading.side for heading in table.headings.values())
    numbered = [
        column
        for column in table.having(Kind.MATCH)
        if fold(table.headers[column]) not in _NUMBERING
    ]
    counted = [column for column in table.having(Kind.GAME) if table.mostly(column, is_number)]
    counts = {*numbered, *counted} - {_games_column(table)}
    has_outcomes = table.having(Kind.SCORE, Kind.PLACE, Kind.RESULT)
    is_grouped = any(map(table.repeats, table.having(Kind.MATCH)))
    is_log = has_outcomes and (table.having(Kind.DATE) or is_grouped)
    return bool(table.mapped or has_sides or counts or is_log)


def _games_column(table: Table) -> int | None:
    """Find the column that says how many games each has played, and not which game."""
    named = (
        column for column, header in enumerate(table.headers) if _GAMES.fullmatch(fold(header))
    )
    return next((column for column in named if table.mostly(column, is_number)), None)


def _junior_column(table: Table) -> int | None:
    for column, header in enumerate(table.headers):
        if _JUNIOR.fullmatch(fold(header)):
            return column
    return None


class Roster:
    is_habit = False

    def __init__(self, table: Table, rating: int) -> None:
        self._table = table
        self._rating = rating
        self._name = table.having(Kind.PLAYER)[0]
        self._games = _games_column(table)
        self._game = table.choose(
            "game", [column for column in table.having(Kind.GAME) if column != self._games]
        )
        self._discord = table.having(Kind.DISCORD)[:1]
        self._junior = _junior_column(table)
        self._numbers = table.numbers([rating])
        self._counts = table.numbers([] if self._games is None else [self._games])

    def read(self, collector: Collector) -> None:
        table = self._table
        listed: defaultdict[tuple[Person, str | None], list[StartingRating]] = defaultdict(list)
        for count, (line, cells) in enumerate(table.rows(collector.progress, self._rating + 1), 1):
            collector.limits.require(count, collector.limits.matches, "rows")
            try:
                if "".join(cells).strip():
                    seed = self._seed(line, cells, collector)
                    listed[seed.entrant, seed.game].append(seed)
            except Unusable as fault:
                collector.skip(line, str(fault))
        for first, *others in listed.values():
            if all(other.rating == first.rating for other in others):
                collector.seeds.append(first)
            else:
                for seed in (first, *others):
                    collector.skip(seed.line, f"{quoted(seed.entrant.name)} has different ratings.")
        collector.layout += self._describe()
        collector.is_export = tuple(map(fold, table.headers)) == STANDINGS_HEADER

    def _seed(self, line: int, cells: Sequence[str], collector: Collector) -> StartingRating:
        self._table.require_entry(cells)
        if is_blank(cells[self._rating]):
            raise Unusable("The rating is missing.")
        rating = self._numbers.require(cells[self._rating])
        if not MIN_RATING < rating <= MAX_RATING:  # chess lists give the unrated a 0
            raise Unusable(f"{rating:g} isn't a rating above {MIN_RATING} and up to {MAX_RATING}.")
        game = None if self._game is None else collector.game(unguard(cells[self._game]))
        name = "" if is_blank(cells[self._name]) else cells[self._name]
        entrant = person_in(collector, name, *(cells[column] for column in self._discord))
        if entrant is None:
            raise Unusable("An anonymous seat has no rating.")
        games = self._prior_games(cells)
        is_junior = self._is_junior(cells)
        return StartingRating(line, entrant, rating, game, games, is_junior)

    def _is_junior(self, cells: Sequence[str]) -> bool | None:
        if self._junior is None or is_blank(cells[self._junior]):
            return None
        is_junior = flag(cells[self._junior])
        if is_junior is None:
            raise Unusable(f"{quoted(cells[self._junior])} isn't yes or no, for being a junior.")
        return is_junior

    def _prior_games(self, cells: Sequence[str]) -> int | None:
        if self._games is None or is_blank(cells[self._games]):
            return None
        games = self._counts.require(cells[self._games].strip().removesuffix("+"))
        if games % 1 or not 0 <= games <= MAX_PRIOR_GAMES:
            raise Unusable(f"{games:g} isn't a number of games from 0 to {MAX_PRIOR_GAMES:,}.")
        return int(games)

    def _describe(self) -> list[str]:
        table = self._table
        sentences = [
            f"A roster with no matches: each player in {table.title(self._name)} starts from "
            f"their {table.title(self._rating)}."
        ]
        if self._game is not None:
            sentences.append(f"The game is in {table.title(self._game)}.")
        if self._games is not None:
            sentences.append(f"{table.title(self._games)} has the games that they played before.")
        if self._junior is not None:
            sentences.append(f"{table.title(self._junior)} says who is a junior, for FIDE's K.")
        used = {self._name, self._junior, self._games, self._rating, self._game, *self._discord}
        return sentences + self._numbers.notes + table.describe(used)
