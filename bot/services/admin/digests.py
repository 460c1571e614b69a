"""Posting a digest whenever a week or a month ends. What it says is in `views/stories.py`."""

from datetime import date, timedelta
from typing import Literal

from bot.errors import NotFound
from bot.ids import OVERALL, LadderId
from bot.services.core import calendar, cards
from bot.services.core.cards import Topic
from bot.services.core.changes import Changes
from bot.services.core.context import Context
from bot.services.ladders import ladders, schedules
from bot.services.views import periods, stats, stories
from bot.services.views.stories import Story
from bot.store.records import Card, Every, Ladder, Schedule
from bot.values import replace

Interval = Literal["week", "month"]

# These are the kinds of card. Each has its ladder as subject, and its period's first day as part.
KINDS: dict[Every, str] = {"week": "week-digest", "month": "month-digest"}
_MOST_FOLLOWING = 12  # So many of the latest digests of each kind follow a correction.


def require_right_to_schedule(ctx: Context) -> None:
    ctx.require_manager("You need the Manage Server permission to schedule a digest.")


def switch_on(ctx: Context, every: Interval, which: str | None) -> Schedule:
    require_right_to_schedule(ctx)
    game = stats.game_meant(ctx, which)
    return schedules.put(
        ctx, "digest", every, ladders.ensure_stored(ctx, game).id if game else None
    )


def switch_off(ctx: Context, which: str | None) -> None:
    """End this channel's digest of a ladder, or with no ladder all its digests."""
    ctx.require_manager("You need the Manage Server permission to switch a digest off.")
    here = [plan for plan in schedules.of(ctx, "digest") if plan.channel == ctx.actor.channels[0]]
    if which:
        game = stats.game_meant(ctx, which)
        here = [plan for plan in here if stats.game_meant(ctx, plan.ladder) == game]
    if not here:
        raise NotFound("This channel has no such digest. `/settings show` lists them.")
    for schedule in here:
        ctx.delete(Schedule, schedule.id)


def post_due(ctx: Context) -> None:
    """Post the digests that are due. After a long stop, that is only of the latest period."""
    for schedule in schedules.due_now(ctx, "digest"):
        next_day = calendar.next_first_day(schedule.every, ctx.today)
        ctx.put(replace(schedule, next_day=next_day.toordinal()))
        if topic := _latest_with_plays(ctx, schedule):
            cards.post(ctx, topic, schedule.channel)


def _latest_with_plays(ctx: Context, schedule: Schedule) -> Topic | None:
    """Return the digest of the latest period that had plays, of those that are due."""
    every, game = schedule.every, stats.game_meant(ctx, schedule.ladder)
    first_day = calendar.first_day(every, ctx.today)
    while first_day >= schedules.next_day(schedule):
        first_day = calendar.first_day(every, first_day - timedelta(days=1))
        if stats.has_plays(ctx, periods.around(ctx, every, first_day), game):
            return Topic(KINDS[every], game.id if game else OVERALL, first_day.toordinal())
    return None


def story(ctx: Context, every: Every, topic: Topic) -> Story:
    period = periods.around(ctx, every, date.fromordinal(topic.part))
    return stories.of(ctx, period, stats.game_meant(ctx, LadderId(topic.subject)))


def follow(ctx: Context, changes: Changes) -> None:
    """Have digests drawn again when a match of their period, or an earlier one, changes."""
    versions = [match for change in changes.matches for match in (change.before, change.after)]
    earliest = min((match.at for match in versions if match), default=ctx.now)
    if earliest >= ctx.now:
        return
    every_ladder = [OVERALL, *(ladder.id for ladder in ctx.all(Ladder))]
    for every, kind in KINDS.items():
        latest = cards.of(ctx, kind, *every_ladder)[:_MOST_FOLLOWING]
        cards.mark_all_stale(
            ctx, [card for card in latest if _ends_at(ctx, every, card) > earliest]
        )


def _ends_at(ctx: Context, every: Every, card: Card) -> int:
    return periods.around(ctx, every, date.fromordinal(card.part)).end[0]
