"""Trackers with different assumptions, each trusted as far as it has been right lately."""

import math
from collections.abc import Mapping
from operator import mul

from bot.rating.forecast.odds import Pair
from bot.rating.forecast.seats import Lineup
from bot.rating.forecast.tracker import Tracker

SPREADS = (0.1, 0.5, 1.0, 2.0)  # logits, from nearly all luck to nearly all skill
MEMORIES = (2, 100)  # years: form that passes, and ability that stays
RECENT_MATCHES = 200  # roughly how far back a tracker's record counts


class Blend:
    def __init__(self) -> None:
        self._trackers = [Tracker(spread, memory) for spread in SPREADS for memory in MEMORIES]
        self._losses = [0.0] * len(self._trackers)

    def logits(self, lineup: Lineup) -> list[float]:
        """The log-odds of each pair of sides, in the order of `combinations`."""
        least = min(self._losses)
        weights = [math.exp(least - loss) for loss in self._losses]
        total = sum(weights)
        by_pair = zip(*[tracker.logits(lineup) for tracker in self._trackers], strict=True)
        return [sum(map(mul, weights, opinions)) / total for opinions in by_pair]

    def learn(self, lineup: Lineup, scores: Mapping[Pair, float]) -> None:
        self._losses = [
            loss * (1 - 1 / RECENT_MATCHES) + tracker.learn(lineup, scores)
            for loss, tracker in zip(self._losses, self._trackers, strict=True)
        ]
