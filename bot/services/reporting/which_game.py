"""Asking a reporter which game they played."""

from msgspec import Struct

from bot.ids import LadderId
from bot.services.core import drafts
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.ladders.ladders import WhichGame
from bot.services.people import roster
from bot.store.records import Ladder
from bot.text import clean


class AskWhichGame(Struct, frozen=True):
    draft: int
    offered: list[Ladder]  # those with a near name, or else the latest first
    unknown: str | None  # the name that was typed
    may_add: bool


def ask(
    ctx: Context, doubt: WhichGame, waiting: drafts.Content, draft: int | None = None
) -> AskWhichGame:
    """Hold a report or form until the answer comes. With nothing to offer, the doubt refuses it."""
    unknown = clean(doubt.unknown or "") or None
    may_add = unknown is not None and roster.may_add_guests(ctx)
    if not (doubt.offered or may_add):
        raise doubt
    ctx.discard()
    return AskWhichGame(drafts.save(ctx, waiting, draft), doubt.offered, unknown, may_add)


def answered(ctx: Context, typed: str | None, chosen: LadderId | None) -> LadderId:
    """With none chosen, the game that was typed is to be added."""
    if chosen is None:
        return ladders.pick_for_play(ctx, typed, adds=roster.may_add_guests(ctx)).id
    return ladders.pick_open(ctx, chosen).id
