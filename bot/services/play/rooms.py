"""The people and tables of a game night, as they change from tap to tap."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from bot.errors import Outdated, Refusal
from bot.ids import PlayerId
from bot.pairing import dealing
from bot.pairing.dealing import MAX_ATTENDEES, Attendee, Lineup, Table, seated
from bot.services.core.context import Context
from bot.services.views.standings import Ranking
from bot.store.records import Match, Night
from bot.values import replace

UNDER_WAY = 120  # seconds after which a game that was dealt may have begun
MAX_UNRECORDED = 12
UNRECORDED_FOR = 1800  # seconds, after which the next deal clears such a game off the panel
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
    def present(self) -> list[PlayerId]:
        return [attendee.player for attendee in self.room.attendees]

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.room.tables if table.match not in self.matches]

    def attendee(self, player: PlayerId) -> Attendee | None:
        root = self._ctx.root
        return next((it for it in self.room.attendees if root(it.player) == root(player)), None)

    def admit(self, players: Iterable[PlayerId], *, joined: bool) -> None:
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
            # A late arrival owes no turns, and is owed none.
            fewest = min(self._turns(before).values(), default=0)
            credit = max(0, fewest - self._games_played()[self._ctx.root(player)])
            self._set_attendees([*self.room.attendees, Attendee(player, joined, credit)])
        if self.present != before:
            started = self.room.first_dealt_at or self._ctx.now
            is_gathering = not self.matches and self._ctx.now < started + UNDER_WAY
            self.deal(keep=() if is_gathering else self.room.tables)

    def dismiss(self, players: Collection[PlayerId]) -> None:
        self._set_attendees(it for it in self.room.attendees if it.player not in players)
        broken = [it for it in self.open_tables if set(seated([it.lineup])) & set(players)]
        self.call_off(broken)
        self._next_round_if_over()

    def call_off(self, tables: Sequence[Table]) -> None:
        """Deal these tables again. A game that may have been played can still be recorded."""
        begun = [it for it in self.open_tables if self._ctx.now >= it.dealt_at + UNDER_WAY]
        self._hold(table for table in begun if table in tables)
        self.deal(keep=[table for table in self.room.tables if table not in tables])

    def reopen(self, match: Match) -> None:
        """Offer an undone game again. One that is still at its table reopens by itself."""
        self.matches.pop(match.number, None)
        if all(table.match != match.number for table in self.room.tables):
            game, lineup = self.room.last_game + 1, tuple(side.players for side in match.sides)
            self.room = replace(self.room, last_game=game)
            self._hold([Table(game, lineup, match.ladder, game, self._ctx.now)])

    def table(self, game: int) -> Table:
        for table in [*self.open_tables, *self.room.unrecorded]:
            if table.game == game:
                return table
        raise Outdated("That game is already recorded, or the tables have changed since.")

    def finish(self, table: Table, match: Match) -> None:
        if len(self.matches) >= MAX_GAMES:
            raise Refusal(f"A night holds {MAX_GAMES:,} games. Start another with `/night start`.")
        self.matches[match.number] = match
        tables = (replace(it, match=match.number) if it == table else it for it in self.room.tables)
        self.room = replace(self.room, tables=tuple(tables))
        self.release(table)
        self._next_round_if_over()

    def release(self, table: Table) -> None:
        held = tuple(other for other in self.room.unrecorded if other != table)
        self.room = replace(self.room, unrecorded=held)

    def shuffle(self) -> None:
        """Deal to those who are free, or else redo the latest deal. Older games play on."""
        at_play = self.open_tables
        if len(at_play) == len(self.room.tables):
            latest = max((table.deal for table in at_play), default=0)
            at_play = [table for table in at_play if self.matches and table.deal != latest]
        self.deal(keep=at_play, avoid=[table.lineup for table in self.room.tables])

    def rematch(self) -> None:
        """Set the games that finished last again. Games of other players play on."""
        lineups = self._finished or self.room.previous
        again = [lineup for lineup in lineups if set(seated([lineup])) <= set(self.present)]
        if not again:
            why = "some of those players have left" if lineups else "no game has finished yet"
            raise Refusal(f"There is nothing to rematch: {why}.")
        again = again[: self.room.table_count]
        players = set(seated(again))
        others = [it for it in self.open_tables if players.isdisjoint(seated([it.lineup]))]
        self.deal(keep=others[: self.room.table_count - len(again)], fixed=again)

    def deal(
        self,
        keep: Sequence[Table] = (),
        fixed: Sequence[Lineup] = (),
        avoid: Collection[Lineup] = (),
    ) -> None:
        """Keep some tables, set others as given, and fill the rest from those not seated."""
        ctx, room, ladder = self._ctx, self.room, self.night.ladder
        busy = set(seated([*(table.lineup for table in keep), *fixed]))
        free = [player for player in self.present if player not in busy]
        played = self._games_played()
        dealt = dealing.deal(
            # Among equals, whoever hasn't played tonight goes first.
            turns={p: n - 0.5 * (not played[ctx.root(p)]) for p, n in self._turns(free).items()},
            ratings={p: it.rating for p, it in Ranking(ctx, ladder).standings(free).items()},
            history=[tuple(side.players for side in m.sides) for m in self.matches.values()],
            team_size=room.team_size,
            tables=max(0, room.table_count - len(keep) - len(fixed)),
            rng=ctx.rng,
            avoid=avoid,
        )
        numbered = enumerate([*fixed, *dealt], start=room.last_game + 1)
        new = [
            Table(game, lineup, ladder, room.last_game + 1, ctx.now) for game, lineup in numbered
        ]
        # Kept tables hold their place on the panel, so a thumb on its way hits the same game.
        incoming = iter(new)
        slots = [old if old in keep else next(incoming, None) for old in room.tables]
        self.room = replace(
            room,
            tables=(*filter(None, slots), *incoming),
            unrecorded=tuple(
                it for it in room.unrecorded if ctx.now < it.dealt_at + UNRECORDED_FOR
            ),
            previous=self._finished or room.previous,
            last_game=room.last_game + len(new),
            first_dealt_at=room.first_dealt_at or (ctx.now if new else None),
        )

    @property
    def _finished(self) -> tuple[Lineup, ...]:
        return tuple(table.lineup for table in self.room.tables if table.match in self.matches)

    def _hold(self, tables: Iterable[Table]) -> None:
        new = (replace(table, dealt_at=self._ctx.now) for table in tables)
        held = (*self.room.unrecorded, *new)[-MAX_UNRECORDED:]
        self.room = replace(self.room, unrecorded=held)

    def _next_round_if_over(self) -> None:
        if self.room.tables and not self.open_tables:
            self.deal()

    def _games_played(self) -> Counter[PlayerId]:
        return Counter(self._ctx.root(p) for match in self.matches.values() for p in match.players)

    def _turns(self, players: Collection[PlayerId]) -> dict[PlayerId, int]:
        played = self._games_played()
        return {
            it.player: it.credit + played[self._ctx.root(it.player)]
            for it in self.room.attendees
            if it.player in players
        }

    def _set_attendees(self, attendees: Iterable[Attendee]) -> None:
        self.room = replace(self.room, attendees=tuple(attendees))
