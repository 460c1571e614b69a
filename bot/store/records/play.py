"""Fixtures, and the nights and challenges that make them."""

from typing import Literal

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.pairing.dealing import Lineup
from bot.store.records.base import Record

FixtureState = Literal["open", "reported", "settled", "off"]
ChallengeState = Literal["open", "dealt", "declined", "withdrawn", "lapsed"]


class OwnTable(Struct, frozen=True):
    """Where people gather at a night for a game of their own choice."""

    key: int  # tells it from earlier tables in that slot
    slot: int
    ladder: LadderId


class Attendee(Struct, frozen=True):
    player: PlayerId
    joined: bool  # by their own tap, which lets the night's starter record their games
    credit: int = 0  # games that count as played, so that a late arrival owes none
    is_dealt: bool = True  # unless they have only sat at own tables
    table: OwnTable | None = None  # where they wait for its start


class Night(Record, frozen=True):
    table = "nights"
    json_fields = ("attendees",)

    id: int
    channel: int
    ladder: LadderId
    starter: PlayerId
    closes_at: int | None
    team_size: int = 1
    tables: int = 1
    attendees: tuple[Attendee, ...] = ()

    def player_ids(self) -> set[PlayerId]:
        return {attendee.player for attendee in self.attendees}

    def ladder_ids(self) -> set[LadderId]:
        return {self.ladder} | {it.table.ladder for it in self.attendees if it.table}


class Fixture(Record, frozen=True):
    table = "fixtures"
    json_fields = ("sides", "taps")

    id: int
    ladder: LadderId
    sides: Lineup
    origin: str
    owner: int
    slot: int
    label: str
    best_of: int
    channel: int
    made_at: int
    called_off: bool = False
    state: FixtureState = "open"
    taps: tuple[int, ...] = ()

    @property
    def players(self) -> list[PlayerId]:
        return [player for side in self.sides for player in side]

    def player_ids(self) -> set[PlayerId]:
        return set(self.players)


class Booking(Record, frozen=True):
    table = "bookings"
    key_size = 2

    player: PlayerId
    fixture: int


class Challenge(Record, frozen=True):
    table = "challenges"
    json_fields = ("joined",)

    id: int
    ladder: LadderId
    channel: int
    team_size: int
    best_of: int
    starter: PlayerId
    joined: tuple[PlayerId, ...]
    awaited: PlayerId | None
    closes_at: int
    rival: PlayerId | None = None
    state: ChallengeState = "open"
    fixture: int | None = None

    def player_ids(self) -> set[PlayerId]:
        return {self.starter, *self.joined, *filter(None, [self.awaited])}


class Ping(Record, frozen=True):
    table = "pings"
    key_size = 2
    json_fields = ("times",)

    receiver: PlayerId
    sender: PlayerId
    times: tuple[int, ...]

    def player_ids(self) -> set[PlayerId]:
        return {self.receiver, self.sender}
