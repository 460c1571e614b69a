"""The record of posted cards, by which they are redrawn when what they show has changed."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from bot.services.core import timers
from bot.services.core.context import Context
from bot.store.cards import Cards
from bot.store.records import Card
from bot.values import replace

REDRAW = "redraw-cards"  # a timer
SPENT = "spent"  # the kind of card that is only deleted
MOST_AT_ONCE = 50  # of one kind, after one change
_GATHERING = 4  # seconds; the bot can take five more to see a change from the terminal


class Topic(Struct, frozen=True):
    """What a card shows. A feature names a kind, and `ui` registers how that is drawn."""

    kind: str
    subject: int
    part: int = 0  # such as a page


def topic_of(card: Card) -> Topic:
    return Topic(card.kind, card.subject, card.part)


def find(ctx: Context, message: int) -> Card | None:
    return ctx.get(Card, message)


def of(ctx: Context, kind: str, *subjects: int) -> list[Card]:
    """The latest cards that were posted about any of the subjects, latest first."""
    return _stored(ctx).about(kind, subjects, MOST_AT_ONCE)


def stale(ctx: Context) -> list[Card]:
    return _stored(ctx).stale()


def mark(ctx: Context, kind: str, subjects: Collection[int]) -> None:
    """Have the subjects' cards drawn again soon. One that comes out the same is left alone."""
    if subjects:
        _mark(ctx, of(ctx, kind, *subjects))


def mark_latest(ctx: Context, count: int) -> None:
    _mark(ctx, _stored(ctx).latest(count))


def turn_into(ctx: Context, kind: str, subject: int, topic: Topic) -> None:
    """Have a subject's cards show something else from now on."""
    for card in of(ctx, kind, subject):
        note(ctx, replace(card, kind=topic.kind, subject=topic.subject, stale=True))


def note(ctx: Context, card: Card) -> None:
    """Record what a message now shows."""
    if find(ctx, card.message) != card:
        ctx.put(card)
    if card.stale:
        timers.set_soon(ctx, REDRAW, within=_GATHERING)


def give_up(ctx: Context, message: int) -> None:
    if card := find(ctx, message):
        note(ctx, replace(card, stale=False))


def forget(ctx: Context, message: int) -> None:
    ctx.delete(Card, message)


def _mark(ctx: Context, stored: Iterable[Card]) -> None:
    for card in filter(None, (find(ctx, it.message) for it in stored)):
        note(ctx, replace(card, stale=True))


def _stored(ctx: Context) -> Cards:
    return Cards(ctx.snapshot.connection, ctx.snapshot.server_id)
