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

_TOURNAMENTS_TO_A_PAGE = 24
_ENTRANTS_TO_A_PAGE = 50


class TournamentTile(NamedTuple):
    tournament: Tournament
    ladder: str
    rules: str
    day: date | None  # the day of its start
    headline: str


def addresses(ctx: Context) -> Iterator[str]:
    if not listing.has_any(ctx):
        return
    held = listing.held(ctx)
    _, pages = paging.turn_to(0, len(held), _TOURNAMENTS_TO_A_PAGE)
    yield from map(links.tournaments, range(pages))
    for tournament in held:
        for page in range(_count_pages(views.view(ctx, tournament.id))):
            yield links.tournament(tournament.id, page)


def latest(ctx: Context, limit: int) -> list[TournamentTile]:
    shown = listing.held(ctx)[:limit]
    return [_summary(ctx, views.view(ctx, tournament.id)) for tournament in shown]


def tournament_list(visit: Visit, page: int = 0) -> str:
    ctx = visit.ctx
    held = listing.held(ctx)
    nearest, pages = paging.turn_to(page, len(held), _TOURNAMENTS_TO_A_PAGE)
    require(visit.has_tournaments and nearest == page)
    shown = held[page * _TOURNAMENTS_TO_A_PAGE :][:_TOURNAMENTS_TO_A_PAGE]
    summaries = [_summary(ctx, views.view(ctx, tournament.id)) for tournament in shown]
    return visit.show("tournaments.html", summaries=summaries, page=page, pages=pages)


def tournament_page(visit: Visit, number: int, page: int = 0) -> str:
    view = views.view(visit.ctx, number)
    require(listing.is_held(view.tournament) and page < _count_pages(view))
    return visit.show(
        "tournament.html",
        view=view,
        rows=view.ranks[page * _ENTRANTS_TO_A_PAGE :][:_ENTRANTS_TO_A_PAGE],
        page=page,
        pages=_count_pages(view),
        summary=_summary(visit.ctx, view),
        ladder=visit.ctx.need(Ladder, view.tournament.ladder),
        trees=tables.trees(view),
        turns=tables.turns(view),
        by_slot=tables.by_slot(view),
        performances=tables.performances(view),
        words=words,
    )


def _count_pages(view: TournamentView) -> int:
    """Count a tournament's pages. A bracket is one picture, however large."""
    if view.bracket:
        return 1
    _, pages = paging.turn_to(0, len(view.ranks), _ENTRANTS_TO_A_PAGE)
    return pages


def _summary(ctx: Context, view: TournamentView) -> TournamentTile:
    tournament = view.tournament
    day = dates.local_day(tournament.started_at or tournament.created_at, ctx.zone)
    return TournamentTile(
        tournament, view.ladder, words.rules(tournament), day, words.headline(view)
    )
