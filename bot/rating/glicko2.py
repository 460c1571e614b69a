"""Glicko-2, after Glickman's "Example of the Glicko-2 system". Each match is one rating period."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.rating.forecast.odds import logistic
from bot.rating.model import (
    DAY,
    UNDATED,
    Rules,
    Standing,
    Team,
    Update,
    mean_rating,
    score_against,
)
from bot.text import signed, whole

SCALE = 400 / math.log(10)
NEWCOMER_DEVIATION = 350.0
_REGULAR_DEVIATION = 60.0
NEWCOMER_VOLATILITY = 0.06
MAX_VOLATILITY = 0.1  # Without a cap, a long run of upsets feeds on itself.
TAU = 0.5
# This much time away adds one rating period's doubt, so a year takes a deviation of 60 to 80.
# Shorter periods predict real histories worse, and longer ones hardly better.
IDLE_PERIOD = 14 * DAY
# One 1v1 can move a rating about this far. An upset of many sides would overshoot by thousands.
MAX_CHANGE = 700.0
_EIGHTY_PERCENT = 1.2816  # standard deviations


class RatedGame(NamedTuple):
    opponent: float
    deviation: float
    score: float


def deviation(player: Standing, at: int) -> float:
    """Return the player's deviation at a time, grown by their time away."""
    if not player.deviation:
        if not player.prior_games:
            return NEWCOMER_DEVIATION
        # Prior games count as even games (Glickman's step 3), down to a regular's doubt.
        precision = NEWCOMER_DEVIATION**-2 + player.prior_games / (4 * SCALE**2)
        return max(1 / math.sqrt(precision), _REGULAR_DEVIATION)
    away = max(0, at - player.last_played) if player.last_played > UNDATED else 0
    grown = math.hypot(player.deviation, SCALE * player.volatility * math.sqrt(away / IDLE_PERIOD))
    return min(grown, NEWCOMER_DEVIATION)


def margin(timeline: Sequence[Standing], at: int) -> float:
    return _EIGHTY_PERCENT * deviation(timeline[-1], at)


def expected(team: Team, opponents: Team, at: int) -> float:
    doubt = math.hypot(_team_deviation(team, at), _team_deviation(opponents, at))
    return _expected(mean_rating(team) - mean_rating(opponents), doubt)


def rate(teams: Sequence[Team], places: Sequence[int], rules: Rules, at: int) -> list[list[Update]]:
    sides = [
        (mean_rating(team), _team_deviation(team, at), place)
        for team, place in zip(teams, places, strict=True)
    ]
    updates = []
    for index, team in enumerate(teams):
        rating, _, place = sides[index]
        results = [
            RatedGame(other, doubt, score_against(place, other_place))
            for other, doubt, other_place in sides[:index] + sides[index + 1 :]
        ]
        side_updates = []
        for player in team:
            # The side's rating sets what is expected; the player's own doubt sets how far they go.
            volatility = player.volatility or NEWCOMER_VOLATILITY
            update = period(rating, deviation(player, at), volatility, results)
            side_updates.append(update._replace(rating=player.rating + update.rating - rating))
        updates.append(side_updates)
    return updates


def describe(rules: Rules) -> str:
    return "Glicko-2"


def method(sizes: Sequence[int]) -> list[str]:
    return ["The less sure a rating is, the further a surprise moves it."]


def working(step: Standing, size: int, smallest: int) -> str:
    return f"{signed(step.rating - step.before)}, deviation now {whole(step.deviation)}"


def caveat(rules: Rules, changed: Collection[str]) -> str | None:
    if "k" in changed or "policy" in changed:
        return "Glicko-2 has no K, so this waits until the system is Elo."
    return None


def period(rating: float, doubt: float, volatility: float, results: Sequence[RatedGame]) -> Update:
    """Rate one period's results, by steps 3 to 8 of the paper."""
    information = surprise = total_expected = 0.0
    for result in results:
        weight = _g(result.deviation)
        expectation = _expected(rating - result.opponent, result.deviation)
        information += weight**2 * expectation * (1 - expectation)
        surprise += weight * (result.score - expectation)
        total_expected += expectation
    variance = 1 / max(information, 1e-9)
    phi = doubt / SCALE
    volatility = min(_next_volatility(phi, volatility, variance, surprise), MAX_VOLATILITY)
    phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + 1 / variance)
    change = SCALE * phi**2 * surprise
    return Update(
        rating=rating + max(-MAX_CHANGE, min(change, MAX_CHANGE)),
        expected=total_expected / len(results),
        score=sum(result.score for result in results) / len(results),
        deviation=min(SCALE * phi, NEWCOMER_DEVIATION),
        volatility=volatility,
    )


def _team_deviation(team: Team, at: int) -> float:
    return math.sqrt(sum(deviation(player, at) ** 2 for player in team) / len(team))


def _g(doubt: float) -> float:
    """Return the paper's g, which is how much of a gap in rating survives doubt about it."""
    return 1 / math.sqrt(1 + 3 * (doubt / SCALE / math.pi) ** 2)


def _expected(gap: float, doubt: float) -> float:
    return logistic(_g(doubt) * gap / SCALE)


def _next_volatility(phi: float, volatility: float, variance: float, surprise: float) -> float:
    """Return the new volatility from the root of f, by the Illinois algorithm.

    This is step 5 of the paper, whose letters it keeps.
    """
    spread = phi**2 + variance
    excess = (variance * surprise) ** 2 - spread
    origin = math.log(volatility**2)

    def f(x: float) -> float:
        power = math.exp(x)
        return power * (excess - power) / (2 * (spread + power) ** 2) - (x - origin) / TAU**2

    a = origin
    if excess > 0:
        b = math.log(excess)
    else:
        b = origin - TAU
        while f(b) < 0:
            b -= TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > 1e-6:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return math.exp(a / 2)
