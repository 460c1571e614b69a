"""Everyone's skill as a Gaussian belief, under one assumption about the game."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.ids import PlayerId
from bot.rating.forecast.odds import Pair, log_loss, logistic, pair_weight
from bot.rating.forecast.seats import Lineup, Seat
from bot.rating.model import ANONYMOUS

Belief = tuple[float, float]  # mean and variance, in logits


class Tracker:
    """Assumes that skills have a standard deviation of `spread` and fade over `memory` years."""

    def __init__(self, spread: float, memory: float) -> None:
        self._stranger_variance = spread**2
        self._memory_days = 365 * memory
        self._beliefs: dict[PlayerId, Belief] = {}

    def logits(self, lineup: Lineup) -> list[float]:
        """The log-odds of each pair of sides, in the order of `combinations`."""
        sides = [_average([self._recall(seat) for seat in team]) for team in lineup]
        return [_logit(side, other) for side, other in combinations(sides, 2)]

    def learn(self, lineup: Lineup, scores: Mapping[Pair, float]) -> float:
        """One Kalman step for each side. Returns the loss of the forecast made before it."""
        teams = [[self._recall(seat) for seat in team] for team in lineup]
        sides = [_average(team) for team in teams]
        clarity = [_clarity(variance) for _, variance in sides]
        surprises, information = [0.0] * len(sides), [0.0] * len(sides)
        loss = 0.0
        for (i, j), score in scores.items():
            expected = logistic(_logit(sides[i], sides[j]))
            loss += log_loss(expected, score)
            noise = expected * (1 - expected)
            surprises[i] += clarity[j] * (score - expected)
            surprises[j] -= clarity[i] * (score - expected)
            information[i] += clarity[j] ** 2 * noise
            information[j] += clarity[i] ** 2 * noise

        weight = pair_weight(len(sides))
        for i, (_, side_variance) in enumerate(sides):
            gain = weight / (1 + weight * information[i] * side_variance)
            for seat, (mean, variance) in zip(lineup[i], teams[i], strict=True):
                if seat.player != ANONYMOUS:
                    share = variance / len(teams[i])  # the least known teammate moves most
                    self._beliefs[seat.player] = (
                        mean + share * gain * surprises[i],
                        variance - share**2 * gain * information[i],
                    )
        return weight * loss

    def _recall(self, seat: Seat) -> Belief:
        """The stored belief, faded towards that of a stranger."""
        stranger = self._stranger_variance
        mean, variance = self._beliefs.get(seat.player, (0.0, stranger))
        # A match counts as one more day, so that skill can change in an undated log too.
        kept = math.exp(-(seat.days_away + 1) / self._memory_days)
        return kept * mean, stranger + kept**2 * (variance - stranger)


def _average(team: Sequence[Belief]) -> Belief:
    if len(team) == 1:
        return team[0]
    means, variances = zip(*team, strict=True)
    return sum(means) / len(team), sum(variances) / len(team) ** 2


def _logit(side: Belief, other: Belief) -> float:
    return (side[0] - other[0]) * _clarity(side[1] + other[1])


def _clarity(variance: float) -> float:
    """How much of a gap survives doubt about it: Glicko's g."""
    return 1 / math.sqrt(1 + 3 * variance / math.pi**2)
