"""Entering a result, typed or tapped, under the rules of trust."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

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
    as_host: bool = False  # the reporter is trusted like one of the players
    agreed_games: int = 0  # that all its members said they would play


class Recorded(Struct, frozen=True):
    number: MatchId
    ladder: str
    card: Card | None = None  # one in sight, which becomes the result


def recorded(ctx: Context, match: Match, card: Card | None = None) -> Recorded:
    return Recorded(match.number, ctx.need(Ladder, match.ladder).name, card)


def record(ctx: Context, occasion: Occasion, games: Sequence[Result], at: int) -> Match:
    """Enter the games of one report, which count or wait together. Returns the first."""
    reporter = roster.of_member(ctx, ctx.member).id
    pacing.require_within_rate(ctx, reporter)
    first = ctx.next_id(Match)
    key = series.key_for(ctx, occasion.fixture, first) or (first if games[1:] else None)
    is_held = pacing.needs_scorekeeper(ctx, games[0].sides, key)
    counts = not is_held and all(
        trust.counts_at_once(ctx, sides, reporter, as_host=occasion.as_host)
        for sides in {game.sides for game in games}
    )
    for index, game in enumerate(games):
        match = Match(
            number=ctx.next_id(Match) if index else first,
            ladder=occasion.ladder,
            at=at,
            seq=ctx.next_seq(),
            status="counted" if counts else "pending",
            reported_at=ctx.now,
            reporter=reporter,
            accepted_at=ctx.now if counts else None,
            interaction=ctx.actor.interaction,
            night=occasion.night,
            fixture=occasion.fixture,
            channel=next(iter(ctx.actor.channels), None),
            needs_scorekeeper=is_held,
            series=key,
            **asdict(game),
        )
        if not counts and len(games) <= occasion.agreed_games:
            match = replace(match, stands_unopposed=trust.awaits_an_opponent(ctx, match))
        ctx.put(match)
        if at != ctx.now:
            trust.require_open_season(ctx, match)
    return ctx.need(Match, first)
