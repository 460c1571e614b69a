"""Starting a season, and announcing those that start by themselves."""

from typing import Literal

from bot.errors import Refusal
from bot.services.admin import season_changes
from bot.services.admin.season_changes import StartSeason
from bot.services.core.context import Context
from bot.services.ladders import schedules
from bot.services.people import announcements
from bot.ui.kit.call import Call
from bot.ui.kit.inputs.options import Completer
from bot.ui.kit.reply import escape, notice, prose
from bot.ui.kit.timers import run_when_due
from bot.ui.ladders.previews import propose
from bot.wording import summaries

Choice = Literal["month", "quarter", "year", "off"]

complete_ladder_or_every = Completer(season_changes.choices)


async def start(
    call: Call, name: str | None, carry: int, ladder: str | None, every: Choice | None
) -> None:
    if every != "off":
        await propose(call, StartSeason(name, carry, ladder, every))
    elif name:
        raise Refusal("`every:off` starts no season. Leave out `name`, or leave out `every`.")
    else:
        await call.write(season_changes.stop_schedule, ladder)
        text = f"Seasons no longer start by themselves on {ladder or 'any ladder'}."
        await call.send(notice(text, private=True))


def _start_due(ctx: Context, _: int) -> None:
    for channel, started in season_changes.start_due(ctx):
        summary = summaries.of(started)
        lines = [*map(escape, summary.lines), *map(prose, summary.hints)]
        announcements.make(ctx, summary.done, lines, channel=channel)


run_when_due(schedules.TIMERS["season"], _start_due)
