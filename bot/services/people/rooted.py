"""Players, teams and results in a form that compares equal across merges.

Each merged player is replaced by their root, the player whom they count as.
"""

from collections.abc import Iterable

from bot.ids import PlayerId
from bot.rating.model import Side, Sides, canonical
from bot.services.core.context import Context


def team(ctx: Context, players: Iterable[PlayerId]) -> frozenset[PlayerId]:
    return frozenset(map(ctx.root, players))


def teams(ctx: Context, sides: Iterable[Iterable[PlayerId]]) -> set[frozenset[PlayerId]]:
    """Return who is on which side, whatever their order or places."""
    return {team(ctx, side) for side in sides}


def result(ctx: Context, sides: Sides) -> Sides:
    """Return who is on which side, with their places."""
    return canonical([Side(side.place, tuple(map(ctx.root, side.players))) for side in sides])


def players_in(ctx: Context, sides: Iterable[Side]) -> set[PlayerId]:
    return {ctx.root(player) for side in sides for player in side.players}
