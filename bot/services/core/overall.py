"""When a server has an overall ladder, and which games it includes."""

from typing import cast

from bot.ids import OVERALL, MatchId
from bot.services.core.context import Context
from bot.store.overall import new_ladder
from bot.store.records import RECORDS, Ladder, Match
from bot.values import replace


def find(ctx: Context) -> Ladder | None:
    return ctx.get(Ladder, OVERALL)


def includes(ladder: Ladder) -> bool:
    return ladder.is_game and not ladder.left_out


def open_if_due(ctx: Context) -> None:
    if Match in ctx.staged and not find(ctx) and _has_two_games(ctx):
        ladder = new_ladder(other.name for other in ctx.all(Ladder))
        ctx.put(replace(ladder, edition=ctx.rng.getrandbits(40)))


def close_if_idle(ctx: Context) -> None:
    """Remove All games if fewer than two games are left, unless it has tiers, boards or events."""
    if not find(ctx) or _has_two_games(ctx):
        return
    for kind in set(RECORDS) - {Match}:
        if any(OVERALL in record.ladder_ids() for record in ctx.all(kind)):
            return
    ctx.delete(Ladder, OVERALL)


def _has_two_games(ctx: Context) -> bool:
    played = {match.ladder for match in ctx.changed(Match) if match.is_rated}
    if len(played) < 2:
        staged = [cast(MatchId, key[0]) for key in ctx.staged.get(Match, {})]
        played |= ctx.snapshot.up_to_two_played_ladders(staged)
    return len(played) > 1
