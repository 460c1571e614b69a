"""Log-odds, and how a forecast is scored. One logit is about 174 Elo points."""

import math

COIN_LOSS = math.log(2)
_LEAST_CHANCE = 1e-12

Pair = tuple[int, int]  # two sides of a match by position, the earlier first


def logistic(logit: float) -> float:
    """Turn log-odds into a chance. This uses tanh, which cannot overflow."""
    return 0.5 + 0.5 * math.tanh(logit / 2)


def log_loss(expected: float, score: float) -> float:
    if not _LEAST_CHANCE < expected < 1 - _LEAST_CHANCE:
        expected = _LEAST_CHANCE if expected < 0.5 else 1 - _LEAST_CHANCE
    return -score * math.log(expected) - (1 - score) * math.log(1 - expected)


def pair_weight(sides: int) -> float:
    """Return the worth of one pair of a match's sides, in two-sided games.

    A side has one good or bad day for all its pairs. Among n equals its total score varies by
    (n² − 1) / 12, where n − 1 separate games would vary by (n − 1) / 4.
    """
    return 3 / (sides + 1)
