"""What each pick is worth at one game, beyond the skill of those who play it."""

import math
from collections import OrderedDict
from collections.abc import Mapping, Sequence

from bot.ids import PlayerId
from bot.rating.forecast.odds import log_loss, logistic

# Each spread is how far picks may differ, in logits, and maps to how likely that is at first.
# With a spread of 0, picks are noise.
SPREADS = {0.0: 0.7, 0.3: 0.3}
MAX_PICKS = 1000  # Beyond this many, the stalest are forgotten.
_LEAST_TRUST = -12.0  # Trust is a logarithm. Its floor lets picks still start to matter.

Shares = dict[str, float]  # This says how much of a side plays each pick.
# A lesson holds two sides' logit from all but their picks, their gaps in picks, and the score.
Lesson = tuple[float, Shares, float]
_Belief = tuple[float, float]  # mean and variance


def shares(team: Sequence[PlayerId], picks: Mapping[PlayerId, str]) -> Shares:
    found: Shares = {}
    for player in team:
        pick = picks.get(player)
        if pick:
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
        leads = (
            weight * self._lead(gaps, spread_index) for spread_index, weight in enumerate(weights)
        )
        return sum(leads) / sum(weights)

    def learn(self, pairs: Sequence[Lesson], weight: float) -> None:
        """Learn from the pairs of sides in one match.

        All the pairs are judged before any is learned, since each gives the others away.
        """
        for spread_index in range(len(SPREADS)):
            for logit, gaps, score in pairs:
                expected = logistic(logit + self._lead(gaps, spread_index))
                self._trust[spread_index] -= weight * log_loss(expected, score)
        most_trust = max(self._trust)
        self._trust = [max(trust - most_trust, _LEAST_TRUST) for trust in self._trust]
        for pair in pairs:
            self._update_beliefs(pair, weight)
        while len(self._beliefs) > MAX_PICKS:
            self._beliefs.popitem(last=False)

    def _update_beliefs(self, pair: Lesson, weight: float) -> None:
        """Update the beliefs about one pair's picks, by one step of a Kalman filter."""
        logit, gaps, score = pair
        for pick in gaps:
            self._beliefs.setdefault(pick, [(0.0, spread**2) for spread in SPREADS])
            self._beliefs.move_to_end(pick)
        for spread_index in range(len(SPREADS)):
            expected = logistic(logit + self._lead(gaps, spread_index))
            information = weight * expected * (1 - expected)
            doubt = sum(
                gap * gap * self._beliefs[pick][spread_index][1] for pick, gap in gaps.items()
            )
            damping = 1 / (1 + information * doubt)
            for pick, gap in gaps.items():
                mean, variance = self._beliefs[pick][spread_index]
                mean += damping * weight * (score - expected) * gap * variance
                variance -= damping * information * (gap * variance) ** 2
                self._beliefs[pick][spread_index] = mean, variance

    def _lead(self, gaps: Shares, spread_index: int) -> float:
        """Return the logits that these gaps in picks are worth under one spread."""
        known = self._beliefs
        return sum(
            gap * known[pick][spread_index][0] for pick, gap in gaps.items() if pick in known
        )
