"""Drawing charts for replies."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from bot.charts.pictures import Drawing, render
from bot.lanes import Lane
from bot.ui.kit.reply import Upload

MAX_WAITING = 10  # Past this many in one server, its replies go without their chart.


class Studio:
    """A thread that draws one chart at a time, since matplotlib isn't safe on two threads."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "charts")
        self._lane = Lane(1)
        self._waiting: Counter[int] = Counter()

    async def draw(
        self, server: int, drawing: Drawing, alt_text: str, height: float = 3.2
    ) -> list[Upload]:
        async def on_its_thread() -> bytes:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, render, drawing, height)

        if self._waiting[server] >= MAX_WAITING:
            return []
        self._waiting[server] += 1
        try:
            png = await self._lane.run(server, on_its_thread)
        finally:
            self._waiting[server] -= 1
        return [Upload("chart.png", png, alt_text)]

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
