"""Live boards: cards of a leaderboard, at most one for each ladder and channel."""

from bot.errors import NotFound, Refusal
from bot.ids import LadderId
from bot.services.core import cards
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.ladders.settings import MAX_BOARDS
from bot.services.views import standings
from bot.store.records import BOARD
from bot.text import quoted

BOARD_ROWS = 20


def require_right_to_post(ctx: Context) -> None:
    ctx.require_manager("You need the Manage Server permission to post a live board.")


def add(ctx: Context, which: str | None) -> None:
    require_right_to_post(ctx)
    ladder, channel = ladders.resolve_stored(ctx, which), ctx.actor.channels[0]
    places = {(card.channel, card.subject) for card in ctx.store.boards()}
    if len(places | {(channel, ladder.id)}) > MAX_BOARDS:
        raise Refusal(f"A server can have {MAX_BOARDS} live boards. `/board remove` frees one.")
    cards.post(ctx, Topic(BOARD, ladder.id), channel, replaces=True)


def remove(ctx: Context, which: str | None) -> None:
    ctx.require_manager("You need the Manage Server permission to remove a live board.")
    ladder, channel = ladders.resolve(ctx, which), ctx.actor.channels[0]
    place = (channel, Topic(BOARD, ladder.id))
    here = [card for card in cards.of(ctx, BOARD, ladder.id) if card.channel == channel]
    unsent = cards.withdraw(ctx, lambda post: (post.channel, cards.topic_of(post)) == place)
    if not (here or unsent):
        raise NotFound(f"This channel has no live board of {quoted(ladder.name)}.")
    cards.turn_into(ctx, here, cards.TO_DELETE)


def page(ctx: Context, ladder: LadderId) -> standings.Page:
    return standings.leaderboard(ctx, ladder, page_size=BOARD_ROWS)


def outdate(ctx: Context) -> None:
    cards.mark_all_stale(ctx, ctx.store.boards())
