"""What each pick is worth at one game, beyond the skill of those who play it."""

import math
from collections import OrderedDict
from collections.abc import Mapping, Sequence

from bot.ids import PlayerId
from bot.rating.forecast.odds import log_loss, logistic

# How far picks may differ, in logits, and how likely that is at first. With 0, they are noise.
SPREADS = {0.0: 0.7, 0.3: 0.3}
MAX_PICKS = 1000  # beyond which the stalest are forgotten
_LEAST_TRUST = -12.0  # as a logarithm, so that picks can still start to matter

Shares = dict[str, float]  # how much of a side plays each pick
Lesson = tuple[float, Shares, float]  # what all else gave two sides, their gaps, and the score
_Belief = tuple[float, float]  # mean and variance


def shares(team: Sequence[PlayerId], picks: Mapping[PlayerId, str]) -> Shares:
    found: Shares = {}
    for player in team:
        if pick := picks.get(player):
            found[pick] = found.get(pick, 0) + 1 / len(team)
    return found


def gaps(side: Shares, other: Shares) -> Shares:
    return {pick: side.get(pick, 0) - other.get(pick, 0) for pick in side | other}


class Worths:
    """A Gaussian belief about each pick under each spread, trusted as far as that was right."""

    def __init__(self) -> None:
        self._beliefs: OrderedDict[str, list[_Belief]] = OrderedDict()
        self._trust = list(map(math.log, SPREADS.values()))

    def __len__(self) -> int:
        return len(self._beliefs)

    def advantage(self, gaps: Shares) -> float:
        if not gaps:
            return 0.0
        weights = list(map(math.exp, self._trust))
        leads = (weight * self._lead(gaps, way) for way, weight in enumerate(weights))
        return sum(leads) / sum(weights)

    def learn(self, pairs: Sequence[Lesson], weight: float) -> None:
        """A match's pairs are all judged first, since each gives the others away."""
        for way in range(len(SPREADS)):
            for logit, gaps, score in pairs:
                self._trust[way] -= weight * log_loss(
                    logistic(logit + self._lead(gaps, way)), score
                )
        self._trust = [max(trust - max(self._trust), _LEAST_TRUST) for trust in self._trust]
        for pair in pairs:
            self._step(pair, weight)
        while len(self._beliefs) > MAX_PICKS:
            self._beliefs.popitem(last=False)

    def _step(self, pair: Lesson, weight: float) -> None:
        """Of a Kalman filter."""
        logit, gaps, score = pair
        for pick in gaps:
            self._beliefs.setdefault(pick, [(0.0, spread**2) for spread in SPREADS])
            self._beliefs.move_to_end(pick)
        for way in range(len(SPREADS)):
            expected = logistic(logit + self._lead(gaps, way))
            information = weight * expected * (1 - expected)
            doubt = sum(gap * gap * self._beliefs[pick][way][1] for pick, gap in gaps.items())
            damping = 1 / (1 + information * doubt)
            for pick, gap in gaps.items():
                mean, variance = self._beliefs[pick][way]
                mean += damping * weight * (score - expected) * gap * variance
                variance -= damping * information * (gap * variance) ** 2
                self._beliefs[pick][way] = mean, variance

    def _lead(self, gaps: Shares, way: int) -> float:
        known = self._beliefs
        return sum(gap * known[pick][way][0] for pick, gap in gaps.items() if pick in known)
