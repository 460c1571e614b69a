"""Tables with a row per player per match."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache, lru_cache
from itertools import islice
from operator import itemgetter

from msgspec import Struct

from bot.formats.cells import is_total
from bot.formats.collector import Collector, Party, Unusable
from bot.formats.columns import Columns
from bot.formats.dates import day_of
from bot.formats.results import Person, Placing
from bot.formats.sheets.grid import Row
from bot.formats.tables import picks
from bot.formats.tables.finishes import FinishCells, Finishes
from bot.formats.tables.headings import LOSER, OPPONENT, WINNER, Kind
from bot.formats.tables.lineups import Lineups, person_in
from bot.formats.tables.occasion import Circumstances, game_counters
from bot.formats.tables.table import Table
from bot.formats.tables.witnesses import Witness
from bot.rating.model import MAX_PLAYERS

_SETTING = re.compile(
    r"(?:table|board|court|pitch|pod|heat|room|lobby|tisch|tournament|event|season|week)"
    r"[ _]?(?:#|no\.?|nr\.?|number|id|name)?",
    re.IGNORECASE,
)


class _Match(Struct, gc=False):
    line: int
    played: date | None = None
    day: date | None = None
    game: str | None = None
    fault: str | None = None
    # Tuples of plain values drop out of garbage collection, which a million lists would not.
    lineups: tuple[Party, ...] = ()  # one for each row
    finishes: tuple[FinishCells, ...] = ()
    picks: tuple[tuple[Person | None, str], ...] = ()
    label: str | None = None

    def absorb(self, row: "_Match") -> bool:
        """Take a further row's date and game, unless they are those of another match."""
        pairs = ((self.day, row.day), (self.game, row.game))
        if not self.line or any(ours and theirs and ours != theirs for ours, theirs in pairs):
            return False
        self.played = self.played or row.played
        self.game = self.game or row.game
        self.day = self.day or row.day
        self.fault = self.fault or row.fault
        return True


def player_column(table: Table) -> int | None:
    kinds = (Kind.PLAYER, Kind.DISCORD, Kind.ID, Kind.TEAM)
    named = [column for column, heading in table.headings.items() if heading.kind is Kind.PLAYER]
    # A Challenger with nobody to challenge is just a player.
    is_lone = len(named) == 1 and table.heading(named[0]).side not in (WINNER, LOSER, OPPONENT)
    return table.choose("players", table.having(*kinds) or (named if is_lone else []))


def match_columns(table: Table) -> list[int]:
    """List a column whose values repeat, as on the rows of one match, and any that narrow it."""
    if "match" in table.mapped:
        return table.mapped["match"]
    headed = table.having(Kind.MATCH)
    if table.is_export:  # in which solo plays have a row each
        return headed[:1]
    plain = [column for column in headed if table.heading(column).doubt < 2]
    numbered = [*plain, *game_counters(table), *headed]
    repeating = [
        column for column in numbered if 0 < len(set(table.values(column))) < len(table.sample)
    ]
    if not repeating:
        return []
    key = repeating[:1]
    for column in table.headings:
        is_setting = column in numbered or _SETTING.fullmatch(table.headers[column])
        if is_setting and column not in key and _divides(table, key, column):
            key.append(column)
    return key


