"""Leaderboards that the bot keeps up to date in a channel."""

from dataclasses import replace

import discord

from bot.errors import Refusal
from bot.ids import LadderId
from bot.services.admin import live_boards
from bot.services.core import ledger
from bot.services.core.cards import Topic
from bot.services.core.context import Actor, Context
from bot.services.ladders import ladders
from bot.services.play import challenge_requests
from bot.services.views import browsing
from bot.store.records import BOARD
from bot.ui.admin import roles
from bot.ui.kit import access
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call, Host
from bot.ui.kit.drawing import on_card
from bot.ui.kit.reply import Reply, notice
from bot.ui.kit.timers import on_timer
from bot.ui.play import challenges
from bot.ui.views import leaderboards, profiles


async def post(call: Call, ladder: str | None) -> None:
    await call.read(live_boards.require_right_to_post)
    if isinstance(call.interaction.channel, discord.Thread):
        raise Refusal("A live board needs an ordinary channel: threads close when they go quiet.")
    why = access.obstacle_here(call.interaction)
    if why:
        await call.refuse(f"{why} Then I can keep a board.")
        return
    await call.write(live_boards.add, ladder)
    await call.send(
        notice("The board follows the ratings from now on. Pin it if you like.", private=True)
    )


async def remove(call: Call, ladder: str | None) -> None:
    await call.write(live_boards.remove, ladder)
    await call.send(notice("The live board is removed.", private=True))


@on_card(BOARD)
def _board(ctx: Context, topic: Topic) -> Reply:
    """Draw a live board. Its buttons answer in other messages, so that it stays put."""
    page = live_boards.page(ctx, LadderId(topic.subject))
    ladder, table = page.ladder.id, leaderboards.table(page)
    playing = [leaderboards.button_to_report(page), button("Find a game", find_game.id(ladder))]
    looking = [
        button("My rating", show_rating.id(ladder)),
        button("My rank and the full list", browse.id(ladder)),
    ]
    rows = [playing, looking] if leaderboards.takes_reports(page) else [looking]
    return replace(table, footer=f"Live · {table.footer}", rows=rows, is_awaited=True)


@action("board-find-game")
async def find_game(call: Call, ladder: LadderId) -> None:
    await challenges.submit(call, await call.read(challenge_requests.from_board, ladder))


@action("board-rating")
async def show_rating(call: Call, ladder: LadderId) -> None:
    name = (await call.read(ladders.resolve, ladder)).name
    await profiles.send_profile(call, None, name, private=True)


@action("board-browse")
async def browse(call: Call, ladder: LadderId) -> None:
    board = leaderboards.card(await call.read(browsing.view, ladder))
    await call.send(replace(board, private=True))


@on_timer(ledger.REFRESH)
async def _follow_the_ratings(host: Host, server: int, _: int) -> None:
    await host.app.write_bookkeeping(Actor(server), live_boards.outdate)
    guild = host.get_guild(server)
    if guild and not guild.unavailable:  # A server that is away starts a refresh when it returns.
        await roles.sync(host, guild)
