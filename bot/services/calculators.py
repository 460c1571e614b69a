"""Calculators, which need no stored players."""

import re
from decimal import Decimal

from msgspec import Struct

from bot.errors import Refusal
from bot.rating import elo, fide
from bot.rating.climb import Climb, climb
from bot.rating.model import MAX_K, MAX_RATING, MIN_K, MIN_RATING
from bot.services import ladders, ledger
from bot.services.context import Context
from bot.services.rules import require_within
from bot.text import fold, quoted

GAPS = (0, 50, 100, 150, 200, 300, 400, 600, 800)
MAX_FIDE_GAMES = 100
MIN_GAMES_A_WEEK, MAX_GAMES_A_WEEK = 0.1, 10_000.0

_RESULTS = {
    "1": ("1", "1-0", "1.0", "w", "win", "won", "+"),
    "0.5": ("0.5", ".5", "1/2", "1⁄2", "1/2-1/2", "d", "draw", "drew", "="),
    "0": ("0", "0-1", "0.0", "l", "loss", "lost", "-"),
}
_SCORE = {word: Decimal(score) for score, words in _RESULTS.items() for word in words}
_TOKEN = re.compile(r"[0-9]{3,}|1/2-1/2|1-0|0-1|[0-9./⁄]+|[a-z]+|[^\s,;:]")


class GameSum(Struct, frozen=True):
    rating: float
    opponent: float
    k: float
    expected: float
    changes: tuple[float, ...]  # for a win, a draw and a loss


class ClimbSum(Struct, frozen=True):
    rating: float
    target: float
    score: float
    k: float
    climb: Climb
    games_per_week: float
    weeks: float | None


class FideSum(Struct, frozen=True):
    rating: int
    own_k: int
    games: list[fide.RatedGame]
    period: fide.Period


def game(ctx: Context, rating: float, opponent: float, k: float | None) -> GameSum:
    _require_ratings(rating, opponent)
    k, expected = _k(ctx, k), elo.expected_score(rating, opponent)
    changes = tuple(elo.change(k, score, expected) for score in (1, 0.5, 0))
    return GameSum(rating, opponent, k, expected, changes)


def gaps() -> list[tuple[int, float]]:
    return [(gap, elo.expected_score(gap, 0)) for gap in GAPS]


def climbing(
    ctx: Context, rating: float, target: float, score: float, k: float | None, per_week: float
) -> ClimbSum:
    _require_ratings(rating, target)
    require_within("The score", score, 0, 100)
    if 0 < score < 1:
        raise Refusal(f"The score is in percent: write `{score * 100:g}`, not `{score:g}`.")
    require_within("The games a week", per_week, MIN_GAMES_A_WEEK, MAX_GAMES_A_WEEK)
    k = _k(ctx, k)
    result = climb(rating, target, score, k)
    weeks = None if result.games is None else result.games / per_week
    return ClimbSum(rating, target, score, k, result, per_week, weeks)


def fide_period(
    rating: int, results: str, k: int | None, games_played: int, junior: bool, reached_2400: bool
) -> FideSum:
    _require_ratings(rating)
    if k is None:
        k = elo.fide_k(rating, 2400 if reached_2400 else rating, games_played, junior)
    require_within("K", k, MIN_K, MAX_K)
    games = _read_games(results)
    return FideSum(rating, k, games, fide.rate_period(rating, k, games))


def _read_games(text: str) -> list[fide.RatedGame]:
    """Pairs of a rating and a result, in either order: `1850 win, 1900 0.5` or `+1850 =1900`."""
    tokens = _TOKEN.findall(re.sub(r"\b0,5\b", "0.5", fold(text.replace("½", " 1/2 "))))
    if len(tokens) > 2 * MAX_FIDE_GAMES:
        raise Refusal(f"A period here has at most {MAX_FIDE_GAMES} games.")
    games: list[fide.RatedGame] = []
    for pair in [tokens[n : n + 2] for n in range(0, len(tokens), 2)] or [[]]:
        scores = [_SCORE[token] for token in pair if token in _SCORE]
        ratings = [int(token) for token in pair if re.fullmatch("[0-9]{3,4}", token)]
        if not (scores and ratings):
            raise Refusal(
                f"I can't read game {len(games) + 1}, {quoted(' '.join(pair))}. Give each "
                "opponent's rating and your result, as in `1850 win, 1900 draw, 2010 loss`."
            )
        _require_ratings(*ratings)
        games.append(fide.RatedGame(ratings[0], scores[0]))
    return games


def _k(ctx: Context, k: float | None) -> float:
    """The given K, or the one in use here."""
    if k is None:
        return ledger.rules_of(ctx, ladders.pick(ctx, None).id).k
    require_within("K", k, MIN_K, MAX_K)
    return k


def _require_ratings(*ratings: float) -> None:
    for rating in ratings:
        require_within("A rating", rating, MIN_RATING, MAX_RATING)
