"""How well the forecast has predicted a ladder, beside the ladder's own ratings."""

from collections.abc import Mapping

from bot.rating.forecast.odds import COIN_LOSS, Pair, log_loss
from bot.rating.model import Game, score_against

ENOUGH_GAMES = 20


def match_loss(game: Game, expected: Mapping[Pair, float]) -> float:
    """The log loss of the expected scores, averaged over a match's pairs of sides."""
    return sum(
        log_loss(hoped, score_against(game.sides[i].place, game.sides[j].place))
        for (i, j), hoped in expected.items()
    ) / len(expected)


class TrackRecord:
    def __init__(self) -> None:
        self._games = 0
        self._forecast_loss = self._ratings_loss = 0.0

    def add(self, game: Game, forecast: Mapping[Pair, float], rated: Mapping[Pair, float]) -> None:
        """Score what the forecast and the ratings each expected before a match."""
        self._games += 1
        self._forecast_loss += match_loss(game, forecast)
        self._ratings_loss += match_loss(game, rated)

    @property
    def is_proven(self) -> bool:
        """Whether the forecast has done better than both the ratings and a coin."""
        to_beat = min(self._ratings_loss, self._games * COIN_LOSS)
        return self._games >= ENOUGH_GAMES and self._forecast_loss < to_beat - 1e-9
