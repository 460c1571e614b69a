"""A tournament's bracket or crosstable, and the list of tournaments."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from bot.services.core import dates, paging
from bot.services.core.context import Context
from bot.services.play.tournaments import listing, tables, views
from bot.services.play.tournaments.views import TournamentView
from bot.store.records import Ladder, Tournament
from bot.web import links
from bot.web.visits import Visit, require
from bot.wording.play import tournaments as words

_TO_A_PAGE = 24
_ENTRANTS_TO_A_PAGE = 50


class TournamentTile(NamedTuple):
    tournament: Tournament
    ladder: str
    rules: str
    day: date | None  # of its start
    headline: str


def addresses(ctx: Context) -> Iterator[str]:
    if listing.has_any(ctx):
        held = listing.held(ctx)
        yield from map(links.tournaments, range(paging.turn_to(0, len(held), _TO_A_PAGE)[1]))
        for it in held:
            for page in range(_pages(views.view(ctx, it.id))):
                yield links.tournament(it.id, page)


def latest(ctx: Context, limit: int) -> list[TournamentTile]:
    return [_summary(ctx, views.view(ctx, it.id)) for it in listing.held(ctx)[:limit]]


def listed(visit: Visit, page: int = 0) -> str:
    ctx = visit.ctx
    held = listing.held(ctx)
    nearest, pages = paging.turn_to(page, len(held), _TO_A_PAGE)
    require(visit.has_tournaments and nearest == page)
    shown = [_summary(ctx, views.view(ctx, it.id)) for it in held[page * _TO_A_PAGE :][:_TO_A_PAGE]]
    return visit.show("tournaments.html", summaries=shown, page=page, pages=pages)


def one(visit: Visit, number: int, page: int = 0) -> str:
    view = views.view(visit.ctx, number)
    require(listing.is_held(view.tournament) and page < _pages(view))
    return visit.show(
        "tournament.html",
        view=view,
        rows=view.ranks[page * _ENTRANTS_TO_A_PAGE :][:_ENTRANTS_TO_A_PAGE],
        page=page,
        pages=_pages(view),
        summary=_summary(visit.ctx, view),
        ladder=visit.ctx.need(Ladder, view.tournament.ladder),
        trees=tables.trees(view),
        turns=tables.turns(view),
        by_slot=tables.by_slot(view),
        performances=tables.performances(view),
        words=words,
    )


def _pages(view: TournamentView) -> int:
    """A bracket is one picture, however large."""
    return 1 if view.bracket else paging.turn_to(0, len(view.ranks), _ENTRANTS_TO_A_PAGE)[1]


def _summary(ctx: Context, view: TournamentView) -> TournamentTile:
    it = view.tournament
    day = dates.local_day(it.started_at or it.created_at, ctx.zone)
    return TournamentTile(it, view.ladder, words.rules(it), day, words.headline(view))
