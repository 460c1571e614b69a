"""Matches with their arithmetic, several to a page."""

from collections.abc import Iterator

from bot.ids import MatchId
from bot.services.core.context import Context
from bot.services.views import logbook
from bot.web import links
from bot.web.visits import Visit, require


def addresses(ctx: Context) -> Iterator[str]:
    return map(links.matches, range(_count_pages(ctx)))


def matches(visit: Visit, page: int) -> str:
    pages = _count_pages(visit.ctx)
    require(page < pages)
    first = MatchId(page * links.MATCHES_TO_A_PAGE + 1)
    last = MatchId(min(first + links.MATCHES_TO_A_PAGE - 1, logbook.last_number(visit.ctx)))
    entries = logbook.between(visit.ctx, first, last)
    return visit.show(
        "matches.html",
        entries=entries[::-1],
        first=first,
        last=last,
        page=page,
        pages=pages,
    )


def _count_pages(ctx: Context) -> int:
    return links.page_of(logbook.last_number(ctx)) + 1
