"""Checking a server's cached ratings against its log, and rebuilding them."""

import math
from operator import attrgetter

from msgspec.structs import astuple

from bot.ids import LadderId
from bot.rating.model import Standing
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.store.records import Ladder


def wrong_ladders(ctx: Context) -> list[str]:
    """Return the names of ladders whose caches differ from a replay."""
    return [ladder.name for ladder in ctx.all(Ladder) if not _is_right(ctx, ladder.id)]


def rebuild(ctx: Context) -> None:
    ledger.request_refresh(ctx)
    ctx.plan = [ledger.from_scratch(ctx, ladder.id) for ladder in ctx.all(Ladder)]


def _is_right(ctx: Context, ladder: LadderId) -> bool:
    replay = ledger.from_scratch(ctx, ladder)
    ratings = ctx.snapshot.ratings(ladder)
    stored = list(ratings.all_steps())
    steps = sorted(replay.steps, key=attrgetter("player"))
    latest = {step.player: step for step in stored}
    return (
        len(stored) == len(steps)
        and all(map(_agree, stored, steps))
        and ratings.current() == latest
        and ctx.snapshot.count_games(ladder) == len(ctx.snapshot.games(ladder))
        and ratings.summaries()
        == {player: (step.rating, step.last_played) for player, step in latest.items()}
    )


def _agree(stored: Standing, replayed: Standing) -> bool:
    # Another machine's maths library may differ in the last digit.
    pairs = zip(astuple(stored), astuple(replayed), strict=True)
    return stored == replayed or all(math.isclose(a, b, rel_tol=0, abs_tol=1e-6) for a, b in pairs)
