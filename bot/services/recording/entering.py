"""Entering a result, typed or tapped, under the rules of trust."""

from msgspec import Struct
from msgspec.structs import asdict

from bot.errors import Refusal
from bot.ids import LadderId, MatchId
from bot.services.core.context import Context
from bot.services.core.ledger import position
from bot.services.people import roster
from bot.services.recording import pacing, series, trust
from bot.store.records import Card, Ladder, Match, Result
from bot.values import replace


class Occasion(Struct, frozen=True):
    """What a result is part of."""

    ladder: LadderId
    night: int | None = None
    fixture: int | None = None
    as_host: bool = False  # the reporter is trusted like one of the players
    agreed_games: int = 0  # that all its members said they would play
    series: MatchId | None = None  # The match that the result adds its games to.


class Recorded(Struct, frozen=True):
    number: MatchId
    ladder: str
    card: Card | None = None  # one in sight, which becomes the result


def recorded(ctx: Context, match: Match, card: Card | None = None) -> Recorded:
    return Recorded(match.number, ctx.need(Ladder, match.ladder).name, card)


def record(ctx: Context, occasion: Occasion, result: Result, at: int) -> Match:
    """Enter a result as a new match, or as further games of the series that is under way."""
    reporter = roster.of_member(ctx, ctx.member).id
    pacing.require_within_rate(ctx, reporter)
    earlier = ctx.need(Match, occasion.series) if occasion.series else None
    if earlier is None:
        match = Match(
            number=ctx.next_id(Match),
            ladder=occasion.ladder,
            at=at,
            seq=0,
            status="pending",
            reported_at=ctx.now,
            night=occasion.night,
            fixture=occasion.fixture,
            **asdict(result),
        ).placed([(at, ctx.next_seq()) for _ in result.played])
    elif earlier.status == "disputed":
        raise Refusal(
            f"This series is disputed, as match {earlier.number}. Take back the game that is "
            "wrong, or press Retract, before you add another."
        )
    else:
        match = series.continued(ctx, earlier, result, at)

    match = as_reported(ctx, occasion, match, new_games=len(result.played))
    ctx.put(match)
    if earlier:
        trust.require_open_season_for_change(ctx, earlier, match)
    elif at != ctx.now:
        trust.require_open_season(ctx, match.ladder, position(match))
    return match


def as_reported(ctx: Context, occasion: Occasion, match: Match, new_games: int) -> Match:
    """Return a match as this member's report, which counts or waits as a whole.

    Each tap on a series reports all of it again, so who must confirm follows from who leads it.
    """
    reporter = roster.of_member(ctx, ctx.member).id
    is_held = pacing.needs_scorekeeper(ctx, match)
    is_trusted = trust.counts_at_once(ctx, match.sides, reporter, as_host=occasion.as_host)
    counts = is_trusted and not is_held
    match = replace(
        match,
        status="counted" if counts else "pending",
        reporter=reporter,
        reported_at=ctx.now,
        accepted_at=ctx.now if counts else None,
        interaction=ctx.actor.interaction,
        channel=next(iter(ctx.actor.channels), None),
        needs_scorekeeper=is_held,
        is_final=False,
    )
    was_agreed = 0 < occasion.agreed_games >= new_games
    stands = was_agreed and not counts and trust.awaits_an_opponent(ctx, match)
    return replace(match, stands_unopposed=stands)
