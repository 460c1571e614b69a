"""Who is in a game right now, and so can't be given another.

Only an open night makes a player busy. Away from one, a challenge may be for tomorrow, and a
tournament's game for next week.
"""

from collections.abc import Collection

from bot.errors import Refusal
from bot.ids import PlayerId
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play import kinds
from bot.store.records import Challenge, Fixture
from bot.text import quoted


def current_games(ctx: Context) -> dict[PlayerId, Fixture | Challenge]:
    """Return the game that each busy player is in, or else the own table that they sit at."""
    games: dict[PlayerId, Fixture | Challenge] = {}
    for night in ctx.store.open_nights():
        for table in ctx.store.own_tables(night.id):
            if table.state == "open":
                for player in table.joined:
                    games.setdefault(ctx.root(player), table)
        for fixture in ctx.store.open_fixtures_at(night.id):
            if not fixture.is_left_behind:
                for player in fixture.players:
                    games[ctx.root(player)] = fixture
    return games


def require_free(
    ctx: Context, players: Collection[PlayerId], at_table: Challenge | None = None
) -> None:
    """Refuse if one of the players is busy, other than by sitting at the given table."""
    games = current_games(ctx)
    for player in players:
        game = games.get(ctx.root(player))
        if game is None or game == at_table:
            continue
        name = quoted(roster.name_for(ctx, player))
        if isinstance(game, Fixture):
            caption = kinds.caption(ctx, game)
            raise Refusal(f"{name} is still in a game ({caption}). Tap its result, or call it off.")
        table = kinds.name_of("own-table", game.slot)
        raise Refusal(f"{name} sits at {table}, and has to press Get up there first.")
