"""The 80% range around an Elo rating holds the true skill about that often, whatever the K."""

from random import Random
from statistics import fmean

import pytest

from bot.rating import elo
from bot.rating.log import replay
from bot.rating.model import MatchEntry, Rules, Side

PLAYERS, SPREAD = 20, 226
CHECKED_AFTER = (5, 20, 100)


def club(rng, rules):
    """The true skill and the steps of each player, in a club whose players meet at random."""
    drawn = [rng.gauss(0, SPREAD) for _ in range(PLAYERS)]
    skills = {player: 1500 + it - fmean(drawn) for player, it in enumerate(drawn, start=1)}
    games = []
    for number in range(1, 60 * PLAYERS):
        winner, loser = rng.sample(sorted(skills), 2)
        if rng.random() > 1 / (1 + 10 ** ((skills[loser] - skills[winner]) / 400)):
            winner, loser = loser, winner
        games.append(MatchEntry(0, number, number, (Side(1, (winner,)), Side(2, (loser,)))))
    steps = replay(games, rules, {})
    return [(skill, [it for it in steps if it.player == p]) for p, skill in skills.items()]


@pytest.mark.parametrize(
    "rules",
    [*(Rules(k=k) for k in (1, 8, 32, 64, 200)), Rules(policy="provisional"), Rules(policy="fide")],
    ids=elo.describe,
)
def test_the_range_holds_the_true_skill_four_times_in_five(rules):
    rng = Random(1)
    players = [player for _ in range(25) for player in club(rng, rules)]
    for games in CHECKED_AFTER:
        careers = [(skill, steps[:games]) for skill, steps in players]
        held = [abs(steps[-1].rating - skill) < elo.margin(steps, 0) for skill, steps in careers]
        assert 0.72 < fmean(held) < 0.89, games
