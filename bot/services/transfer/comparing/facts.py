"""A file's rows and the server's matches in one form."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from bot.formats.results import Placing
from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.model import UNDATED, Coop, Side, Sides
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.ladders import days
from bot.services.transfer.comparing.history import History
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.timelines import TimedResult
from bot.store.records import Match, Version

Placings = tuple[tuple[tuple[PlayerId, ...], ...], ...]  # places, best first, of teams of people
GameKey = tuple[MatchId, int]  # A match's number, and the index of one of its games.
NO_DAY = date.min


class Facts(Struct, frozen=True, gc=False):
    """What one row, or one version of a match, says."""

    day: date
    minute: int | None  # The minute is counted from the start of the day.
    order: Placings
    score: str | None
    ladder: LadderId | None  # With None, it is one that the server doesn't have yet.
    sides: Sides = ()  # Only a match has these.
    points: tuple[float, ...] = ()  # These are the sides' scores, by place.

    @property
    def people(self) -> frozenset[PlayerId]:
        return frozenset(person for place in self.order for team in place for person in team)

    def is_before(self, other: "Facts") -> bool:
        if self.day != other.day or self.minute is None or other.minute is None:
            return self.day < other.day
        return self.minute < other.minute


class FileRow(Struct, frozen=True, gc=False):
    """A row of the file."""

    index: int
    facts: Facts


class Earlier(Struct, frozen=True, gc=False):
    """A match that the server has."""

    match: Match
    facts: Facts  # This is the match as it came in.
    current: Facts
    is_corrected: bool  # A scorekeeper has edited or voided it since.
    game: int = 0  # A row is one game, so a series is here once for each of its games.

    @property
    def key(self) -> GameKey:
        return self.match.number, self.game

    @property
    def is_of_series(self) -> bool:
        """Return whether it is, or was, one game among several. No row can change such a game."""
        return bool(self.match.games or self.game)


class MatchedRow(NamedTuple):
    old: Earlier
    line: FileRow


class Describer:
    """Describes rows and matches, once it is known who the file's people are."""

    def __init__(self, ctx: Context, entrants: Entrants, history: History) -> None:
        self._zone, self._entrants, self._history = ctx.zone, entrants, history
        # A club has far fewer lineups than matches. A league doesn't, so these are bounded.
        recent = lru_cache(maxsize=2**12)
        self._row_lineup, self._match_lineup = recent(self._of_row), recent(self._of_match)

    def line(self, index: int, row: TimedResult, ladder: LadderId | None) -> FileRow:
        day, minute = row.played or NO_DAY, None
        if isinstance(day, datetime):
            day, minute = _clock(row.at, self._zone) if day.tzinfo else _wall(day)
        said = row.result
        order, points = self._row_lineup(said.sides, said.coop), _by_place(said.sides, said.points)
        return FileRow(index, Facts(day, minute, order, said.score, ladder, (), points))

    def earlier(self, match: Match, zone: tzinfo) -> Earlier:
        """Describe a stored match. `zone` is the one in which its time of day was written."""
        original = self._history.originals.get(match.number)
        facts = current = self.facts(match, None, zone)
        if original:
            facts = self.facts(match, original, zone)
        return Earlier(match, facts, current, bool(original) or match.status != "counted")

    def facts(self, match: Match, version: Version | None, zone: tzinfo) -> Facts:
        said = version or match
        day, minute = days.given_day(match, self._zone, version), None
        if day is None and said.at > UNDATED:
            day, minute = _clock(said.at, zone)
        order = self._match_lineup(said.sides, said.coop)
        points = _by_place(said.sides, said.points)
        return Facts(day or NO_DAY, minute, order, said.score, said.ladder, said.sides, points)

    def _of_row(self, sides: tuple[Placing, ...], coop: Coop | None) -> Placings:
        return _lineup(
            ((side.place, map(self._entrants.person, side.entrants)) for side in sides), coop
        )

    def _of_match(self, sides: Sides, coop: Coop | None) -> Placings:
        return _lineup(
            ((side.place, map(self._entrants.root, side.players)) for side in sides), coop
        )


def _by_place(sides: Sequence[Side | Placing], points: Sequence[float]) -> tuple[float, ...]:
    if not points:
        return ()
    return tuple(
        each for _, each in sorted(zip((side.place for side in sides), points, strict=True))
    )


def _lineup(sides: Iterable[tuple[int, Iterable[PlayerId]]], coop: Coop | None) -> Placings:
    places: defaultdict[int, list[tuple[PlayerId, ...]]] = defaultdict(list)
    if coop == "lost":
        places[0] = []  # The game came first.
    for place, people in sides:
        places[place].append(tuple(sorted(people)))
    return tuple(tuple(sorted(places[place])) for place in sorted(places))


def _clock(at: int, zone: tzinfo) -> tuple[date, int]:
    return _wall(dates.local(at, zone))


def _wall(moment: datetime) -> tuple[date, int]:
    return moment.date(), moment.hour * 60 + moment.minute
