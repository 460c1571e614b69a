"""Asking before a member is forgotten."""

from discord import ButtonStyle

from bot.services.admin.personal_data import privacy
from bot.services.core.context import Actor
from bot.services.people import traces
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call, Host
from bot.ui.kit.reply import CANCELLED, RED, Reply, notice
from bot.ui.kit.timers import on_timer, run_when_due


def question() -> Reply:
    lines = [
        "Your name and Discord id leave this server's data, and so do the names of guests linked "
        "to you. **This can't be undone.**",
        "",
        "Your games stay under a hidden, anonymous player, so nobody else's rating moves. A block "
        "stays too. Results and corrections lose your name. Answers to lookups keep it, as do the "
        "host's backups until they age out.",
        "",
        "Against abuse, scorekeepers can still find your last week's reports, and they count "
        "towards your limits. That ends a week after the latest.",
    ]
    row = [button("Forget me", forget.id(), ButtonStyle.danger), button("Cancel", keep.id())]
    return Reply("Be forgotten here?", lines, colour=RED, rows=[row], private=True)


@action("privacy-forget")
async def forget(call: Call) -> None:
    await call.write(privacy.forget)
    text = "You are forgotten here. If you play again, you start afresh."
    if not await call.app.database.flush_journal():
        text += " The last trace leaves the host's disk once a read that is under way has ended."
    await call.update(notice(text))


@on_timer(privacy.FLUSH)
async def _flush_journal(host: Host, server: int, _: int) -> None:
    database = host.app.database
    # This waits in the long lane, or one long read after another could keep the log for ever.
    if not await database.long_lane.run(server, database.flush_journal):
        await host.app.write(Actor(server), privacy.flush_later)


@action("privacy-keep")
async def keep(call: Call) -> None:
    await call.update(CANCELLED)


run_when_due(traces.EXPIRY, traces.erase)
