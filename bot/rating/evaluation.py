"""How well Elo, Glicko-2 and the forecast predict a history, each match before it is seen."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from bot.ids import LadderId, MatchId, PlayerId
from bot.rating.forecast import ONLY_GAME, Forecaster
from bot.rating.forecast.forecaster import PickKeys
from bot.rating.forecast.odds import COIN_LOSS, Pair
from bot.rating.forecast.record import match_loss
from bot.rating.log import replay, standings_of
from bot.rating.model import MatchEntry, Rules, Standing
from bot.rating.systems import expected_scores


class Losses(NamedTuple):
    """Log loss, averaged over a match's pairs of sides and then over matches. Lower is better."""

    matches: int
    elo: float
    glicko2: float
    forecast: float


class _TrialLadder:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._table: dict[PlayerId, Standing] = {}

    def predict_and_play(self, game: MatchEntry) -> dict[Pair, float]:
        """Rate a game, and return the scores that were expected before it."""
        teams = [standings_of(side, self._rules, self._table) for side in game.sides]
        replay([game], self._rules, self._table)
        return expected_scores(self._rules, teams, game.at)


def evaluate(
    games: Iterable[MatchEntry],
    on_forecast: Callable[[MatchEntry, dict[Pair, float]], None] | None = None,
    ladders: Mapping[MatchId, LadderId] | None = None,
    picks: Mapping[MatchId, PickKeys] | None = None,
) -> Losses:
    """Score games that come in log order. With none, everything scores as a coin does.

    Only the forecast is told each match's ladder and picks. Elo and Glicko-2 rate them all as one.
    """
    elo = _TrialLadder(Rules(k=32))
    glicko2 = _TrialLadder(Rules(system="glicko2"))
    forecaster = Forecaster()
    elo_loss = glicko2_loss = forecast_loss = 0.0
    for game in games:
        ladder = ladders[game.number] if ladders else ONLY_GAME
        teams = [side.players for side in game.sides]
        picked = picks.get(game.number, {}) if picks else {}
        forecast = forecaster.expected(teams, game.at, ladder, picked)
        forecaster.learn(game, ladder, picked)
        forecast_loss += match_loss(game, forecast)
        elo_loss += match_loss(game, elo.predict_and_play(game))
        glicko2_loss += match_loss(game, glicko2.predict_and_play(game))
        if on_forecast:
            on_forecast(game, forecast)
    matches = forecaster.games
    if not matches:
        return Losses(0, COIN_LOSS, COIN_LOSS, COIN_LOSS)
    return Losses(matches, elo_loss / matches, glicko2_loss / matches, forecast_loss / matches)
