"""The card with which the bot greets a server that has just invited it."""

from dataclasses import replace

import discord

from bot.services.admin import invitations
from bot.services.core.app import App
from bot.services.core.cards import Topic
from bot.services.core.context import Actor, Context
from bot.services.views import browsing
from bot.store.records import WELCOME
from bot.ui.kit import access
from bot.ui.kit.actions import button, lasting_action
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.reply import Reply
from bot.ui.reporting.report_form import report_button
from bot.ui.views import leaderboards

_LINES = [
    "**Played a game? Press Report a game.** There is no sign-up, and any mistake can be undone.",
    "",
    "`/report win` records a win over someone.",
    "`/expected` shows the odds before you play.",
    "`/leaderboard` shows who is on top.",
    "",
    "Managers: `/settings timezone` sets when a day ends, `/import` brings in past results, and "
    "`/board digest` posts each week's news.",
]


async def greet(app: App, guild: discord.Guild) -> None:
    """Have the welcome posted in the system channel, if the bot may write there."""
    channel = guild.system_channel
    if channel and not access.lacking(channel, channel.permissions_for(guild.me)):
        await app.write(Actor(guild.id), invitations.welcome, channel.id)


@on_card(WELCOME)
def _card(ctx: Context, topic: Topic) -> Reply:
    row = [report_button(), button("Leaderboard", show_board.id())]
    return Reply("Elo ratings for any game", _LINES, rows=[row])


@lasting_action("welcome-board")
async def show_board(call: Call) -> None:
    board = leaderboards.card(await call.read(browsing.view, None))
    await call.send(replace(board, private=True))
