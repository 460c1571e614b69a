"""Tournaments and their pairings."""

from typing import Literal

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.pairing.meetings import Seed
from bot.store.records.base import Record

Format = Literal["knockout", "double-elimination", "round-robin", "swiss"]
TournamentState = Literal["signing-up", "running", "finished", "ended", "cancelled"]
Pace = Literal["automatic", "organiser"]  # This says what pairs a Swiss's next round.
# These hold between two rounds. "told": the organiser has been told that it is their turn. "stuck":
# skips leave no legal pairing. "lifted": the organiser has said to pair.
Pause = Literal["told", "stuck", "lifted"]
# "postponed": a later Swiss round was paired while the game was open. "set-aside": a correction
# has led the bracket away from it. "decider": forfeits have left nobody to meet its winner.
Circumstance = Literal["postponed", "set-aside", "decider"]


class Entrant(Struct, frozen=True):
    players: tuple[PlayerId, ...]
    rating: float = 0  # This is their mean, when they were seeded.
    is_withdrawn: bool = False
    is_skipping: bool = False  # They skip the next round of a Swiss.


class Tournament(Record, frozen=True):
    table = "tournaments"
    json_fields = ("entrants", "joined", "winners")

    id: int
    name: str
    folded: str
    format: Format
    ladder: LadderId
    channel: int
    creator: PlayerId
    created_at: int
    rounds: int
    team_size: int
    best_of: int
    state: TournamentState = "signing-up"
    entrants: tuple[Entrant, ...] = ()
    joined: tuple[PlayerId, ...] = ()
    started_at: int | None = None
    ended_at: int | None = None
    has_run_out: bool = False
    winners: tuple[PlayerId, ...] = ()
    merged_from: LadderId | None = None
    pace: Pace = "automatic"
    pause: Pause | None = None

    @property
    def is_bracket(self) -> bool:
        return self.format in ("knockout", "double-elimination")

    @property
    def is_open(self) -> bool:
        return self.state in ("signing-up", "running")

    @property
    def is_stopped(self) -> bool:
        """Return whether the organiser has ended or cancelled it, and so can reopen it."""
        return self.state in ("ended", "cancelled")

    def entrant(self, seed: Seed) -> Entrant:
        return self.entrants[seed - 1]

    def player_ids(self) -> set[PlayerId]:
        return {self.creator, *(player for entrant in self.entrants for player in entrant.players)}


class Pairing(Record, frozen=True):
    table = "pairings"
    key_size = 4
    json_fields = ("forfeited",)

    tournament: int
    slot: int
    first: Seed
    second: Seed
    stage: int
    fixture: int | None = None
    forfeited: tuple[Seed, ...] = ()
    is_walkover: bool = False
    is_announced: bool = False
    skip_points: float | None = None  # This is set for a round that `first` asked to skip.
    circumstance: Circumstance | None = None
