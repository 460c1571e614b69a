"""A leaderboard, with the ways from it to the other ladders and the tiers."""

from msgspec import Struct

from bot.ids import OVERALL, LadderId
from bot.services.core import overall
from bot.services.core.context import Context
from bot.services.views import standings
from bot.store.records import Ladder, Tier

MENU_SIZE = 23  # Two of Discord's 25 choices turn the menu's pages.


class View(Struct, frozen=True):
    board: standings.Page
    has_tiers: bool
    other_ladders: list[Ladder]  # This is one page of them, the most recently played first.
    menu_page: int
    has_more_ladders: bool


def view(
    ctx: Context,
    which: str | LadderId | None,
    page: int = 0,
    season: str | int | None = None,
    everyone: bool = False,
    menu_page: int = 0,
) -> View:
    board = standings.leaderboard(ctx, which, page, season, everyone)
    here = board.ladder.id
    menu_page = max(0, menu_page)
    games = ctx.snapshot.latest_games(MENU_SIZE + 1, menu_page * MENU_SIZE, but=here)
    offered = games[:MENU_SIZE]
    all_games = overall.find(ctx)
    if all_games and here != OVERALL and menu_page == 0:
        offered.insert(0, all_games)  # It takes the place of the choice that turns back.
    return View(board, bool(ctx.all(Tier, here)), offered, menu_page, len(games) > MENU_SIZE)
