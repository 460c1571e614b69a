"""The pages about a server as a whole."""

from collections.abc import Iterator
from importlib.resources import files

from bot.charts.plots import plot
from bot.ids import OVERALL
from bot.services.core import paging
from bot.services.core.context import Context
from bot.services.views import leaders, logbook, overview, pick_records, reviews, standings
from bot.web import ladder_pages, links, tournament_pages, wall
from bot.web.visits import Visit, require
from bot.wording import reviews as words

_LEADERS = 10
_CHAMPIONS = 12
_TOURNAMENTS = 3
_GAMES_TO_A_PAGE = 60
_PLAYERS_TO_A_PAGE = 500


def addresses(ctx: Context) -> Iterator[str]:
    yield from (links.HOME, links.WALL, links.STYLESHEET)
    yield from map(links.games, range(overview.games(ctx, 0, _GAMES_TO_A_PAGE).pages))
    yield from map(links.year, reviews.years(ctx))
    _, pages = paging.turn_to(0, len(overview.everyone(ctx)), _PLAYERS_TO_A_PAGE)
    yield from map(links.players, range(pages))


def home(visit: Visit) -> str:
    ctx = visit.ctx
    main = overview.main_ladder(ctx)
    if main is None:
        return visit.show("empty.html", is_wall=False)
    board = standings.leaderboard(ctx, main.id, page_size=_LEADERS)
    return visit.show(
        "home.html",
        board=board,
        plot=plot(leaders.curves(ctx, main.id, board.rows[: ladder_pages.CURVES])),
        picks=pick_records.of(ctx, main.id),
        games=overview.games(ctx, 0, _CHAMPIONS),
        latest=logbook.latest(ctx, OVERALL, ladder_pages.LATEST),
        tournaments=tournament_pages.latest(ctx, _TOURNAMENTS),
        years=reviews.years(ctx),
        last_page=links.page_of(logbook.last_number(ctx)),
    )


def year(visit: Visit, number: int) -> str:
    years = reviews.years(visit.ctx)
    require(number in years)
    review = reviews.of_year(visit.ctx, number, None, None)
    return visit.show("year.html", review=review, plot=plot(review.race), years=years, words=words)


def games(visit: Visit, page: int = 0) -> str:
    listed = overview.games(visit.ctx, page, _GAMES_TO_A_PAGE, by_name=True)
    require(listed.page == page)
    return visit.show("games.html", games=listed)


def players(visit: Visit, page: int = 0) -> str:
    everyone = overview.everyone(visit.ctx)
    nearest, pages = paging.turn_to(page, len(everyone), _PLAYERS_TO_A_PAGE)
    require(nearest == page)
    shown = everyone[page * _PLAYERS_TO_A_PAGE :][:_PLAYERS_TO_A_PAGE]
    return visit.show("players.html", players=shown, total=len(everyone), page=page, pages=pages)


def main_wall(visit: Visit) -> str:
    main = overview.main_ladder(visit.ctx)
    if main is None:
        return visit.show("empty.html", is_wall=True)
    return wall.page(visit, main.id)


def stylesheet(visit: Visit) -> str:
    return files("bot.web").joinpath(links.STYLESHEET).read_text(encoding="utf-8")
