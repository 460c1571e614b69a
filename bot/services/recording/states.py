"""Finding a match, and the state that it is in."""

from typing import Literal

from bot.errors import NotFound, Outdated
from bot.ids import MatchId
from bot.rating.model import DAY
from bot.services.core.context import Context
from bot.store.records import Fixture, Match, Note, OldNumber, Status

SETTLING_TIME = 2 * DAY  # Players have so long to confirm, undo or dispute. Messages say 48 hours.
GRACE = 14 * DAY  # For so long, a scorekeeper can still count an expired report.
State = Status | Literal["expired"]
_ALREADY: dict[State, str] = {
    "counted": "Match {number} already counts.",
    "pending": "Match {number} is waiting to be confirmed.",
    "disputed": "Match {number} is disputed.",
    "void": "Match {number} is void.",
    "expired": "Match {number} expired unconfirmed after 48 hours.",
}


def find_match(ctx: Context, number: MatchId) -> Match:
    if match := ctx.get(Match, number):
        return match
    if old := ctx.get(OldNumber, number):
        return ctx.need(Match, old.match)
    latest = ctx.store.last_id(Match)
    hint = f"The latest is {latest}." if latest else "Report the first with `/report win`."
    raise NotFound(f"This server has no match {number}. {hint}")


def state(ctx: Context, match: Match) -> State:
    is_overdue = match.status == "pending" and ctx.now >= match.reported_at + SETTLING_TIME
    return "expired" if is_overdue and not match.stands_unopposed else match.status


def waiting(ctx: Context) -> list[Match]:
    """Return the matches that can still be confirmed or ruled on."""
    return [
        match
        for match in ctx.store.waiting_matches()
        if state(ctx, match) != "expired" or (ctx.is_scorekeeper and grace_end(ctx, match))
    ]


def grace_end(ctx: Context, match: Match) -> int | None:
    """Return until when an expired report waits for a ruling, if it still does."""
    if state(ctx, match) != "expired":
        return None
    # One that was disputed at its deadline expires only when that is retracted.
    retractions = [note.at for note in ctx.all(Note, match.number) if note.action == "retracted"]
    end = max([match.reported_at + SETTLING_TIME, *retractions]) + GRACE
    return end if ctx.now < end else None


def can_still_be_disputed(ctx: Context, match: Match) -> bool:
    """Return whether a match can still be disputed, which is timed from when it counted."""
    return ctx.now < (match.accepted_at or match.reported_at) + SETTLING_TIME


def is_under_way(ctx: Context, match: Match) -> bool:
    """Return whether a match is part of an arranged game or series that isn't decided yet."""
    return match.fixture is not None and ctx.need(Fixture, match.fixture).state == "open"


def wrong_state_error(ctx: Context, match: Match) -> Outdated:
    sentence = _ALREADY[state(ctx, match)].format(number=match.number)
    return Outdated(f"{sentence} Nothing has changed.")
