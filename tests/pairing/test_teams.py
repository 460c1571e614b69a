from itertools import product
from random import Random
from statistics import fmean

import pytest

from bot.pairing.teams import fairest_split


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
