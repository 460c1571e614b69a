"""The demo as a page in the browser, where the visitor plays on."""

import asyncio
import textwrap
from contextlib import suppress
from typing import Any

from simcord import SetupError
from simcord.preview import Preview

from bot.demo.server import Server

HOW_TO_SEND = (
    "**Your turn.** Type / below and pick a command from the list. Pick members from their list "
    "too, then send with the **arrow** on the right: a command that is typed out in full is only "
    "chat here. Ada has Manage Server."
)
# The line above the page's input doesn't shrink, so a longer one pushes the arrow off a phone.
_LINE = 40  # characters of description that fit 390 px
_BOLD = 1.3  # the width of each in the name before it
_TICK = 5  # seconds


async def prepare(server: Server) -> None:
    for command in server.env.backend.commands[None].values():
        _shorten(command, "/" + command["name"])
    # From the bot, because the page opens at the bot's last message.
    await server.env.bot.get_partial_messageable(server.channel.id).send(HOW_TO_SEND)


def _shorten(node: dict[str, Any], name: str) -> None:
    room = _LINE - round(_BOLD * len(name))
    node["description"] = textwrap.shorten(node["description"], max(room, 1), placeholder="…")
    for child in node.get("options") or []:
        is_subcommand = child["type"] in (1, 2)
        _shorten(child, f"{name} {child['name']}" if is_subcommand else child["name"])


async def keep_time(server: Server, page: Preview) -> None:
    """The simulated clock stands still unless it is moved, and cards are redrawn by a timer."""
    while True:
        await asyncio.sleep(_TICK)
        with suppress(SetupError, TimeoutError):  # it is busy with the visitor's last step
            requests = len(server.env.http_requests)
            await server.env.advance_time(_TICK)
            if len(server.env.http_requests) > requests:
                await page.refresh()
