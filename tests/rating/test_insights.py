import math
import random

import pytest

from bot.rating import insights
from bot.rating.evaluation import evaluate
from bot.rating.insights import study
from bot.rating.model import ANONYMOUS, MatchEntry, Side


def win(winner: int, loser: int) -> MatchEntry:
    return MatchEntry(0, 0, 0, (Side(1, (winner,)), Side(2, (loser,))))


def club(step: float, games: int, seed: int = 1) -> list[MatchEntry]:
    """Eight players, each `step` Elo points better than the last, who meet at random."""
    dice = random.Random(seed)
    log = []
    for _ in range(games):
        a, b = dice.sample(range(1, 9), 2)
        log.append(
            win(a, b) if dice.random() < 1 / (1 + 10 ** ((b - a) * step / 400)) else win(b, a)
        )
    return log


def test_no_games() -> None:
    found = study([], 20)
    assert (found.matches, found.best_k, found.luck, found.favourite_score) == (0, 20, 1, 0.5)
    assert not found.beats_coin
    assert not found.worth_switching


def test_a_worked_example() -> None:
    # A second win is best foreseen by the highest K, 128: a gap of 128 expects 67.63%.
    found = study([win(1, 2)] * 2, 32)
    assert found.best_k == 128
    assert found.current_loss == pytest.approx(-math.log(0.5 * 0.5459) / 2, abs=1e-4)
    assert found.best_loss == pytest.approx(-math.log(0.5 * 0.6763) / 2, abs=1e-4)
    assert found.luck == pytest.approx((0.5**2 + 0.3237**2) / (2 * 0.5**2), abs=1e-4)
    assert found.favourite_score == 1
    assert not found.beats_coin
    assert not found.worth_switching


def test_nothing_but_draws() -> None:
    found = study([MatchEntry(0, 0, 0, (Side(1, (1,)), Side(1, (2,))))] * 50, 20)
    assert (found.best_k, found.luck, found.beats_coin) == (20, 1, False)


def test_random_results_are_no_better_than_a_coin() -> None:
    findings = [study(club(0, 200, seed), 32) for seed in range(40)]
    assert sum(found.beats_coin for found in findings) <= 2
    assert sum(found.worth_switching for found in findings) <= 2
    assert min(found.luck for found in findings) > 0.95


def test_skill_is_found() -> None:
    # Over the 28 pairings the better player expects 81.0%, and 4E(1 − E) averages 0.558.
    found = study(club(100, 2000), 32)
    assert found.beats_coin
    assert found.favourite_score == pytest.approx(0.81, abs=0.03)
    assert found.luck == pytest.approx(0.558, abs=0.06)


@pytest.mark.parametrize("k", [1, 200])
def test_a_bad_k_is_worth_leaving_and_the_best_is_not(k: float) -> None:
    log = club(60, 1000)
    found = study(log, k)
    assert found.worth_switching
    assert 12 <= found.best_k <= 48
    assert not study(log, found.best_k).worth_switching


def test_the_replay_is_the_ladders_own_elo_for_any_shape() -> None:
    dice = random.Random(3)
    log = []
    for _ in range(100):
        seats = dice.sample([ANONYMOUS, ANONYMOUS, *range(1, 13)], 12)
        teams = [
            [seats.pop() for _ in range(dice.randint(1, 3))] for _ in range(dice.randint(2, 4))
        ]
        log.append(
            MatchEntry(0, 0, 0, tuple(Side(dice.randint(1, 3), tuple(team)) for team in teams))
        )
    assert study(log, 32).current_loss == pytest.approx(evaluate(log).elo)


def test_too_much_work_leaves_out_the_oldest_games(monkeypatch: pytest.MonkeyPatch) -> None:
    log = club(100, 100)
    latest = study(log[-11:], 32)
    monkeypatch.setattr(insights, "MAX_WORK", 30)  # a 1v1 is one pair and two seats
    assert study(log, 32) == latest
