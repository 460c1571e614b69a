"""How well the forecast has predicted each ladder, beside the ladder's own ratings."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from bot.ids import OVERALL, LadderId
from bot.rating.forecast.odds import COIN_LOSS, Pair, log_loss
from bot.rating.lead import Lead
from bot.rating.model import MatchEntry, score_against

ENOUGH_GAMES = 20

Proof = Literal["own", "borrowed"]  # This says whose record shows that the forecast does better.


def match_loss(game: MatchEntry, expected: Mapping[Pair, float]) -> float:
    """Return the log loss of the expected scores, averaged over a match's pairs of sides."""
    sides = game.sides
    total = sum(
        log_loss(expectation, score_against(sides[i].place, sides[j].place))
        for (i, j), expectation in expected.items()
    )
    return total / len(expected)


class TrackRecord:
    def __init__(self) -> None:
        self.games = 0
        self._over_coin, self._over_ratings = Lead(), Lead()

    def add(
        self, game: MatchEntry, forecast: Mapping[Pair, float], rated: Mapping[Pair, float]
    ) -> None:
        """Score what the forecast and the ratings each expected before a match."""
        self.games += 1
        loss = match_loss(game, forecast)
        self._over_coin.add(COIN_LOSS - loss)
        self._over_ratings.add(match_loss(game, rated) - loss)

    @property
    def is_proven(self) -> bool:
        """Return whether the forecast has beaten the ratings, and has clearly beaten a coin."""
        is_better = self._over_ratings.is_ahead() and self._over_coin.is_beyond_chance()
        return self.games >= ENOUGH_GAMES and is_better


class TrackRecords:
    """A record for each ladder, and a shared one for those too little played to be judged."""

    def __init__(self) -> None:
        self._own: defaultdict[LadderId, TrackRecord] = defaultdict(TrackRecord)
        self._new_games = TrackRecord()

    def add(
        self,
        ladder: LadderId,
        game: MatchEntry,
        forecast: Mapping[Pair, float],
        rated: Mapping[Pair, float],
    ) -> None:
        own = self._own[ladder]
        could_borrow = any(other not in (ladder, OVERALL) for other in self._own)
        is_new_game = ladder != OVERALL and own.games < ENOUGH_GAMES
        if is_new_game and could_borrow:
            self._new_games.add(game, forecast, rated)
        own.add(game, forecast, rated)

    def proof(self, ladder: LadderId) -> Proof | None:
        own = self._own.get(ladder)
        if own and own.games >= ENOUGH_GAMES:
            return "own" if own.is_proven else None
        return "borrowed" if self._new_games.is_proven else None
