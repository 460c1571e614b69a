"""What a ladder's past says of its K."""

from msgspec import Struct

from bot.rating import insights
from bot.rating.model import Rules
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.store.ratings import FIRST

STUDIED_GAMES = 20_000


class Study(Struct, frozen=True):
    ladder: str
    rules: Rules
    insights: insights.Insights


def study(ctx: Context, which: str | None) -> Study:
    ctx.require_manager("You need the Manage Server permission to see a ladder's insights.")
    ctx.move_to_long_lane_if_large(quick_up_to=200)
    ladder = ladders.resolve(ctx, which)
    start = ctx.snapshot.latest_position(ladder.id, back=STUDIED_GAMES - 1) or FIRST
    games = [ledger.merged(game, ctx.roots) for game in ctx.snapshot.games(ladder.id, start)]
    rules = ledger.rules_of(ctx, ladder.id)
    return Study(ladder.name, rules, insights.study(games, rules.k))
