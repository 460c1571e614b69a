"""Work that is due at a time. A feature names a kind of timer, and `ui` registers its handler."""

from bot.services.core.context import Context
from bot.store.records import Timer
from bot.values import replace

GATHERING = 10  # For so many seconds, changes gather before Discord's messages follow them.
RETRY_DELAYS = (60, 300, 1800, 7200)  # After the last of these, the work is given up.


def set_for(ctx: Context, kind: str, subject: int, due: int) -> None:
    """Set a timer, or move it."""
    timer = ctx.get(Timer, kind, subject) or Timer(kind, subject, due)
    ctx.put(replace(timer, due=due, changes=timer.changes + 1))


def set_soon(ctx: Context, kind: str, subject: int = 0, *, within: int = GATHERING) -> None:
    """Set a timer that goes off once for a burst of changes."""
    due = ctx.now + within
    if waiting := ctx.get(Timer, kind, subject):
        due = min(due, waiting.due)
    set_for(ctx, kind, subject, due)


def cancel(ctx: Context, kind: str, subject: int) -> None:
    ctx.delete(Timer, kind, subject)


def due_now(ctx: Context, kind: str) -> list[Timer]:
    return [timer for timer in ctx.all(Timer, kind) if timer.due <= ctx.now]


def finish(ctx: Context, started: Timer, succeeded: bool) -> None:
    """Delete a timer whose handler has run, unless that failed or the timer was set again."""
    if (timer := ctx.get(Timer, *started.key)) is None:
        return
    if not succeeded and timer.failures < len(RETRY_DELAYS):
        ctx.put(
            replace(timer, due=ctx.now + RETRY_DELAYS[timer.failures], failures=timer.failures + 1)
        )
    elif timer.changes != started.changes:
        ctx.put(replace(timer, due=max(timer.due, ctx.now + GATHERING), failures=0))
    else:
        ctx.delete(Timer, *timer.key)
