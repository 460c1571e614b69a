"""The forecast for a group that plays several games."""

import math
import random

import pytest

from bot.ids import OVERALL
from bot.rating.evaluation import evaluate
from bot.rating.forecast import Forecaster, seats
from bot.rating.forecast.record import TrackRecord
from bot.rating.forecast.seats import Attendance
from bot.rating.forecast.tracker import Tracker
from bot.rating.model import DAY, MatchEntry, Side
from bot.values import replace
from tests.rating.test_forecast import COIN, drawn, ranked

CHESS, DARTS, GO = 1, 2, 3


def taught(lessons):
    forecaster = Forecaster()
    for game, ladder in lessons:
        forecaster.learn(game, ladder)
    return forecaster


def first_players_share(forecaster, ladder):
    return forecaster.expected([[1], [2]], 0, ladder)[0, 1]


def group(spread, games, seed):
    """300 tables of four from eight players, and the ladder of each. Winners come first."""
    dice = random.Random(seed)
    general = {player: dice.gauss(0, spread) for player in range(1, 9)}
    skills = [{p: dice.gauss(skill, spread) for p, skill in general.items()} for _ in range(games)]
    log, ladders = [], {}
    for number in range(300):
        game = dice.randrange(games)
        times = {
            p: dice.expovariate(math.exp(skills[game][p])) for p in dice.sample(range(1, 9), 4)
        }
        order = [[player] for player in sorted(times, key=times.get)]
        log.append(replace(ranked(*order, at=number * DAY), number=number))
        ladders[number] = game + 1
    return log, ladders


def test_a_win_at_one_game_says_half_as_much_about_another():
    tracker, attendance = Tracker(spread=1, memory=math.inf), Attendance()

    def lineup(ladder):
        return [[attendance.seat(player, ladder, 0)] for player in (1, 2)]

    tracker.learn(lineup(CHESS), {(0, 1): 1})
    # Glicko's step from variance 1: g is 0.8757, the mean moves 0.3674 and the variance falls by
    # 0.1609. The general skill takes half of the first and a quarter of the second.
    assert tracker.logits(lineup(CHESS)) == pytest.approx([0.7348 * 0.8138], abs=1e-3)
    assert tracker.logits(lineup(DARTS)) == pytest.approx([0.3674 * 0.7947], abs=1e-3)


def test_a_new_game_and_all_games_go_by_the_general_skill():
    forecaster = taught([(ranked([1], [2]), CHESS), (ranked([1], [2]), DARTS)] * 15)
    general = first_players_share(forecaster, OVERALL)
    assert 0.7 < first_players_share(forecaster, GO) <= general
    assert general < first_players_share(forecaster, CHESS)


def test_each_game_can_have_its_own_favourite():
    forecaster = taught([(ranked([1], [2]), CHESS), (ranked([2], [1]), DARTS)] * 30)
    assert first_players_share(forecaster, CHESS) > 0.85
    assert first_players_share(forecaster, DARTS) < 0.15
    assert first_players_share(forecaster, OVERALL) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_telling_games_apart_beats_a_coin_and_taking_them_as_one(seed):
    log, ladders = group(spread=0.5, games=12, seed=seed)
    apart, as_one = evaluate(log, ladders=ladders), evaluate(log)
    assert apart.forecast < min(COIN, as_one.forecast)
    assert (apart.elo, apart.glicko2) == (as_one.elo, as_one.glicko2)


def test_many_games_of_pure_luck_stay_near_a_coin():
    log, ladders = group(spread=0, games=60, seed=0)
    assert evaluate(log, ladders=ladders).forecast == pytest.approx(COIN, abs=0.004)


def test_a_match_is_forecast_whatever_its_result_and_the_order_of_earlier_sides():
    log, ladders = group(spread=0.5, games=12, seed=0)
    forecasts = []
    for order, places in [(1, (1, 2)), (-1, (2, 1))]:
        earlier = [replace(game, sides=game.sides[::order]) for game in log[:40]]
        last = MatchEntry(40 * DAY, 0, 40, (Side(places[0], (1,)), Side(places[1], (2,))))
        evaluate([*earlier, last], lambda _, forecast: forecasts.append(forecast), ladders)
    assert forecasts[40] == forecasts[81] != {(0, 1): 0.5}


def test_draws_and_meetings_are_not_borrowed():
    forecaster = taught(
        [(drawn(1, 2), CHESS), (ranked([1], [3]), DARTS), (ranked([2], [4]), DARTS)] * 10
    )
    assert forecaster.chances([1], [2], 0, CHESS).draw > 0.8
    assert forecaster.chances([1], [2], 0, DARTS).draw == 0
    assert not forecaster.have_met([1, 2], DARTS)
    assert forecaster.have_met([3, 4], OVERALL)


def test_one_drawn_game_does_not_make_draws_the_rule():
    assert taught([(drawn(1, 2), GO)]).chances([1], [2], 0, GO).draw == pytest.approx(0.1)


def test_past_its_limit_it_forgets_the_stalest_knacks_but_not_the_general_skill(monkeypatch):
    lessons = [(ranked([1], [2]), ladder) for ladder in (CHESS, DARTS, CHESS, GO)]
    unlimited = taught(lessons)
    monkeypatch.setattr(seats, "MAX_KNACKS", 4)
    limited = taught(lessons)
    assert limited.size == unlimited.size - 2
    assert first_players_share(limited, CHESS) == first_players_share(unlimited, CHESS)
    assert 0.5 < first_players_share(limited, DARTS) < first_players_share(unlimited, DARTS)


@pytest.mark.parametrize(("wins", "is_proven"), [(56, False), (65, True)])
def test_a_lead_over_a_coin_that_luck_could_give_proves_nothing(wins, is_proven):
    """A fair coin gives 56 of 100 one time in seven, and 65 one time in 570."""
    record, game = TrackRecord(), MatchEntry(0, 0, 1, (Side(1, (1,)), Side(2, (2,))))
    for said in [0.55] * wins + [0.45] * (100 - wins):
        record.add(game, {(0, 1): said}, {(0, 1): 0.5})
    assert record.is_proven == is_proven
