"""Who won, from a column that names the winner or gives a result."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache

from bot.formats.advice import Ambiguous, Choice
from bot.formats.cells import DRAW, LOSS, WIN, is_blank, plain, score_pair, verdict
from bot.formats.collector import Party, Unusable, mentioned_id
from bot.formats.options import ReadOptions
from bot.formats.tables.headings import WINNER, Kind, parse_heading
from bot.formats.tables.lineups import ANY_JOINER
from bot.formats.tables.sides import SideColumns
from bot.formats.tables.table import Table
from bot.text import fold, quoted

_INITIALS = {"h": "home", "a": "away", "b": "black", "b+": "black", "w+": "white"}
_GO_MARGIN = re.compile(r"(?<=^[bw]\+).*")  # W+R, B+3.5


def result_columns(
    table: Table, labels: Sequence[str | None] = (), scores: Collection[int] = ()
) -> list[int]:
    """List the columns that may say who won, led by the one that the user named or the plainest."""
    if table.mapped.get("result") == []:
        return []
    columns = table.having(Kind.PLAYER, Kind.TEAM, Kind.ID, side=WINNER)
    for label in dict.fromkeys((None, *labels)):
        columns += table.having(Kind.RESULT, side=label)
    columns = [column for column in columns if column not in scores]
    return table.mapped.get("result", []) + sorted(
        columns, key=lambda column: not table.values(column)
    )


def result_column(
    table: Table, labels: Sequence[str | None] = (), scores: Collection[int] = ()
) -> int | None:
    return next(iter(result_columns(table, labels, scores)), None)


def named_side(table: Table, sides: Sequence[SideColumns], cell: str) -> int | None:
    """Return the index of the side that a cell such as `Team 2` or `black` stands for."""
    text = plain(cell).rstrip(".")
    labels = {parse_heading(cell).side, _INITIALS.get(_GO_MARGIN.sub("", text))} - {None}
    for index, side in enumerate(sides):
        if side.label in labels or [text] == [fold(table.headers[column]) for column in side.names]:
            return index
    return None


class ResultColumn:
    def __init__(self, table: Table, column: int, sides: Sequence[SideColumns]) -> None:
        self.column = column
        self._table = table
        self._sides = sides
        labels = [side.label for side in sides]
        has_colours = set(labels) == {"white", "black"}
        self._is_chess = has_colours or (DRAW, DRAW) in map(score_pair, table.values(column))
        self._sides_are_teams = len(table.having(Kind.TEAM, side=labels[-1])) > 0
        heading = table.heading(column)
        self._names_winner = heading.side == WINNER
        self.columns = [column]
        if self._names_winner and len(sides) > 2:  # Winner 1 and Winner 2 share first place
            alike = table.having(heading.kind, side=WINNER)
            self.columns += [other for other in alike if table.heading(other).seat != heading.seat]
        # W, L and 1-0 speak for the first side, unless the header is like Away won.
        self.subject = labels.index(heading.side) if heading.side in labels else 0
        self._numbers = table.numbers([column])
        self._readings = lru_cache(maxsize=2**14)(_readings)
        self._handles = lru_cache(maxsize=2**14)(_handles)
        self._coded = lru_cache(maxsize=2**14)(self._decode)

    def said(self, cells: Sequence[str]) -> str:
        """Return a row's result, or an empty string if it has none."""
        return " + ".join([cells[column] for column in self.columns if not is_blank(cells[column])])

    def winners(self, cell: str, lineups: Sequence[Party]) -> list[bool]:
        """Return whether each side came first. In a draw, they all did."""
        for names in self._readings(cell):
            found = [names & self._handles(lineup) for lineup in lineups]
            if len(frozenset().union(*found)) == len(names):
                return list(map(bool, found))
        coded = self._coded(cell)
        if coded is None:
            raise Unusable(f"{quoted(cell)} isn't a result or a player of this match.")
        return coded

    def _decode(self, cell: str) -> list[bool] | None:
        text = plain(cell).rstrip(".")
        count = len(self._sides)
        if verdict(cell) == DRAW or text == "t":
            return [True] * count
        if parse_heading(cell).kind is Kind.TEAM and count > 2 and not self._sides_are_teams:
            raise Unusable(f"The headers don't say who was in {quoted(cell)}. Map the sides.")
        winner = named_side(self._table, self._sides, cell)
        if winner is not None:
            return [index == winner for index in range(count)]
        share = self._subject_result(cell) if count == 2 else None
        if share is None:
            return None
        won = [share >= DRAW, share <= DRAW]
        return won[::-1] if self.subject else won

    def _subject_result(self, cell: str) -> float | None:
        """Return WIN, DRAW or LOSS for the side that the column speaks for."""
        is_lowest = self._table.options.best == "lowest"
        if pair := score_pair(cell):
            if self._is_chess and pair == (0, 0):
                raise Unusable("Both sides forfeited.")
            first, second = pair
            if first == second:
                return DRAW
            has_won = first < second if is_lowest else first > second
            return WIN if has_won else LOSS
        number = self._numbers.read(cell)
        if number is None:
            return verdict(cell)
        return self._number_codes.get(number)

    @cached_property
    def _number_codes(self) -> dict[float, float]:
        """Map the column's numbers to the first side's WIN, DRAW or LOSS.

        They are either the winning side's number, or the first side's points.
        """
        used = set(map(self._numbers.read, self._table.distinct(self.column))) - {None}
        title = self._table.title(self.column)
        best = self._table.options.best
        if not used <= {-1, 0, 0.5, 1, 2}:
            return {1: WIN, 2: LOSS} if self._names_winner else {}
        is_ambiguous = 0 in used and self._names_winner != (2 in used)
        if best is None and is_ambiguous:
            raise Ambiguous(
                f"The numbers in {title} could be points or say which side won. "
                "Which number means that the first side won?",
                [
                    Choice("The highest", ReadOptions(best="highest")),
                    Choice("The lowest", ReadOptions(best="lowest")),
                ],
            )
        if 2 in used and best == "highest" and not self._names_winner:
            return {2: WIN, 1: DRAW, 0: LOSS}
        if 2 in used:
            return {1: WIN, 2: LOSS, 0: DRAW}
        if -1 in used:
            return {1: WIN, 0: DRAW, -1: LOSS}
        return {0: WIN, 0.5: DRAW, 1: LOSS} if best == "lowest" else {1: WIN, 0.5: DRAW, 0: LOSS}


def _readings(cell: str) -> list[frozenset[str | int]]:
    """List the sets of people whom a cell might name: as one name, then as a list of names."""
    text = plain(cell)
    readings = [[text], ANY_JOINER.split(text), [text.removesuffix(" won").removesuffix(" wins")]]
    sets = (frozenset(mentioned_id(name) or name.strip() for name in names) for names in readings)
    return list(dict.fromkeys(sets))


def _handles(lineup: Party) -> set[str | int | None]:
    """Return the names and Discord ids by which a cell could refer to a lineup's people."""
    return {
        handle for person in lineup if person for handle in (fold(person.name), person.discord_id)
    }
