"""The shape of an archive file, which is released and so can't follow the database's.

A field's name in the file never changes. One that is added has a default, so that older archives
open. The bounds are here because an archive is user input.
"""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bot.rating.log import Change
from bot.rating.model import BEGINNING, Best, Coop, Points, Rules, Sides

VERSION = 4

Id = Annotated[int, Meta(ge=1, le=2**40)]
Count = Annotated[int, Meta(ge=0, le=2**40)]
AnyLadder = Count  # 0 is the overall ladder, which has no matches
Snowflake = Annotated[int, Meta(ge=1, le=2**63 - 1)]
Digest = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Time = Annotated[int, Meta(ge=BEGINNING, le=2**37)]


class Part(Struct, frozen=True, gc=False):
    pass


class Server(Part, frozen=True):
    last_seq: Count
    rules: Rules
    timezone: str
    scorekeeper_role: Snowflake | None
    confirmation: Literal["trust", "opponent"] | None
    default_ladder: Id | None
    inactive_days: Annotated[int, Meta(ge=0, le=3650)]


class Ladder(Part, frozen=True):
    id: AnyLadder
    name: str
    archived: bool
    overrides: tuple[str, ...]
    left_out: bool = False
    merged_into: Id | None = None
    best: Best | None = None  # Only version 2 has it. Since then, the matches say it.


class ChannelDefault(Part, frozen=True):
    channel: Snowflake
    ladder: AnyLadder


class Player(Part, frozen=True):
    id: Id
    name: str
    folded: str
    first_name: str | None
    discord_id: Snowflake | None
    merged_into: Id | None
    renamed: bool
    hidden: bool
    forgotten: bool
    other_names: tuple[str, ...] = ()


class Block(Part, frozen=True):
    discord_id: Snowflake


class EarlierReport(Part, frozen=True):
    reporter: Id | None
    reported_at: Time
    accepted_at: Time | None
    stands_unopposed: bool
    needs_scorekeeper: bool
    is_final: bool


class Game(Part, frozen=True):
    sides: Sides
    score: str | None
    points: Points
    timed: bool
    picks: tuple[tuple[Id, str], ...]
    at: Time
    seq: Id
    report: EarlierReport | None


class Version(Part, frozen=True, kw_only=True):
    """A result, with where and when it was played."""

    ladder: Id
    at: Time
    sides: Sides
    score: str | None
    points: Points = ()
    coop: Coop | None = None
    timed: bool = False
    best: Best | None = None
    picks: tuple[tuple[Id, str], ...] = ()
    games: tuple[Game, ...] = ()
    is_order_made_up: bool = False


class Match(Version, frozen=True):
    number: Id
    seq: Id
    status: Literal["counted", "pending", "disputed", "void"]
    reported_at: Time
    reporter: Id | None
    accepted_at: Time | None
    disputers: tuple[Id, ...]
    is_final: bool
    interaction: Snowflake | None
    source: Digest | None
    source_ladder: Id | None
    needs_scorekeeper: bool = False
    day_only: bool = False
    series: Id | None = None  # Only versions 2 and 3 have it, where each game is a match.
    merged_from: Id | None = None
    fixture: Id | None = None
    stands_unopposed: bool = False
    organiser_ruling: Literal["counted", "void"] | None = None
    former_fixture: Id | None = None


class OldNumber(Part, frozen=True):
    number: Id
    match: Id


class Event(Part, frozen=True):
    seq: Id
    ladder: AnyLadder
    at: Time
    change: Change
    author: Id | None
    entered_at: Time
    void: bool


class Note(Part, frozen=True):
    match: Id
    seq: Id
    at: Time
    author: Id | None
    action: Literal[
        "confirmed", "disputed", "retracted", "undone", "upheld", "voided", "restored", "edited",
        "reimported", "reassigned", "dropped", "picked", "filled", "stood", "taken-back",
        "refreshed",
    ]  # fmt: skip
    previous: Version | None


