"""`elobot run`, which starts the bot, its web pages and its housekeeping."""

import asyncio
import gc
import logging
import signal
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot import config
from bot.cli import starts
from bot.cli.common import Exit, Failure, exclusive, open_app
from bot.errors import Occupied, Refusal
from bot.store import backups, hosting, schema

if TYPE_CHECKING:
    from bot.client import Elobot

log = logging.getLogger("bot")

HOUSEKEEPING_INTERVAL = 60  # seconds
_TIMER_CHECK_INTERVAL = 5  # seconds
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@click.command()
def run() -> None:
    """Start the bot."""
    logging.basicConfig(
        level=logging.INFO, format="%(asctime)s %(levelname)-7s %(name)s: %(message)s"
    )
    # discord.py warns that it can't do voice, which this bot never does.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))
    # A replay on another thread then holds up the event loop for 1 ms at a time, not 5.
    sys.setswitchinterval(0.001)
    try:
        settings = config.load()
        with exclusive(settings.database):
            schema.migrate(settings.database)
            log.info("The database is %s", settings.database)
            token = _sign_in(settings)
            asyncio.run(_serve(settings, token))
    except KeyboardInterrupt:
        log.info("Stopping")
    except Occupied as error:
        raise Failure(error, Exit.UNAVAILABLE) from error
    except (Refusal, OSError) as error:
        raise Failure(error, Exit.CONFIG) from error


def _sign_in(settings: config.Settings) -> str:
    # This is imported here, so that the other commands start without Discord's libraries.
    from bot.cli import sign_in

    # Nothing needs finishing yet, so either signal ends the wait as Ctrl-C does.
    for stop_signal in _STOP_SIGNALS:
        signal.signal(stop_signal, signal.default_int_handler)
    return sign_in.accepted_token(settings.token)


async def _serve(settings: config.Settings, token: str) -> None:
    import discord

    from bot.cli import sign_in
    from bot.client import Elobot

    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for stop_signal in _STOP_SIGNALS:
        signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with (
        open_app(settings.database) as app,
        Elobot(app, settings.shard_count, settings.shard_ids) as bot,
        _web_pages(bot, settings.web),
    ):
        bot.http.connector = sign_in.connector()
        # Without this, each full collection pauses every server to go through the libraries.
        gc.freeze()
        running = asyncio.create_task(_connect(bot, settings, token))
        jobs = (stop.wait(), _keep_house(bot, settings.database), _follow_the_terminal(bot))
        others = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait([running, *others], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        except discord.LoginFailure:
            raise Refusal("Discord no longer accepts DISCORD_TOKEN. Start elobot again.") from None
        except (*sign_in.OUTAGES, discord.ConnectionClosed) as error:
            raise Failure(f"Can't reach Discord: {error}", Exit.UNAVAILABLE) from None
        finally:
            log.info("Stopping")
            await bot.close()
            for task in (running, *others):
                task.cancel()
            await asyncio.gather(running, *others, return_exceptions=True)


async def _connect(bot: "Elobot", settings: config.Settings, token: str) -> None:
    wait = starts.record(settings.database, time.time(), settings.shard_count or 1)
    if wait:
        log.warning("After several quick starts, waiting %.0f seconds before connecting", wait)
        await asyncio.sleep(wait)
    await bot.start(token)


@asynccontextmanager
async def _web_pages(bot: "Elobot", settings: config.Web | None) -> AsyncIterator[None]:
    if settings is None:
        yield
        return
    from bot.web.server import serving

    async with serving(bot.app, settings, bot.server_name) as port:
        bot.web_url = settings.url
        log.info("Serving %s on port %d of %s", settings.url, port, settings.host)
        yield


async def _follow_the_terminal(bot: "Elobot") -> None:
    """Keep looking for timers that another process has set, and for cards that it outdated."""
    while True:
        await asyncio.sleep(_TIMER_CHECK_INTERVAL)
        bot.timers.wake_at(bot.app.now)
        if bot.is_ready():
            bot.jobs.start(bot.outbox, bot.outbox.look)


async def _keep_house(bot: "Elobot", database: Path) -> None:
    """Back up daily, and drop stale previews."""
    while True:
        wait = HOUSEKEEPING_INTERVAL
        try:
            await bot.app.database.write(partial(hosting.drop_expired_drafts, now=bot.app.now))
            new_backup = await asyncio.to_thread(backups.daily, database, datetime.now(UTC))
            if new_backup:
                log.info("Backed up to %s", new_backup)
        except Exception:
            log.exception("Housekeeping failed, and will be tried again in an hour")
            wait = 3600
        await asyncio.sleep(wait)
