"""Everyone's skills as Gaussian beliefs, under one assumption about the games.

A player's strength at a game is their general skill plus their knack for that game. Results show
only the sum, so the two are correlated. A knack is therefore stored as a function of the general
skill, which stays true while other games move that skill.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.ids import PlayerId
from bot.rating.forecast.odds import Pair, log_loss, logistic, pair_weight
from bot.rating.forecast.seats import KnownSeat, PlayerAtGame, SeatedSides
from bot.rating.model import ANONYMOUS

# These are plain tuples, which are several times quicker to make than named ones.
# All are in logits.
Belief = tuple[float, float]  # mean and variance
Knack = tuple[float, float, float]  # intercept and slope on the general skill; the variance left
Skills = tuple[float, float, float, float, float]  # general Belief, knack's Belief, covariance


class Tracker:
    """Beliefs about everyone's skills.

    Strengths are assumed to have a standard deviation of `spread`, and to fade over `memory` years.
    """

    def __init__(self, spread: float, memory: float) -> None:
        self.spread = spread
        self._stranger_variance = spread**2 / 2  # The general skill and the knack each have half.
        self._memory_days = 365 * memory
        self._general: dict[PlayerId, Belief] = {}
        self._knacks: dict[PlayerAtGame, Knack] = {}

    def logits(self, lineup: SeatedSides) -> list[float]:
        """Return the log-odds of each pair of sides, in the order of `combinations`."""
        sides = []
        for team in lineup:
            sides.append(_strength([self._recall(seat) for seat in team]))
        return _logits(sides)

    def learn(self, lineup: SeatedSides, scores: Mapping[Pair, float]) -> tuple[list[float], float]:
        """Take one Kalman step for each side. Return the earlier log-odds, and their loss."""
        teams = []
        sides = []
        for seats in lineup:
            team = [self._recall(seat) for seat in seats]
            teams.append(team)
            sides.append(_strength(team))
        logits = _logits(sides)
        clarity = [_clarity(variance) for _, variance in sides]
        surprises = [0.0] * len(sides)
        information = [0.0] * len(sides)
        loss = 0.0
        for ((i, j), score), logit in zip(scores.items(), logits, strict=True):
            expected = logistic(logit)
            loss += log_loss(expected, score)
            noise = expected * (1 - expected)
            surprises[i] += clarity[j] * (score - expected)
            surprises[j] -= clarity[i] * (score - expected)
            information[i] += clarity[j] ** 2 * noise
            information[j] += clarity[i] ** 2 * noise

        weight = pair_weight(len(sides))
        for i, (_, side_variance) in enumerate(sides):
            size = len(teams[i])
            gain = weight / (1 + weight * information[i] * side_variance)
            step = gain * surprises[i] / size
            shrink = gain * information[i] / size**2
            for seat, skills in zip(lineup[i], teams[i], strict=True):
                if seat.player != ANONYMOUS:
                    self._update(seat, skills, step, shrink)
        return logits, weight * loss

    def forget(self, key: PlayerAtGame) -> None:
        del self._knacks[key]

    def _recall(self, seat: KnownSeat) -> Skills:
        """Return a player's stored beliefs, faded towards those of a stranger."""
        stranger = self._stranger_variance
        general, variance = self._general.get(seat.player, (0.0, stranger))
        intercept, slope, variance_left = self._knacks.get(seat.key, (0.0, 0.0, stranger))
        # A match counts as one more day, so that skill can change in an undated log too.
        kept = math.exp(-(seat.days_away + 1) / self._memory_days)
        knack_kept = math.exp(-(seat.days_from_game + 1) / self._memory_days)
        return (
            kept * general,
            stranger + kept * kept * (variance - stranger),
            knack_kept * (intercept + slope * general),
            stranger
            + knack_kept * knack_kept * (variance_left + slope * slope * variance - stranger),
            kept * knack_kept * slope * variance,
        )

    def _update(self, seat: KnownSeat, skills: Skills, step: float, shrink: float) -> None:
        """Move and store a player's skills. The less known a skill is, the further it moves."""
        general, variance, knack, knack_variance, covariance = skills
        share, knack_share = variance + covariance, knack_variance + covariance
        general += share * step
        knack += knack_share * step
        variance -= share * share * shrink
        knack_variance -= knack_share * knack_share * shrink
        slope = (covariance - share * knack_share * shrink) / variance
        variance_left = knack_variance - slope * slope * variance
        self._general[seat.player] = (general, variance)
        self._knacks[seat.key] = (knack - slope * general, slope, variance_left)


def _strength(team: Sequence[Skills]) -> Belief:
    """Return the belief about the mean of the players' strengths at the game."""
    mean = doubt = 0.0
    for general, variance, knack, knack_variance, covariance in team:
        mean += general + knack
        doubt += variance + knack_variance + 2 * covariance
    return mean / len(team), doubt / len(team) ** 2


def _logits(sides: Sequence[Belief]) -> list[float]:
    return [
        (mean - other_mean) * _clarity(variance + other_variance)
        for (mean, variance), (other_mean, other_variance) in combinations(sides, 2)
    ]


def _clarity(variance: float) -> float:
    """Return how much of a gap survives doubt about it, which is Glicko's g."""
    return 1 / math.sqrt(1 + 3 * variance / math.pi**2)
