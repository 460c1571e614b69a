"""From expected scores to the chances of what can happen: a draw, or finishing first."""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

_FEW_GAMES = 10


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float


class Draws:
    """How often this ladder draws, given that close matches draw most."""

    def __init__(self) -> None:
        self._games = self._draws = 0
        self._closeness = 0.0

    def chances(self, expected: float) -> Chances:
        # A few decided games are imagined, so that one draw isn't taken for the rule.
        imagined = max(1, _FEW_GAMES - self._games)
        draw = self._draws / (self._closeness + imagined) * _closeness(expected)
        # At 2 the underdog's whole expected score would be draws, leaving no chance to win.
        draw = min(draw, 1.9 * min(expected, 1 - expected))
        return Chances(expected - draw / 2, draw, 1 - expected - draw / 2)

    def learn(self, expected: float, score: float) -> None:
        self._games += 1
        self._draws += score == 0.5
        self._closeness += _closeness(expected)


class FirstPlace:
    """A softmax over the sides' strengths, whose sharpness is learned.

    Pairs alone understate a favourite where the losers all tie, or where the strongest side
    either wins or drops out.
    """

    def __init__(self) -> None:
        self._sharpness = 1.0
        self._precision = 2.0

    def chances(self, strengths: Sequence[float]) -> list[float]:
        best = max(strengths)
        odds = [math.exp(self._sharpness * (strength - best)) for strength in strengths]
        total = sum(odds)
        return [share / total for share in odds]

    def learn(self, strengths: Sequence[float], winners: Sequence[int]) -> None:
        """Take one Newton step on the sharpness. Sides that share first place share the credit."""
        chances = self.chances(strengths)
        foreseen = sum(map(mul, chances, strengths))
        seen = sum(strengths[side] for side in winners) / len(winners)
        squared_gaps = [(strength - foreseen) ** 2 for strength in strengths]
        self._precision += sum(map(mul, chances, squared_gaps))
        self._sharpness = max(0.0, self._sharpness + (seen - foreseen) / self._precision)


def _closeness(expected: float) -> float:
    return 4 * expected * (1 - expected)
