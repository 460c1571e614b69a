"""Where a night stands. Who is free and who has played follow from its fixtures and matches."""

from collections import Counter
from string import ascii_uppercase

from bot.errors import Outdated
from bot.ids import PlayerId
from bot.pairing.dealing import MAX_TABLES, Lineup, seated
from bot.services.core.context import Context
from bot.services.play import nights
from bot.store.records import Fixture, Night, OwnTable

OWN_SLOTS = range(100, 100 + MAX_TABLES)  # apart from those of the tables that are dealt


def label_of(slot: int) -> str:
    """Dealt tables have numbers, and own tables letters."""
    return f"Table {ascii_uppercase[OWN_SLOTS.index(slot)] if slot in OWN_SLOTS else slot}"


class Seating:
    """An Undo gives a turn back, since turns are counted from matches."""

    def __init__(self, ctx: Context, night: Night) -> None:
        self._root = ctx.root
        self.present = nights.present(ctx, night)
        self.fixtures = ctx.store.fixtures_from(nights.ORIGIN, night.id)
        self.history: list[Lineup] = [
            tuple(tuple(map(ctx.root, side.players)) for side in match.sides)
            for match in ctx.store.matches_of_night(night.id)
            if match.status != "void"
        ]
        self.played = Counter(seated(self.history))
        self.turns = {
            player: it.credit + self.played[player]
            for player, it in self.present.items()
            if it.is_dealt
        }
        self.sitters = nights.sitters(self.present)
        # A game that is reopened after its table was dealt again holds up nobody.
        latest = {fixture.slot: fixture for fixture in self.fixtures}
        self.at_play = [it for _, it in sorted(latest.items()) if it.state == "open"]
        self.dealt = [fixture for fixture in self.at_play if fixture.slot not in OWN_SLOTS]
        self.has_dealt = any(slot <= MAX_TABLES for slot in latest)
        busy = {ctx.root(player) for fixture in self.at_play for player in fixture.players}
        self.free = [it for it in self.turns if it not in busy and not self.present[it].table]
        taken = {fixture.slot for fixture in self.at_play}
        self.vacant = [table for table in range(1, night.tables + 1) if table not in taken]
        self.needed = max(2, 2 * night.team_size)
        self.can_deal = bool(self.vacant) and len(self.free) >= self.needed

    def games_of(self, player: PlayerId) -> list[Fixture]:
        return [it for it in self.at_play if player in map(self._root, it.players)]

    def own_table(self, key: int) -> OwnTable:
        for table in self.sitters:
            if table.key == key:
                return table
        raise Outdated("That table has started or broken up. Own table, on the panel, opens one.")
