import math
import random

import pytest

from bot.rating import glicko2
from bot.rating.glicko2 import RatedGame
from bot.rating.model import DAY, UNDATED, Rules, Standing, Update

RULES = Rules(system="glicko2")


def player(rating: float = 1500, deviation: float = 0, last_played: int = 0) -> Standing:
    volatility = 0.06 if deviation else 0
    return Standing(
        1, rating, rating, last_played=last_played, deviation=deviation, volatility=volatility
    )


def rate(teams: list[list[Standing]], places: list[int]) -> list[Update]:
    return [update for side in glicko2.rate(teams, places, RULES, 0) for update in side]


def test_glickmans_example() -> None:
    results = [RatedGame(1400, 30, 1), RatedGame(1550, 100, 0), RatedGame(1700, 300, 0)]
    update = glicko2.period(1500, 200, 0.06, results)
    assert update.rating == pytest.approx(1464.06, abs=0.02)
    assert update.deviation == pytest.approx(151.52, abs=0.01)
    assert update.volatility == pytest.approx(0.05999, abs=0.00001)


def test_glickmans_example_as_one_free_for_all() -> None:
    teams = [[player(1500, 200)], [player(1400, 30)], [player(1550, 100)], [player(1700, 300)]]
    assert rate(teams, [3, 4, 2, 1])[0].rating == pytest.approx(1464.06, abs=0.02)


def test_two_newcomers() -> None:
    # g(350) = 0.669 and v = 8.935, so the deviation is 290.3 and the change 162.3.
    winner, loser = rate([[player()], [player()]], [1, 2])
    assert (winner.rating, loser.rating) == pytest.approx((1662.3, 1337.7), abs=0.05)
    assert winner.deviation == loser.deviation == pytest.approx(290.3, abs=0.05)


def test_a_draw_between_equals_only_reduces_doubt() -> None:
    for update in rate([[player(1600, 200)], [player(1600, 200)]], [1, 1]):
        assert update.rating == pytest.approx(1600)
        assert update.deviation < 200


def test_the_less_known_teammate_moves_further() -> None:
    known, new, opponent = rate([[player(1600, 60), player(1400)], [player(1500, 60)]], [1, 2])
    assert known.expected == new.expected == pytest.approx(0.5)
    assert 0 < known.rating - 1600 < new.rating - 1400
    assert opponent.rating < 1500


def test_expected_score_allows_for_both_deviations() -> None:
    # Together the deviations make 170, and g(170) = 0.880, so the gap counts as 88 points.
    expected = glicko2.expected([player(1400, 80)], [player(1500, 150)], 0)
    assert expected == pytest.approx(0.376, abs=0.0005)


def test_deviation_grows_with_time_away_up_to_a_newcomers() -> None:
    regular = player(deviation=60)
    assert glicko2.deviation(regular, 0) == 60
    assert glicko2.deviation(regular, 365 * DAY) == pytest.approx(80, abs=0.5)
    assert glicko2.deviation(regular, 100 * 365 * DAY) == 350


def test_time_passes_before_1970_but_not_around_an_undated_game() -> None:
    assert glicko2.deviation(player(deviation=60, last_played=-400 * DAY), -35 * DAY) > 79
    assert glicko2.deviation(player(deviation=60, last_played=UNDATED), 10**9) == 60
    assert glicko2.deviation(player(deviation=60), UNDATED) == 60


def test_an_upset_of_many_sides_does_not_overshoot() -> None:
    teams = [[player(1500)]] + [[player(2200, 50)]] * 30
    assert 1500 < rate(teams, [1] + [2] * 30)[0].rating <= 2200


@pytest.mark.parametrize("sizes", [[1, 1], [1, 99], [50, 50], [1, 2, 3], [1] * 100])
def test_extreme_ladders_stay_finite(sizes: list[int]) -> None:
    dice = random.Random(1)
    for _ in range(5):
        teams = [
            [player(dice.choice([0, 1500, 5000]), dice.choice([0, 1, 350])) for _ in range(size)]
            for size in sizes
        ]
        for _ in range(10):
            rated = glicko2.rate(teams, [dice.randint(1, 3) for _ in sizes], RULES, 0)
            for update in (update for side in rated for update in side):
                assert math.isfinite(update.rating)
                assert 0 <= update.expected <= 1
                assert 0 < update.deviation <= 350
                assert 0 < update.volatility <= 0.1
            teams = [
                [
                    Standing(1, new.rating, 0, deviation=new.deviation, volatility=new.volatility)
                    for new in side
                ]
                for side in rated
            ]
