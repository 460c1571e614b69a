"""The ladders that a menu offers to play on."""

from bot.services.core.context import Context
from bot.services.ladders.ladders import MENU_SIZE
from bot.store.records import Ladder


def ladders_on_offer(ctx: Context, first: Ladder) -> list[Ladder]:
    """As many open ladders as a menu holds: this one, then those that were played last."""
    others = [it for it in ctx.snapshot.latest_open_games(MENU_SIZE) if it.id != first.id]
    return [first, *others][:MENU_SIZE]
