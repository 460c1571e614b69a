from collections import Counter, defaultdict
from itertools import combinations, permutations

import pytest

from bot.pairing.round_robin import schedule


def test_six_players_follow_the_berger_table():
    pairs = " ".join(f"{it.first}-{it.second}" for it in schedule(6))
    assert pairs == "1-6 2-5 3-4 6-4 5-3 1-2 2-6 3-1 4-5 6-5 1-4 2-3 3-6 4-2 5-1"


@pytest.mark.parametrize("entrants", range(2, 34))
def test_everyone_meets_once_a_cycle_and_plays_once_a_round(entrants):
    seeds = range(1, entrants + 1)
    once, twice = schedule(entrants), schedule(entrants, 2)
    assert sorted(tuple(sorted((it.first, it.second))) for it in once) == [*combinations(seeds, 2)]
    assert sorted((it.first, it.second) for it in twice) == [*permutations(seeds, 2)]
    for meetings in (once, twice):
        seats = Counter((it.round, seed) for it in meetings for seed in (it.first, it.second))
        assert set(seats.values()) == {1}
        colours = defaultdict(str)
        for it in meetings:
            colours[it.first] += "w"
            colours[it.second] += "b"
        assert all(abs(it.count("w") - it.count("b")) <= 1 for it in colours.values())
        if entrants > 4:
            assert not any("www" in it or "bbb" in it for it in colours.values())
