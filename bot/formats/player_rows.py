"""Tables with a row per player per match."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from functools import cache
from itertools import islice
from operator import itemgetter

from msgspec import Struct

from bot.formats.cells import is_total
from bot.formats.collector import Collector, Unusable, check_count
from bot.formats.decoding import Progress
from bot.formats.finishes import Finish, Finishes
from bot.formats.grid import Row
from bot.formats.headings import Kind
from bot.formats.lineups import person_in
from bot.formats.match_rows import TOO_WIDE
from bot.formats.occasion import Occasion, game_counters
from bot.formats.results import EXPORT_HEADER, Entrant, Placing
from bot.formats.table import Table
from bot.rating.model import MAX_PLAYERS
from bot.text import fold


class _Match(Struct, gc=False):
    line: int
    played: date | None = None
    game: str | None = None
    # Tuples of plain values drop out of garbage collection, which a million lists would not.
    entrants: tuple[Entrant | None, ...] = ()
    finishes: tuple[Finish, ...] = ()
    fault: str | None = None

    @property
    def day(self) -> date | None:
        return self.played.date() if isinstance(self.played, datetime) else self.played

    def absorb(self, row: "_Match") -> bool:
        """Take a further row's date and game, unless they are those of another match."""
        pairs = ((self.day, row.day), (self.game, row.game))
        if not self.line or any(ours and theirs and ours != theirs for ours, theirs in pairs):
            return False
        self.played, self.game = self.played or row.played, self.game or row.game
        self.fault = self.fault or row.fault
        return True


def player_column(table: Table) -> int | None:
    kinds = (Kind.PLAYER, Kind.DISCORD, Kind.ID, Kind.TEAM)
    return table.choose("players", table.having(*kinds))


def match_column(table: Table) -> int | None:
    """A column whose values repeat, as they do on the rows of one match."""
    headed = table.having(Kind.MATCH)
    plain = [column for column in headed if table.heading(column).doubt < 2]

    def repeats(column: int) -> bool:
        return len(set(table.values(column))) < len(table.sample) and bool(table.values(column))

    return table.choose("match", list(filter(repeats, [*plain, *game_counters(table), *headed])))


class PlayerRows:
    def __init__(self, table: Table, match: int, player: int, finishes: Finishes) -> None:
        self._table = table
        self._match = match
        self._person_columns = [player, *table.having(Kind.DISCORD)[:1]]
        self._finishes = finishes
        # Many people write a match's number on its first row only.
        self._fills_down = 3 * len(table.values(match)) <= 2 * len(table.sample)

    def read(self, collector: Collector, progress: Progress | None) -> None:
        table, finishes = self._table, self._finishes
        collector.is_export = tuple(map(fold, filter(None, table.headers))) == EXPORT_HEADER
        occasion = Occasion(table, collector)
        used = [self._match, *self._person_columns, *finishes.columns, *occasion.columns]
        matches = self._gather(table.rows(progress, needed=max(used) + 1), occasion, collector)
        contested = (match.finishes for match in matches if len(match.finishes) > 1)
        finishes.check_meaning(islice(contested, 1000))
        while matches:
            match = matches.pop()
            try:
                if match.fault:
                    raise Unusable(match.fault)
                sides, score = finishes.arrange(match.finishes)
                seat = match.entrants.__getitem__
                placings = [Placing(place, tuple(map(seat, rows))) for place, rows in sides]
                collector.add(match.line, tuple(placings), match.played, match.game, score)
            except Unusable as fault:
                collector.skip(match.line, str(fault))
        collector.layout += [
            f"One player a row, named in {table.title(*self._person_columns)}.",
            f"Rows that share a value in {table.title(self._match)} are one match.",
            *finishes.describe(),
            *occasion.describe(),
            *table.describe(used),
        ]

    def _gather(
        self, rows: Iterable[Row], occasion: Occasion, collector: Collector
    ) -> list[_Match]:
        """The file's matches, last first. A match's rows needn't be together."""
        width = self._table.width
        label_of = _picker([self._match, *occasion.columns])
        name_of, finish_of = _picker(self._person_columns), _picker(self._finishes.columns)
        person = cache(lambda cells: person_in(collector, *cells))
        shared: dict[Finish, Finish] = {}
        matches: dict[tuple[str, date | None, str | None], _Match] = {}
        match, number, last_label = _Match(0), "", None
        for line, cells in rows:
            if (label := label_of(cells)) != last_label:
                written = label[0].strip()
                if not (written or self._continues(line, cells, collector)):
                    continue
                found = _opening(line, cells, occasion)
                if not (written in ("", number) and match.absorb(found)):
                    number = written or number
                    # Numbering may start again each day, or for each game.
                    match = matches.setdefault((number, found.day, found.game), found)
                    match.fault = match.fault or found.fault
                last_label = label if written else None
                check_count(len(matches) - 1)  # one may be a footer
            try:
                if len(cells) > width:
                    raise Unusable(TOO_WIDE)
                if len(match.entrants) == MAX_PLAYERS:
                    raise Unusable(f"there are more than {MAX_PLAYERS} players")
                finish = finish_of(cells)
                match.entrants += (person(name_of(cells)),)
                match.finishes += (shared.setdefault(finish, finish),)
            except Unusable as fault:
                where = "" if line == match.line else f" (line {line:,})"
                match.fault = match.fault or f"{fault}{where}"
        return list(reversed(matches.values()))

    def _continues(self, line: int, cells: Sequence[str], collector: Collector) -> bool:
        """Whether a row without a match number belongs to the match above."""
        if not "".join(cells).strip():
            return False
        if is_total(cells):
            collector.skip(line, "it is a row of totals")
            return False
        if not self._fills_down:
            collector.skip(line, "the row doesn't say which match it belongs to")
        return self._fills_down


def _opening(line: int, cells: Sequence[str], occasion: Occasion) -> _Match:
    try:
        return _Match(line, occasion.played(cells), occasion.game(cells))
    except Unusable as fault:
        return _Match(line, fault=str(fault))


def _picker(columns: Sequence[int]) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Like itemgetter, but giving a tuple even for one column."""
    if len(columns) > 1:
        return itemgetter(*columns)
    return lambda cells: (cells[columns[0]],)
