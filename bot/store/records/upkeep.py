"""What waits, and what the bot keeps up to date outside the database."""

from typing import Literal

from bot.ids import DiscordId, LadderId, PlayerId
from bot.store.records.base import Record

GrantState = Literal["giving", "given", "theirs", "absent", "refused"]
Job = Literal["digest", "season"]
Every = Literal["week", "month", "quarter", "year"]
BOARD = "board"  # This kind of card has a ladder as its subject.
WELCOME = "welcome"  # This kind of card has no subject.
_DISCORD_EPOCH = 1_420_070_400


class Grant(Record, frozen=True):
    table = "grants"
    key_size = 2

    discord_id: DiscordId
    role: int
    state: GrantState
    checked_at: int

    @property
    def is_ours(self) -> bool:
        """Return whether the bot gave this role, or may have, and so may take it back."""
        return self.state in ("giving", "given")


class WebLink(Record, frozen=True):
    table = "web_links"
    key_size = 0

    secret: str


class Card(Record, frozen=True):
    table = "cards"
    json_fields = ("players",)

    message: int
    channel: int
    kind: str
    subject: int
    part: int
    shown: str  # This is a digest of what it shows, or empty if that is in doubt.
    stale: bool = False
    players: tuple[PlayerId, ...] = ()
    has_old_mentions: bool = False

    @property
    def posted_at(self) -> int:
        return (self.message >> 22) // 1000 + _DISCORD_EPOCH

    def player_ids(self) -> set[PlayerId]:
        return set()  # It is drawn again without whoever has gone.

    def ladder_ids(self) -> set[LadderId]:
        return {LadderId(self.subject)} if self.kind == BOARD else set()


class Post(Record, frozen=True):
    table = "posts"
    json_fields = ("ping",)

    id: int
    channel: int
    kind: str
    subject: int
    part: int
    ping: tuple[PlayerId, ...]
    queued_at: int
    replaces: bool = False
    interaction: int | None = None
    is_withdrawn: bool = False

    def player_ids(self) -> set[PlayerId]:
        return set()  # Whoever has gone isn't pinged.


class Announcement(Record, frozen=True):
    table = "announcements"
    json_fields = ("lines", "players")

    id: int
    at: int
    title: str
    lines: tuple[str, ...]  # in markdown
    footer: str
    players: tuple[PlayerId, ...]  # Those whom it is about, and whoever made it.

    def player_ids(self) -> set[PlayerId]:
        return set()  # Its words outlast a player whom an undone import removes.


class Schedule(Record, frozen=True):
    """A digest that is posted, or a season that starts, whenever a period of the calendar ends."""

    table = "schedules"

    id: int
    job: Job
    every: Every
    ladder: LadderId | None  # None stands for every ladder.
    channel: int
    next_day: int  # This is the first day of the next period, counted from the year 1.
    carry: int | None = None  # Only a season has one.


class Timer(Record, frozen=True):
    table = "timers"
    key_size = 2

    kind: str
    subject: int
    due: int
    changes: int = 0
    failures: int = 0


class Draft(Record, frozen=True):
    table = "drafts"

    id: int
    author: DiscordId
    expires_at: int
    kind: str
    stamp: str
    payload: bytes
