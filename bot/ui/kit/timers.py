"""Running the timers. Their deadlines are in the database; this only wakes up for the next one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from bot.services.core import timers
from bot.services.core.app import UseCase
from bot.services.core.context import Actor, Context
from bot.store import hosting
from bot.store.records import Timer
from bot.ui.kit.call import UNREACHABLE, Host
from bot.ui.kit.registry import Registry

log = logging.getLogger(__name__)

# A handler is given the server's id and the timer's subject, which is the kind of id that the
# handler names. If it raises, it is tried again later.
TimerHandler = Callable[[Host, int, Any], Awaitable[object]]

Sleep = Callable[[float], Awaitable[None]]

on_timer = Registry[TimerHandler]("timers")
_AFTER_ERROR = 60  # seconds


def run_when_due(kind: str, use_case: UseCase[[Any], object]) -> None:
    """Register a use case for a timer that needs nothing of Discord."""
    on_timer(kind)(lambda host, server, subject: host.app.write(Actor(server), use_case, subject))


class Timers:
    def __init__(self, host: Host, sleep: Sleep) -> None:
        self._host = host
        self._app = host.app
        self._sleep = sleep
        self._alarm: tuple[int, asyncio.Task[None]] | None = None
        # After the database fails, a server's timers of one kind rest until this time.
        self._resting: dict[tuple[int, str], int] = {}

    def follow(self, ctx: Context) -> None:
        """Set the alarm for any timers that a commit has changed."""
        changed = ctx.changed(Timer)
        if changed:
            self.wake_at(min(timer.due for timer in changed))

    def wake_at(self, due: int) -> None:
        delay = due - self._app.now
        if delay <= 0:
            self._host.jobs.start(object(), self._start_what_is_due)
        elif self._alarm is None or due < self._alarm[0]:
            self._clear_alarm()
            self._alarm = due, asyncio.create_task(self._ring_after(delay))

    async def stop(self) -> None:
        await self._host.jobs.stop()
        self._clear_alarm()

    def _clear_alarm(self) -> None:
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = None

    async def _ring_after(self, delay: int) -> None:
        await self._sleep(delay)
        self._alarm = None
        self._host.jobs.start(object(), self._start_what_is_due)

    async def _start_what_is_due(self) -> None:
        if not self._host.is_ready():
            return  # The client wakes this once it knows its servers.
        now = self._app.now
        due, deadline = await self._app.database.read(
            lambda connection: (
                hosting.timers_due(connection, now),
                hosting.next_deadline(connection, now),
            )
        )
        if deadline:
            self.wake_at(deadline)
        for key in due:
            if self._resting.get(key, 0) > now:
                self.wake_at(self._resting[key])
            else:
                self._host.jobs.start(key, partial(self._serve, *key))

    async def _serve(self, server: int, kind: str) -> None:
        actor = Actor(server)
        again = self._app.now
        try:
            for timer in await self._app.read(actor, timers.due_now, kind):
                succeeded = await self._handle(server, timer)
                await self._app.write_bookkeeping(actor, timers.finish, timer, succeeded)
            self._resting.pop((server, kind), None)
        except Exception:
            log.exception("The timers of server %s failed, and will be tried again", server)
            again = self._resting[server, kind] = self._app.now + _AFTER_ERROR
        self.wake_at(again)  # Others may have fallen due meanwhile.

    async def _handle(self, server: int, timer: Timer) -> bool:
        try:
            await on_timer[timer.kind](self._host, server, timer.subject)
        except UNREACHABLE as error:
            log.warning("Discord failed a %s of server %s: %s", timer.kind, server, error)
        except Exception:
            log.exception("A %s of server %s failed", timer.kind, server)
        else:
            return True
        return False
