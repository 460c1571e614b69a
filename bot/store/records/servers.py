"""A server, its ladders and its players."""

import secrets
from typing import Literal

from msgspec import field

from bot.ids import OVERALL, DiscordId, LadderId, PlayerId
from bot.rating.model import Rules
from bot.store.records.base import Record
from bot.text import fold
from bot.values import replace

Confirmation = Literal["trust", "opponent"]


class Server(Record, frozen=True):
    table = "servers"
    key_size = 0
    json_fields = ("rules",)

    version: int = 0
    last_seq: int = 0
    rules: Rules = Rules()
    timezone: str = "UTC"
    scorekeeper_role: int | None = None
    # With None, it depends on whether this is a Community server.
    confirmation: Confirmation | None = None
    default_ladder: LadderId | None = None
    inactive_days: int = 90
    removed_at: int | None = None
    era: int = field(default_factory=lambda: 1 + secrets.randbits(24))


class Ladder(Record, frozen=True):
    table = "ladders"
    json_fields = ("overrides",)

    id: LadderId
    name: str
    archived: bool = False
    overrides: tuple[str, ...] = ()
    edition: int = 0  # This changes whenever past results do, so that the forecast is rebuilt.
    left_out: bool = False  # Its matches don't count in All games.
    merged_into: LadderId | None = None

    @property
    def is_game(self) -> bool:
        """Return whether this ladder can hold matches of its own."""
        return self.id != OVERALL and self.merged_into is None

    def ladder_ids(self) -> set[LadderId]:
        return {self.merged_into} if self.merged_into else set()


class ChannelDefault(Record, frozen=True):
    table = "channel_defaults"

    channel: int
    ladder: LadderId


class Player(Record, frozen=True):
    table = "players"
    json_fields = ("other_names",)

    id: PlayerId
    name: str
    folded: str
    first_name: str | None = None
    discord_id: DiscordId | None = None
    merged_into: PlayerId | None = None
    renamed: bool = False
    hidden: bool = False
    forgotten: bool = False
    other_names: tuple[str, ...] = ()  # These are kept so that they can be hidden and forgotten.

    @property
    def every_name(self) -> list[str]:
        return [name for name in (self.name, self.first_name, *self.other_names) if name]

    def also_known_as(self, name: str) -> "Player":
        if not name or name == self.name or name in self.other_names:
            return self
        return replace(self, other_names=(*self.other_names, name))

    def called(self, name: str) -> "Player":
        return replace(self, name=name, folded=fold(name)).also_known_as(self.name)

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


class Tier(Record, frozen=True):
    table = "tiers"
    key_size = 2

    ladder: LadderId
    name: str
    threshold: int
    permanent: bool = False
    role: int | None = None
    vouched: bool = False  # Its role may be given even where the bot can't fully check it.
