"""Narrowing a comparison, by digests and times alone, before any match is loaded."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import groupby

from msgspec import Struct, field

from bot.formats.results import Entrant
from bot.ids import LadderId, MatchId
from bot.rating.model import DAY, UNDATED
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.transfer.timelines import Row
from bot.store.records import Import

LONG = 1_000  # rows. A shorter sheet is cheap to compare whole
SLACK = 2 * DAY  # as far as another time zone moves a match
_YEAR = 366 * DAY  # as far as the other order of day and month, or a slip in the year, reaches
_DISTANT = 10_000  # matches of sheets that share neither a row nor a day with the file
_SEATS_TO_TELL = 20  # rows, by which an old name is known


class Imports:
    """Those that stand, and which of them made a match."""

    def __init__(self, ctx: Context) -> None:
        self.all = [it for it in ctx.all(Import) if not (it.undone or it.is_archive)]
        self._makers = [it for it in self.all if it.first_match <= it.last_match]
        self._starts = [record.first_match for record in self._makers]

    def of(self, match: MatchId) -> Import | None:
        index = bisect_right(self._starts, match)
        return self._makers[index - 1] if index else None


class _Tally(Struct):
    """One sheet's matches, counted."""

    size: int = 0
    within: int = 0  # the file's span of time
    is_near: bool = False
    shared: Counter[int] = field(default_factory=Counter)  # by digest, those that the file has too


class Scope:
    """Which rows have to be compared, and with which imported matches.

    A sheet goes by its first import's id, and a row by its index.
    """

    def __init__(self, ctx: Context, rows: Sequence[Row], digests: Sequence[int]) -> None:
        self._ctx, self._rows, self._digests = ctx, rows, digests
        self._in_file = Counter(digests)
        dated = [row.at for row in rows if row.at > UNDATED]
        self._first, self._last = (dated[0], dated[-1]) if dated else (UNDATED, UNDATED)
        self._has_undated = len(dated) < len(rows)
        self._tallies: defaultdict[int, _Tally] = defaultdict(_Tally)
        self.imports = Imports(ctx)
        self.settled: dict[int, int] = {}  # rows that need no comparing, with their sheets
        self.proven: set[int] = set()  # sheets that have such rows
        self.excerpts: set[int] = set()  # sheets too long for the file to be a version of
        for sheet, _, digest, at, _ in self._sources():
            tally = self._tallies[sheet]
            tally.size += 1
            tally.within += self.covers(at)
            tally.is_near |= at == UNDATED or not dated  # dates were added, or taken out
            tally.is_near |= self._first - _YEAR <= at <= self._last + _YEAR
            if digest in self._in_file:
                tally.shared[digest] += 1

    @property
    def open_rows(self) -> list[int]:
        return [index for index in range(len(self._rows)) if index not in self.settled]

    def covers(self, at: int) -> bool:
        if at == UNDATED:
            return self._has_undated
        return self._first - SLACK <= at <= self._last + SLACK

    def settle(self, is_known: Callable[[Entrant], object], ladder: LadderId | None) -> None:
        """Set aside the days that a long sheet has row for row, if they are most of it."""
        long = [sheet for sheet, it in self._tallies.items() if it.shared.total() >= LONG]
        if long and ladder:
            elsewhere = {sheet for sheet, *_, went_to in self._sources() if went_to != ladder}
            long = [sheet for sheet in long if sheet not in elsewhere]
        days = self._days() if long else []
        for sheet in long:
            tally = self._tallies[sheet]
            same = [day for day in days if day[0] not in self.settled and self._has(tally, day)]
            if 3 * sum(map(len, same)) >= 2 * tally.within:
                self.proven.add(sheet)
                self.settled |= {index: sheet for day in same for index in day}
        if self.settled and len(self.settled) < len(self._rows):
            telling = self._telling_rows(is_known)
            for day in days:
                if not telling.isdisjoint(day):
                    for index in day:
                        self.settled.pop(index, None)

    def matches(self, is_export: bool) -> list[MatchId]:
        """Those that an open row could stand for."""
        whole, spanned = (set(), set(self._tallies)) if is_export else self._worth_loading()
        settled = {self._digests[index]: sheet for index, sheet in self.settled.items()}
        self.excerpts = self._tallies.keys() - whole
        found = []
        for sheet, number, digest, at, _ in self._sources():
            is_a_row = digest in self._in_file and at > UNDATED
            is_wanted = sheet in whole or is_a_row or (sheet in spanned and self.covers(at))
            if is_wanted and settled.get(digest) != sheet:
                found.append(number)
        return found

    def _worth_loading(self) -> tuple[set[int], set[int]]:
        """The sheets to load whole, and those to load for the file's span of time."""
        most = 2 * (len(self._rows) - len(self.settled)) + LONG  # that the rows could be most of
        settled = Counter(self.settled.values())
        whole, spanned, distant = set(), set(), 0
        for sheet, tally in sorted(self._tallies.items(), reverse=True):
            if tally.size - settled[sheet] > most:
                if sheet in self.proven or tally.within <= most:
                    spanned.add(sheet)
            elif tally.shared or tally.within:
                whole.add(sheet)
            elif tally.is_near and tally.size <= 2 * len(self._rows) and distant < _DISTANT:
                whole.add(sheet)  # all its dates may have been wrong
                distant += tally.size
        return whole, spanned

    def _sources(self) -> Iterator[tuple[int, MatchId, int, int, LadderId]]:
        for number, digest, at, ladder in self._ctx.snapshot.sources():
            if record := self.imports.of(number):
                yield record.first_of_sheet, number, digest, at, ladder

    def _days(self) -> list[list[int]]:
        zone = self._ctx.zone

        def day_of(index: int) -> date | None:
            row = self._rows[index]
            return dates.local(row.at, zone).date() if row.played else None

        return [list(day) for _, day in groupby(range(len(self._rows)), day_of)]

    def _has(self, tally: _Tally, day: list[int]) -> bool:
        digests = (self._digests[index] for index in day)
        return all(tally.shared[digest] == self._in_file[digest] for digest in digests)

    def _telling_rows(self, is_known: Callable[[Entrant], object]) -> set[int]:
        """Those that show the file's span, where each game went, and whom each old name means."""
        telling = {0, len(self._rows) - 1}
        games: dict[str | None, int] = {}
        seats: defaultdict[Entrant, list[int]] = defaultdict(list)
        for index in sorted(self.settled):
            result = self._rows[index].result
            games.setdefault(result.game, index)
            for entrant in (it for side in result.sides for it in side.entrants if it):
                if len(seats[entrant]) < _SEATS_TO_TELL:
                    seats[entrant].append(index)
        old_names = (rows for entrant, rows in seats.items() if not is_known(entrant))
        return telling.union(games.values(), *old_names)
