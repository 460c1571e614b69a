"""The bot's arrival on a server, its leaving, and its return."""

from bot.services.core import cards, ledger
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.ladders import schedules
from bot.store.records import WELCOME, Grant
from bot.values import replace


def welcome(ctx: Context, channel: int) -> None:
    """Post the welcome, unless anything is stored about this server, as an earlier welcome is."""
    if not ctx.stored_server.version:
        cards.post(ctx, Topic(WELCOME, 0), channel)


def resume(ctx: Context) -> None:
    """Look at everything again: the bot was away, or its permissions may have changed."""
    if ctx.server.removed_at is not None:
        ctx.put(replace(ctx.server, removed_at=None))
    schedules.set_timers(ctx)  # A timer is given up if its work keeps failing.
    if ctx.snapshot.has_boards_or_roles():
        for grant in ctx.all(Grant):
            if grant.state == "refused":
                ctx.delete(Grant, *grant.key)
        ledger.request_refresh(ctx)


def note_removal(ctx: Context) -> None:
    """Note that the bot was removed from the server. The data stays until the host purges it."""
    if ctx.stored_server.version and ctx.server.removed_at is None:
        ctx.put(replace(ctx.server, removed_at=ctx.now))
