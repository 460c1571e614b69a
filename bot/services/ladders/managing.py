"""Listing, creating, renaming, archiving and reopening ladders, and choosing a default."""

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import OVERALL
from bot.rating.model import Rules
from bot.services.core import checks, ledger
from bot.services.core.context import Context
from bot.services.core.paging import turn_to
from bot.services.ladders import ladders
from bot.store.records import ChannelDefault, Ladder
from bot.text import fold, quoted
from bot.values import replace

PAGE_SIZE = 15


class Listed(Struct, frozen=True):
    ladder: Ladder
    games: int  # Each game of a series counts.
    coop_plays: int
    rules: Rules
    is_default: bool
    is_channel_default: bool


class Listing(Struct, frozen=True):
    rows: list[Listed]
    page: int
    pages: int


def create(ctx: Context, name: str) -> Ladder:
    ctx.require_manager("You need the Manage Server permission to create a ladder.")
    _require_free(ctx, name)
    return ladders.add(ctx, name)


def rename(ctx: Context, which: str | None, name: str) -> Ladder:
    ctx.require_manager("You need the Manage Server permission to rename a ladder.")
    ladder = ladders.resolve_stored(ctx, which)
    alias = ladders.called(ctx, name)
    if alias and alias.merged_into == ladder.id:
        ctx.put(replace(alias, name=ladder.name))  # Both names go on meaning this ladder.
    elif fold(name) != fold(ladder.name):
        _require_free(ctx, name)
    return ctx.put(replace(ladder, name=checks.valid_name(name)))


def archive(ctx: Context, which: str) -> Ladder:
    ctx.require_manager("You need the Manage Server permission to archive a ladder.")
    ladder = ladders.resolve_unarchived(ctx, which)
    if ladder.id == OVERALL:
        raise Refusal(f"{quoted(ladder.name)} follows the other ladders, and can't be archived.")
    if ladder.id == ladders.server_default(ctx):
        raise Refusal(
            f"{quoted(ladder.name)} is the server's default. Choose another first, with "
            "`/ladder default`."
        )
    return mark_archived(ctx, ladder)


def mark_archived(ctx: Context, ladder: Ladder) -> Ladder:
    """Archive a ladder with no checks, and drop the channel defaults that point at it."""
    for default in ctx.all(ChannelDefault):
        if ladders.resolve(ctx, default.ladder).id == ladder.id:
            ctx.delete(ChannelDefault, default.channel)
    return ctx.put(replace(ladder, archived=True))


def reopen(ctx: Context, which: str) -> Ladder:
    ctx.require_manager("You need the Manage Server permission to reopen a ladder.")
    ladder = ladders.resolve(ctx, which)
    if not ladder.archived:
        raise Refusal(f"{quoted(ladder.name)} isn't archived.")
    return ctx.put(replace(ladder, archived=False))


def set_default(ctx: Context, which: str | None, channel: int | None) -> Ladder | None:
    """Set the server's or a channel's default. With none, a channel follows its category's."""
    ctx.require_manager("You need the Manage Server permission to choose a default ladder.")
    if which is None:
        if channel is None:
            raise Refusal("Name a `ladder`, or a `channel` that should follow the server again.")
        ctx.delete(ChannelDefault, channel)
        return None
    ladder = ladders.resolve_unarchived(ctx, which)
    if channel is None:
        ctx.put(replace(ctx.server, default_ladder=ladder.id if ladder.is_game else None))
    else:
        ctx.put(ChannelDefault(channel, ladder.id))
    return ladder


def overview(ctx: Context, page: int = 0) -> Listing:
    listed = [ladder for ladder in ctx.all(Ladder) if not ladder.merged_into]
    listed.sort(key=lambda ladder: (ladder.is_game, ladder.archived, fold(ladder.name)))
    page, pages = turn_to(page, len(listed), PAGE_SIZE)
    here, coop_plays = ladders.channel_default(ctx), ctx.snapshot.count_coop_plays()
    rows = [
        Listed(
            ladder,
            ctx.snapshot.count_games(ladder.id),
            coop_plays.get(ladder.id, 0),
            ledger.rules_of(ctx, ladder.id),
            ladder.id == ladders.server_default(ctx),
            ladder.id == here,
        )
        for ladder in listed[page * PAGE_SIZE :][:PAGE_SIZE]
    ]
    return Listing(rows, page, pages)


def _require_free(ctx: Context, name: str) -> None:
    taken = ladders.called(ctx, name)
    if taken is None:
        return
    if taken.merged_into:
        into = quoted(ctx.need(Ladder, taken.merged_into).name)
        raise Refusal(f"{quoted(taken.name)} was merged into {into}, and now means that one.")
    hint = " It is archived: `/ladder reopen` brings it back." if taken.archived else ""
    raise Refusal(f"There is already a ladder called {quoted(taken.name)}.{hint}")
