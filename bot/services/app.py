"""Running use cases: each reads one snapshot, and writes in one transaction or not at all."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.services import ledger
from bot.services.context import Actor, Context
from bot.services.forecasts import Forecasts
from bot.store.database import Connection, Database
from bot.store.queries import Store
from bot.store.records import Timer

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Context, P], T]


class App:
    def __init__(self, database: Database, clock: Callable[[], float], rng: Random) -> None:
        self.database = database
        self.on_new_deadline: Callable[[int], None] = lambda due: None
        self.forecasts = Forecasts()
        self._slow_lane = asyncio.Lock()
        self._clock, self._rng = clock, rng
        # A server's changes take turns, so a long replay holds up that server alone.
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def now(self) -> int:
        return int(self._clock())

    async def read(
        self, actor: Actor, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a use case off the event loop, and store nothing."""
        now = self.now
        return await self.database.read(
            lambda connection: use_case(self._context(connection, actor, now), *args, **kwargs)
        )

    async def read_slowly(
        self, actor: Actor, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`read` for long work, one job at a time, so that readers stay free for quick ones."""
        async with self._slow_lane:
            return await self.read(actor, use_case, *args, **kwargs)

    async def write(
        self, actor: Actor, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a use case, and commit what it staged with the ratings that follow from it."""

        def decide(ctx: Context) -> tuple[Context, T]:
            result = use_case(ctx, *args, **kwargs)
            ledger.plan(ctx)
            return ctx, result

        def commit(connection: Connection) -> None:
            ledger.commit(ctx, Store(connection, actor.server_id))

        def decide_and_commit(connection: Connection) -> tuple[Context, T]:
            fresh, result = decide(self._context(connection, actor, now))
            ledger.commit(fresh, fresh.snapshot)
            return fresh, result

        async with self._turns.setdefault(actor.server_id, asyncio.Lock()):
            ctx, result = await self.read(actor, decide)
            try:
                if ctx.staged:
                    await self.database.write(commit)
            except ledger.Conflict:
                # Another process is writing to this server, and could outrun any retry.
                now = self.now
                ctx, result = await self.database.write(decide_and_commit)
        if timers := ctx.changed(Timer):
            self.on_new_deadline(min(timer.due for timer in timers))
        return result

    def _context(self, connection: Connection, actor: Actor, now: int) -> Context:
        return Context(Store(connection, actor.server_id), actor, now, self._rng)
