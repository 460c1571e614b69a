"""One immutable record for each table of a server's data. The schema explains the columns."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from bot.rating.dealing import Room
from bot.rating.log import Change, Ruling
from bot.rating.model import BEGINNING, Game, Rules, Sides

# These bounds are checked where records come from outside: in an archive.
Id = Annotated[int, Meta(ge=1, le=2**40)]
Count = Annotated[int, Meta(ge=0, le=2**40)]
Snowflake = Annotated[int, Meta(ge=1, le=2**63 - 1)]
Time = Annotated[int, Meta(ge=BEGINNING, le=2**37)]

Status = Literal["counted", "pending", "disputed", "void"]
Confirmation = Literal["trust", "opponent"]
GrantState = Literal["giving", "given", "theirs", "absent", "refused"]
Action = Literal[
    "confirmed", "disputed", "retracted", "undone", "upheld", "voided", "restored", "edited"
]


class Record(Struct, frozen=True, gc=False):
    """Fields are the table's columns, less `server_id`. The key's fields come first."""

    table: ClassVar[str]
    key_size: ClassVar[int] = 1
    json_fields: ClassVar[tuple[str, ...]] = ()

    @property
    def key(self) -> tuple[object, ...]:
        return astuple(self)[: self.key_size]


class Server(Record, frozen=True):
    table = "servers"
    key_size = 0
    json_fields = ("rules",)

    version: Count = 0
    last_seq: Count = 0
    rules: Rules = Rules()
    timezone: str = "UTC"
    scorekeeper_role: Snowflake | None = None
    confirmation: Confirmation | None = None  # None: by the kind of server
    default_ladder: Id | None = None
    inactive_days: Annotated[int, Meta(ge=0, le=3650)] = 90
    removed_at: Time | None = None


class Ladder(Record, frozen=True):
    table = "ladders"
    json_fields = ("overrides",)

    id: Id
    name: str
    archived: bool = False
    overrides: tuple[str, ...] = ()
    edition: Count = 0


class ChannelDefault(Record, frozen=True):
    table = "channel_defaults"

    channel: Snowflake
    ladder: Id


class Player(Record, frozen=True):
    table = "players"

    id: Id
    name: str
    folded: str
    first_name: str | None = None
    discord_id: Snowflake | None = None
    merged_into: Id | None = None
    renamed: bool = False
    hidden: bool = False
    forgotten: bool = False


class Block(Record, frozen=True):
    table = "blocks"

    discord_id: Snowflake


class Match(Record, frozen=True):
    table = "matches"
    json_fields = ("sides", "disputers")

    number: Id
    ladder: Id
    at: Time
    seq: Id
    sides: Sides
    status: Status
    reported_at: Time
    score: str | None = None
    reporter: Id | None = None
    accepted_at: Time | None = None
    disputers: tuple[Id, ...] = ()
    is_final: bool = False
    interaction: Snowflake | None = None
    night: Id | None = None
    source: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    source_ladder: Id | None = None

    @property
    def entry(self) -> Game | None:
        """What this puts in its ladder's log."""
        if self.status != "counted":
            return None
        return Game(self.at, self.seq, self.number, self.sides)

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side.players]


class Event(Record, frozen=True):
    table = "events"
    json_fields = ("change",)

    seq: Id
    ladder: Id
    at: Time
    change: Change
    author: Id | None
    entered_at: Time
    void: bool = False

    @property
    def entry(self) -> Ruling | None:
        return None if self.void else Ruling(self.at, self.seq, self.change)


class Version(Struct, frozen=True):
    """What an edit replaced."""

    ladder: Id
    at: Time
    sides: Sides
    score: str | None


class Note(Record, frozen=True):
    table = "notes"
    key_size = 2
    json_fields = ("previous",)

    match: Id
    seq: Id
    at: Time
    author: Id | None
    action: Action
    previous: Version | None = None


class Import(Record, frozen=True):
    table = "imports"
    json_fields = ("new_ladders",)

    id: Id
    at: Time
    author: Id | None
    first_match: Id
    last_match: Count
    new_ladders: tuple[Id, ...] = ()
    is_archive: bool = False
    undone: bool = False


class Tier(Record, frozen=True):
    table = "tiers"
    key_size = 2

    ladder: Id
    name: str
    threshold: Count
    permanent: bool = False
    role: Snowflake | None = None


class Grant(Record, frozen=True):
    table = "grants"
    key_size = 2

    discord_id: Snowflake
    role: Snowflake
    state: GrantState
    checked_at: Time

    @property
    def is_ours(self) -> bool:
        """Whether the bot gave this role, or may have, and so may take it back."""
        return self.state in ("giving", "given")


class Board(Record, frozen=True):
    table = "boards"
    key_size = 2

    channel: Snowflake
    ladder: Id
    message: Snowflake
    shown: str = ""
    paused: bool = False


class Refresh(Record, frozen=True):
    table = "refreshes"
    key_size = 0

    due: int
    changes: int = 0
    failures: int = 0


class Night(Record, frozen=True):
    table = "nights"
    json_fields = ("room",)

    id: Id
    channel: Snowflake
    ladder: Id
    starter: Id
    closes_at: Time | None
    room: Room
    message: Snowflake | None = None


class Draft(Record, frozen=True):
    table = "drafts"

    id: int
    author: int
    expires_at: int
    kind: str
    stamp: str
    payload: bytes


# Parents before children, as the foreign keys want them written.
RECORDS: tuple[type[Record], ...] = (
    Server, Ladder, ChannelDefault, Player, Block, Match, Event, Note, Import,
    Tier, Grant, Board, Refresh, Night, Draft,
)  # fmt: skip
