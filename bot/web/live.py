"""Which links work, and their pages: each made once, and kept until its server's data changes."""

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
_LISTING_LIFE = 1.0  # seconds for which links and versions are taken as read
_PAGE_LIFE = 3600  # seconds: Glicko-2's deviation grows with no change of data

Clock = Callable[[], float]
Titles = Callable[[int], str | None]  # a server's name, unless Discord has yet to give it


class TooBusy(Exception):
    """The link is past its share."""


class NotReady(Exception):
    """The bot is starting, or the server is in an outage."""


class _Edition(Struct, frozen=True):
    """All that a page depends on. Outdated ones are never asked for, and so leave the cache."""

    key: str  # a purged server counts its versions again, under another key
    version: int
    period: int
    title: str
    address: str


class _Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._left, self._at = 0.0, -math.inf

    def spend(self, now: float) -> None:
        self._left, self._at = min(RATE, self._left + (now - self._at) * RATE), now
        if self._left < 1:
            raise TooBusy
        self._left -= 1


class _Cache:
    """Drops the pages that were read longest ago."""

    def __init__(self) -> None:
        self._pages: OrderedDict[_Edition, Document] = OrderedDict()
        self._bytes = 0

    def get(self, edition: _Edition) -> Document | None:
        if page := self._pages.get(edition):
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
        self._app, self._titles, self._clock = app, titles, clock
        self._links: dict[str, tuple[int, int]] = {}
        self._listed_at, self._listing = -math.inf, asyncio.Lock()
        self._allowances: defaultdict[int, _Allowance] = defaultdict(_Allowance)
        self._cache = _Cache()
        self._making: defaultdict[int, dict[_Edition, asyncio.Task[Document | None]]]
        self._making = defaultdict(dict)

    async def get(self, key: str, address: str) -> Document | None:
        """None for a wrong key and a wrong address alike."""
        link = (await self._current_links()).get(key)
        if link is None:
            return None
        server, version = link
        self._allowances[server].spend(self._clock())
        title = self._titles(server)
        if not title:
            raise NotReady
        edition = _Edition(key, version, self._app.now // _PAGE_LIFE, title, address)
        return self._cache.get(edition) or await asyncio.shield(self._order(server, edition))

    async def close(self) -> None:
        """Before the database closes."""
        tasks = [task for making in self._making.values() for task in making.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _current_links(self) -> dict[str, tuple[int, int]]:
        """From the database, which the terminal writes too. No flood of guesses adds a query."""
        async with self._listing:
            if self._clock() - self._listed_at >= _LISTING_LIFE:
                self._links = await self._app.database.read(hosting.web_links)
                self._listed_at = self._clock()
        return self._links

    def _order(self, server: int, edition: _Edition) -> asyncio.Task[Document | None]:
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
