"""One immutable record for each table of a server's data. The schema explains the columns."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import astuple

from bot.ids import OVERALL, DiscordId, LadderId, MatchId, PlayerId
from bot.pairing.dealing import Lineup
from bot.pairing.meetings import Seed
from bot.rating.log import Adjustment, Change, EventEntry, JuniorMark
from bot.rating.model import Best, Coop, MatchEntry, Points, Rules, Sides

Status = Literal["counted", "pending", "disputed", "void"]
Confirmation = Literal["trust", "opponent"]
FixtureState = Literal["open", "reported", "settled", "off"]
ChallengeState = Literal["open", "dealt", "declined", "withdrawn", "lapsed"]
Format = Literal["knockout", "double-elimination", "round-robin", "swiss"]
TournamentState = Literal["signing-up", "running", "finished", "ended", "cancelled"]
GrantState = Literal["giving", "given", "theirs", "absent", "refused"]
Action = Literal[
    "confirmed", "disputed", "retracted", "undone", "upheld", "voided", "restored", "edited",
    "reimported",
]  # fmt: skip


class Record(Struct, frozen=True, gc=False):
    """Fields are the table's columns, less `server_id`. The key's fields come first."""

    table: ClassVar[str]
    key_size: ClassVar[int] = 1
    json_fields: ClassVar[tuple[str, ...]] = ()
    generated: ClassVar[tuple[str, ...]] = ()  # columns that the schema works out, as SQL

    @property
    def key(self) -> tuple[object, ...]:
        return astuple(self)[: self.key_size]

    def player_ids(self) -> set[PlayerId]:
        """Whom it is about, and so can't do without. An author is a member, who always stays."""
        return {self.player} if hasattr(self, "player") else set()

    def ladder_ids(self) -> set[LadderId]:
        """The ladders that it can't do without."""
        return {self.ladder} if hasattr(self, "ladder") else set()


class Server(Record, frozen=True):
    table = "servers"
    key_size = 0
    json_fields = ("rules",)

    version: int = 0
    last_seq: int = 0
    rules: Rules = Rules()
    timezone: str = "UTC"
    scorekeeper_role: int | None = None
    confirmation: Confirmation | None = None  # None: by the kind of server
    default_ladder: LadderId | None = None
    inactive_days: int = 90
    removed_at: int | None = None


class Ladder(Record, frozen=True):
    table = "ladders"
    json_fields = ("overrides",)

    id: LadderId
    name: str
    archived: bool = False
    overrides: tuple[str, ...] = ()
    edition: int = 0
    left_out: bool = False
    merged_into: LadderId | None = None
    best: Best | None = None

    @property
    def is_game(self) -> bool:
        """Whether it can hold matches of its own."""
        return self.id != OVERALL and self.merged_into is None

    def ladder_ids(self) -> set[LadderId]:
        return {self.merged_into} if self.merged_into else set()


class ChannelDefault(Record, frozen=True):
    table = "channel_defaults"

    channel: int
    ladder: LadderId


class Player(Record, frozen=True):
    table = "players"

    id: PlayerId
    name: str
    folded: str
    first_name: str | None = None
    discord_id: DiscordId | None = None
    merged_into: PlayerId | None = None
    renamed: bool = False
    hidden: bool = False
    forgotten: bool = False

    def player_ids(self) -> set[PlayerId]:
        return {self.merged_into} if self.merged_into else set()


class Block(Record, frozen=True):
    table = "blocks"

    discord_id: DiscordId


class Trace(Record, frozen=True):
    table = "traces"
    key_size = 2

    account: int
    player: PlayerId
    expires_at: int


class Match(Record, frozen=True):
    table = "matches"
    json_fields = ("sides", "disputers", "points")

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

    @property
    def entry(self) -> MatchEntry | None:
        """What this puts in its ladder's log."""
        if self.status != "counted" or self.coop:
            return None
        return MatchEntry(self.at, self.seq, self.number, self.sides)

    @property
    def version(self) -> "Version":
        return Version(self.ladder, self.at, self.sides, self.score, self.points, self.coop)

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


class Version(Struct, frozen=True):
    """What an edit replaced."""

    ladder: LadderId
    at: int
    sides: Sides
    score: str | None
    points: Points = ()
    coop: Coop | None = None


class Note(Record, frozen=True):
    table = "notes"
    key_size = 2
    json_fields = ("previous",)

    match: MatchId
    seq: int
    at: int
    author: PlayerId | None
    action: Action
    previous: Version | None = None

    def player_ids(self) -> set[PlayerId]:
        sides = self.previous.sides if self.previous else ()
        return {player for side in sides for player in side.players}

    def ladder_ids(self) -> set[LadderId]:
        return {self.previous.ladder} if self.previous else set()


class Import(Record, frozen=True):
    table = "imports"
    json_fields = ("new_ladders", "linked", "seeds")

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


class Tier(Record, frozen=True):
    table = "tiers"
    key_size = 2

    ladder: LadderId
    name: str
    threshold: int
    permanent: bool = False
    role: int | None = None
    vouched: bool = False  # its role may be given even where the bot can't fully check it


class Grant(Record, frozen=True):
    table = "grants"
    key_size = 2

    discord_id: DiscordId
    role: int
    state: GrantState
    checked_at: int

    @property
    def is_ours(self) -> bool:
        """Whether the bot gave this role, or may have, and so may take it back."""
        return self.state in ("giving", "given")


class LiveBoard(Record, frozen=True):
    table = "boards"
    key_size = 2

    channel: int
    ladder: LadderId
    message: int
    shown: str = ""
    paused: bool = False


class WebLink(Record, frozen=True):
    table = "web_links"
    key_size = 0

    secret: str


class Card(Record, frozen=True):
    table = "cards"

    message: int
    channel: int
    kind: str
    subject: int
    part: int
    shown: str
    stale: bool = False


class Timer(Record, frozen=True):
    table = "timers"
    key_size = 2

    kind: str
    subject: int
    due: int
    changes: int = 0
    failures: int = 0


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


class Entrant(Struct, frozen=True):
    players: tuple[PlayerId, ...]
    rating: float = 0  # their mean, when they were seeded
    is_withdrawn: bool = False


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

    @property
    def is_bracket(self) -> bool:
        return self.format in ("knockout", "double-elimination")

    @property
    def is_open(self) -> bool:
        return self.state in ("signing-up", "running")

    @property
    def is_stopped(self) -> bool:
        """By its organiser, who can reopen it. A correction reopens a finished one."""
        return self.state in ("ended", "cancelled")

    def entrant(self, seed: Seed) -> Entrant:
        return self.entrants[seed - 1]

    def player_ids(self) -> set[PlayerId]:
        return {self.creator, *(player for it in self.entrants for player in it.players)}

    def ladder_ids(self) -> set[LadderId]:
        return {self.ladder, self.merged_from or self.ladder}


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


class Draft(Record, frozen=True):
    table = "drafts"

    id: int
    author: DiscordId
    expires_at: int
    kind: str
    stamp: str
    payload: bytes


# Parents before children, as the foreign keys want them written.
RECORDS: tuple[type[Record], ...] = (
    Server, Ladder, ChannelDefault, Player, Block, Trace, Match, Event, Note, Import, Revision,
    Tier, Grant, LiveBoard, Card, Timer, Night, Fixture, Booking, Draft,
    Challenge, Ping, WebLink,
    Tournament, Pairing,
)  # fmt: skip