def _divides(table: Table, key: Sequence[int], column: int) -> bool:
    """Return whether a column parts rows into smaller matches.

    A board can also be one player's own.
    """

    def sizes(columns: Sequence[int]) -> list[int]:
        number_of = _number_reader(len(columns))
        number = ""
        row_counts: Counter[str] = Counter()
        for row in map(_picker(columns), table.sample):
            number = number_of(row) or number
            row_counts[number] += 1
        return list(row_counts.values())

    before, after = sizes(key), sizes([*key, column])
    stranded = after[:-1].count(1) - before[:-1].count(1)  # the sample may end within a match
    has_byes = table.heading(key[0]).doubt > 1  # as a round may, but not a match
    return len(after) < len(table.sample) and stranded <= (len(after) // 2 if has_byes else 0)


def _number_reader(width: int) -> Callable[[Sequence[str]], str]:
    """Return a function that reads a match's number from a row's first cells.

    An empty part is that of the row above.
    """
    if width == 1:
        return lambda cells: cells[0].strip()
    parts = [""] * width

    def number(cells: Sequence[str]) -> str:
        written = [cell.strip() for cell in cells[:width]]
        parts[:] = [part or above for part, above in zip(written, parts, strict=True)]
        return "\0".join(parts) if any(written) else ""

    return number


class PlayerRows:
    has_opponents = False

    def __init__(self, table: Table, match: Sequence[int], player: int, finishes: Finishes) -> None:
        self._table = table
        self._match = match
        self._person_columns = [player, *table.having(Kind.DISCORD)[:1]]
        self.finishes = finishes
        self._pick = table.picks_of([player]).get(player)
        # Many people write a match's number on its first row only.
        numbered_rows = max(len(table.values(column)) for column in match)
        self._fills_down = 3 * numbered_rows <= 2 * len(table.sample)

    def witnesses(self) -> list[Witness]:
        return [] if self._table.is_export else self.finishes.witnesses()

    def unused(self) -> list[int]:
        """List the columns that nothing has been made of."""
        used = {*self._match, *self._person_columns, *self.finishes.columns}
        return [column for column in self._table.headings if column not in used]

    def read(self, collector: Collector) -> None:
        table, finishes = self._table, self.finishes
        collector.is_export = table.is_export
        occasion = Circumstances(table, collector)
        people = Lineups(table, collector, self._person_columns[:1])
        used = [*self._match, *self._person_columns, *finishes.columns, *occasion.columns]
        matches = self._gather(
            table.rows(collector.progress, needed=max(used) + 1), occasion, people, collector
        )
        contested = (match.finishes for match in matches if len(match.finishes) > 1)
        finishes.check_meaning(list(islice(contested, 1000)))
        while matches:
            match = matches.pop()
            game = occasion.carry_game(match.game)
            try:
                if match.fault:
                    raise Unusable(match.fault)
                places, teams, score, points, coop = finishes.arrange(match.finishes)
                lineups: Sequence[Party] = match.lineups  # a side a row, the quick and usual case
                if len(teams) < len(lineups):
                    lineups = [sum((match.lineups[row] for row in rows), ()) for rows in teams]
                sides = tuple(map(Placing, places, lineups))
                collector.add(
                    match.line,
                    sides,
                    match.played,
                    game,
                    score,
                    points=points,
                    coop=coop,
                    picks=match.picks,
                    label=match.label,
                )
            except Unusable as fault:
                collector.skip(match.line, str(fault))
        finishes.check_seating(collector.results)
        collector.alternatives += finishes.alternatives()
        roles = {"players": tuple(self._person_columns[:1]), "match": tuple(self._match)}
        roles["picks"] = () if self._pick is None else (self._pick,)
        collector.columns = Columns("rows", roles | finishes.roles() | occasion.roles())
        collector.layout += [
            f"One player a row, named in {table.title(*self._person_columns)}.",
            f"Rows that share a value in {table.title(*self._match)} are one match.",
            *finishes.describe(),
            *occasion.describe(),
            *table.describe([*used, self._pick]),
        ]

    def _gather(
        self, rows: Iterable[Row], occasion: Circumstances, people: Lineups, collector: Collector
    ) -> list[_Match]:
        """Return the file's matches, last first. A match's rows needn't be together."""
        width = self._table.width
        number_of = _number_reader(len(self._match))
        start = len(self._match)
        label_of = _picker([*self._match, *occasion.columns])
        name_of = _picker(self._person_columns)
        finish_of = _picker(self.finishes.columns)
        lineup = cache(lambda cells: (self._lineup(cells, people, collector),))
        occasion_of = lru_cache(maxsize=2**14)(lambda cells: _read_occasion(cells, occasion))
        picked = lru_cache(maxsize=2**14)(lambda *seat: tuple(picks.of_lineup(*seat)))
        shared: dict[FinishCells, FinishCells] = {}
        matches: dict[tuple[str, date | None, str | None], _Match] = {}
        match = _Match(0)
        number = ""
        game = last_label = None
        for line, cells in rows:
            label = label_of(cells)
            if label != last_label:
                written = number_of(label)
                if not (written or self._continues(line, cells, collector)):
                    continue
                found = _Match(line, *occasion_of(label[start:]))
                game = found.game or game
                is_same_match = written in ("", number) and match.absorb(found)
                if not is_same_match:
                    number = written or number
                    # Numbering may start again each day, or for each game.
                    match = matches.setdefault((number, found.day, game), found)
                    match.fault = match.fault or found.fault
                    match.label = number if self._table.is_export else None
                last_label = label if written else None
                # One of the matches may only be a footer.
                collector.limits.require(len(matches) - 1, collector.limits.matches, "matches")
            try:
                if len(cells) > width:
                    raise self._table.too_wide(cells)
                if len(match.lineups) == MAX_PLAYERS:
                    raise Unusable(f"There are more than {MAX_PLAYERS} players.")
                finish = finish_of(cells)
                match.lineups += lineup(name_of(cells))
                if self._pick is not None and cells[self._pick]:
                    match.picks += picked(match.lineups[-1], cells[self._pick])
                match.finishes += (shared.setdefault(finish, finish),)
            except Unusable as fault:
                reason = str(fault) if line == match.line else f"{fault} See line {line:,}."
                match.fault = match.fault or reason
        return list(reversed(matches.values()))

    def _lineup(self, cells: Sequence[str], people: Lineups, collector: Collector) -> Party:
        """Return a row's people. Under Team, though not under Player, there may be several."""
        is_team = self._table.heading(self._person_columns[0]).kind is Kind.TEAM
        may_be_several = is_team or self._table.options.joined == "teammates"
        if may_be_several and len(cells) == 1:
            lineup = people.whole_side(cells[0])
            if lineup:
                return lineup
        return (person_in(collector, *cells),)

    def _continues(self, line: int, cells: Sequence[str], collector: Collector) -> bool:
        """Return whether a row without a match number belongs to the match above."""
        if not "".join(cells).strip():
            return False
        if is_total(cells):
            collector.skip(line, "It is a row of totals.")
            return False
        if not self._fills_down:
            collector.skip(line, "The row doesn't say which match it belongs to.")
        return self._fills_down


def _read_occasion(
    cells: Sequence[str], occasion: Circumstances
) -> tuple[date | None, date | None, str | None, str | None]:
    """Read the time, day, game and fault of a match from its cells in `occasion.columns`."""
    row = dict(zip(occasion.columns, cells, strict=True))
    try:
        occasion.require_held(row)
        played = occasion.played(row)
    except Unusable as fault:
        return None, None, occasion.game(row), str(fault)
    return played, day_of(played), occasion.game(row), None


def _picker(columns: Sequence[int]) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Return a function like itemgetter, which gives a tuple even for one column."""
    if len(columns) > 1:
        return itemgetter(*columns)
    [column] = columns
    return lambda cells: (cells[column],)
