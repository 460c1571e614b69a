"""The whole site: any page from its address, and the list of all addresses.

Both are use cases, to be run as `visitor`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import PurePosixPath

from msgspec import Struct

from bot.errors import NotFound
from bot.services.core.context import Actor, Context
from bot.services.people import publicity
from bot.services.views.overview import LoadedRanking
from bot.services.views.standings import Leaderboard
from bot.web import (
    ladder_pages,
    links,
    match_pages,
    player_pages,
    server_pages,
    tournament_pages,
    wall,
)
from bot.web.visits import Visit

_TYPES = {".html": "text/html", ".css": "text/css", ".json": "application/json"}
_NUMBER = "[1-9][0-9]{0,11}"
_LADDER = f"ladders/(?P<ladder>0|{_NUMBER})"
_PAGE = f"(?:-(?P<page>(?!1[.]){_NUMBER}))?"  # The first page has no number.
_ROUTES: dict[str, Callable[..., str]] = {
    re.escape(links.HOME): server_pages.home,
    re.escape(links.WALL): server_pages.main_wall,
    re.escape(links.STYLESHEET): server_pages.stylesheet,
    f"games{_PAGE}[.]html": server_pages.games,
    f"players{_PAGE}[.]html": server_pages.players,
    f"{_LADDER}/(?:index|season(?P<season>{_NUMBER}))(?P<everyone>-everyone)?{_PAGE}[.]html": (
        ladder_pages.board
    ),
    f"{_LADDER}/head-to-head[.]html": ladder_pages.grid,
    f"{_LADDER}/results{_PAGE}[.]html": ladder_pages.results,
    "years/(?P<number>[12][0-9]{3})[.]html": server_pages.year,
    f"{_LADDER}/wall[.]html": wall.page,
    f"{_LADDER}/standings[.]json": ladder_pages.standings_json,
    f"{_LADDER}/player(?P<player>{_NUMBER}){_PAGE}[.]html": player_pages.career,
    f"matches/(?P<page>{_NUMBER})[.]html": match_pages.matches,
    f"tournaments{_PAGE}[.]html": tournament_pages.tournament_list,
    f"tournaments/(?P<number>{_NUMBER}){_PAGE}[.]html": tournament_pages.tournament_page,
}


class Document(Struct, frozen=True):
    body: bytes  # UTF-8
    content_type: str


def visitor(server_id: int) -> Actor:
    """Return an actor with no rights, from whom the roster withholds accounts and hidden names."""
    return Actor(server_id, is_public=True)


def render(ctx: Context, address: str, title: str) -> Document | None:
    """Return the page at an address such as `ladders/1/index.html`, or None if there is none.

    The address may be any text at all.
    """
    return _render(Visit(ctx, address, title, partial(Leaderboard, ctx)), address)


def addresses(ctx: Context) -> Iterator[str]:
    for section in (server_pages, ladder_pages, player_pages, match_pages, tournament_pages):
        yield from section.addresses(ctx)


def render_all(ctx: Context, listed: Iterable[str], title: str) -> Iterator[tuple[str, bytes]]:
    """Yield each listed address with the body that `render` gives, working out the ranks once."""
    ranking = cache(partial(LoadedRanking, ctx))
    for address in listed:
        document = _render(Visit(ctx, address, title, ranking), address)
        if document is None:
            raise LookupError(f"{address} is listed, but is no page")
        yield address, document.body


def _render(visit: Visit, address: str) -> Document | None:
    if not visit.ctx.actor.is_public:
        raise ValueError("Pages are only ever made for a visitor.")
    for pattern, render_page in _ROUTES.items():
        route = re.fullmatch(pattern, address)
        if route is None:
            continue
        try:
            text = render_page(visit, **_arguments(route))
        except NotFound:
            return None
        # A manager can type a mention into the name of a ladder, a season or a tier.
        body = publicity.DISCORD_ID.sub("…", text).encode()
        return Document(body, _TYPES[PurePosixPath(address).suffix])
    return None


def _arguments(route: re.Match[str]) -> dict[str, int]:
    """Turn the parts of an address into arguments for its page's function.

    A number stays as it is, but a page counts from 0. A word that is there becomes True.
    """
    arguments = {}
    for name, text in route.groupdict().items():
        if text:
            arguments[name] = int(text) if text.isdigit() else True
    if "page" in arguments:
        arguments["page"] -= 1
    return arguments
