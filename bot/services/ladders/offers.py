"""The ladders that a menu offers to play on."""

from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.store.records import Ladder


def ladders_on_offer(ctx: Context, first: Ladder) -> list[Ladder]:
    """As many open ladders as a menu holds: this one, then those that were played last."""
    others = [it for it in ladders.games(ctx) if not it.archived and it.id != first.id]
    others.sort(key=lambda it: ctx.snapshot.latest_position(it.id) or (ctx.now, 0), reverse=True)
    return [first, *others][:25]
