"""How long a climb takes against equals."""

import math
from fractions import Fraction
from typing import NamedTuple


class Climb(NamedTuple):
    points_per_game: float
    games: int | None  # None: never


def climb(rating: float, target: float, score_percent: float, k: float) -> Climb:
    # Exact, so that 300 points at 3 a game is 100 games and not 101.
    rating_, target_, score, k_ = (Fraction(str(n)) for n in (rating, target, score_percent, k))
    gain = k_ * (score - 50) / 100
    if target_ <= rating_:
        return Climb(float(gain), 0)
    return Climb(float(gain), math.ceil((target_ - rating_) / gain) if gain > 0 else None)
