"""Before the bot starts: reaching Discord, with a token that it accepts."""

import asyncio
import logging
import os
import re
import ssl
import sys
import time
from functools import cache

import aiohttp
import certifi
import click
import discord
from discord.http import HTTPClient

from bot import config
from bot.errors import Refusal

log = logging.getLogger("bot")

OUTAGES = (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound)
_LONGEST_WAIT = 60  # seconds between tries during an outage
_WHERE_TO_GET_ONE = (
    "Get one at https://discord.com/developers/applications, under Bot > Reset Token."
)


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(ssl=_tls(), limit=0)  # discord.py's own has no limit either.


@cache
def _tls() -> ssl.SSLContext:
    """Trust certifi's root certificates too, since python.org's Python on a Mac has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def accepted_token(configured_token: str | None) -> str:
    """Return the configured token if Discord accepts it, or else ask for one at a terminal."""
    if configured_token is None:
        problem = "There is no DISCORD_TOKEN."
    else:
        token_problem = _problem_with(configured_token)
        if token_problem is None:
            return configured_token
        problem = token_problem

    # The variable overrides the file, so saving another token there wouldn't help.
    if os.environ.get("DISCORD_TOKEN"):
        raise Refusal(
            f"{problem} {_WHERE_TO_GET_ONE} Then change that environment variable. "
            "Docker takes it from the .env beside compose.yaml."
        )
    env_file = config.ENV_FILE.resolve()
    if not sys.stdin.isatty():
        raise Refusal(
            f"{problem} {_WHERE_TO_GET_ONE} "
            f"Then put the line DISCORD_TOKEN=your-token in {env_file}, and start elobot again."
        )

    click.echo(
        f"{problem} {_WHERE_TO_GET_ONE}\n"
        f"If you can't type here, put the line DISCORD_TOKEN=your-token in {env_file}, "
        "and start elobot again."
    )
    token = _ask_until_accepted()
    click.echo(f"Discord accepted it. Save it in {env_file}? Type y or n, and press Enter.")
    if click.confirm("", default=True, show_default=False, prompt_suffix=""):
        config.save_token(token)
    return token


def _ask_until_accepted() -> str:
    while True:
        # Each prompt is a whole line, since a hosting panel's console shows nothing less.
        click.echo("Paste the token and press Enter. It isn't shown as you paste.")
        pasted: str = click.prompt("", hide_input=True, prompt_suffix="")
        token = pasted.strip().removeprefix("DISCORD_TOKEN=")
        problem = _problem_with(token)
        if problem is None:
            return token
        click.echo(f"{problem} {_WHERE_TO_GET_ONE}")


def _problem_with(token: str) -> str | None:
    """Say what is wrong with a token, if anything is. This waits for an outage to end."""
    if not re.fullmatch(r"[!-~]+", token):
        return "That token has spaces or odd characters, so it isn't one."
    wait = 1
    while True:
        try:
            asyncio.run(_try_token(token))
            return None
        except discord.LoginFailure:
            return "Discord rejected that token."
        except OUTAGES as error:
            log.warning("Can't reach Discord, and will try again in %d s: %s", wait, error)
        time.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT)


async def _try_token(token: str) -> None:
    """Try a token with two requests. Neither counts towards Discord's daily connection limit."""
    client = HTTPClient(asyncio.get_running_loop(), connector())
    try:
        await client.static_login(token)
        await client.get_bot_gateway()
    finally:
        await client.close()