class Import(Part, frozen=True):
    id: Id
    at: Time
    author: Id | None
    first_match: Id
    last_match: Count
    new_ladders: tuple[Id, ...]
    is_archive: bool
    undone: bool
    name: str = ""
    file: Digest | None = None
    timezone: str | None = None
    sheet: Id | None = None
    linked: tuple[Id, ...] = ()
    seeds: tuple[Id, ...] = ()
    kept: tuple[Id, ...] = ()
    apart: tuple[Id, ...] = ()
    joined: tuple[Id, ...] = ()
    headers: Digest | None = None
    options: tuple[tuple[str, str], ...] = ()


class StandIn(Part, frozen=True):
    number: Id
    match: Id
    game: Count
    digest: Digest
    day: Annotated[int, Meta(ge=1, le=date.max.toordinal())]


class Revision(Part, frozen=True):
    number: Id
    match: Id
    source: Digest | None
    seq: Id
    note: Id | None


class PickName(Part, frozen=True):
    ladder: Id
    old: str
    name: str


class Tier(Part, frozen=True):
    ladder: AnyLadder
    name: str
    threshold: Count
    permanent: bool = False
    role: Snowflake | None = None


class Schedule(Part, frozen=True):
    id: Id
    job: Literal["digest", "season"]
    every: Literal["week", "month", "quarter", "year"]
    ladder: AnyLadder | None
    channel: Snowflake
    next_day: Annotated[int, Meta(ge=date(2000, 1, 1).toordinal(), le=date(3000, 1, 1).toordinal())]
    carry: Annotated[int, Meta(ge=0, le=100)] | None


class Grant(Part, frozen=True):
    discord_id: Snowflake
    role: Snowflake
    state: Literal["giving", "given", "theirs", "absent", "refused"]
    checked_at: Time


class Board(Part, frozen=True):
    channel: Snowflake
    ladder: AnyLadder
    message: Snowflake


class Entrant(Part, frozen=True):
    players: tuple[Id, ...]
    rating: Annotated[float, Meta(ge=-1e9, le=1e9)]
    is_withdrawn: bool
    is_skipping: bool = False


class Tournament(Part, frozen=True):
    id: Id
    name: str
    folded: str
    format: Literal["knockout", "double-elimination", "round-robin", "swiss"]
    ladder: Id
    channel: Snowflake
    creator: Id
    created_at: Time
    rounds: Count
    team_size: Id
    best_of: Id
    state: Literal["signing-up", "running", "finished", "ended", "cancelled"]
    entrants: tuple[Entrant, ...]
    joined: tuple[Id, ...]
    started_at: Time | None
    ended_at: Time | None
    has_run_out: bool
    winners: tuple[Id, ...]
    merged_from: Id | None
    pace: Literal["automatic", "organiser"] = "automatic"
    pause: Literal["told", "stuck", "lifted"] | None = None


class Pairing(Part, frozen=True):
    tournament: Id
    slot: Count
    first: Id
    second: Count
    stage: Id
    fixture: Id | None
    forfeited: tuple[Id, ...]
    is_walkover: bool
    is_announced: bool
    skip_points: float | None = None
    circumstance: Literal["postponed", "set-aside", "decider"] | None = None


class Fixture(Part, frozen=True):
    id: Id
    ladder: Id
    sides: tuple[tuple[Id, ...], ...]
    owner: Count
    slot: Count
    best_of: Id
    channel: Snowflake
    made_at: Time
    called_off: bool
    kind: str = field(name="origin")


class Header(Struct, frozen=True):
    version: int


class Archive(Struct, frozen=True):
    format: Literal["elobot-archive"]
    version: int
    server: Server
    ladders: list[Ladder]
    channel_defaults: list[ChannelDefault]
    players: list[Player]
    blocks: list[Block]
    matches: list[Match]
    events: list[Event]
    notes: list[Note]
    imports: list[Import]
    tiers: list[Tier]
    grants: list[Grant]
    boards: list[Board]
    revisions: list[Revision] = []
    stand_ins: list[StandIn] = []
    tournaments: list[Tournament] = []
    pairings: list[Pairing] = []
    fixtures: list[Fixture] = []
    pick_names: list[PickName] = []
    old_numbers: list[OldNumber] = []
    schedules: list[Schedule] = []
