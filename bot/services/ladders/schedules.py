"""When digests and seasons fall due.

A schedule stores the day on which it is next due, so that a change of time zone moves it. One
timer for each job goes off for the earliest.
"""

from datetime import date

from bot.errors import Refusal
from bot.ids import LadderId
from bot.services.core import calendar, dates, timers
from bot.services.core.context import Context
from bot.store.records import Every, Job, Schedule, Server, Timer

MAX_DIGESTS = 25
TIMERS: dict[Job, str] = {"digest": "digest-due", "season": "season-due"}


def of(ctx: Context, job: Job) -> list[Schedule]:
    return [schedule for schedule in ctx.all(Schedule) if schedule.job == job]


def put(
    ctx: Context, job: Job, every: Every, ladder: LadderId | None, carry: int | None = None
) -> Schedule:
    """Schedule a job in this channel from the end of this period on, in place of one like it.

    A ladder has one schedule of seasons, and one of digests in each channel.
    """
    channel, others = ctx.actor.channels[0], of(ctx, job)
    alike = [
        other
        for other in others
        if other.ladder == ladder and (job == "season" or other.channel == channel)
    ]
    if job == "digest" and not alike and len(others) >= MAX_DIGESTS:
        raise Refusal(
            f"A server can have {MAX_DIGESTS} digests. `/board digest every:off` ends one."
        )
    number = alike[0].id if alike else ctx.next_id(Schedule)
    next_day = calendar.next_first_day(every, ctx.today).toordinal()
    return ctx.put(Schedule(number, job, every, ladder, channel, next_day, carry))


def next_day(schedule: Schedule) -> date:
    return date.fromordinal(schedule.next_day)


def due_at(ctx: Context, schedule: Schedule) -> int:
    return dates.start_of(next_day(schedule), ctx.zone)


def due_now(ctx: Context, job: Job) -> list[Schedule]:
    return [schedule for schedule in of(ctx, job) if due_at(ctx, schedule) <= ctx.now]


def follow(ctx: Context) -> None:
    """Keep the timers in step with the schedules and the server's time zone."""
    if Schedule in ctx.staged or Server in ctx.staged:
        set_timers(ctx)


def set_timers(ctx: Context) -> None:
    for job, kind in TIMERS.items():
        timer = ctx.get(Timer, kind, 0)
        due = min((due_at(ctx, schedule) for schedule in of(ctx, job)), default=None)
        if due is not None and (timer is None or timer.due != due):
            timers.set_for(ctx, kind, 0, due)
        elif due is None and timer:
            timers.cancel(ctx, kind, 0)
