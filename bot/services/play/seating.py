"""Where a night stands. Who is free and who has played follow from its fixtures and matches."""

from collections import Counter

from bot.ids import PlayerId
from bot.pairing.dealing import OWN_TABLES_ONLY, Lineup, seated
from bot.services.core.context import Context
from bot.services.play import busy, nights
from bot.store.records import Fixture, Night


class Seating:
    """Who is at a night, who is free, and how many turns each has had.

    Turns are counted from matches, so an Undo gives one back.
    """

    def __init__(self, ctx: Context, night: Night) -> None:
        self._root = ctx.root
        self.present = nights.present(ctx, night)
        self.fixtures = ctx.store.fixtures_at(night.id)
        self.history: list[Lineup] = []
        for match in ctx.store.matches_of_night(night.id):
            if match.status == "void":
                continue
            for game in match.played:
                lineup = tuple(tuple(map(ctx.root, side.players)) for side in game.sides)
                self.history.append(lineup)
        self.played = Counter(seated(self.history))
        self.turns = {
            player: attendee.credit + self.played[player]
            for player, attendee in self.present.items()
            if attendee.is_dealt
        }
        self.gathering = [
            table for table in ctx.store.own_tables(night.id) if table.state == "open"
        ]
        self.at_play = [fixture for fixture in self.fixtures if fixture.state == "open"]
        self.dealt = [
            fixture
            for fixture in self.at_play
            if fixture.kind in ("dealt", "extra") and not fixture.is_left_behind
        ]
        playing = {ctx.root(player) for fixture in self.dealt for player in fixture.players}
        self.at_dealt_tables = playing & self.turns.keys()
        in_games = busy.current_games(ctx)
        self.free = [player for player in self.turns if player not in in_games]
        # A game that is reopened after its table was dealt again keeps only its players.
        self.latest = {
            fixture.slot: fixture
            for fixture in self.fixtures
            if fixture.kind == "dealt" and not fixture.is_left_behind
        }
        taken = {slot for slot, fixture in self.latest.items() if fixture.state == "open"}
        tables = 0 if night.team_size == OWN_TABLES_ONLY else night.tables
        self.vacant = [table for table in range(1, tables + 1) if table not in taken]
        self.needed = max(2, 2 * night.team_size)
        self.can_deal = bool(self.vacant) and len(self.free) >= self.needed

    def games_of(self, *players: PlayerId) -> list[Fixture]:
        wanted = set(map(self._root, players))
        return [game for game in self.at_play if wanted.intersection(map(self._root, game.players))]
