"""Running use cases: each reads one snapshot, and writes in one transaction or not at all."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.services.core import ledger
from bot.services.core.context import Actor, Context, TournamentEffects
from bot.store.database import Connection, Database, LongWork, quick_budget
from bot.store.snapshot import Snapshot

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Context, P], T]


class App:
    def __init__(
        self,
        database: Database,
        clock: Callable[[], float],
        rng: Random,
        follow: Callable[[Context], None],
        tournament_effects: TournamentEffects,
    ) -> None:
        self.database = database
        self._follow = follow
        self._tournament_effects = tournament_effects
        self._clock = clock
        self._rng = rng
        self.after_commit: Callable[[Context], None] = lambda ctx: None
        # A server's changes take turns, so a long replay holds up that server alone.
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def now(self) -> int:
        return int(self._clock())

    async def read(
        self, actor: Actor, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a use case off the event loop, and store nothing."""

        async def keep(ctx: Context, result: T) -> T:
            return result

        return await self._run(actor, lambda ctx: use_case(ctx, *args, **kwargs), keep)

    async def read_aside(
        self, actor: Actor, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a read for a visitor to the web pages, in a lane where no command waits."""

        def job(connection: Connection) -> T:
            return use_case(self._context(connection, actor, in_long_lane=True), *args, **kwargs)

        database = self.database
        return await database.visitors_lane.run(actor.server_id, lambda: database.read_in_turn(job))

    async def write(
        self, actor: Actor, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a use case, and commit what it staged with the ratings that follow from it."""

        def decide(ctx: Context) -> T:
            result = use_case(ctx, *args, **kwargs)
            self._follow(ctx)
            ledger.conclude(ctx)
            return result

        def decide_and_commit(connection: Connection) -> tuple[Context, T]:
            ctx = self._context(connection, actor, in_long_lane=True)
            result = decide(ctx)
            ledger.commit(ctx, Snapshot(connection, actor.server_id))
            return ctx, result

        async def commit(ctx: Context, result: T) -> T:
            try:
                if ctx.staged:
                    await self.database.write(
                        lambda connection: ledger.commit(ctx, Snapshot(connection, actor.server_id))
                    )
            except ledger.Conflict:
                # Another process is writing to this server, and could outrun any retry.
                ctx, result = await self.database.write(decide_and_commit)
            self.after_commit(ctx)
            ctx.discard()  # A database thread holds on to its last job until the next has ended.
            return result

        async with self._turns.setdefault(actor.server_id, asyncio.Lock()):
            return await self._run(actor, decide, commit)

    async def write_bookkeeping(
        self, actor: Actor, use_case: UseCase[P, None], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Store a small record of what the bot has done, without running the followers.

        It doesn't wait for the disk. If a power cut loses it, that work is only looked at again.
        """

        def job(connection: Connection) -> Context:
            ctx = self._context(connection, actor, in_long_lane=True)
            use_case(ctx, *args, **kwargs)
            ledger.write_staged(ctx, ctx.snapshot)
            return ctx

        async with self._turns.setdefault(actor.server_id, asyncio.Lock()):
            self.after_commit(await self.database.write(job, is_durable=False))

    async def _run(
        self,
        actor: Actor,
        decide: Callable[[Context], T],
        finish: Callable[[Context, T], Awaitable[T]],
    ) -> T:
        """Run a use case as quick work, and if it proves long, again in the long lane."""

        def quickly(connection: Connection) -> tuple[Context, T]:
            with quick_budget(connection):
                ctx = self._context(connection, actor, in_long_lane=False)
                return ctx, decide(ctx)

        def at_length(connection: Connection) -> tuple[Context, T]:
            ctx = self._context(connection, actor, in_long_lane=True)
            return ctx, decide(ctx)

        async def long_work() -> T:
            return await finish(*await self.database.read_in_turn(at_length))

        with suppress(LongWork):
            return await finish(*await self.database.read(quickly, actor.server_id))
        return await self.database.long_lane.run(actor.server_id, long_work)

    def _context(self, connection: Connection, actor: Actor, *, in_long_lane: bool) -> Context:
        snapshot = Snapshot(connection, actor.server_id, known={})
        return Context(
            snapshot,
            actor,
            self.now,
            self._rng,
            self._tournament_effects,
            in_long_lane=in_long_lane,
        )
