"""How each player finished, in a table with a row per player."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from msgspec import convert

from bot.formats import cells, ranking
from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import DRAW, LOSS, WIN, is_blank, is_number, plain, verdict
from bot.formats.collector import Unusable
from bot.formats.options import ReadOptions
from bot.formats.results import EXPORT_HEADER, EXPORT_HEADERS, FileResult
from bot.formats.tables.headings import WINNER, Kind
from bot.formats.tables.lineups import ANY_JOINER
from bot.formats.tables.outcomes import result_column
from bot.formats.tables.signs import keep_their_order
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import Witness
from bot.rating.model import Coop
from bot.text import quoted, spell_scores

FinishCells = tuple[str, ...]  # a row's cells in `Finishes.columns`
_Row = dict[str, str]  # the same cells, by role
_Team = Sequence[_Row]

_PLACE = re.compile(r"(?:[t=#p]-?)?([1-9]\d{0,5})(?:st|nd|rd|th|\.|=)?")
_DECIDERS = {"place": "place", "result": "result", "score": "scores"}  # roles, and their options
_ALONE = Choice("Rate each player alone", ReadOptions(team="none"))
_MOST_SIDES = 40  # A match is expected to have no more sides than this.
_EXPORT_TITLES = 7  # An export is still known by this many of its ten titles.
_UNPLACED = cells.words("dnf dq dsq ret retired nc last")


def is_place(cell: str) -> bool:
    """Return whether a cell could be a place in one match."""
    found = _PLACE.fullmatch(plain(cell).removesuffix(".0"))
    return int(found[1]) <= _MOST_SIDES if found else plain(cell) in _UNPLACED


def place_in(cell: str, numbers: cells.Numbers) -> float:
    if found := _PLACE.fullmatch(plain(cell)):
        return int(found[1])
    if plain(cell) in _UNPLACED:
        return inf
    number = numbers.read(cell)
    if number and number >= 1:
        return number
    raise Unusable("A place is missing." if is_blank(cell) else f"{quoted(cell)} isn't a place.")


class Arrangement(NamedTuple):
    places: list[int]
    teams: list[list[int]]  # each side's rows within the match
    score: str | None
    points: Sequence[float]
    coop: Coop | None


class Finishes:
    """The columns that turn a match's rows into sides and places, whoever played."""

    def __init__(self, table: Table, player: int) -> None:
        self._table = table
        self._player = player
        result = result_column(table)
        team_columns = [column for column in _team_columns(table) if column != player]
        roles = {
            "team": table.choose("team", team_columns),
            "place": table.choose("place", _place_columns(table)),
            "result": result,
            "score": table.choose("scores", table.having(Kind.SCORE)),
            "name": player if result is not None and _names_winner(table, result, player) else None,
        }
        exported = _export_columns(table)
        if exported:
            roles |= {role: exported.get(role) for role in ("points", "coop")}
            text = [exported["score"]] if "score" in exported else []
            roles["score"] = table.choose("scores", text)
        self._roles = {role: column for role, column in roles.items() if column is not None}
        self.columns = list(self._roles.values())
        self._numbers = table.numbers(self.columns)
        self._points = table.numbers([self._roles["points"]] if "points" in self._roles else [])
        # What the user named decides, or else the plainest evidence.
        named = [role for role, option in _DECIDERS.items() if table.mapped.get(option)]
        self._basis = next((role for role in (*named, *_DECIDERS) if role in self._roles), "score")
        self._is_tally = self._basis == "result" and self._has_numeric_results()
        self.arrange = lru_cache(maxsize=2**14)(self._arrange)

    def can_rank(self) -> bool:
        return self._basis in self._roles

    def says_who_won(self) -> bool:
        """Return whether the deciding column is plainly about winning.

        A score or a lone Rank isn't.
        """
        if self._basis == "place":
            is_borne_out = not self._roles.keys().isdisjoint({"result", "score"})
            return is_borne_out or not self._table.heading(self._roles["place"]).doubt
        return self._basis == "result" and not self._is_tally

    def roles(self) -> dict[str, tuple[int, ...]]:
        """Return the columns in use, by option. Columns that were overruled are left out."""
        deciders = list(_DECIDERS)
        overruled = deciders[: deciders.index(self._basis)]
        options = {"team": "team"} | _DECIDERS
        return {
            option: (self._roles[role],)
            for role, option in options.items()
            if role in self._roles and role not in overruled
        }

    def witnesses(self) -> list[Witness]:
        found = {}
        for role, option in _DECIDERS.items():
            column = self._roles.get(role)
            if column is not None:
                options = convert({option: self._table.reference(column)}, ReadOptions)
                found[role] = Witness([column], options, is_score=role == "score")
        if self._basis == "score":  # such as Points beside Total score
            for column in self._table.having(Kind.SCORE):
                options = ReadOptions(scores=self._table.reference(column))
                if column not in self.columns:
                    found[str(column)] = Witness([column], options, is_score=True)
        return [found.pop(self._basis), *found.values()]

    def check_meaning(self, matches: Sequence[Sequence[FinishCells]]) -> None:
        """Ask about columns that the first matches don't bear out."""
        table = self._table
        is_open = "team" not in table.mapped and not table.options.rows
        if "team" in self._roles and is_open and self._may_be_clubs(matches):
            team = self._roles["team"]
            raise Ambiguous(
                f"Players who share a value in {table.title(team)} have different results. "
                "Did they play together, or is it their club?",
                [_ALONE, Choice("They played together", ReadOptions(team=table.reference(team)))],
            )
        if self._basis == "place" or table.options.best:
            return
        column = self._roles[self._basis]
        if self._is_tally:
            raise ranking.places_or_scores_question(self._table.title(column))
        if self._basis == "score":
            position = self.columns.index(column)
            scores = [[self._numbers.read(row[position]) or 0 for row in rows] for rows in matches]
            ranking.require_scores(scores, self._table.title(column))

    def check_seating(self, results: Sequence[FileResult]) -> None:
        """Ask whether a Position column that nothing bears out is where each player sat."""
        table = self._table
        column = self._roles[self._basis]
        is_lone = self._roles.keys().isdisjoint({"result", "score"}) and "place" not in table.mapped
        if is_lone and table.heading(column).doubt and keep_their_order(results):
            raise Ambiguous(
                f"In {table.title(column)}, the players always follow each other in one order, as "
                "seats do. If it isn't where they finished, add a column that says who won.",
                [Choice("It is where they finished", ReadOptions(place=table.reference(column)))],
            )

    def _may_be_clubs(self, matches: Sequence[Sequence[FinishCells]]) -> bool:
        """Return whether the team column may name clubs, because its members' results differ.

        Teammates may each have a share of the score, but then teams are likely to change.
        """
        team, basis = (list(self._roles).index(role) for role in ("team", self._basis))
        split = 0
        for rows in matches:
            finishes = {(row[team], row[basis].lower()) for row in rows if row[team] and row[basis]}
            split += len(finishes) > len({name for name, _ in finishes})
        if self._basis != "score":
            return 2 * split > len(matches) and "name" not in self._roles
        members = [(row[self._player], row[self._roles["team"]]) for row in self._table.sample]
        people = {name for name, _ in members}
        keep_their_teams = len(set(members)) <= 1.1 * len(people) < len(members)
        return split > 0 and keep_their_teams

    def describe(self) -> list[str]:
        title = self._table.title(self._roles[self._basis])
        if self._basis == "score" or self._is_tally:
            sentences = [f"Scores are in {title}.", ranking.describe(self._table.options.best)]
        elif self._basis == "place":
            sentences = [f"Places are in {title}, where 1 is best."]
        else:
            sentences = [f"{title} says who won."]
        if "team" in self._roles:
            sentences.append(
                f"Teammates share a value in {self._table.title(self._roles['team'])}."
            )
        return sentences + self._numbers.notes

    def alternatives(self) -> list[Choice]:
        choices = []
        if self._is_tally or self._basis == "score":
            choices.append(ranking.turned_round(self._table.options.best))
        if "team" in self._roles and not self._table.is_export:
            choices.append(_ALONE)
        return choices

    def _has_numeric_results(self) -> bool:
        column = self._roles["result"]
        if "name" in self._roles or not self._table.mostly(column, is_number):
            return False
        numbers = set(map(self._numbers.read, self._table.values(column)))
        return not numbers <= {None, WIN, DRAW, LOSS}

    def _arrange(self, finishes: tuple[FinishCells, ...]) -> Arrangement:
        rows = [dict(zip(self._roles, finish, strict=True)) for finish in finishes]
        members: dict[str | int, list[int]] = {}
        for index, row in enumerate(rows):
            team = row.get("team", "")
            members.setdefault(index if is_blank(team) else plain(team), []).append(index)
        teams = [[rows[index] for index in indexes] for indexes in members.values()]
        scores = self._scores(teams, "score", self._numbers)
        best = self._table.options.best
        if self._basis == "place":
            places = ranking.by_number(_team_results(teams, self._place), "lowest")
        elif self._is_tally:
            places = ranking.by_number(_team_results(teams, self._result), best)
        elif self._basis == "result":
            places = ranking.by_results(_team_results(teams, self._result), scores, best)
        else:
            if not scores:
                for row in rows:
                    self._numbers.require(row["score"])
            places = ranking.by_number(scores, best)
        texts = {row.get("score", "") for row in rows}
        if len(texts) == 1 and self._basis != "score":  # the match's score, on each of its rows
            text = self._numbers.as_text(texts.pop())
            if self._table.is_export or max(places) > 1:
                scores = []
        else:
            text = spell_scores(scores, places)
        if "points" in self._roles:
            for row in rows:
                if not is_blank(row["points"]):
                    self._points.require(row["points"])
        points = self._scores(teams, "points", self._points) or scores
        return Arrangement(places, list(members.values()), text, points, _coop(teams))

    def _scores(self, teams: Sequence[_Team], role: str, numbers: cells.Numbers) -> list[float]:
        """Return each side's score, or an empty list unless every side has one."""
        filled = [[row[role] for row in team if row.get(role, "").strip()] for team in teams]
        if all(filled) and all(is_number(cell) for team in filled for cell in team):
            return ranking.team_scores([list(map(numbers.require, team)) for team in filled])
        return []

    def _place(self, row: _Row) -> float:
        return place_in(row["place"], self._numbers)

    def _result(self, row: _Row) -> float:
        cell = row["result"]
        text = plain(cell)
        if "name" in row and plain(row["name"]) in (text, *map(str.strip, ANY_JOINER.split(text))):
            return WIN
        if self._is_tally:
            return self._numbers.require(cell)
        said = WIN if text == "x" else verdict(cell)
        if said is not None:
            return said
        number = self._numbers.read(cell)
        if number in (WIN, DRAW, LOSS):
            return number
        if is_blank(cell) or "name" in row:
            return LOSS
        if number is None and _PLACE.fullmatch(text):
            return -self._place({"place": cell})
        raise Unusable(f"{quoted(cell)} isn't a result such as won, lost or draw.")


