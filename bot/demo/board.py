"""The demo's web pages, on a free port of this machine."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.client import Elobot
from bot.config import Web
from bot.demo.server import SimulatedServer
from bot.services.admin import web_links
from bot.services.core.context import Actor
from bot.services.ladders import previews
from bot.web.server import serving

_HOST = "127.0.0.1"


@asynccontextmanager
async def published(bot: Elobot, server: SimulatedServer) -> AsyncIterator[str]:
    """Publish the pages as if a manager had applied `/board web`, and yield their link."""
    async with serving(bot.app, Web(f"http://{_HOST}", _HOST, 0), bot.server_name) as port:
        bot.web_url = f"http://{_HOST}:{port}"
        host = Actor(server.guild.id, is_manager=True)
        await bot.app.write(host, previews.enact, web_links.Publish(), None)
        key = await bot.app.read(host, web_links.current_key)
        yield f"{bot.web_url}/{key}/"
