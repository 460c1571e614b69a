"""Simulated chances, against values worked out by hand. 2,000 runs are good to about 0.03."""

from itertools import product
from math import prod

import pytest

from bot.pairing import chances, round_robin, swiss, tiebreaks
from bot.pairing.chances import Series, Situation
from bot.pairing.meetings import DRAW, FIRST_WINS, SECOND_WINS, Meeting
from bot.values import replace


def favourite(first, second):
    return 0.75 if first < second else 0.25


def near(shares):
    return pytest.approx(shares, abs=0.035)


def knockout(position):
    return chances.of_bracket(position, favourite, is_double=False).shares


def test_a_knockout_of_four():
    assert knockout(Situation(4, {})) == near({1: 9 / 16, 2: 9 / 32, 3: 3 / 32, 4: 1 / 16})


def test_results_stand_and_whoever_withdrew_loses():
    upset = {0: Meeting(1, 1, 4, SECOND_WINS)}
    assert knockout(Situation(4, upset)) == near({2: 9 / 16, 3: 3 / 16, 4: 1 / 4})
    assert knockout(Situation(4, upset, withdrawn=frozenset({4}))) == near({2: 0.75, 3: 0.25})


def test_a_series_goes_on_from_its_score():
    assert knockout(Situation(2, {}, best_of=3))[1] == near(27 / 32)
    assert knockout(Situation(2, {}, best_of=3, begun={0: Series(-1, 2)}))[1] == near(9 / 16)


def test_a_double_elimination_must_be_lost_twice():
    position = Situation(2, {0: Meeting(1, 1, 2, SECOND_WINS)})
    assert chances.of_bracket(position, favourite, is_double=True).shares[1] == near(9 / 16)


def exactly(meetings, rank, odds):
    shares = dict.fromkeys(range(1, 5), 0)
    left = [it for it in meetings if not it.result]
    for results in product([FIRST_WINS, DRAW, SECOND_WINS], repeat=len(left)):
        played = [replace(it, result=result) for it, result in zip(left, results, strict=True)]
        chance = prod(
            odds[it.result.first if it.first < it.second else it.result.second] for it in played
        )
        ranks = rank(4, [it for it in meetings if it.result] + played)
        winners = [it.seed for it in ranks if it.place == 1]
        for seed in winners:
            shares[seed] += chance / len(winners)
    return {seed: share for seed, share in shares.items() if share}


def test_a_round_robin_with_draws_is_every_outcome_weighed():
    meetings = round_robin.schedule(4)
    position = Situation(4, dict(enumerate(meetings)), draw_rate=0.4)
    expected = exactly(meetings, tiebreaks.round_robin, {1: 0.65, 0.5: 0.2, 0: 0.15})
    assert chances.of_table(position, favourite, is_swiss=False).shares == near(expected)


def test_a_swiss_of_two_rounds_is_won_by_winning_both():
    position = Situation(4, dict(enumerate(swiss.pair(swiss.Field(4, 2)))), rounds_to_pair=1)
    expected = {1: 9 / 16, 2: 9 / 32, 3: 3 / 32, 4: 1 / 16}
    assert chances.of_table(position, favourite, is_swiss=True).shares == near(expected)


def test_a_swiss_avoids_rematches_so_four_in_three_rounds_all_meet():
    expected = exactly(round_robin.schedule(4), tiebreaks.swiss, {1: 0.75, 0.5: 0, 0: 0.25})
    found = chances.of_table(Situation(4, {}, rounds_to_pair=3), favourite, is_swiss=True)
    assert found.shares == near(expected)


def test_a_large_event_gets_fewer_runs_and_the_same_answer_each_time():
    position = Situation(255, {})
    found = chances.of_bracket(position, favourite, is_double=False)
    assert found.runs == 392 and sum(found.shares.values()) == pytest.approx(1)
    assert knockout(Situation(4, {})) == knockout(Situation(4, {}))
