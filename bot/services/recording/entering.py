"""Entering a result, typed or tapped, under the rules of trust."""

from collections.abc import Sequence

from msgspec import Struct

from bot.ids import LadderId, MatchId
from bot.rating.model import Coop, Points, Sides
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.recording import pacing, trust
from bot.store.records import Match
from bot.values import replace


class Occasion(Struct, frozen=True):
    """What a result is part of."""

    ladder: LadderId
    night: int | None = None
    fixture: int | None = None
    as_host: bool = False  # the reporter is trusted like one of the players


class Recorded(Struct, frozen=True):
    number: MatchId


def record(
    ctx: Context,
    occasion: Occasion,
    sides: Sides,
    at: int,
    score: str | None = None,
    *,
    then: Sequence[Sides] = (),
    points: Points = (),
    coop: Coop | None = None,
) -> Match:
    """Enter a match under the trust rules.

    The games in `then` follow it as a series, which counts or waits as a whole.
    """
    reporter = roster.of_member(ctx, ctx.member).id
    pacing.require_within_rate(ctx, reporter)
    is_held = pacing.needs_scorekeeper(ctx, sides)
    counts = not is_held and all(
        trust.counts_at_once(ctx, game, reporter, as_host=occasion.as_host)
        for game in {sides, *then}
    )
    number = MatchId(ctx.next_id(Match))
    match = Match(
        number=number,
        ladder=occasion.ladder,
        at=at,
        seq=ctx.next_seq(),
        sides=sides,
        status="counted" if counts else "pending",
        reported_at=ctx.now,
        score=score,
        reporter=reporter,
        accepted_at=ctx.now if counts else None,
        interaction=ctx.actor.interaction,
        night=occasion.night,
        fixture=occasion.fixture,
        channel=next(iter(ctx.actor.channels), None),
        needs_scorekeeper=is_held,
        series=number if then else None,
        points=points,
        coop=coop,
    )
    trust.require_open_season(ctx, match)
    games = [match]
    for later in then:
        number, seq = MatchId(ctx.next_id(Match)), ctx.next_seq()
        games.append(replace(match, number=number, seq=seq, sides=later, score=None))
    for game in games:
        ctx.put(game)
        if not counts:
            trust.watch_for_expiry(ctx, game)
    return match
