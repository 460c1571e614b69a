"""The fairest split of a lineup into teams."""

from collections.abc import Iterable, Mapping
from itertools import combinations, product
from random import Random

from bot.ids import PlayerId

EXACT_UP_TO = 16
_STARTS = 12  # The random starts are seeded, so that one lineup always gets the same teams.
_RESTARTS_UP_TO = 60  # More players than this have swaps enough to get even from one start.
_WORTH_A_SWAP = 0.5  # rating points

Squad = tuple[PlayerId, ...]
Split = tuple[Squad, Squad]


def fairest_split(ratings: Mapping[PlayerId, float]) -> Split:
    """Return two teams whose mean ratings are as close as can be found.

    The teams are equal in size, or one player apart.
    """
    players = sorted(ratings, key=lambda player: (-ratings[player], player))
    size = len(players) // 2
    total = sum(ratings.values())
    # The means are equal when the smaller team holds exactly its share of the total.
    target = total * size / len(players)
    candidates: Iterable[tuple[PlayerId, ...]]
    if len(players) <= EXACT_UP_TO:
        candidates = combinations(players, size)
    else:
        starts = (Random(seed).sample(players, len(players)) for seed in range(_STARTS))
        candidates = (_team_by_swapping(start, ratings, target) for start in starts)
    team = min(candidates, key=lambda team: abs(sum(ratings[player] for player in team) - target))
    first = tuple(player for player in players if player in team)
    second = tuple(player for player in players if player not in team)
    return first, second


def fairest_with_captains(
    ratings: Mapping[PlayerId, float], first: PlayerId, second: PlayerId
) -> Split:
    """Return the fairest two teams of one size that two captains lead. Every split is tried."""
    rest = sorted(ratings.keys() - {first, second}, key=lambda player: (-ratings[player], player))
    target = sum(ratings.values()) / 2 - ratings[first]
    candidates = combinations(rest, len(rest) // 2)
    mates = min(candidates, key=lambda team: abs(sum(ratings[player] for player in team) - target))
    others = [player for player in rest if player not in mates]
    return (first, *mates), (second, *others)


def _team_by_swapping(
    players: list[PlayerId], ratings: Mapping[PlayerId, float], target: float
) -> tuple[PlayerId, ...]:
    """Deal two teams in turn, make the best single swap until none helps, and return one team."""
    team, rest = players[1::2], players[::2]
    excess = sum(ratings[player] for player in team) - target
    while True:
        leaving, joining = min(
            product(team, rest), key=lambda swap: abs(excess - ratings[swap[0]] + ratings[swap[1]])
        )
        improved = excess - ratings[leaving] + ratings[joining]
        if abs(improved) >= abs(excess) - 1e-9:
            return tuple(team)
        team[team.index(leaving)] = joining
        rest[rest.index(joining)] = leaving
        excess = improved


def even_teams(ratings: Mapping[PlayerId, float], size: int) -> list[Squad]:
    """Return teams of one size, with totals as close as can be found.

    The size must divide the number of players.
    """
    players = sorted(ratings, key=lambda player: (-ratings[player], player))
    count = len(players) // size
    if count < 2:
        return [tuple(players)] if players else []
    if count == 2:
        return list(fairest_split(ratings))
    starts = [players]
    # For pairs, the first deal is already the best.
    restarts_help = size > 2 and len(players) <= _RESTARTS_UP_TO
    if restarts_help:
        starts += [Random(seed).sample(players, len(players)) for seed in range(_STARTS)]

    def total(team: Iterable[PlayerId]) -> float:
        return sum(ratings[player] for player in team)

    deals = [_snake_draft(start, count) for start in starts]
    for teams in deals:
        teams.sort(key=total)
        while _even_out(teams, ratings):
            teams.sort(key=total)
    best = min(deals, key=lambda teams: total(teams[-1]) - total(teams[0]))
    return [tuple(sorted(team, key=players.index)) for team in best]


def _snake_draft(players: list[PlayerId], count: int) -> list[list[PlayerId]]:
    """Deal the players to so many teams, from the first team to the last and back again."""
    return [players[n :: 2 * count] + players[2 * count - 1 - n :: 2 * count] for n in range(count)]


def _even_out(teams: list[list[PlayerId]], ratings: Mapping[PlayerId, float]) -> bool:
    """Make one swap that brings the weakest or the strongest team nearer another.

    The teams come weakest first. Return whether a swap was worth making.
    """
    with_strongest = [(teams[-1], other) for other in teams[:-1]]
    with_weakest = [(other, teams[0]) for other in reversed(teams[1:])]
    for strong, weak in with_strongest + with_weakest:
        gap = sum(ratings[player] for player in strong) - sum(ratings[player] for player in weak)
        new_gap, down, up = min(
            (abs(gap - 2 * (ratings[down] - ratings[up])), down, up)
            for down, up in product(strong, weak)
        )
        if new_gap < gap - _WORTH_A_SWAP:
            strong[strong.index(down)], weak[weak.index(up)] = up, down
            return True
    return False
