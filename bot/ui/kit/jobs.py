"""Tasks that go on after the interaction that began them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

log = logging.getLogger(__name__)


class Jobs:
    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._is_stopped = False

    def start(self, key: Hashable, job: Callable[[], Awaitable[None]]) -> None:
        """Run a job unless it is running. Its failure is logged, and stops nothing else."""

        async def guarded() -> None:
            try:
                await job()
            except Exception:
                log.exception("Background work failed")
            finally:
                del self._running[key]

        if key not in self._running and not self._is_stopped:
            self._running[key] = asyncio.create_task(guarded())

    async def stop(self) -> None:
        self._is_stopped = True
        for job in self._running.values():
            job.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
