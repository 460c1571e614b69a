"""Who is on a board, and who is away."""

from bot.rating.model import BEGINNING, DAY, UNDATED, Standing
from bot.services.core.context import Context
from bot.store.records import Player


def cutoff(ctx: Context, latest_match: int) -> int:
    """Return the time before which a player's last game makes them away."""
    days = ctx.server.inactive_days
    return latest_match - days * DAY if days else BEGINNING


def is_listed(player: Player, standing: Standing, since: int) -> bool:
    is_away = UNDATED < standing.last_played < since
    return not (player.hidden or is_away)
