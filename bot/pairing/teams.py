"""The fairest split of a lineup into two teams."""

from collections.abc import Iterable, Mapping
from itertools import combinations, product
from random import Random

from bot.ids import PlayerId

EXACT_UP_TO = 16
_STARTS = 12  # seeded, so that one lineup always gets the same teams

Split = tuple[tuple[PlayerId, ...], tuple[PlayerId, ...]]


def fairest_split(ratings: Mapping[PlayerId, float]) -> Split:
    """Two teams, equal in size or one apart, whose mean ratings are as close as can be found."""
    players = sorted(ratings, key=lambda player: (-ratings[player], player))
    size, total = len(players) // 2, sum(ratings.values())
    # The means are equal when the smaller team holds exactly its share of the total.
    target = total * size / len(players)
    candidates: Iterable[tuple[PlayerId, ...]]
    if len(players) <= EXACT_UP_TO:
        candidates = combinations(players, size)
    else:
        starts = (Random(seed).sample(players, len(players)) for seed in range(_STARTS))
        candidates = (_by_swapping(start, ratings, target) for start in starts)
    team = min(candidates, key=lambda team: abs(sum(ratings[player] for player in team) - target))
    first = tuple(player for player in players if player in team)
    return first, tuple(player for player in players if player not in team)


def _by_swapping(
    players: list[PlayerId], ratings: Mapping[PlayerId, float], target: float
) -> tuple[PlayerId, ...]:
    """Deal in turn, then make the best single swap until none helps."""
    team, rest = players[1::2], players[::2]
    excess = sum(ratings[player] for player in team) - target
    while True:
        out, into = min(
            product(team, rest), key=lambda swap: abs(excess - ratings[swap[0]] + ratings[swap[1]])
        )
        improved = excess - ratings[out] + ratings[into]
        if abs(improved) >= abs(excess) - 1e-9:
            return tuple(team)
        team[team.index(out)], rest[rest.index(into)], excess = into, out, improved
