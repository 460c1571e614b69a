"""Sharing something scarce between servers."""

import asyncio
import heapq
import time
from collections.abc import Callable, Coroutine
from itertools import count
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Lane:
    """Runs a few jobs at once, and only one of any server.

    The next to start is that of the server which has had the least time lately (start-time fair
    queueing), so a quiet server waits for one job to end, however many the busy ones have sent.
    """

    def __init__(self, width: int) -> None:
        self._free = width
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._clock = 0.0  # This counts seconds of service, and is no time of day.
        self._served_until: dict[int, float] = {}

    async def run(self, server: int, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Wait for a turn, and run a job.

        Once begun, a job keeps its place to its end, even if its caller is cancelled.
        """
        queue = self._queues.setdefault(server, asyncio.Lock())
        await queue.acquire()
        start = max(self._clock, self._served_until.get(server, 0))
        try:
            await self._enter(start)
        except asyncio.CancelledError:
            queue.release()
            raise
        began = time.perf_counter()

        def leave(_: object) -> None:
            self._served_until[server] = start + time.perf_counter() - began
            queue.release()
            self._pass_on()

        task = asyncio.create_task(job())
        task.add_done_callback(leave)
        return await asyncio.shield(task)

    async def _enter(self, start: float) -> None:
        if self._free:
            self._free -= 1
        else:
            place = asyncio.get_running_loop().create_future()
            heapq.heappush(self._waiting, (start, next(self._arrivals), place))
            try:
                await place
            except asyncio.CancelledError:
                if not place.cancelled():
                    self._pass_on()
                raise
        self._clock = max(self._clock, start)

    def _pass_on(self) -> None:
        while self._waiting:
            place = heapq.heappop(self._waiting)[-1]
            if not place.cancelled():
                place.set_result(None)
                return
        self._free += 1
