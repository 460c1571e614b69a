from collections import Counter
from random import Random

import pytest

from bot.pairing.brackets import resolve


def favourite(slot, first, second):
    return min(first, second)


def games(bracket):
    return [tie for tie in bracket.ties if not tie.is_bye]


def test_eight_seeds_are_placed_so_that_the_top_two_meet_last():
    ties = resolve(8, favourite, is_double=False).ties
    pairs = " ".join(f"{it.first}-{it.second}" for it in ties)
    assert pairs == "1-8 4-5 2-7 3-6 1-4 2-3 1-2"


def test_the_final_is_played_again_if_the_unbeaten_side_loses_it():
    winners = {0: 1, 1: 2}
    bracket = resolve(2, lambda slot, *_: winners.get(slot), is_double=True)
    assert (len(bracket.ties), bracket.champion, bracket.out) == (3, None, {})
    winners[2] = 2
    assert resolve(2, lambda slot, *_: winners.get(slot), is_double=True).champion == 2


@pytest.mark.parametrize("is_double", [False, True])
@pytest.mark.parametrize("entrants", range(2, 34))
def test_played_in_any_order_everyone_but_the_champion_loses_their_lives(entrants, is_double):
    rng, results, losses = Random(entrants), {}, Counter()
    lives = 2 if is_double else 1
    while True:
        bracket = resolve(entrants, lambda *key: results.get(key), is_double=is_double)
        assert set(bracket.out) == {seed for seed, lost in losses.items() if lost == lives}
        ready = [tie for tie in bracket.ties if tie.first and tie.second and not tie.winner]
        seats = [seed for tie in ready for seed in (tie.first, tie.second)]
        assert len(seats) == len(set(seats) - set(bracket.out))
        if not ready:
            break
        assert bracket.champion is None
        tie = rng.choice(ready)
        winner, loser = rng.sample([tie.first, tie.second], 2)
        results[tie.node.slot, tie.first, tie.second] = winner
        losses[loser] += 1
    assert set(range(1, entrants + 1)) - set(bracket.out) == {bracket.champion}
    opening = [it for it in bracket.ties if (it.node.part, it.node.round) == ("winners", 1)]
    byes = sorted(tie.winner for tie in opening if tie.is_bye)
    assert byes == list(range(1, 2 * len(opening) - entrants + 1))


@pytest.mark.parametrize(("entrants", "rounds_clear"), [(8, 2), (16, 3), (32, 4), (64, 5)])
def test_losers_drop_away_from_those_they_have_met(entrants, rounds_clear):
    for seed in range(30):
        rng, met = Random(seed), set()
        bracket = resolve(entrants, lambda _, *sides, rng=rng: rng.choice(sides), is_double=True)
        for tie in games(bracket):
            pair = frozenset((tie.first, tie.second))
            if tie.node.part == "losers" and tie.node.round <= rounds_clear:
                assert pair not in met
            met.add(pair)
