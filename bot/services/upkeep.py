"""What live boards and tier roles should be, and the record of what they are."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import NotFound, Refusal
from bot.rating.model import DAY
from bot.services import ladders, ledger, roster, standings, tiers
from bot.services.context import Context
from bot.store.records import Board, Grant, Record, Tier
from bot.text import quoted

MAX_BOARDS = 25
BOARD_ROWS = 20


class RoleWork(Struct, frozen=True):
    give: list[Grant]
    take: list[Grant]
    unvouched_roles: set[int]


def new_board(ctx: Context, which: str | None) -> standings.Page:
    ctx.require_manager("post a live board")
    ladder = ladders.pick(ctx, which)
    is_new = ctx.get(Board, ctx.actor.channels[0], ladder.id) is None
    if is_new and len(ctx.all(Board)) >= MAX_BOARDS:
        raise Refusal(f"A server can have {MAX_BOARDS} live boards. `/board remove` frees one.")
    return replace(board_page(ctx, ladder.id), own=None)


def board_page(ctx: Context, ladder: int) -> standings.Page:
    return standings.leaderboard(ctx, ladder, page_size=BOARD_ROWS)


def add_board(ctx: Context, which: str | None, board: Board) -> Board | None:
    """Returns the board that it replaces."""
    ladders.pick(ctx, which)  # makes it, if this is the server's first
    old = ctx.get(Board, *board.key)
    ctx.put(board)
    ledger.request_refresh(ctx)  # a report may have come in while it was being posted
    return old


def remove_board(ctx: Context, which: str | None) -> Board:
    ctx.require_manager("remove a live board")
    ladder = ladders.pick(ctx, which)
    board = ctx.get(Board, ctx.actor.channels[0], ladder.id)
    if board is None:
        raise NotFound(f"This channel has no live board of {quoted(ladder.name)}.")
    ctx.delete(Board, *board.key)
    return board


def live_boards(ctx: Context) -> list[tuple[Board, standings.Page]]:
    return [(board, board_page(ctx, board.ladder)) for board in ctx.all(Board) if not board.paused]


def note_board(ctx: Context, was: Board, now: Board | None) -> None:
    """Record what became of a board, unless it was replaced meanwhile."""
    if ctx.get(Board, *was.key) == was:
        note(ctx, was, now)


def note(ctx: Context, was: Record, now: Record | None) -> None:
    if now is None:
        ctx.delete(type(was), *was.key)
    else:
        ctx.put(now)


def role_work(ctx: Context) -> RoleWork:
    by_ladder = defaultdict(list)
    for tier in ctx.all(Tier):
        by_ladder[tier.ladder].append(tier)
    earned: dict[tuple[object, ...], Grant] = {}  # checked_at: when they last played
    for ladder, ladder_tiers in by_ladder.items():
        if any(tier.role for tier in ladder_tiers):
            for grant in _earned(ctx, ladder, ladder_tiers):
                if grant.key not in earned or grant.checked_at > earned[grant.key].checked_at:
                    earned[grant.key] = grant
    known = {grant.key: grant for grant in ctx.all(Grant)}

    def is_due(grant: Grant, last_played: int) -> bool:
        # With no word of who leaves or returns, playing again is the sign to look again.
        rest = 0 if grant.state in ("absent", "refused") else DAY
        return grant.state == "giving" or last_played > grant.checked_at + rest

    return RoleWork(
        give=[
            known.get(key, grant)
            for key, grant in earned.items()
            if key not in known or is_due(known[key], grant.checked_at)
        ],
        take=[grant for key, grant in known.items() if key not in earned],
        unvouched_roles=tiers.unvouched_roles(ctx),
    )


def resume(ctx: Context) -> None:
    """Look at everything again: the bot was away, or its permissions may have changed."""
    if ctx.server.removed_at is not None:
        ctx.update(ctx.server, removed_at=None)
    if ctx.store.has_upkeep():
        for board in ctx.all(Board):
            ctx.update(board, paused=False)
        for grant in ctx.all(Grant):
            if grant.state == "refused":
                ctx.delete(Grant, *grant.key)
        ledger.request_refresh(ctx)


def note_removal(ctx: Context) -> None:
    """The data stays, until the host purges it."""
    if ctx.stored_server.version and ctx.server.removed_at is None:
        ctx.update(ctx.server, removed_at=ctx.now)


def _earned(ctx: Context, ladder: int, ladder_tiers: Sequence[Tier]) -> list[Grant]:
    table = ctx.store.ratings(ladder).current()
    people = roster.stored(ctx, table)
    return [
        Grant(member, tier.role, "absent", standing.last_played)
        for player, standing in table.items()
        if (member := people[player].discord_id) and not people[player].hidden
        for tier in tiers.held(ladder_tiers, standing)
        if tier.role
    ]
