"""How long a climb takes against equals."""

import math
from fractions import Fraction
from typing import NamedTuple


class Climb(NamedTuple):
    points_per_game: float
    games: int | None  # None means that the target is never reached.


def climb(rating: float, target: float, score_percent: float, k: float) -> Climb:
    """Return the points gained in each game, and the games that it takes to reach the target."""
    # Fractions are exact, so 300 points at 3 a game is 100 games and not 101.
    distance = _exact(target) - _exact(rating)
    gain = _exact(k) * (_exact(score_percent) - 50) / 100
    if distance <= 0:
        return Climb(float(gain), 0)
    if gain <= 0:
        return Climb(float(gain), None)
    return Climb(float(gain), math.ceil(distance / gain))


def _exact(number: float) -> Fraction:
    return Fraction(str(number))
