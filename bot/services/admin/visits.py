"""The bot's leaving a server, and its return."""

from bot.services.core import ledger
from bot.services.core.context import Context
from bot.store.records import Grant
from bot.values import replace


def resume(ctx: Context) -> None:
    """Look at everything again: the bot was away, or its permissions may have changed."""
    if ctx.server.removed_at is not None:
        ctx.put(replace(ctx.server, removed_at=None))
    if ctx.snapshot.has_upkeep():
        for grant in ctx.all(Grant):
            if grant.state == "refused":
                ctx.delete(Grant, *grant.key)
        ledger.request_refresh(ctx)


def note_removal(ctx: Context) -> None:
    """The data stays, until the host purges it."""
    if ctx.stored_server.version and ctx.server.removed_at is None:
        ctx.put(replace(ctx.server, removed_at=ctx.now))
