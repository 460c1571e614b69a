from itertools import combinations, product
from random import Random
from statistics import fmean

import pytest

from bot.pairing.teams import even_teams, fairest_split


def gap(ratings, teams):
    first, second = (fmean(ratings[player] for player in team) for team in teams)
    return abs(first - second)


def club(size):
    rng = Random(size)
    return {player: rng.gauss(1500, 200) for player in range(size)}


@pytest.mark.parametrize("size", [2, 3, 7, 12, 16])
def test_the_split_is_the_best_of_all(size):
    ratings = club(size)
    every = (
        [[player for player in ratings if picks[player] == side] for side in (0, 1)]
        for picks in product((0, 1), repeat=size)
        if sum(picks) == size // 2
    )
    assert gap(ratings, fairest_split(ratings)) == pytest.approx(
        min(gap(ratings, it) for it in every)
    )


@pytest.mark.parametrize("size", [17, 30, 99, 100])
def test_a_large_split_is_within_a_point(size):
    ratings = club(size)
    first, second = fairest_split(ratings)
    assert sorted(first + second) == list(ratings) and abs(len(first) - len(second)) <= 1
    assert gap(ratings, (first, second)) < 1


def spread(teams, ratings):
    totals = [sum(ratings[player] for player in team) for team in teams]
    return max(totals) - min(totals)


def every_deal(players, size):
    if not players:
        yield []
    for mates in combinations(players[1:], size - 1) if players else []:
        rest = [player for player in players[1:] if player not in mates]
        yield from ([(players[0], *mates), *deal] for deal in every_deal(rest, size))


@pytest.mark.parametrize(("count", "size"), [(1, 3), (2, 4), (3, 2), (5, 2), (3, 3), (3, 4)])
def test_a_few_teams_are_within_a_rating_point_or_two_of_the_evenest(count, size):
    for seed in range(5):
        rng = Random(seed)
        ratings = {player: rng.gauss(1500, 150) for player in range(1, count * size + 1)}
        best = min(spread(deal, ratings) for deal in every_deal(list(ratings), size))
        assert spread(even_teams(ratings, size), ratings) / size <= best / size + 2


@pytest.mark.parametrize("count", range(2, 34))
def test_everyone_is_in_one_full_team(count):
    rng, size = Random(count), count % 4 + 2
    ratings = {player: rng.gauss(1500, 150) for player in range(1, count * size + 1)}
    teams = even_teams(ratings, size)
    assert [len(team) for team in teams] == [size] * count
    assert sorted(player for team in teams for player in team) == list(ratings)
