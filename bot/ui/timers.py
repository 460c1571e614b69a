"""Background work. Its deadlines are in the database; this only wakes up for the next one."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.errors import Outdated
from bot.services import nights, recaps, upkeep
from bot.services.app import App
from bot.services.context import Actor
from bot.store import hosting
from bot.store.records import Night
from bot.ui import live_boards, night_cards, roles
from bot.ui.call import UNREACHABLE
from bot.ui.charts import Studio
from bot.ui.nights import card as panel_card
from bot.ui.nights import replace_panel

log = logging.getLogger(__name__)

_AFTER_ERROR = 60  # seconds
_SERVERS_AT_ONCE = 4


class Timers:
    def __init__(self, client: discord.Client, app: App, studio: Studio) -> None:
        self._client, self._app, self._studio = client, app, studio
        self._jobs: dict[Hashable, asyncio.Task[None]] = {}
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None
        self._resting: dict[int, int] = {}  # servers whose work failed, and until when they rest
        self._turns = asyncio.Semaphore(_SERVERS_AT_ONCE)
        self._stopped = False
        app.on_new_deadline = self.wake_at

    def wake_at(self, due: int) -> None:
        if self._stopped or (self._alarm and self._alarm[0] <= due):
            return
        if self._alarm:
            self._alarm[1].cancel()
        delay = max(0, due - self._app.now)
        self._alarm = due, asyncio.get_running_loop().call_later(delay, self._ring)

    def catch_up_forecast(self, server: int, ladder: int) -> None:
        async def catch_up() -> None:
            while not await self._app.read_slowly(
                Actor(server), self._app.forecasts.catch_up, ladder
            ):
                pass

        self._start((server, ladder), catch_up)

    def redraw_panel(self, server: int, night: int) -> None:
        async def redraw() -> None:
            with suppress(Outdated):  # the night has ended
                panel = await self._app.read(Actor(server), nights.panel, night)
                await replace_panel(self._client, panel.night, panel_card(panel))

        self._start(object(), redraw)

    async def stop(self) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm[1].cancel()
        for job in self._jobs.values():
            job.cancel()
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)

    def _ring(self) -> None:
        self._alarm = None
        self._start(object(), self._start_what_is_due)

    def _start(self, key: Hashable, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run a job unless it is running. Its failure is logged, and stops nothing else."""

        async def guarded() -> None:
            try:
                await job()
            except Exception:
                log.exception("Background work failed, and will be tried again")
                self.wake_at(self._app.now + _AFTER_ERROR)
            finally:
                del self._jobs[key]

        if key not in self._jobs and not self._stopped:
            self._jobs[key] = asyncio.create_task(guarded())

    async def _start_what_is_due(self) -> None:
        if not self._client.is_ready():
            return  # the client wakes this once it knows its servers
        for server, deadline in (await self._app.database.read(hosting.deadlines)).items():
            due = max(deadline, self._resting.get(server, 0))
            if due > self._app.now:
                self.wake_at(due)
            else:
                self._start(server, partial(self._serve, server))

    async def _serve(self, server: int) -> None:
        actor = Actor(server)
        async with self._turns:
            self._resting[server] = self._app.now + _AFTER_ERROR
            for night in await self._app.write(actor, nights.end_forgotten):
                await self._post_recap(actor, night)
            if refresh := await self._app.read(actor, upkeep.due_refresh):
                await self._app.write(
                    actor, upkeep.finish_refresh, refresh, await self._refresh(server)
                )
            del self._resting[server]
        self.wake_at(self._app.now)  # for this server's other deadlines

    async def _refresh(self, server: int) -> bool:
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable:
            return True  # its return starts a refresh
        succeeded = True
        for job in (live_boards.refresh, roles.sync):
            try:
                await job(self._app, guild)
            except UNREACHABLE as error:
                log.warning("Discord failed a refresh of server %s: %s", server, error)
                succeeded = False
        return succeeded

    async def _post_recap(self, actor: Actor, night: Night) -> None:
        guild = self._client.get_guild(actor.server_id)
        channel = guild.get_channel_or_thread(night.channel) if guild else None
        if guild and isinstance(channel, discord.abc.Messageable):
            studio = self._studio if channel.permissions_for(guild.me).attach_files else None
            recap = await night_cards.recap(
                await self._app.read(actor, recaps.recap, night.id), studio
            )
            try:
                await channel.send(**recap.as_new())
            except UNREACHABLE as error:
                log.warning("Could not post a recap in server %s: %s", guild.id, error)
        await replace_panel(self._client, night, night_cards.ENDED)
