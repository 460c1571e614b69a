"""Leaderboards that the bot keeps up to date in a channel."""

import logging
from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.services.admin import live_boards
from bot.services.core import ledger
from bot.services.core.context import Actor
from bot.store.records import LiveBoard
from bot.text import listing
from bot.ui.admin import roles
from bot.ui.kit.call import UNREACHABLE, Call, Host
from bot.ui.kit.mentions import tappable
from bot.ui.kit.reply import Reply, notice
from bot.ui.kit.timers import on_timer
from bot.ui.views import leaderboards
from bot.values import replace

log = logging.getLogger(__name__)

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
}


def lacking(permissions: discord.Permissions) -> list[str]:
    return [label for name, label in NEEDED.items() if not getattr(permissions, name)]


async def post(call: Call, ladder: str | None) -> None:
    page, channel = await call.read(live_boards.new_board, ladder), call.interaction.channel
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel):
        raise Refusal("A live board needs an ordinary channel: threads close when they go quiet.")
    if missing := lacking(call.interaction.app_permissions):
        raise Refusal(f"To keep a board here I need {listing(missing)} in this channel.")
    card = tappable(leaderboards.live_card(page), call.host.command_mentions)
    message = await channel.send(**card.as_new())
    old = await call.write(
        live_boards.add_board,
        ladder,
        LiveBoard(channel.id, page.ladder.id, message.id, card.digest),
    )
    await call.send(
        notice("Posted. It follows the ratings from now on; pin it if you like.", private=True)
    )
    await _delete(call, old)


async def remove(call: Call, ladder: str | None) -> None:
    board = await call.write(live_boards.remove_board, ladder)
    await call.send(notice("The live board is removed.", private=True))
    await _delete(call, board)


@on_timer(ledger.REFRESH)
async def _follow_the_ratings(host: Host, server: int, _: int) -> None:
    guild = host.get_guild(server)
    if guild is None or guild.unavailable:
        return  # its return starts a refresh
    try:
        await refresh(host, guild)
    finally:
        await roles.sync(host.app, guild)


async def refresh(host: Host, guild: discord.Guild) -> None:
    app, actor, failure = host.app, Actor(guild.id), None
    for board, page in await app.read(actor, live_boards.live_boards):
        card = tappable(leaderboards.live_card(page), host.command_mentions)
        if card.digest != board.shown:
            try:
                await app.write(
                    actor, live_boards.note_board, board, await _edit(guild, board, card)
                )
            except UNREACHABLE as error:
                failure = error  # the other boards needn't wait for this one
    if failure:
        raise failure


async def _edit(guild: discord.Guild, board: LiveBoard, card: Reply) -> LiveBoard | None:
    """Returns what the board's record becomes."""
    channel = guild.get_channel(board.channel)
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel):
        return None
    try:
        await channel.get_partial_message(board.message).edit(**card.as_edit())
    except discord.NotFound:
        return None
    except discord.Forbidden:
        log.warning("A board in server %s waits until the bot's permissions change", guild.id)
        return replace(board, paused=True)
    return replace(board, shown=card.digest)


async def _delete(call: Call, board: LiveBoard | None) -> None:
    if board:
        channel = call.interaction.client.get_partial_messageable(board.channel)
        with suppress(*UNREACHABLE):
            await channel.get_partial_message(board.message).delete()
