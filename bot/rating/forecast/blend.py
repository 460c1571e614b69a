"""Trackers with different assumptions, each trusted as far as it has been right lately."""

import math
from collections.abc import Mapping, Sequence
from operator import mul

from bot.ids import OVERALL, LadderId
from bot.rating.forecast.odds import Pair
from bot.rating.forecast.seats import PlayerAtGame, SeatedSides
from bot.rating.forecast.tracker import Tracker

SPREADS = (0.1, 0.5, 1.0, 2.0)  # logits, from nearly all luck to nearly all skill
MEMORIES = (2, 100)  # years: form that passes, and ability that stays
RECENT_MATCHES = 200  # A tracker's record counts roughly this far back.
BORROWED = 0.5  # This share of a tracker's trust at one game comes from its record at all games.


class Blend:
    def __init__(self) -> None:
        self._trackers = [Tracker(spread, memory) for spread in SPREADS for memory in MEMORIES]
        self._no_losses = [0.0] * len(self._trackers)
        self._losses = self._no_losses
        self._losses_at: dict[LadderId, list[float]] = {}

    def logits(self, lineup: SeatedSides, ladder: LadderId) -> list[float]:
        """Return the log-odds of each pair of sides, in the order of `combinations`."""
        return self._blended([tracker.logits(lineup) for tracker in self._trackers], ladder)

    def learn(
        self, lineup: SeatedSides, scores: Mapping[Pair, float], ladder: LadderId
    ) -> list[float]:
        """Teach every tracker a match, and return the log-odds from before it."""
        lessons = [tracker.learn(lineup, scores) for tracker in self._trackers]
        opinions, losses = zip(*lessons, strict=True)
        logits = self._blended(opinions, ladder)
        self._losses = _with_losses(self._losses, losses)
        self._losses_at[ladder] = _with_losses(self._losses_at.get(ladder, self._no_losses), losses)
        return logits

    def forget(self, key: PlayerAtGame) -> None:
        for tracker in self._trackers:
            tracker.forget(key)

    def _blended(self, opinions: Sequence[list[float]], ladder: LadderId) -> list[float]:
        weights = self._weights(ladder)
        total = sum(weights)
        return [sum(map(mul, weights, pair)) / total for pair in zip(*opinions, strict=True)]

    def _weights(self, ladder: LadderId) -> list[float]:
        # A group that plays many games masters few, so wide spreads start further behind.
        variety = math.log(len(self._losses_at) + (ladder not in self._losses_at))
        own_losses = self._losses_at.get(ladder, self._no_losses)
        if ladder == OVERALL:
            own_losses = self._losses
        penalties = [
            BORROWED * overall + (1 - BORROWED) * own + variety * tracker.spread**2
            for tracker, overall, own in zip(self._trackers, self._losses, own_losses, strict=True)
        ]
        least = min(penalties)
        return [math.exp(least - penalty) for penalty in penalties]


def _with_losses(record: Sequence[float], losses: Sequence[float]) -> list[float]:
    """Return the trackers' record, faded by one match, with that match's losses added."""
    kept = 1 - 1 / RECENT_MATCHES
    return [old * kept + new for old, new in zip(record, losses, strict=True)]
