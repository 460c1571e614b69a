"""What a side's traits are worth on this ladder: an online logistic regression."""

from collections.abc import Sequence
from operator import mul

from bot.rating.forecast.odds import logistic

PRIOR_VARIANCE = 0.3  # A trait may be worth about half a logit, either way.


class Effects:
    """The learned worth of each trait.

    There is no constant term, so the order in which sides are given can teach nothing.
    """

    def __init__(self, traits: int) -> None:
        self._worth = [0.0] * traits
        self._covariance = [[0.0] * traits for _ in range(traits)]
        for trait in range(traits):
            self._covariance[trait][trait] = PRIOR_VARIANCE

    def advantage(self, gaps: Sequence[float]) -> float:
        """Return the logits that a side gains from its lead in each trait."""
        return _dot(self._worth, gaps)

    def learn(self, logit: float, gaps: Sequence[float], score: float, weight: float) -> None:
        """Take one extended Kalman step, from a pair of sides whose skills alone gave `logit`."""
        expected = logistic(logit + self.advantage(gaps))
        information = weight * expected * (1 - expected)
        direction = [_dot(row, gaps) for row in self._covariance]
        damping = 1 / (1 + information * _dot(direction, gaps))
        step = damping * weight * (score - expected)
        shrink = damping * information
        for trait, row in enumerate(self._covariance):
            self._worth[trait] += step * direction[trait]
            for other, along in enumerate(direction):
                row[other] -= shrink * direction[trait] * along


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total
