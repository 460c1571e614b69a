"""What waits, and what the bot keeps up to date outside the database."""

from typing import Literal

from bot.ids import DiscordId, LadderId
from bot.store.records.base import Record

GrantState = Literal["giving", "given", "theirs", "absent", "refused"]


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


class Draft(Record, frozen=True):
    table = "drafts"

    id: int
    author: DiscordId
    expires_at: int
    kind: str
    stamp: str
    payload: bytes
