"""A ladder's leaderboards, its results and its head-to-head grid."""

import math
from collections.abc import Iterator

import msgspec

from bot.charts.plots import plot
from bot.ids import LadderId
from bot.services.core.context import Context
from bot.services.ladders import seasons, tiers
from bot.services.views import leaders, logbook, overview, pick_records, standings
from bot.store.records import Ladder
from bot.web import links
from bot.web.visits import Visit, require

CURVES = 5
LATEST = 8
_ROWS_TO_A_PAGE = 100
_RESULTS_TO_A_PAGE = 200
_GRID_SIZE = 24


def addresses(ctx: Context) -> Iterator[str]:
    for ladder in overview.every_ladder(ctx):
        yield from (links.grid(ladder.id), links.wall(ladder.id), links.standings(ladder.id))
        for page in range(_count_result_pages(ctx, ladder)):
            yield links.results(ladder.id, page)
        # Season 0 is the current one, and the closed ones count from 1.
        for season in range(len(seasons.of_ladder(ctx, ladder.id))):
            present = standings.leaderboard(ctx, ladder.id, 0, season, False, _ROWS_TO_A_PAGE)
            for page in range(present.pages):
                yield links.board(ladder.id, season, False, page)
            if present.away:
                everyone = standings.leaderboard(ctx, ladder.id, 0, season, True, _ROWS_TO_A_PAGE)
                for page in range(everyone.pages):
                    yield links.board(ladder.id, season, True, page)


def board(
    visit: Visit, ladder: LadderId, season: int = 0, everyone: bool = False, page: int = 0
) -> str:
    """Render a page of a leaderboard. Only the current season's first page has the extras."""
    ctx = visit.ctx
    visit.require_ladder(ladder)
    leaderboard = standings.leaderboard(ctx, ladder, page, season, everyone, _ROWS_TO_A_PAGE)
    require(leaderboard.page == page)
    require(leaderboard.season.is_closed == bool(season))
    is_front = season == 0 and page == 0
    return visit.show(
        "ladder.html",
        board=leaderboard,
        season=season,
        seasons=seasons.of_ladder(ctx, ladder),
        tiers=tiers.overview(ctx, ladder).tiers,
        plot=plot(leaders.curves(ctx, ladder, leaderboard.rows[:CURVES])) if is_front else None,
        latest=logbook.latest(ctx, ladder, LATEST) if is_front else [],
        picks=pick_records.of(ctx, ladder) if is_front else [],
    )


def results(visit: Visit, ladder: LadderId, page: int = 0) -> str:
    game = visit.require_ladder(ladder)
    pages = _count_result_pages(visit.ctx, game)
    require(page < pages)
    listed = logbook.in_brief(visit.ctx, ladder, _RESULTS_TO_A_PAGE, page * _RESULTS_TO_A_PAGE)
    return visit.show("results.html", ladder=game, listed=listed, page=page, pages=pages)


def _count_result_pages(ctx: Context, ladder: Ladder) -> int:
    """Count a ladder's pages of results. All games has none, as the match pages serve for it."""
    matches = logbook.count(ctx, ladder.id) if ladder.is_game else 0
    return math.ceil(matches / _RESULTS_TO_A_PAGE)


def grid(visit: Visit, ladder: LadderId) -> str:
    head_to_head = leaders.grid(visit.ctx, visit.require_ladder(ladder).id, _GRID_SIZE)
    return visit.show("grid.html", board=head_to_head.board, tallies=head_to_head.tallies)


def standings_json(visit: Visit, ladder: LadderId) -> str:
    lines = overview.lines(visit.ctx, visit.require_ladder(ladder))
    return msgspec.json.format(msgspec.json.encode(lines)).decode()
