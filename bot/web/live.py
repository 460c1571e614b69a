"""The links that work, and their pages. A page is kept until its server's data changes."""

import asyncio
import math
from collections import OrderedDict, defaultdict
from collections.abc import Callable

from msgspec import Struct

from bot.services.core.app import App
from bot.store import hosting
from bot.web import site
from bot.web.site import Document

RATE = 250  # requests a second for each link, and as many at once after a quiet second
MOST_WAITING = 50  # pages of one server that are yet to be made
CACHE_BYTES = 32 * 2**20
_LISTING_LIFE = 1.0  # seconds before the links and versions are read again
# Pages expire, because Glicko-2's deviation grows with no change of data.
_PAGE_LIFE = 3600  # seconds

Clock = Callable[[], float]
# This looks up a server's name, which is None until Discord has given it.
Titles = Callable[[int], str | None]


class TooBusy(Exception):
    """The link has had too many requests, or too many of its pages are waiting to be made."""


class NotReady(Exception):
    """The bot is starting, or the server is in an outage."""


class _Edition(Struct, frozen=True):
    """All that a page depends on.

    An outdated edition is never asked for, and so it leaves the cache in time.
    """

    key: str  # A purged server counts its versions again, under another key.
    version: int
    period: int
    title: str
    address: str


class _Allowance:
    """A token bucket that limits one link's requests."""

    def __init__(self) -> None:
        self._tokens = 0.0
        self._refilled_at = -math.inf

    def spend(self, now: float) -> None:
        earned = (now - self._refilled_at) * RATE
        self._tokens = min(RATE, self._tokens + earned)
        self._refilled_at = now
        if self._tokens < 1:
            raise TooBusy
        self._tokens -= 1


class _Cache:
    """A cache of pages that drops, when full, the pages that were read longest ago."""

    def __init__(self) -> None:
        self._pages: OrderedDict[_Edition, Document] = OrderedDict()
        self._bytes = 0

    def get(self, edition: _Edition) -> Document | None:
        page = self._pages.get(edition)
        if page:
            self._pages.move_to_end(edition)
        return page

    def add(self, edition: _Edition, page: Document) -> None:
        self._pages[edition] = page
        self._bytes += len(page.body)
        while self._bytes > CACHE_BYTES:
            _, dropped = self._pages.popitem(last=False)
            self._bytes -= len(dropped.body)


class LivePages:
    def __init__(self, app: App, titles: Titles, clock: Clock) -> None:
        self._app = app
        self._titles = titles
        self._clock = clock
        self._links: dict[str, tuple[int, int]] = {}  # each key's server and version
        self._listed_at = -math.inf
        self._listing_lock = asyncio.Lock()
        self._allowances: defaultdict[int, _Allowance] = defaultdict(_Allowance)
        self._cache = _Cache()
        self._making: defaultdict[int, dict[_Edition, asyncio.Task[Document | None]]]
        self._making = defaultdict(dict)

    async def get(self, key: str, address: str) -> Document | None:
        """Return the page at a link's address, or None if the key or the address is wrong."""
        link = (await self._current_links()).get(key)
        if link is None:
            return None
        server, version = link
        self._allowances[server].spend(self._clock())
        title = self._titles(server)
        if not title:
            raise NotReady
        edition = _Edition(key, version, self._app.now // _PAGE_LIFE, title, address)
        cached = self._cache.get(edition)
        if cached:
            return cached
        return await asyncio.shield(self._task_for(server, edition))

    async def close(self) -> None:
        """Cancel the pages that are being made. Call this before the database closes."""
        tasks = [task for making in self._making.values() for task in making.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _current_links(self) -> dict[str, tuple[int, int]]:
        """Return the links that work, from the database, which the terminal writes too.

        The list is read again only when it is old, so no flood of guesses adds a query.
        """
        async with self._listing_lock:
            if self._clock() - self._listed_at >= _LISTING_LIFE:
                self._links = await self._app.database.read(hosting.web_links)
                self._listed_at = self._clock()
        return self._links

    def _task_for(self, server: int, edition: _Edition) -> asyncio.Task[Document | None]:
        """Return the task that makes a page, starting one if need be, so that it is made once."""
        making = self._making[server]
        if edition not in making:
            if len(making) >= MOST_WAITING:
                raise TooBusy
            making[edition] = asyncio.create_task(self._make(server, edition))
        return making[edition]

    async def _make(self, server: int, edition: _Edition) -> Document | None:
        try:
            page = await self._app.read_aside(
                site.visitor(server), site.render, edition.address, edition.title
            )
        finally:
            del self._making[server][edition]
        if page:
            self._cache.add(edition, page)
        return page
