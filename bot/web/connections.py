"""A limit on visitors' connections, which share the process's open files with the bot."""

import asyncio
from typing import Any

from aiohttp import web

MAX_CONNECTIONS = 200  # a process usually has 1,024 open files
IDLE_LIMIT = 30  # seconds from a connection's start, or its latest request


class BoundedServer(web.Server):
    """A web server that makes room, when full, by dropping the connection quiet for longest."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The connection that has been quiet for longest comes first.
        self._watched: dict[object, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(self._watched) >= MAX_CONNECTIONS:
            self._drop(next(iter(self._watched)))
        self._watch(handler, transport)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._drop(handler)

    def note_request(self, handler: web.RequestHandler) -> None:
        """Restart a connection's idle time, and make it the last to be dropped."""
        if handler in self._watched:
            transport, alarm = self._watched.pop(handler)
            alarm.cancel()
            self._watch(handler, transport)

    def _watch(self, handler: object, transport: asyncio.Transport) -> None:
        alarm = asyncio.get_running_loop().call_later(IDLE_LIMIT, self._drop, handler)
        self._watched[handler] = transport, alarm

    def _drop(self, handler: object) -> None:
        if handler in self._watched:
            transport, alarm = self._watched.pop(handler)
            alarm.cancel()
            transport.abort()
