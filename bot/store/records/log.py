"""Matches and events, and what was done to them."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from msgspec.structs import asdict

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.log import Adjustment, Change, EventEntry, JuniorMark
from bot.rating.model import Best, Coop, MatchEntry, Points, Sides
from bot.store.records.base import Record
from bot.store.records.results import (
    EarlierReport,
    Game,
    Picks,
    Result,
    Version,
    result_from_games,
    scores_by_game,
)
from bot.values import replace

Status = Literal["counted", "pending", "disputed", "void"]
NoteAction = Literal[
    "confirmed", "disputed", "retracted", "undone", "upheld", "voided", "restored", "edited",
    "reimported", "reassigned", "dropped", "picked", "filled", "stood", "taken-back", "refreshed",
]  # fmt: skip

_result_in = attrgetter(*Result.__struct_fields__)


class Match(Record, frozen=True):
    """A single game or a whole series. A series has the `at` and `seq` of its last game."""

    table = "matches"
    json_fields = ("sides", "disputers", "points", "picks", "games")

    number: MatchId
    ladder: LadderId
    at: int
    seq: int
    sides: Sides
    status: Status
    reported_at: int
    score: str | None = None
    reporter: PlayerId | None = None
    accepted_at: int | None = None
    disputers: tuple[PlayerId, ...] = ()
    is_final: bool = False
    interaction: int | None = None
    night: int | None = None
    source: int | None = None
    source_ladder: LadderId | None = None
    channel: int | None = None
    needs_scorekeeper: bool = False
    day_only: bool = False
    fixture: int | None = None
    merged_from: LadderId | None = None
    points: Points = ()
    coop: Coop | None = None
    timed: bool = False
    best: Best | None = None
    picks: Picks = ()
    stands_unopposed: bool = False  # If it is left pending, it counts instead of expiring.
    games: tuple[Game, ...] = ()
    is_order_made_up: bool = False
    # What a tournament's organiser made it. Its players have 48 hours from `accepted_at` to object.
    organiser_ruling: Literal["counted", "void"] | None = None
    former_fixture: int | None = None  # The game from which an organiser made it a friendly.

    @property
    def was_ruled_on(self) -> bool:
        return self.is_final or self.organiser_ruling is not None

    @property
    def is_rated(self) -> bool:
        return self.status == "counted" and not self.coop

    @property
    def entries(self) -> list[MatchEntry]:
        """Return what this puts in its ladder's log: an entry for each game, if it is rated."""
        if not self.is_rated:
            return []
        if not self.games:
            return [MatchEntry(self.at, self.seq, self.number, self.sides)]
        return [
            MatchEntry(game.at, game.seq, self.number, game.sides, index)
            for index, game in enumerate(self.games)
        ]

    @property
    def played(self) -> tuple[Game, ...]:
        """Return its games with their places in the log. A single game has one."""
        if self.games:
            return self.games
        return (
            Game(self.sides, self.score, self.points, self.timed, self.picks, self.at, self.seq),
        )

    def each_game(self) -> list["Match"]:
        """Return each game as if it were a match of its own. These are for reading only."""
        if not self.games:
            return [self]
        single = replace(self, games=(), is_order_made_up=False)
        return [
            replace(
                single,
                sides=game.sides,
                score=score,
                points=game.points,
                timed=game.timed,
                picks=game.picks,
                at=game.at,
                seq=game.seq,
            )
            for game, score in zip(self.games, scores_by_game(self.result), strict=True)
        ]

    @property
    def report(self) -> EarlierReport:
        return EarlierReport(*attrgetter(*EarlierReport.__struct_fields__)(self))

    @property
    def earlier_reports(self) -> list[EarlierReport]:
        return [game.report for game in self.games if game.report]

    def with_games(self, games: Sequence[Game]) -> "Match":
        """Return the match with other games, each of which has its place in the log."""
        result = result_from_games(
            games,
            self.score if self.games else None,  # A single game's score goes with that game.
            best=self.best,
            is_order_made_up=self.is_order_made_up,
        )
        return replace(self.with_result(result), at=games[-1].at, seq=games[-1].seq)

    def placed(self, positions: Sequence[tuple[int, int]]) -> "Match":
        """Return the match with its games at these places in the log, each an `at` and a `seq`."""
        games = tuple(
            replace(game, at=positions[index][0], seq=positions[index][1])
            for index, game in enumerate(self.games)
        )
        return replace(self, games=games, at=positions[-1][0], seq=positions[-1][1])

    def moved_to(self, at: int) -> "Match":
        """Return the match with all its games at another time."""
        if at == self.at:
            return self
        return self.placed(sorted((at, game.seq) for game in self.played))

    @property
    def result(self) -> Result:
        return Result(*_result_in(self))

    def with_result(self, result: Result) -> "Match":
        """Return the match with another result. A `Version` brings its ladder and its time too."""
        return replace(self, **asdict(result))

    @property
    def version(self) -> Version:
        return Version(*_result_in(self), ladder=self.ladder, at=self.at)

    @property
    def players(self) -> list[PlayerId]:
        return [player for side in self.sides for player in side.players]

    def player_ids(self) -> set[PlayerId]:
        return set(self.players)


