"""Asking before a member is forgotten."""

from discord import ButtonStyle

from bot.services import privacy
from bot.ui.actions import action, button
from bot.ui.call import Call
from bot.ui.reply import CANCELLED, RED, Reply, notice


def question() -> Reply:
    lines = [
        "Your name and Discord id leave this server's data, and so do the names of guests linked "
        "to you. **This can't be undone.**",
        "",
        "Your games stay under a hidden, anonymous player, so nobody else's rating moves. A block "
        "stays too. Cards already posted keep your name, as do the host's backups "
        "until they age out.",
        "",
        "Against abuse, scorekeepers can still find your last week's reports, and they count "
        "towards your limits. That ends a week after the latest.",
    ]
    row = [button("Forget me", forget.id(), ButtonStyle.danger), button("Cancel", keep.id())]
    return Reply("Be forgotten here?", lines, colour=RED, rows=[row], private=True)


@action("privacy-forget")
async def forget(call: Call) -> None:
    await call.write(privacy.forget)
    await call.app.database.flush_journal()
    await call.update(notice("You are forgotten here. If you play again, you start afresh."))


@action("privacy-keep")
async def keep(call: Call) -> None:
    await call.update(CANCELLED)
