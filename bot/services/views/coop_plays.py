"""A player's co-operative plays, which make no steps in their ratings."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from bot.ids import OVERALL, LadderId, PlayerId
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.views import named_results
from bot.store.coop import CoopPlay, CoopPlays
from bot.store.records import Ladder, Match


class CoopRecord(Struct, frozen=True):
    won: int
    played: int
    is_elsewhere: bool  # They have no plays on this ladder, so this is their record on the others.


class CoopRow(Struct, frozen=True):
    match: Match
    day: date | None
    result: named_results.NamedSides
    ladder: str | None  # A history on All games names the match's own ladder.


def of(ctx: Context, player: PlayerId) -> list[CoopPlay]:
    """Return a player's co-operative plays on every ladder, latest first."""
    return _stored(ctx).of(roster.aliases(ctx, player))


def players(ctx: Context) -> list[tuple[Ladder, PlayerId]]:
    """Return each ladder and player that have a co-operative play together."""
    return [(ctx.need(Ladder, ladder), ctx.root(who)) for ladder, who in _stored(ctx).seats()]


def _stored(ctx: Context) -> CoopPlays:
    return CoopPlays(ctx.snapshot.connection, ctx.snapshot.server_id)


def on(ctx: Context, ladder: LadderId, plays: Sequence[CoopPlay]) -> list[CoopPlay]:
    wanted = {ladder}
    if ladder == OVERALL:
        wanted = {game.id for game in games(ctx, plays) if not game.left_out}
    return [play for play in plays if play.ladder in wanted]


def games(ctx: Context, plays: Sequence[CoopPlay]) -> list[Ladder]:
    return ctx.store.with_ids(Ladder, {play.ladder for play in plays}) if plays else []


def record(ctx: Context, player: PlayerId, ladder: LadderId) -> CoopRecord | None:
    everywhere = of(ctx, player)
    here = on(ctx, ladder, everywhere)
    if plays := here or everywhere:
        return CoopRecord(sum(play.is_won for play in plays), len(plays), not here)
    return None


def row(ctx: Context, play: CoopPlay, shown_on: LadderId) -> CoopRow:
    match = ctx.need(Match, play.number)
    result = named_results.result_of(ctx, match, roster.people(ctx, match.players))
    game = ctx.need(Ladder, match.ladder).name if shown_on == OVERALL else None
    return CoopRow(match, dates.local_day(match.at, ctx.zone), result, game)
