"""Entering a result, typed or tapped, under the rules of trust."""

from msgspec import Struct
from msgspec.structs import asdict

from bot.errors import NotAllowed, Refusal
from bot.ids import LadderId, MatchId
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.recording import pacing, series, trust
from bot.store.records import Card, Ladder, Match, Result
from bot.values import replace


class Occasion(Struct, frozen=True):
    """What a result is part of."""

    ladder: LadderId
    night: int | None = None
    fixture: int | None = None
    as_host: bool = False  # The reporter is trusted like one of the players.
    agreed_games: int = 0  # All its members said that they would play so many games.
    series: MatchId | None = None  # The match that the result adds its games to.


class Recorded(Struct, frozen=True):
    number: MatchId
    ladder: str
    card: Card | None = None  # This card is still in sight, and becomes the result.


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
    else:
        _require_right_to_add(ctx, occasion, earlier)
        match = series.continued(ctx, earlier, result, at)

    # Each further game reports the whole series again, so it counts or waits as a whole.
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
        organiser_ruling=None,
    )
    # Silence must not erase games that both sides have already accepted.
    had_counted = any(report.accepted_at for report in match.earlier_reports)
    was_agreed = had_counted or len(result.played) <= occasion.agreed_games
    stands = not counts and was_agreed and trust.awaits_an_opponent(ctx, match)
    match = ctx.put(replace(match, stands_unopposed=stands))
    if at != ctx.now:
        trust.require_open_season(ctx, match)
    return match


def _require_right_to_add(ctx: Context, occasion: Occasion, begun: Match) -> None:
    if begun.status == "disputed":
        raise Refusal(
            f"This series is disputed, as match {begun.number}. Take back any game that is wrong. "
            "It goes on once whoever disputed it presses Retract, or a scorekeeper rules."
        )
    may_add = roster.is_scorekeeper_or_among(ctx, begun.players) or trust.is_reporter(ctx, begun)
    if not (may_add or occasion.as_host):
        raise NotAllowed("This series has begun, so only its players can add a game to it.")
