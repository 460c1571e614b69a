"""Keeping visitors' connections few, since they share the process's open files with the bot."""

import asyncio
from typing import Any

from aiohttp import web

MAX_CONNECTIONS = 200  # a process usually has 1,024 open files
IDLE_LIMIT = 30  # seconds from a connection's start, or its latest request


class BoundedServer(web.Server):
    """When it is full, the connection that has been quiet for longest makes room."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._quiet: dict[object, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(self._quiet) >= MAX_CONNECTIONS:
            self._drop(next(iter(self._quiet)))
        self._watch(handler, transport)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._drop(handler)

    def note_request(self, handler: web.RequestHandler) -> None:
        if watched := self._quiet.pop(handler, None):
            watched[1].cancel()
            self._watch(handler, watched[0])

    def _watch(self, handler: object, transport: asyncio.Transport) -> None:
        alarm = asyncio.get_running_loop().call_later(IDLE_LIMIT, self._drop, handler)
        self._quiet[handler] = transport, alarm

    def _drop(self, handler: object) -> None:
        if watched := self._quiet.pop(handler, None):
            watched[1].cancel()
            watched[0].abort()
