"""A rating period as FIDE computes it: regulations of March 2024, amended in October 2025."""

from bisect import bisect_left
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

# Table 8.1.2 gives the largest gap at which the higher player expects 0.50, 0.51 ... 0.99.
_GAPS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328,
    344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)  # fmt: skip
# Table 8.1.1, its inverse, gives the gap for a score of 0.50, 0.51 ... 1.00.
_PERFORMANCE_GAPS = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322,
    336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)  # fmt: skip

TITLES = {"CM": 2200, "FM": 2300, "IM": 2400, "GM": 2500}
NORM_GAMES = 9
NORM_PERCENT = 35  # A norm needs at least this score.


class Norm(NamedTuple):
    title: str
    performance: int
    mean_opponent: int
    floor: int  # The one lowest opponent counts as at least this (title regulations, 1.4.6).


NORMS = (Norm("GM", 2600, 2380, 2200), Norm("IM", 2450, 2230, 2050))


class RatedGame(NamedTuple):
    opponent: int
    score: Decimal


class RatingPeriod(NamedTuple):
    k: int
    expectations: list[Decimal]
    score: Decimal
    exact_change: Decimal
    change: int
    mean_opponent: int
    performance: int
    norm: Norm | None


def expected_score(rating: int, opponent: int) -> Decimal:
    gap = abs(rating - opponent)
    if rating < 2650:
        gap = min(gap, 400)
    higher_expects = Decimal(50 + bisect_left(_GAPS, gap)) / 100
    return higher_expects if rating >= opponent else 1 - higher_expects


def rate_period(rating: int, k: int, games: Sequence[RatedGame]) -> RatingPeriod:
    k = min(k, 700 // len(games))
    expectations = [expected_score(rating, game.opponent) for game in games]
    score = sum((game.score for game in games), Decimal(0))
    exact = k * (score - sum(expectations))
    mean = _mean([game.opponent for game in games])
    performance = mean + performance_gap(score, len(games))
    norm = next((norm for norm in NORMS if _earns_norm(norm, games, score)), None)
    return RatingPeriod(k, expectations, score, exact, _round(exact), mean, performance, norm)


def mean_for(norm: Norm, games: Sequence[RatedGame]) -> int:
    """Return the opponents' mean rating, with the lowest raised to the norm's floor."""
    lowest, *others = sorted(game.opponent for game in games)
    return _mean([max(lowest, norm.floor), *others])


def _earns_norm(norm: Norm, games: Sequence[RatedGame], score: Decimal) -> bool:
    if len(games) < NORM_GAMES or 100 * score < NORM_PERCENT * len(games):
        return False
    mean = mean_for(norm, games)
    performance = mean + performance_gap(score, len(games))
    return mean >= norm.mean_opponent and performance >= norm.performance


def _mean(ratings: Sequence[int]) -> int:
    return _round(Decimal(sum(ratings)) / len(ratings))


def performance_gap(score: Decimal, games: int) -> int:
    """Return how far above the opponents' mean rating this score puts a performance."""
    above_half = _round(100 * score / games) - 50
    gap = _PERFORMANCE_GAPS[abs(above_half)]
    return gap if above_half > 0 else -gap


def _round(value: Decimal) -> int:
    """Round to a whole number, with halves going away from zero."""
    return int(value.to_integral_value(ROUND_HALF_UP))
