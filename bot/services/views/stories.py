"""What a digest tells of a week or a month, beyond the figures of `/stats`."""

from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from bot.ids import LadderId, PlayerId
from bot.rating import overall
from bot.rating.model import TIE
from bot.services.core.context import Context
from bot.services.ladders import presence, seasons
from bot.services.people import roster
from bot.services.views import stats
from bot.services.views.periods import Period
from bot.services.views.stats import Stats
from bot.store.ratings import Position
from bot.store.records import Ladder

_SHORTEST_STREAK = 3  # wins


class Leader(Struct, frozen=True):
    name: str
    rating: float
    ahead_of: str | None  # This is who led when the period began.


class Streak(Struct, frozen=True):
    name: str
    wins: int


class Story(Struct, frozen=True):
    stats: Stats
    new_leader: Leader | None = None
    streak: Streak | None = None
    newcomers: list[str] = []


def of(ctx: Context, period: Period, game: Ladder | None) -> Story:
    ctx.move_to_long_lane_if_large()
    figures = stats.of(ctx, period, game)
    if figures.rated_on is None or not figures.most_played:
        return Story(figures)

    scope = stats.scope_of(ctx, period, game, None)
    streaks: dict[PlayerId, int] = {}
    newcomers = []
    steps = stats.sums_in(ctx, scope).steps_on(figures.rated_on.id)
    for player, group in groupby(steps, attrgetter("player")):
        if player in scope.hidden:
            continue
        own = list(group)
        runs = groupby(own, lambda step: step.score == 1)
        streaks[player] = max((len(list(run)) for has_won, run in runs if has_won), default=0)
        if own[0].games == 1:
            newcomers.append(player)

    longest = max(streaks, key=streaks.__getitem__, default=None)
    streak = None
    if longest is not None and streaks[longest] >= _SHORTEST_STREAK:
        streak = Streak(roster.name_for(ctx, longest), streaks[longest])
    names = [person.name for person in roster.people(ctx, newcomers).values()]
    return Story(figures, _new_leader(ctx, figures.rated_on.id, period), streak, names)


def _new_leader(ctx: Context, ladder: LadderId, period: Period) -> Leader | None:
    before, after = _leaders(ctx, ladder, period.start), _leaders(ctx, ladder, period.end)
    if len(after) != 1 or after.keys() == before.keys():
        return None
    [(leader, rating)] = after.items()
    previous = roster.name_for(ctx, next(iter(before))) if len(before) == 1 else None
    return Leader(roster.name_for(ctx, leader), rating, previous)


def _leaders(ctx: Context, ladder: LadderId, position: Position) -> dict[PlayerId, float]:
    """Return the ratings of those who were first on the board at a place in the log."""
    table = seasons.standings_at(ctx, ladder, position)
    played = [standing for standing in table.values() if standing.games]
    if not played:
        return {}
    since = presence.cutoff(ctx, max(standing.last_played for standing in played))
    people = roster.stored(ctx, table)
    listed = [
        standing
        for standing in played
        if presence.is_listed(people[standing.player], standing, since)
    ]
    regulars = [
        standing for standing in listed if not overall.is_listed_last(ladder, standing)
    ] or listed
    best = max((standing.rating for standing in regulars), default=0)
    return {
        standing.player: standing.rating for standing in regulars if best - standing.rating <= TIE
    }
