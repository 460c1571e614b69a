"""The ladder, date and score that go with a report."""

from msgspec import Struct

from bot.errors import Refusal
from bot.ids import LadderId
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.text import MAX_SCORE, clean

BACKDATE_DAYS = 7


class Details(Struct, frozen=True):
    """A report's options, as they were typed."""

    ladder: str | None = None
    score: str | None = None
    date: str | None = None
    # A form showed this ladder, though nobody named it. It takes the place of the usual one.
    shown_ladder: LadderId | None = None


class CheckedDetails(Struct, frozen=True):
    """A report's options, once they are read and the member may give them."""

    at: int
    score: str | None
    ladder: LadderId | None  # The one that the report names.
    shown_ladder: LadderId | None


def checked(ctx: Context, details: Details) -> CheckedDetails:
    at = time_of(ctx, details)
    score = valid_score(details.score)
    ladder = ladders.resolve_for_play(ctx, details.ladder).id if details.ladder else None
    return CheckedDetails(at, score, ladder, details.shown_ladder)


def time_of(ctx: Context, details: Details) -> int:
    """Return when the match was played, if this member may report that."""
    ctx.require_unblocked()
    if not details.date:
        return ctx.now
    day = dates.read_day(details.date, ctx.zone, ctx.now)
    if (ctx.today - day).days > BACKDATE_DAYS:
        ctx.require_scorekeeper(
            f"Only a scorekeeper can report a match from over {BACKDATE_DAYS} days ago."
        )
    return dates.played_at(day, ctx.zone, ctx.now)


def valid_score(text: str | None) -> str | None:
    score = clean(text or "")
    if len(score) > MAX_SCORE:
        raise Refusal(f"A score has at most {MAX_SCORE} characters.")
    return score or None
