"""Fixtures, and the nights and challenges that make them."""

from typing import Literal

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import Lineup
from bot.store.records.base import Record

FixtureKind = Literal["dealt", "own-table", "extra", "challenge", "call", "again", "tournament"]
NIGHT_KINDS: tuple[FixtureKind, ...] = ("dealt", "own-table", "extra")
FixtureState = Literal["open", "reported", "settled", "off"]
ChallengeState = Literal["open", "dealt", "declined", "withdrawn", "lapsed", "overtaken"]


class Attendee(Struct, frozen=True):
    player: PlayerId
    joined: bool  # They joined by their own tap, which lets the night's starter record their games.
    credit: int = 0  # So many games count as played, so that a late arrival owes none.
    is_dealt: bool = True  # This is false if they have only sat at own tables.


class Night(Record, frozen=True):
    table = "nights"
    json_fields = ("attendees",)

    id: int
    channel: int
    ladder: LadderId | None
    starter: PlayerId
    closes_at: int | None
    team_size: int = 1
    tables: int = 1
    attendees: tuple[Attendee, ...] = ()
    merged_from: LadderId | None = None

    def player_ids(self) -> set[PlayerId]:
        return {attendee.player for attendee in self.attendees}


class Fixture(Record, frozen=True):
    table = "fixtures"
    json_fields = ("sides", "taps", "agreed")

    id: int
    ladder: LadderId
    sides: Lineup
    kind: FixtureKind
    owner: int  # This is its night, challenge or tournament, or the match that it repeats.
    slot: int
    best_of: int
    channel: int
    made_at: int
    called_off: bool = False
    state: FixtureState = "open"
    taps: tuple[int, ...] = ()
    tapper: PlayerId | None = None
    merged_from: LadderId | None = None
    # These players accepted or joined it. A tournament keeps its own list.
    agreed: tuple[PlayerId, ...] = ()
    swapped_by: PlayerId | None = None  # This player gave one of its seats to someone else.
    called_off_by: PlayerId | None = None
    ended_at: int | None = None  # When it ended with no result.
    night: int | None = None  # The night during which it was arranged, in that night's channel.
    is_left_behind: bool = False  # An Undo reopened it after its players had moved on.

    @property
    def players(self) -> list[PlayerId]:
        return [player for side in self.sides for player in side]

    def player_ids(self) -> set[PlayerId]:
        return {*self.players, *filter(None, [self.swapped_by, self.called_off_by])}


class Booking(Record, frozen=True):
    table = "bookings"
    key_size = 2

    player: PlayerId
    fixture: int


class Challenge(Record, frozen=True):
    table = "challenges"
    json_fields = ("joined", "ever_joined")

    id: int
    ladder: LadderId
    channel: int
    team_size: int
    best_of: int
    starter: PlayerId
    joined: tuple[PlayerId, ...]
    awaited: PlayerId | None
    made_at: int
    closes_at: int
    rival: PlayerId | None = None
    state: ChallengeState = "open"
    fixture: int | None = None
    night: int | None = None  # It is an own table at this night.
    slot: int = 0
    ended_at: int | None = None  # When it ended without becoming a game.
    ever_joined: tuple[PlayerId, ...] = ()  # Those who have left may have played it first.

    def player_ids(self) -> set[PlayerId]:
        return {self.starter, *self.joined, *self.ever_joined, *filter(None, [self.awaited])}


class Ping(Record, frozen=True):
    table = "pings"
    key_size = 2
    json_fields = ("times",)

    receiver: PlayerId
    sender: PlayerId
    times: tuple[int, ...]

    def player_ids(self) -> set[PlayerId]:
        return {self.receiver, self.sender}
