"""The ladder, date and score that go with a report."""

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import LadderId
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.store.records import Ladder
from bot.text import MAX_SCORE, clean
from bot.values import replace

BACKDATE_DAYS = 7


class Details(Struct, frozen=True):
    ladder: str | None = None
    score: str | None = None
    date: str | None = None
    adds_game: bool = False  # if no ladder has that name


def check_details(ctx: Context, details: Details) -> tuple[Ladder, int, str | None]:
    """The ladder, time and score of a report, if this member may make it."""
    ctx.require_unblocked()
    at = ctx.now
    if details.date:
        day = dates.read_day(details.date, ctx.zone, ctx.now)
        if (dates.local(ctx.now, ctx.zone).date() - day).days > BACKDATE_DAYS:
            ctx.require_scorekeeper(f"report a match from over {BACKDATE_DAYS} days ago")
        at = dates.played_at(day, ctx.zone, ctx.now)
    if details.ladder is None and (tonight := ctx.schedule.ladder_here()):
        return ladders.pick_open(ctx, tonight), at, valid_score(details.score)
    adds = details.adds_game and roster.may_add_guests(ctx)
    return ladders.pick_for_play(ctx, details.ladder, adds=adds), at, valid_score(details.score)


def valid_score(text: str | None) -> str | None:
    score = clean(text or "")
    if len(score) > MAX_SCORE:
        raise Refusal(f"A score has at most {MAX_SCORE} characters.")
    return score or None


def with_game(ctx: Context, details: Details, ladder: LadderId | None) -> Details:
    """With no ladder, the game that was typed is to be added."""
    if ladder is None:
        return replace(details, adds_game=True)
    return replace(details, ladder=ladders.pick_open(ctx, ladder).name)
