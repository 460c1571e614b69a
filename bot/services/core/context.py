"""What a use case works with: who asks, the server's data, and the changes it stages."""

from collections.abc import Callable, Sequence
from datetime import date
from random import Random
from typing import Any, TypeVar, cast, overload
from zoneinfo import ZoneInfo

from msgspec import Struct

from bot.errors import NotAllowed
from bot.ids import DiscordId, LadderId, MatchId, PlayerId
from bot.services.core import dates
from bot.store.database import LongWork
from bot.store.queries import Store
from bot.store.ratings import Replay
from bot.store.records import Block, Event, Ladder, Match, Player, Record, Server
from bot.store.snapshot import Snapshot
from bot.store.tables import Staged

R = TypeVar("R", bound=Record)
_NO_SERVER = 0
_FEW_MATCHES = 1000
_RATED_FROM = frozenset({Match, Event, Player, Ladder})


class Member(Struct, frozen=True, tag="member"):
    id: DiscordId
    name: str
    is_bot: bool = False


class Actor(Struct, frozen=True):
    """Who asks, and where. With no member, it is the host or the bot itself."""

    server_id: int
    member: Member | None = None
    is_manager: bool = False
    roles: frozenset[int] = frozenset()
    # A thread comes first, then its channel, and then their category.
    channels: tuple[int, ...] = ()
    in_community: bool = False
    interaction: int | None = None
    manages_roles: bool = False  # They may do so across the server, and not only in this channel.
    is_public: bool = False  # This is a visitor to the web pages, who may be anyone at all.


class Answer(Struct, frozen=True):
    """What someone chose when they were asked: see `questions`."""

    kind: str
    id: int = 0  # The player, member, ladder, match or game that it names.
    name: str = ""  # This goes on its button.
    about: tuple[str, ...] = ()  # The typed names, or other texts, that it settles.
    number: int = 0  # A count of guests, teams or games, or a position such as a place or a row.

    @property
    def meaning(self) -> tuple[str, int, int, tuple[str, ...]]:
        """Return what tells this answer from others. Its button's name may change meanwhile."""
        return self.kind, self.id, self.number, self.about


# This returns what the staged changes would do to tournaments, as outcomes for a preview.
TournamentEffects = Callable[["Context"], list[Any]]


