"""Help: the three main commands, and a menu that reaches the rest."""

from typing import cast

from discord import app_commands
from discord.ext import commands

from bot.errors import Outdated
from bot.ui.kit.actions import action, menu, values
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply
from bot.ui.reporting.report_form import report_button

_BASICS = [
    "**Played a game?**",
    "`/report win opponent:@Ben`",
    "Or press **Report a game**, which also takes teams, guests and scores.",
    "",
    "**About to play?**",
    "`/expected opponent:@Ben`",
    "Shows the odds, and the points at stake.",
    "",
    "**Who is on top?**",
    "`/leaderboard`",
    "",
    "No sign-up. Beating someone stronger earns more, and any mistake can be undone.",
]


def card(call: Call, topic: str | None = None) -> Reply:
    """Return the basics, or one topic. Each cog is a topic, so no command can be left out."""
    cogs = cast(commands.Bot, call.interaction.client).cogs
    rows = [[menu("More commands…", show.id(), [(name, name) for name in sorted(cogs)], [topic])]]
    if topic is None:
        rows.insert(0, [report_button()])
        return Reply("Elo ratings for any game", _BASICS, rows=rows, private=True)
    if topic not in cogs:
        raise Outdated("That topic is gone. Run `/help` again.")
    lines = [cogs[topic].description, ""]
    for command in cogs[topic].walk_app_commands():
        if isinstance(command, app_commands.Command):
            lines.append(f"`/{command.qualified_name}` {command.description}")
    return Reply(topic, lines, rows=rows, private=True)


@action("help")
async def show(call: Call) -> None:
    await call.update(card(call, next(iter(values(call)), None)))
