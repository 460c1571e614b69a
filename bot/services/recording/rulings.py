"""Who may correct a match, and what their word does.

A scorekeeper's ruling is final. Whoever created a tournament may rule on its matches too, but their
players can dispute that.
"""

from bot.errors import NotAllowed
from bot.ids import MatchId
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.recording import states, trust
from bot.store.records import Match, NoteAction
from bot.values import replace


def require_right_to_correct(ctx: Context, match: Match) -> None:
    if ctx.is_scorekeeper:
        return
    organiser = trust.organiser_of(ctx, match)
    if organiser is None or not roster.is_among(ctx, [organiser]):
        ctx.require_scorekeeper(f"Only a scorekeeper can correct or rule on match {match.number}.")
    ctx.require_unblocked()
    if roster.is_among(ctx, match.players):
        raise NotAllowed(f"You played in match {match.number}, so it takes a scorekeeper.")
    trust.require_not_final(match)
    if match.organiser_ruling and match.status == "disputed":
        raise NotAllowed(
            f"Your ruling on match {match.number} is disputed, so it takes a scorekeeper."
        )
    trust.require_open_season(ctx, match)


def rule(ctx: Context, number: MatchId, stands: bool) -> None:
    require_right_to_correct(ctx, states.find_match(ctx, number))
    match = trust.require_match_in(ctx, number, "disputed", "expired")
    settle(ctx, match, "upheld" if stands else "voided", stands)


def settle(ctx: Context, match: Match, action: NoteAction, counts: bool) -> None:
    """Make a match count or void it, which ends all its disputes."""
    match = replace(match, status="counted" if counts else "void", disputers=())
    if ctx.is_scorekeeper:
        match = replace(match, is_final=True, organiser_ruling=None, former_fixture=None)
        if counts and match.accepted_at is None:
            match = replace(match, accepted_at=ctx.now)
    else:
        match = replace(
            match, organiser_ruling="counted" if counts else "void", accepted_at=ctx.now
        )
    trust.amend(ctx, action, match)