class Context:
    """One use case's view of one server.

    A use case reads a snapshot and stages its changes with `put` and `delete`. Nothing is stored
    unless it returns under `App.write`, so a refusal changes nothing and a preview is a dry run.
    `store` sees what is staged, and `snapshot` is what was there before.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        actor: Actor,
        now: int,
        rng: Random,
        tournament_effects: TournamentEffects = lambda ctx: [],
        *,
        in_long_lane: bool,
    ) -> None:
        self.actor = actor
        self.now = now
        self.rng = rng
        self.tournament_effects = tournament_effects
        self.answers: Sequence[Answer] = ()
        # The players who have been named for display, so that a card can follow their renames.
        self.named: set[PlayerId] = set()
        self._in_long_lane = in_long_lane
        self._stored = snapshot
        self.stored_server = snapshot.get(Server) or Server()
        self.discard()

    def move_to_long_lane(self) -> None:
        """Start again in the long lane, unless already there. Call this before long arithmetic."""
        if not self._in_long_lane:
            raise LongWork

    def move_to_long_lane_if_large(self, quick_up_to: int = _FEW_MATCHES) -> None:
        """Move to the long lane on a large server, before work that grows with its matches."""
        if self.snapshot.last_id(Match) > quick_up_to:
            self.move_to_long_lane()

    def discard(self) -> None:
        """Forget all that was staged."""
        self.staged: Staged = {}
        self._read_from(self._stored)
        # The ledger keeps its plan here, until a record that it follows from is staged.
        self.plan: list[Replay] | None = None
        self.wipes = False
        self.is_preview = False  # What is staged will be discarded, so no steps need be kept.
        self.last_seq = self.stored_server.last_seq
        self._last_ids: dict[type[Record], int] = {}
        self._roots: dict[PlayerId, PlayerId] | None = None

    def start_afresh(self) -> None:
        """Stage the removal of all the server's data, and read on as if it had none."""
        self.discard()
        self._read_from(Snapshot(self._stored.connection, _NO_SERVER))
        self.wipes, self.last_seq = True, 0
        self.put(Server())

    def _read_from(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.store = snapshot.with_staged(Store, self.staged)

    # Records

    def get(self, kind: type[R], *key: object) -> R | None:
        return self.store.get(kind, *key)

    def need(self, kind: type[R], *key: object) -> R:
        """Return a record that must exist, because another one refers to it."""
        record = self.get(kind, *key)
        if record is None:
            raise LookupError(f"{kind.table} has no {key} on server {self.actor.server_id}")
        return record

    def all(self, kind: type[R], *key_start: object) -> list[R]:
        return self.store.all(kind, *key_start)

    def changed(self, kind: type[R]) -> list[R]:
        return [cast(R, record) for record in self.staged.get(kind, {}).values() if record]

    def deleted(self, kind: type[R]) -> list[R]:
        """Return the stored records whose removal is staged. Their key must be one number."""
        ids = [
            cast(int, key[0]) for key, record in self.staged.get(kind, {}).items() if record is None
        ]
        return self.snapshot.with_ids(kind, ids) if ids else []

    def put(self, record: R) -> R:
        self._stage(type(record), record.key, record)
        return record

    def delete(self, kind: type[Record], *key: object) -> None:
        self._stage(kind, key, None)

    def _stage(self, kind: type[Record], key: tuple[object, ...], record: Record | None) -> None:
        self.staged.setdefault(kind, {})[key] = record
        if kind in _RATED_FROM:
            self.plan = None
        if kind is Player:
            self._roots = None

    @overload
    def next_id(self, kind: type[Player]) -> PlayerId: ...
    @overload
    def next_id(self, kind: type[Match]) -> MatchId: ...
    @overload
    def next_id(self, kind: type[Ladder]) -> LadderId: ...
    @overload
    def next_id(self, kind: type[Record]) -> int: ...
    def next_id(self, kind: type[Record]) -> int:
        self._last_ids[kind] = (self._last_ids.get(kind) or self.store.last_id(kind)) + 1
        return self._last_ids[kind]

    def next_seq(self) -> int:
        self.last_seq += 1
        return self.last_seq

    @property
    def server(self) -> Server:
        """Return the server's settings, with any staged change."""
        return next(iter(self.changed(Server)), self.stored_server)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.server.timezone)

    @property
    def today(self) -> date:
        return dates.local(self.now, self.zone).date()

    # Merged players

    @property
    def roots(self) -> dict[PlayerId, PlayerId]:
        """Return each merged player's root: the player under whom their games count."""
        if self._roots is None:
            merges: dict[PlayerId, PlayerId | None] = {**self.snapshot.merges()}
            merges |= {player.id: player.merged_into for player in self.changed(Player)}
            self._roots = {}
            for player, into in merges.items():
                while into:
                    self._roots[player], into = into, merges.get(into)
        return self._roots

    def root(self, player: PlayerId) -> PlayerId:
        return self.roots.get(player, player)

    # Rights

    @property
    def member(self) -> Member:
        if self.actor.member is None:
            raise NotAllowed("Only a member of the server can do that.")
        return self.actor.member

    @property
    def is_scorekeeper(self) -> bool:
        return self.actor.is_manager or self.server.scorekeeper_role in self.actor.roles

    def require_manager(self, refusal: str) -> None:
        if not self.actor.is_manager:
            raise NotAllowed(refusal)

    def require_scorekeeper(self, refusal: str) -> None:
        if not self.is_scorekeeper:
            raise NotAllowed(
                f"{refusal} That is someone with Manage Server, or with the role in "
                "`/settings scorekeeper`."
            )

    def require_unblocked(self) -> None:
        if self.get(Block, self.member.id):
            raise NotAllowed(
                "A scorekeeper has blocked you from reporting, settling reports and joining "
                "nights. They can lift that with `/player unblock`."
            )
