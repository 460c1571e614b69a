"""A leaderboard, with the ways from it to the other ladders and the tiers."""

from msgspec import Struct

from bot.ids import LadderId
from bot.services.core import paging
from bot.services.core.context import Context
from bot.services.views import standings
from bot.store.records import Ladder, Tier

MENU_SIZE = 23  # of Discord's 25 choices, two turn the menu's pages


class View(Struct, frozen=True):
    board: standings.Page
    has_tiers: bool
    other_ladders: list[Ladder]  # one page of them, the most recently played first
    menu_page: int
    menu_pages: int


def view(
    ctx: Context,
    which: str | LadderId | None,
    page: int = 0,
    season: str | int | None = None,
    everyone: bool = False,
    menu_page: int = 0,
) -> View:
    board = standings.leaderboard(ctx, which, page, season, everyone)
    others = [it for it in ctx.snapshot.ladders_by_last_game() if it.id != board.ladder.id]
    menu_page, menu_pages = paging.turn_to(menu_page, len(others), MENU_SIZE)
    offered = others[menu_page * MENU_SIZE :][:MENU_SIZE]
    return View(board, bool(ctx.all(Tier, board.ladder.id)), offered, menu_page, menu_pages)
