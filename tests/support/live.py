"""A simulated club's pages, served on loopback."""

import re
import socket
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp

from bot.config import Web
from bot.web.server import serving


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str


async def fetch(url, method="GET"):
    async with aiohttp.request(method, url, allow_redirects=False) as response:
        headers = {name: value for name, value in response.headers.items() if name != "Date"}
        return Answer(response.status, headers, await response.text())


def link_in(text):
    return re.search(r"http://127\.0\.0\.1:[\w/]+/[0-9a-f]{32}/", text)[0]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def switch_on(club):
    """Returns the link."""
    return link_in((await club.apply("board web")).text)


@asynccontextmanager
async def hosted(club, **options):
    """Yields the URL that the host set, which has a path."""
    bot, settings = club.simulation.bot, Web("http://127.0.0.1/elo", "127.0.0.1", 0)
    async with serving(bot.app, settings, bot.server_name, **options) as port:
        bot.web_url = f"http://127.0.0.1:{port}/elo"
        yield bot.web_url