class OldNumber(Record, frozen=True):
    """The number that a game had while each game of a series was a match of its own."""

    table = "old_numbers"

    number: MatchId
    match: MatchId


class Event(Record, frozen=True):
    table = "events"
    json_fields = ("change",)
    generated = ("json_extract(change, '$.type') AS kind",)

    seq: int
    ladder: LadderId
    at: int
    change: Change
    author: PlayerId | None
    entered_at: int
    void: bool = False

    @property
    def entry(self) -> EventEntry | None:
        return None if self.void else EventEntry(self.at, self.seq, self.change)

    def player_ids(self) -> set[PlayerId]:
        return {self.change.player} if isinstance(self.change, Adjustment | JuniorMark) else set()


class Note(Record, frozen=True):
    table = "notes"
    key_size = 2
    json_fields = ("previous",)

    match: MatchId
    seq: int
    at: int
    author: PlayerId | None
    action: NoteAction
    previous: Version | None = None

    def player_ids(self) -> set[PlayerId]:
        sides = self.previous.sides if self.previous else ()
        return {player for side in sides for player in side.players}

    def ladder_ids(self) -> set[LadderId]:
        return {self.previous.ladder} if self.previous else set()


class Import(Record, frozen=True):
    table = "imports"
    json_fields = ("new_ladders", "linked", "seeds", "kept", "apart", "joined", "options")

    id: int
    at: int
    author: PlayerId | None
    first_match: MatchId
    last_match: MatchId
    new_ladders: tuple[LadderId, ...] = ()
    is_archive: bool = False
    undone: bool = False
    name: str = ""
    file: int | None = None
    timezone: str | None = None
    sheet: int | None = None
    linked: tuple[PlayerId, ...] = ()
    seeds: tuple[int, ...] = ()
    kept: tuple[MatchId, ...] = ()
    apart: tuple[int, ...] = ()
    joined: tuple[int, ...] = ()  # These are the other sheets that it continues.
    headers: int | None = None  # Their digest. Imports before format 4 have none.
    options: tuple[tuple[str, str], ...] = ()  # The file was read with these.

    def made(self, match: MatchId) -> bool:
        return self.first_match <= match <= self.last_match


class Revision(Record, frozen=True):
    table = "revisions"
    key_size = 2

    number: int
    match: MatchId
    source: int | None
    seq: int
    note: int | None


class StandIn(Record, frozen=True):
    """A row that an import left out, because its game was already here."""

    table = "stand_ins"
    key_size = 3

    number: int  # This is the import's id.
    match: MatchId
    game: int
    digest: int
    day: int  # This is the row's day, counted from the year 1.


class PickName(Record, frozen=True):
    table = "pick_names"
    key_size = 2

    ladder: LadderId
    old: str
    name: str
