"""Matches and events, and what was done to them."""

from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.log import Adjustment, Change, EventEntry, JuniorMark
from bot.rating.model import Best, Coop, MatchEntry, Points, Sides
from bot.store.records.base import Record
from bot.values import replace

Status = Literal["counted", "pending", "disputed", "void"]
NoteAction = Literal[
    "confirmed", "disputed", "retracted", "undone", "upheld", "voided", "restored", "edited",
    "reimported", "reassigned", "dropped", "picked", "filled", "stood",
]  # fmt: skip
Picks = tuple[tuple[PlayerId, str], ...]  # what players played as, in the order of their ids


class Result(Struct, frozen=True):
    """How one game went. A match has each of these fields as a column."""

    sides: Sides
    score: str | None = None
    points: Points = ()
    coop: Coop | None = None
    timed: bool = False
    best: Best | None = None  # if the report said which score wins
    picks: Picks = ()


class Version(Result, frozen=True, kw_only=True):
    """What an edit replaced."""

    ladder: LadderId
    at: int


_result_in = attrgetter(*Result.__struct_fields__)


class Match(Record, frozen=True):
    table = "matches"
    json_fields = ("sides", "disputers", "points", "picks")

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
    series: MatchId | None = None
    merged_from: LadderId | None = None
    points: Points = ()
    coop: Coop | None = None
    timed: bool = False
    best: Best | None = None
    picks: Picks = ()
    stands_unopposed: bool = False  # if it is left pending, it counts instead of expiring

    @property
    def entry(self) -> MatchEntry | None:
        """What this puts in its ladder's log."""
        if self.status != "counted" or self.coop:
            return None
        return MatchEntry(self.at, self.seq, self.number, self.sides)

    @property
    def result(self) -> Result:
        return Result(*_result_in(self))

    def with_result(self, result: Result) -> "Match":
        """A `Version` brings its ladder and its time too."""
        return replace(self, **asdict(result))

    @property
    def version(self) -> Version:
        return Version(*_result_in(self), ladder=self.ladder, at=self.at)

    @property
    def players(self) -> list[PlayerId]:
        return [player for side in self.sides for player in side.players]

    def player_ids(self) -> set[PlayerId]:
        return set(self.players)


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
    json_fields = ("new_ladders", "linked", "seeds", "kept", "apart")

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

    @property
    def first_of_sheet(self) -> int:
        return self.sheet or self.id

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


class PickName(Record, frozen=True):
    table = "pick_names"
    key_size = 2

    ladder: LadderId
    old: str
    name: str
