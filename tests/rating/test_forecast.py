import math
import random
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

import pytest

from bot.rating.evaluation import evaluate
from bot.rating.forecast import Forecaster
from bot.rating.model import ANONYMOUS, DAY, UNDATED, MatchEntry, Side, canonical
from bot.values import replace

COIN = math.log(2)
YEAR = 365 * DAY


def ranked(*teams: Sequence[int], at: int = 0) -> MatchEntry:
    return MatchEntry(
        at, 0, 0, tuple(Side(place, tuple(team)) for place, team in enumerate(teams, 1))
    )


def drawn(player: int, opponent: int) -> MatchEntry:
    return MatchEntry(0, 0, 0, (Side(1, (player,)), Side(1, (opponent,))))


def club(skills: Sequence[float], games: int, sizes: Sequence[int] = (1, 1)) -> list[MatchEntry]:
    """Random meetings, winners first. Skills are logits, and player 1 has the first."""
    dice = random.Random(1)
    log = []
    for number in range(games):
        seats = dice.sample(range(1, len(skills) + 1), sum(sizes))
        teams = [[seats.pop() for _ in range(size)] for size in sizes]
        teams.sort(key=lambda team: dice.expovariate(math.exp(fmean(skills[p - 1] for p in team))))
        log.append(ranked(*teams, at=number * DAY // 4))
    return log


def trained(games: Iterable[MatchEntry]) -> Forecaster:
    forecaster = Forecaster()
    for game in games:
        forecaster.learn(game)
    return forecaster


def duel(forecaster: Forecaster, player: int, opponent: int, at: int = 0) -> float:
    return forecaster.expected([[player], [opponent]], at)[0, 1]


def test_it_starts_even() -> None:
    assert Forecaster().chances([1], [2, 3], 0) == (0.5, 0, 0.5)
    assert Forecaster().first_place([[1], [2], [3], [4]], 0) == [0.25] * 4


def test_the_order_of_sides_and_players_in_the_log_is_ignored() -> None:
    log = club([0, 0.5, 1, 1.5, 2, 2.5, 3], 60, sizes=(3, 2, 1))
    reversed_log = [
        replace(game, sides=tuple(Side(s.place, s.players[::-1]) for s in game.sides[::-1]))
        for game in log
    ]
    teams = [[1, 7], [2, 3], [6]]
    assert trained(log).expected(teams, 0) == trained(reversed_log).expected(teams, 0)


def test_the_order_of_sides_and_players_in_the_question_is_ignored() -> None:
    forecaster = trained([*club([0, 0.5, 1, 1.5, 2], 60, sizes=(2, 1, 1)), drawn(1, 2)])
    forwards, backwards = [[1, 5], [2], [3, 4]], [[4, 3], [2], [5, 1]]
    mirrored = {(2 - j, 2 - i): 1 - e for (i, j), e in forecaster.expected(backwards, 0).items()}
    assert forecaster.expected(forwards, 0) == pytest.approx(mirrored)
    assert forecaster.chances([1], [5], 0) == pytest.approx(forecaster.chances([5], [1], 0)[::-1])
    assert forecaster.first_place(forwards, 0) == pytest.approx(
        forecaster.first_place(backwards, 0)[::-1]
    )


def test_asking_changes_nothing() -> None:
    log = club([0, 1, 2], 30)
    asked = Forecaster()
    for game in log:
        asked.first_place([[1], [2], [99]], 50 * YEAR)
        asked.learn(game)
    assert duel(asked, 1, 3) == duel(trained(log), 1, 3)
    assert asked.have_met([1, 99])


@pytest.mark.parametrize("sizes", [(1, 1), (2, 2), (1, 1, 1, 1)])
def test_random_results_teach_nothing_though_winners_come_first(sizes: tuple[int, ...]) -> None:
    log = club([0] * 8, 1000, sizes)
    assert COIN - 0.002 < evaluate(log).forecast < COIN + 0.008
    forecaster = trained(log)
    leans = [abs(duel(forecaster, a, b) - 0.5) for a, b in combinations(range(1, 9), 2)]
    assert fmean(leans) < 0.04


@pytest.mark.parametrize("share", [0.6, 0.75, 0.9])
def test_it_learns_a_real_difference(share: float) -> None:
    forecaster = trained(club([math.log(share / (1 - share)), 0], 600))
    assert duel(forecaster, 1, 2, 150 * DAY) == pytest.approx(share, abs=0.05)


def test_it_finds_the_strong_player_in_teams() -> None:
    forecaster = trained(club([2, 0, 0, 0, 0, 0], 400, sizes=(2, 2)))
    assert forecaster.chances([1, 2], [3, 4], 0).win == pytest.approx(0.73, abs=0.07)


def test_it_learns_that_newcomers_lose() -> None:
    forecaster = trained(ranked([1 + n % 10], [100 + n]) for n in range(60))
    assert duel(forecaster, 159, 999) > duel(forecaster, 998, 999) == 0.5


def test_it_learns_that_the_larger_side_wins() -> None:
    forecaster = trained([ranked([ANONYMOUS] * 2, [ANONYMOUS])] * 60)
    assert forecaster.chances([1, 2], [3], 0).win > 0.75


def test_draws_are_as_frequent_as_forecast() -> None:
    dice = random.Random(2)
    log = [
        drawn(*(side.players[0] for side in game.sides)) if dice.random() < 0.3 else game
        for game in club([0, 0.3, 0.6, 0.9, 1.2], 1000)
    ]
    forecaster, forecasts = Forecaster(), []
    for game in log:
        team, opponents = (side.players for side in game.sides)
        chances = forecaster.chances(team, opponents, game.at)
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)
        forecasts.append(chances.draw)
        forecaster.learn(game)
    assert fmean(forecasts) == pytest.approx(0.3, abs=0.03)


def test_losers_who_tie_are_no_draws() -> None:
    game = MatchEntry(0, 0, 0, (Side(1, (1,)), Side(2, (2,)), Side(2, (3,))))
    assert trained([game] * 30).chances([2], [3], 0).draw == 0


def test_a_ladder_of_only_draws_leaves_room_for_a_win() -> None:
    assert trained([drawn(1, 2)] * 100).chances([1], [2], 0) == pytest.approx((0.025, 0.95, 0.025))


@pytest.mark.parametrize("places", [4, 2])
def test_first_place_is_calibrated_whether_or_not_the_losers_are_ranked(places: int) -> None:
    shares = [0.55, 0.25, 0.15, 0.05]
    forecaster = trained(
        replace(game, sides=canonical([Side(min(s.place, places), s.players) for s in game.sides]))
        for game in club([math.log(share) for share in shares], 600, sizes=(1, 1, 1, 1))
    )
    chances = forecaster.first_place([[1], [2], [3], [4]], 0)
    assert sum(chances) == pytest.approx(1)
    assert chances == pytest.approx(shares, abs=0.07)


def test_groups_meet_through_others_but_not_through_strangers() -> None:
    forecaster = trained(
        [ranked([1], [2]), ranked([2], [3, ANONYMOUS]), ranked([4], [5, ANONYMOUS])]
    )
    assert forecaster.have_met([1, 3, ANONYMOUS, 99])
    assert forecaster.have_met([])
    assert not forecaster.have_met([1, 3, 4])
    forecaster.learn(ranked([3], [5]))
    assert forecaster.have_met([1, 2, 3, 4, 5])


def test_an_anonymous_seat_is_always_a_stranger() -> None:
    forecaster = trained([ranked([1], [ANONYMOUS], [ANONYMOUS]), ranked([0], [0])] * 20)
    assert duel(forecaster, ANONYMOUS, 99) == 0.5


def test_no_time_passes_around_an_undated_game() -> None:
    undated = trained([ranked([1], [2], at=UNDATED)] * 10)
    dated = trained([ranked([1], [2], at=-50 * YEAR)] * 10)
    fresh = duel(dated, 1, 2, -50 * YEAR)
    assert duel(undated, 1, 2, 50 * YEAR) == duel(dated, 1, 2, UNDATED) == fresh
    assert 0.5 < duel(dated, 1, 2, -40 * YEAR) < fresh


def test_a_hundred_sides() -> None:
    teams = [[player] for player in range(1, 101)]
    chances = trained([ranked(*teams)] * 3).first_place(teams, 0)
    assert sum(chances) == pytest.approx(1)
    assert chances[0] > chances[20] > chances[99] >= 0


def test_evaluate_by_a_worked_example() -> None:
    # After the first game Elo stands at 1516 and 1484, so the winner expects 54.59%.
    scores = evaluate([ranked([1], [2]), ranked([2], [1])])
    assert scores.matches == 2
    assert scores.elo == pytest.approx((COIN - math.log(1 - 0.5459)) / 2, abs=1e-4)
    assert evaluate([]) == (0, COIN, COIN, COIN)
    assert evaluate([ranked([1], [2], [3, 4])]) == pytest.approx((1, COIN, COIN, COIN))


def test_evaluate_forecasts_a_match_before_its_result_and_in_the_order_given() -> None:
    forecasts = []
    for places in [(1, 2), (2, 1)]:
        last = MatchEntry(0, 0, 0, (Side(places[0], (2,)), Side(places[1], (1,))))
        evaluate([*[ranked([1], [2])] * 5, last], lambda _, forecast: forecasts.append(forecast))
    assert forecasts[0] == {(0, 1): 0.5}
    assert forecasts[5] == forecasts[11]
    assert forecasts[5][0, 1] < 0.5


def with_picks(lead: float, kinds: int, sizes: Sequence[int] = (1, 1)) -> tuple[float, float]:
    """The loss without and with picks, of which the first gives its side that many logits."""
    dice, log, picks = random.Random(2), [], {}
    for number in range(600):
        players = dice.sample(range(1, 9), len(sizes))
        picks[number] = {player: str(dice.randrange(kinds)) for player in players}
        rates = {p: math.exp(p / 4 + lead * (picks[number][p] == "0")) for p in players}
        order = sorted(players, key=lambda player: dice.expovariate(rates[player]))
        log.append(replace(ranked(*([player] for player in order)), number=number))
    return evaluate(log).forecast, evaluate(log, picks=picks).forecast


def test_a_pick_that_gives_an_advantage_is_learned() -> None:
    without, learned = with_picks(1.0, 2)
    assert learned < 0.97 * without


@pytest.mark.parametrize(("kinds", "sizes"), [(2, (1, 1)), (40, (1, 1)), (40, (1, 1, 1, 1))])
def test_picks_that_are_noise_cost_little(kinds: int, sizes: Sequence[int]) -> None:
    without, learned = with_picks(0, kinds, sizes)
    assert without != learned < 1.002 * without