def _export_columns(table: Table) -> dict[str, int]:
    """Return the columns of an export with scores, by their original names.

    Some columns may have been changed. Any other table gives an empty dict.
    """
    titles = list(map(plain, table.headers))
    found = {name: titles.index(name) for name in EXPORT_HEADER if name in titles}
    is_marked = "coop" in found or {"discord_id", "points"} <= found.keys()
    if not is_marked or "place" not in found or len(found) < _EXPORT_TITLES:
        return {}
    if len(titles) in map(len, EXPORT_HEADERS[1:]):  # one that was renamed is still in its place
        for column, name in enumerate(EXPORT_HEADER[: len(titles)]):
            if column not in found.values():
                found.setdefault(name, column)
    return found


def _coop(teams: Sequence[_Team]) -> Coop | None:
    said = set()
    for team in teams:
        for row in team:
            cell = row.get("coop", "").strip()
            if cell:
                said.add(verdict(cell))
    if not said:
        return None
    if len(teams) > 1 or said not in ({WIN}, {LOSS}):
        raise Unusable("A co-operative play has one team, which won or lost.")
    return "won" if WIN in said else "lost"


def _team_results(teams: Sequence[_Team], measure: Callable[[_Row], float]) -> list[float]:
    """Return each team's result, which its members must agree on."""
    measures = [set(map(measure, team)) for team in teams]
    if any(len(team) > 1 for team in measures):
        raise Unusable("Teammates have different results.")
    return [team.pop() for team in measures]


def _names_winner(table: Table, result: int, player: int) -> bool:
    names = {plain(cell) for cell in table.values(player) if not is_number(cell)}
    is_named = table.mostly(result, lambda cell: plain(cell) in names and verdict(cell) is None)
    return is_named or table.heading(result).side == WINNER


def _team_columns(table: Table) -> list[int]:
    ids = [column for column in table.having(Kind.ID) if table.heading(column).doubt]
    return table.having(Kind.TEAM) + ids


def _place_columns(table: Table) -> list[int]:
    """List the columns that may hold places.

    Position may be on the pitch and Rank in the world, but someone comes first in a match.
    """

    def count_firsts(column: int) -> int:
        places = (_PLACE.match(plain(cell)) for cell in table.values(column))
        return sum(found[1] == "1" for found in places if found)

    return [
        column
        for column in table.having(Kind.PLACE)
        if not table.heading(column).doubt or _MOST_SIDES * count_firsts(column) > len(table.sample)
    ]
