"""The tournaments that have something to show."""

from bot.services.core.context import Context
from bot.services.play.tournaments import directory
from bot.store.records import Tournament


def has_any(ctx: Context) -> bool:
    """Return whether the server has a tournament, even one that is yet to start."""
    return ctx.store.last_id(Tournament) > 0


def is_held(tournament: Tournament) -> bool:
    return tournament.started_at is not None and tournament.state != "cancelled"


def held(ctx: Context) -> list[Tournament]:
    """List the tournaments that have started, those under way first and then the latest."""
    return list(filter(is_held, ctx.store.search_tournaments("", directory.MAX_STORED)))


def current(ctx: Context, ended_since: int) -> list[Tournament]:
    """Return the tournaments that are being played, and then those that ended since a time."""
    running = [found for found in ctx.store.open_tournaments() if found.state == "running"]
    return [*running, *filter(is_held, ctx.store.tournaments_ended_since(ended_since))]
