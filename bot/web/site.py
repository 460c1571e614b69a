"""The whole site: any page from its address, and the list of all addresses.

Both are use cases, to be run as `visitor`.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from msgspec import Struct

from bot.errors import NotFound
from bot.services.core.context import Actor, Context
from bot.services.people import publicity
from bot.web import ladder_pages, links, match_pages, player_pages, server_pages
from bot.web.visits import Visit

_TYPES = {".html": "text/html", ".css": "text/css", ".json": "application/json"}
_DISCORD_ID = re.compile(publicity.DISCORD_ID)
_NUMBER = "[1-9][0-9]{0,11}"
_LADDER = f"ladders/(?P<ladder>0|{_NUMBER})"
_PAGE = f"(?:-(?P<page>(?!1[.]){_NUMBER}))?"  # the first has no number
_ROUTES: dict[str, Callable[..., str]] = {
    re.escape(links.HOME): server_pages.home,
    re.escape(links.WALL): server_pages.wall,
    re.escape(links.STYLESHEET): server_pages.stylesheet,
    f"games{_PAGE}[.]html": server_pages.games,
    f"{_LADDER}/(?:index|season(?P<season>{_NUMBER}))(?P<everyone>-everyone)?{_PAGE}[.]html": (
        ladder_pages.board
    ),
    f"{_LADDER}/head-to-head[.]html": ladder_pages.grid,
    f"{_LADDER}/wall[.]html": ladder_pages.wall,
    f"{_LADDER}/standings[.]json": ladder_pages.standings_json,
    f"{_LADDER}/player(?P<player>{_NUMBER}){_PAGE}[.]html": player_pages.career,
    f"matches/(?P<page>{_NUMBER})[.]html": match_pages.numbered,
}


class Document(Struct, frozen=True):
    body: bytes  # UTF-8
    content_type: str


def visitor(server_id: int) -> Actor:
    """Someone with no rights, from whom the roster withholds accounts and hidden names."""
    return Actor(server_id, is_public=True)


def render(ctx: Context, address: str, title: str) -> Document | None:
    """The page at an address such as `ladders/1/index.html`, which may be any text at all."""
    if not ctx.actor.is_public:
        raise ValueError("Pages are only ever made for a visitor.")
    for pattern, page in _ROUTES.items():
        if found := re.fullmatch(pattern, address):
            try:
                text = page(Visit(ctx, address, title), **_arguments(found))
            except NotFound:
                return None
            # A manager can type a mention into the name of a ladder, a season or a tier.
            body = _DISCORD_ID.sub("…", text).encode()
            return Document(body, _TYPES[PurePosixPath(address).suffix])
    return None


def addresses(ctx: Context) -> Iterator[str]:
    for section in (server_pages, ladder_pages, player_pages, match_pages):
        yield from section.addresses(ctx)


def _arguments(found: re.Match[str]) -> dict[str, int]:
    """Numbers as they are, a page from 0, and True for a word that is there."""
    parts = {name: text for name, text in found.groupdict().items() if text}
    arguments = {name: int(text) if text.isdigit() else True for name, text in parts.items()}
    if "page" in arguments:
        arguments["page"] -= 1
    return arguments
