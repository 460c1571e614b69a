"""The live pages over HTTP, at `/KEY/ADDRESS`."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from aiohttp import web

from bot.config import Web
from bot.errors import Occupied
from bot.services.core.app import App
from bot.web import links
from bot.web.connections import BoundedServer
from bot.web.live import Clock, LivePages, NotReady, Titles, TooBusy

log = logging.getLogger(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # A proxy could otherwise serve a link that is switched off.
    "Server": "elobot",
}
_TRY_AGAIN = {"Retry-After": "5", "Refresh": "5"}  # Nobody reloads a television.
# Every wrong address gets this same page, so that it doesn't tell which links exist.
_DEAD_LINK = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>This link doesn't work</title>
<h1>This link doesn't work</h1>
<h2>Ask whoever runs your Discord server for a new link.</h2>
<p>It may have been replaced or switched off. A manager gets the current one with /board web.</p>
"""
_SHUTDOWN_TIMEOUT = 1  # seconds


@asynccontextmanager
async def serving(
    app: App, settings: Web, titles: Titles, clock: Clock = time.perf_counter
) -> AsyncIterator[int]:
    """Serve the live pages while the context is open, and yield the port."""
    pages = LivePages(app, titles, clock)
    prefix = unquote(urlsplit(settings.url).path)
    # aiohttp's logs quote requests, even malformed ones, and so would hold the links.
    silent = logging.getLogger(f"{__name__}.requests")
    silent.disabled = True

    async def answer(request: web.BaseRequest) -> web.Response:
        server.note_request(request.protocol)
        return await _answer(pages, prefix, request)

    server = BoundedServer(answer, access_log=None, logger=silent)
    runner = web.ServerRunner(server, shutdown_timeout=_SHUTDOWN_TIMEOUT)
    await runner.setup()
    try:
        await _listen(runner, settings)
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
        await pages.close()


async def _listen(runner: web.ServerRunner, settings: Web) -> None:
    try:
        await web.TCPSite(runner, settings.host, settings.port).start()
    except OSError as error:
        # Leave out the preface that asyncio puts before the cause.
        cause = str(error.strerror).rpartition(": ")[2].rpartition("] ")[2]
        raise Occupied(
            f"The web pages can't be served on port {settings.port} of {settings.host}: {cause}. "
            "Choose another address or port with ELOBOT_WEB_BIND."
        ) from error


async def _answer(pages: LivePages, prefix: str, request: web.BaseRequest) -> web.Response:
    if request.method not in ("GET", "HEAD"):
        return _status_response(HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"})
    # Some proxies pass the prefix on, and some take it off.
    path = request.path.removeprefix(f"{prefix}/").removeprefix("/")
    key, slash, address = path.partition("/")
    try:
        page = await pages.get(key, address or links.HOME)
    except TooBusy:
        return _status_response(HTTPStatus.TOO_MANY_REQUESTS, _TRY_AGAIN)
    except NotReady:
        return _status_response(HTTPStatus.SERVICE_UNAVAILABLE, _TRY_AGAIN)
    except Exception:
        log.exception("A web page failed")
        return _status_response(HTTPStatus.INTERNAL_SERVER_ERROR, _TRY_AGAIN)
    if page is None:
        status = HTTPStatus.NOT_FOUND
        return web.Response(
            status=status, text=_DEAD_LINK, content_type="text/html", headers=_HEADERS
        )
    if not slash:  # The page's relative links need a slash after the key.
        return _status_response(HTTPStatus.TEMPORARY_REDIRECT, {"Location": f"{key}/"})
    return web.Response(
        body=page.body, content_type=page.content_type, charset="utf-8", headers=_HEADERS
    )


def _status_response(status: HTTPStatus, headers: dict[str, str]) -> web.Response:
    return web.Response(status=status, text=f"{status.phrase}\n", headers=_HEADERS | headers)
