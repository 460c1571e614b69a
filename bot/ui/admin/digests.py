"""A digest's card, and the command that schedules it."""

from functools import partial
from typing import Literal

from bot.services.admin import digests
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.ladders import schedules
from bot.store.records import Every
from bot.text import day_text
from bot.ui.kit import access
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.reply import Reply, bold, escape, notice
from bot.ui.kit.timers import run_when_due
from bot.wording import stats, stories

Choice = Literal["week", "month", "off"]


async def schedule(call: Call, every: Choice, ladder: str | None) -> None:
    if every == "off":
        await call.write(digests.switch_off, ladder)
        await call.send(notice("That digest is switched off.", private=True))
        return
    await call.read(digests.require_right_to_schedule)
    why = access.obstacle_here(call.interaction)
    if why:
        await call.refuse(f"{why} Then I can post a digest.")
        return
    plan = await call.write(digests.switch_on, every, ladder)
    first = day_text(schedules.next_day(plan))
    text = f"A digest of {ladder or 'every game'} comes here each {every}, first on {first}."
    await call.send(notice(text, private=True))


def _card(every: Every, ctx: Context, topic: Topic) -> Reply:
    story = digests.story(ctx, every, topic)
    lines = [bold(stats.headline(story.stats))]
    lines += [f"{bold(label + ':')} {escape(text)}" for label, text in stories.news(story)]
    return Reply(stories.title(story), lines)


on_card(digests.KINDS["week"])(partial(_card, "week"))
on_card(digests.KINDS["month"])(partial(_card, "month"))
run_when_due(schedules.TIMERS["digest"], lambda ctx, _: digests.post_due(ctx))
