"""The demo as a page in the browser, where the visitor plays on."""

import asyncio
import textwrap
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from simcord.preview import Preview

from bot.demo.server import SimulatedServer
from bot.services.core.timers import GATHERING

HOW_TO_SEND = (
    "**Your turn.** Type / below and pick a command from the list. Pick members from their list "
    "too, then send with the **arrow** on the right: a command that is typed out in full is only "
    "chat here. Ada has Manage Server. Against a guest, use /report ranking: `me > Eli`."
)
# The line above the page's input doesn't shrink, so a longer one pushes the arrow off a phone.
_LINE_LENGTH = 40  # characters of description that fit 390 px
_BOLD_WIDTH = 1.3  # characters of description that one bold character of the name displaces
_STEPS = ("click", "select", "modal_submit", "run_command")
_GUEST_HINT = "A guest? Use /report ranking"


async def prepare(server: SimulatedServer) -> None:
    """Fit the commands' descriptions to a phone, and post how to send a command."""
    for command in server.env.backend.commands[None].values():
        _shorten_descriptions(command, "/" + command["name"])
    # The bot sends this, because the page opens at the bot's last message.
    await server.env.bot.get_partial_messageable(server.channel.id).send(HOW_TO_SEND)


def _shorten_descriptions(node: dict[str, Any], name: str) -> None:
    room = _LINE_LENGTH - round(_BOLD_WIDTH * len(name))
    text = node["description"]
    if "For a guest, use /report" in text:
        text = _GUEST_HINT
    node["description"] = textwrap.shorten(text, max(room, 1), placeholder="…")
    for child in node.get("options") or []:
        is_subcommand = child["type"] in (1, 2)
        _shorten_descriptions(child, f"{name} {child['name']}" if is_subcommand else child["name"])


def keep_time(server: SimulatedServer, page: Preview) -> None:
    """Move the simulated clock within each of the visitor's steps, so that the two never collide.

    The simulator does one thing at a time, and refuses a step on a page that has changed under it.
    It has no hook for this, so its version is pinned.
    """
    take_step = page._action
    turn = asyncio.Lock()
    last_step = time.monotonic()

    async def step_in_time(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        nonlocal last_step
        async with turn:
            result = await take_step(context_id, body)
            if body.get("kind") in _STEPS:
                requests_before = len(server.env.http_requests)
                now = time.monotonic()
                with suppress(TimeoutError):
                    await server.env.advance_time(max(GATHERING, now - last_step))
                last_step = now
                if len(server.env.http_requests) > requests_before:
                    await page.refresh()
            return result

    page._action = step_in_time  # type: ignore[method-assign]
