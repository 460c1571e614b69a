"""Calculators, which need no stored players."""

import re
from decimal import Decimal

from msgspec import Struct

from bot.errors import Refusal
from bot.rating import elo, fide, log
from bot.rating.climb import Climb, climb
from bot.rating.model import MAX_K, MAX_RATING, MIN_K, MIN_RATING, Rules
from bot.services.core import ledger
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.views.standings import Leaderboard
from bot.text import fold, quoted
from bot.values import replace

GAPS = (0, 50, 100, 150, 200, 300, 400, 600, 800)
MAX_FIDE_GAMES = 100
_VETERAN_GAMES = 10_000  # This is past any policy's first games.
MIN_GAMES_A_WEEK, MAX_GAMES_A_WEEK = 0.1, 10_000.0

_RESULTS = {
    "1": ("1", "1.0", "w", "win", "won", "+"),
    "0.5": ("0.5", ".5", "1/2", "1⁄2", "d", "draw", "drew", "="),
    "0": ("0", "0.0", "l", "loss", "lost", "-"),
}
_SCORE = {word: Decimal(score) for score, words in _RESULTS.items() for word in words}
_TOKEN = re.compile(r"[0-9]{3,}|[0-9./⁄]+|[a-z]+|[^\s,;:]")
_RATING = re.compile("[0-9]{3,4}")
_DASH = re.compile("[‐-—−]")
# Both players' scores, such as `1-0` or `1/2 - 1/2`. The first is one's own.
_SCORELINE = re.compile(
    r"(?<![0-9./⁄])(?:(1) *[-:] *0|(0) *[-:] *1|(1[/⁄]2|0?\.5) *[-:] *(?:1[/⁄]2|0?\.5))(?![0-9./⁄])"
)


class KSource(Struct, frozen=True):
    """Where a K that wasn't given comes from."""

    rules: Rules
    ladder: str | None  # With None, the rules are the server's.
    is_on_server: bool


class GameSum(Struct, frozen=True):
    rating: float
    opponent: float
    k: float
    expected: float
    changes: tuple[float, ...]  # These are for a win, a draw and a loss.
    source: KSource | None  # It is None if K was given.


class ClimbSum(Struct, frozen=True):
    rating: float
    target: float
    score: float
    k: float
    climb: Climb
    games_per_week: float
    weeks: float | None
    source: KSource | None


class FideSum(Struct, frozen=True):
    rating: int
    own_k: int
    games: list[fide.RatedGame]
    period: fide.RatingPeriod


def game(ctx: Context, rating: float, opponent: float, k: float | None) -> GameSum:
    _require_ratings(rating, opponent)
    k, source = _k(ctx, k, rating, in_the_long_run=False)
    expected = elo.expected_score(rating, opponent)
    changes = tuple(elo.change(k, score, expected) for score in (1, 0.5, 0))
    return GameSum(rating, opponent, k, expected, changes, source)


def gaps() -> list[tuple[int, float]]:
    return [(gap, elo.expected_score(gap, 0)) for gap in GAPS]


def climbing(
    ctx: Context, rating: float, target: float, score: float, k: float | None, per_week: float
) -> ClimbSum:
    _require_ratings(rating, target)
    require_within("The score must be from {low} to {high}, and {value} isn't.", score, 0, 100)
    if 0 < score < 1:
        raise Refusal(f"The score is in percent: write `{score * 100:g}`, not `{score:g}`.")
    require_within(
        "The games a week must be from {low} to {high}, and {value} isn't.",
        per_week,
        MIN_GAMES_A_WEEK,
        MAX_GAMES_A_WEEK,
    )
    k, source = _k(ctx, k, rating, in_the_long_run=True)
    result = climb(rating, target, score, k)
    weeks = None if result.games is None else result.games / per_week
    return ClimbSum(rating, target, score, k, result, per_week, weeks, source)


def fide_period(
    rating: int, results: str, k: int | None, games_played: int, junior: bool, reached_2400: bool
) -> FideSum:
    _require_ratings(rating)
    if k is None:
        k = elo.fide_k(rating, 2400 if reached_2400 else rating, games_played, junior)
    require_within("K must be from {low} to {high}, and {value} isn't.", k, MIN_K, MAX_K)
    games = _read_games(results)
    return FideSum(rating, k, games, fide.rate_period(rating, k, games))


def _read_games(text: str) -> list[fide.RatedGame]:
    """Read pairs of a rating and a result, in either order: `1850 win, 1900 0.5` or `+1850`."""
    text = _DASH.sub("-", fold(text.replace("½", " 1/2 ")))
    text = _SCORELINE.sub(r"\1\2\3", re.sub(r"\b0,5\b", "0.5", text))
    tokens = _TOKEN.findall(text)
    games: list[fide.RatedGame] = []
    while tokens or not games:
        if len(games) == MAX_FIDE_GAMES:
            raise Refusal(f"A period here has at most {MAX_FIDE_GAMES} games.")
        if _is_dashed(tokens[:3]):
            del tokens[1]
        pair, tokens = tokens[:2], tokens[2:]
        if (game := _game_of(pair)) is None:
            raise Refusal(
                f"I can't read game {len(games) + 1}, {quoted(' '.join(pair))}. Give each "
                "opponent's rating and your result, as in `1850 win, 1900 draw, 2010 loss`."
            )
        _require_ratings(game.opponent)
        games.append(game)
    return games


def _game_of(pair: list[str]) -> fide.RatedGame | None:
    scores = [_SCORE[token] for token in pair if token in _SCORE]
    ratings = [int(token) for token in pair if _RATING.fullmatch(token)]
    return fide.RatedGame(ratings[0], scores[0]) if scores and ratings else None


def _is_dashed(tokens: list[str]) -> bool:
    """Return whether a dash only separates, as in `1850 - win`. In `1850 - 1900 +` it is a loss."""
    return tokens[1:2] == ["-"] and _game_of(tokens[::2]) is not None


def _k(
    ctx: Context, k: float | None, rating: float, *, in_the_long_run: bool
) -> tuple[float, KSource | None]:
    """Return the given K, or else the asker's at that rating, and where it comes from.

    That is the usual game's K, or the server's if there is no usual game.
    """
    if k is not None:
        require_within("K must be from {low} to {high}, and {value} isn't.", k, MIN_K, MAX_K)
        return k, None
    asker, game = roster.find(ctx, None).id, ladders.usual_ladder_id(ctx)
    if game:
        source = KSource(ledger.rules_of(ctx, game), ladders.resolve(ctx, game).name, True)
        own = Leaderboard(ctx, game).standings([asker])[asker]
    else:
        source = KSource(ctx.server.rules, None, is_on_server=bool(ctx.actor.server_id))
        own = log.newcomer(asker, source.rules)
    games = _VETERAN_GAMES if in_the_long_run else own.games
    imagined = replace(own, rating=rating, peak=max(own.peak, rating), games=games)
    return elo.k_factor(imagined, source.rules), source


def _require_ratings(*ratings: float) -> None:
    for rating in ratings:
        require_within(
            "A rating must be from {low} to {high}, and {value} isn't.",
            rating,
            MIN_RATING,
            MAX_RATING,
        )
