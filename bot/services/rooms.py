"""The people and tables of a game night, as they change from tap to tap."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from bot.errors import Outdated, Refusal
from bot.rating import dealing
from bot.rating.dealing import MAX_ATTENDEES, Attendee, Lineup, Table, seated
from bot.services.context import Context
from bot.services.standings import Ranking
from bot.store.records import Match, Night

GATHERING = 120  # seconds after a deal in which, before the first result, arrivals are mixed in
MAX_GAMES = 1000


class Floor:
    """A night being changed. Turns are counted from its matches, so an Undo gives a turn back."""

    def __init__(self, ctx: Context, night: Night) -> None:
        self._ctx, self.night, self.room = ctx, night, night.room
        self.matches = {
            match.number: match
            for match in ctx.store.matches_of_night(night.id)
            if match.status != "void"
        }

    @property
    def present(self) -> list[int]:
        return [attendee.player for attendee in self.room.attendees]

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.room.tables if table.match not in self.matches]

    def attendee(self, player: int) -> Attendee | None:
        root = self._ctx.root
        return next((it for it in self.room.attendees if root(it.player) == root(player)), None)

    def admit(self, players: Iterable[int], *, joined: bool) -> None:
        before = self.present
        for player in players:
            if known := self.attendee(player):
                self._set_attendees(
                    replace(it, joined=it.joined or joined) if it is known else it
                    for it in self.room.attendees
                )
                continue
            if len(self.room.attendees) >= MAX_ATTENDEES:
                raise Refusal(f"A night has room for {MAX_ATTENDEES} players.")
            # A late arrival plays next, and from then on takes turns like the others.
            fewest = min(self._turns(before).values(), default=0)
            credit = max(0, fewest - self._games_played()[self._ctx.root(player)] - 0.5)
            self._set_attendees([*self.room.attendees, Attendee(player, joined, credit)])
        if self.present != before:
            gathering = not self.matches and self._ctx.now < self.room.dealt_at + GATHERING
            self.deal(keep=() if gathering else self.room.tables)

    def dismiss(self, players: Collection[int]) -> None:
        self._set_attendees(it for it in self.room.attendees if it.player not in players)
        broken = [it for it in self.open_tables if set(seated([it.lineup])) & set(players)]
        kept = [table for table in self.room.tables if table not in broken]
        self.deal(keep=kept)
        self._next_round_if_over()

    def table(self, game: int) -> Table:
        table = next((table for table in self.room.tables if table.game == game), None)
        if table is None or table not in self.open_tables:
            raise Outdated("That game is already recorded, or the tables have changed since.")
        if len(self.matches) >= MAX_GAMES:
            raise Refusal(f"A night holds {MAX_GAMES:,} games. Start another with `/night start`.")
        return table

    def finish(self, table: Table, match: Match) -> None:
        self.matches[match.number] = match
        tables = (replace(it, match=match.number) if it == table else it for it in self.room.tables)
        self.room = replace(self.room, tables=tuple(tables))
        self._next_round_if_over()

    def shuffle(self) -> None:
        """Deal again: the idle while a table is still at play, or else everyone."""
        at_play = self.open_tables if len(self.open_tables) < len(self.room.tables) else []
        self.deal(keep=at_play, avoid=[table.lineup for table in self.room.tables])

    def rematch(self) -> None:
        """Set the tables that finished last again."""
        finished = [table.lineup for table in self.room.tables if table not in self.open_tables]
        lineups = finished or list(self.room.previous)
        again = [lineup for lineup in lineups if set(seated([lineup])) <= set(self.present)]
        if not again:
            why = "some of those players have left" if lineups else "no game has finished yet"
            raise Refusal(f"There is nothing to rematch: {why}.")
        self.deal(keep=self.open_tables if finished else (), fixed=again[: self.room.table_count])

    def deal(
        self,
        keep: Sequence[Table] = (),
        fixed: Sequence[Lineup] = (),
        avoid: Collection[Lineup] = (),
    ) -> None:
        """Keep some tables, set others as given, and fill the rest from those not seated."""
        room = self.room
        busy = set(seated([*(table.lineup for table in keep), *fixed]))
        free = [player for player in self.present if player not in busy]
        table = Ranking(self._ctx, self.night.ladder).standings(free)
        # Among equals, whoever sat out last plays now.
        fresh = set(seated(room.previous))
        dealt = dealing.deal(
            turns={p: turns + 0.25 * (p in fresh) for p, turns in self._turns(free).items()},
            ratings={player: standing.rating for player, standing in table.items()},
            history=[tuple(side.players for side in m.sides) for m in self.matches.values()],
            team_size=room.team_size,
            tables=max(0, room.table_count - len(keep) - len(fixed)),
            rng=self._ctx.rng,
            avoid=avoid,
        )
        new = [Table(n, it) for n, it in enumerate([*fixed, *dealt], start=room.last_game + 1)]
        # Kept tables hold their place on the panel, so a thumb on its way hits the same game.
        incoming = iter(new)
        slots = [old if old in keep else next(incoming, None) for old in room.tables]
        self.room = replace(
            room,
            tables=(*filter(None, slots), *incoming),
            last_game=room.last_game + len(new),
            dealt_at=self._ctx.now if new else room.dealt_at,
        )

    def _next_round_if_over(self) -> None:
        if self.room.tables and not self.open_tables:
            self.room = replace(self.room, previous=tuple(it.lineup for it in self.room.tables))
            self.deal()

    def _games_played(self) -> Counter[int]:
        return Counter(self._ctx.root(p) for match in self.matches.values() for p in match.players)

    def _turns(self, players: Collection[int]) -> dict[int, float]:
        played = self._games_played()
        return {
            it.player: it.credit + played[self._ctx.root(it.player)]
            for it in self.room.attendees
            if it.player in players
        }

    def _set_attendees(self, attendees: Iterable[Attendee]) -> None:
        self.room = replace(self.room, attendees=tuple(attendees))
