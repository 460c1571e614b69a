"""What follows every use case that writes, before its commit."""

from collections.abc import Callable
from random import Random

from bot.services.admin import digests
from bot.services.core.app import App
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders import schedules
from bot.services.play import challenges, fixtures, night_games, rematches
from bot.services.play.tournaments import advancing, consequences
from bot.services.recording import posted
from bot.store.database import Database


def make_app(database: Database, clock: Callable[[], float], rng: Random) -> App:
    """Build the app with its followers, which `core` can't import for itself."""
    return App(database, clock, rng, follow, tournament_effects=consequences.of)


def follow(ctx: Context) -> None:
    """Stage what follows from a use case's changes. Each follower sees what earlier ones stage."""
    changes = Changes(ctx)
    posted.follow(ctx, changes)
    schedules.follow(ctx)
    digests.follow(ctx, changes)
    if changes.are_only_friendlies and not ctx.snapshot.has_arranged():
        return
    fixtures.follow_ladders(ctx)
    fixtures.follow(ctx, changes)
    night_games.follow(ctx, changes)
    advancing.follow(ctx, changes)
    challenges.follow(ctx, changes)
    rematches.follow(ctx, changes)
