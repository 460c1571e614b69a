"""What the live boards should show, and the record of what they do."""

from bot.errors import NotFound, Refusal
from bot.ids import LadderId
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.ladders.settings import MAX_BOARDS
from bot.services.views import standings
from bot.store.records import LiveBoard
from bot.text import quoted
from bot.values import replace

BOARD_ROWS = 20


def new_board(ctx: Context, which: str | None) -> standings.Page:
    ctx.require_manager("post a live board")
    ladder = ladders.pick(ctx, which)
    is_new = ctx.get(LiveBoard, ctx.actor.channels[0], ladder.id) is None
    if is_new and len(ctx.all(LiveBoard)) >= MAX_BOARDS:
        raise Refusal(f"A server can have {MAX_BOARDS} live boards. `/board remove` frees one.")
    return replace(board_page(ctx, which), own=None)


def board_page(ctx: Context, ladder: str | LadderId | None) -> standings.Page:
    return standings.leaderboard(ctx, ladder, page_size=BOARD_ROWS)


def add_board(ctx: Context, which: str | None, board: LiveBoard) -> LiveBoard | None:
    """Returns the board that it replaces."""
    ladders.keep(ctx, ladders.pick(ctx, which))
    old = ctx.get(LiveBoard, *board.key)
    ctx.put(board)
    ledger.request_refresh(ctx)  # a report may have come in while it was being posted
    return old


def remove_board(ctx: Context, which: str | None) -> LiveBoard:
    ctx.require_manager("remove a live board")
    ladder = ladders.pick(ctx, which)
    board = ctx.get(LiveBoard, ctx.actor.channels[0], ladder.id)
    if board is None:
        raise NotFound(f"This channel has no live board of {quoted(ladder.name)}.")
    ctx.delete(LiveBoard, *board.key)
    return board


def live_boards(ctx: Context) -> list[tuple[LiveBoard, standings.Page]]:
    return [
        (board, board_page(ctx, board.ladder)) for board in ctx.all(LiveBoard) if not board.paused
    ]


def note_board(ctx: Context, was: LiveBoard, now: LiveBoard | None) -> None:
    """Record what became of a board, unless it was replaced meanwhile."""
    if ctx.get(LiveBoard, *was.key) != was:
        return
    if now is None:
        ctx.delete(LiveBoard, *was.key)
    else:
        ctx.put(now)
