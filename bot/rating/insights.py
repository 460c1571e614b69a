"""What a ladder's games say about its K, and about how far its ratings can be trusted."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from bot.rating import elo
from bot.rating.forecast.odds import COIN_LOSS, log_loss
from bot.rating.lead import Lead
from bot.rating.model import ANONYMOUS, MatchEntry, score_against

CANDIDATE_KS = (4.0, 8.0, 12.0, 16.0, 24.0, 32.0, 40.0, 48.0, 64.0, 80.0, 100.0, 128.0)
LEAST_USEFUL_GAIN = 0.001  # A smaller share of the log loss is not worth moving everyone's rating.
MAX_WORK = 300_000  # Work is pairs of sides plus seats, which is what a replay's time goes by.


class Insights(Struct, frozen=True):
    """The findings from replays of plain Elo with a fixed K, in which everyone starts level."""

    matches: int  # Only the latest are studied, if all would take too long.
    best_k: float
    current_loss: float
    best_loss: float
    worth_switching: bool
    beats_coin: bool
    # The higher-rated side scored this at the current K. It is 0.5 if no side was ever higher.
    favourite_score: float
    # Luck is the squared error of the expected scores at the best K over a coin's, and at most 1.
    luck: float


class _Replay(NamedTuple):
    losses: list[float]  # one for each match
    favourite_score: float
    luck: float


def study(games: Sequence[MatchEntry], current_k: float) -> Insights:
    """Replay the games with each candidate K, and compare the best with the current one."""
    if not games:
        return Insights(0, current_k, COIN_LOSS, COIN_LOSS, False, False, 0.5, 1.0)
    games = _latest_affordable(games)
    # The current K goes first, so that it wins a tie.
    replays = {k: _replay(games, k) for k in dict.fromkeys([current_k, *CANDIDATE_KS])}
    best_k = min(replays, key=lambda k: fmean(replays[k].losses))
    current, best = replays[current_k], replays[best_k]
    current_loss, best_loss = fmean(current.losses), fmean(best.losses)
    coin_losses = [COIN_LOSS] * len(games)
    tries = len(replays)
    beats_coin = any(
        _is_clearly_better(replay.losses, coin_losses, tries) for replay in replays.values()
    )
    is_useful_gain = best_loss < current_loss * (1 - LEAST_USEFUL_GAIN)
    # On pure luck the lowest K always wins, by saying least. That is no reason to switch.
    worth_switching = (
        beats_coin and is_useful_gain and _is_clearly_better(best.losses, current.losses, tries - 1)
    )
    return Insights(
        matches=len(games),
        best_k=best_k,
        current_loss=current_loss,
        best_loss=best_loss,
        worth_switching=worth_switching,
        beats_coin=beats_coin,
        favourite_score=current.favourite_score,
        luck=best.luck,
    )


def _is_clearly_better(losses: Sequence[float], rival_losses: Sequence[float], tries: int) -> bool:
    lead = Lead()
    for loss, rival_loss in zip(losses, rival_losses, strict=True):
        lead.add(rival_loss - loss)
    return lead.is_beyond_chance(tries)


def _latest_affordable(games: Sequence[MatchEntry]) -> Sequence[MatchEntry]:
    work = 0
    for taken, game in enumerate(reversed(games), 1):
        work += math.comb(len(game.sides), 2) + sum(len(side.players) for side in game.sides)
        if work > MAX_WORK:
            return games[-taken:]
    return games


def _replay(games: Sequence[MatchEntry], k: float) -> _Replay:
    """Replay Elo on bare numbers, since a dozen full replays would be slow.

    A rating here is a distance from the start rating.
    """
    ratings = {player: 0.0 for game in games for side in game.sides for player in side.players}
    losses = []
    error = coin_error = favourites = favourites_score = 0.0
    for game in games:
        sides = game.sides
        means = [sum(map(ratings.__getitem__, side.players)) / len(side.players) for side in sides]
        changes = [0.0] * len(sides)
        weight = 1 / math.comb(len(sides), 2)
        loss = 0.0
        for i, j in combinations(range(len(sides)), 2):
            expected = elo.expected_score(means[i], means[j])
            score = score_against(sides[i].place, sides[j].place)
            change = elo.change(k, score, expected)
            changes[i] += change
            changes[j] -= change
            loss += weight * log_loss(expected, score)
            error += weight * (score - expected) ** 2
            coin_error += weight * (score - 0.5) ** 2
            if abs(means[i] - means[j]) > 1e-9:
                favourites += weight
                favourites_score += weight * (score if means[i] > means[j] else 1 - score)
        losses.append(loss)
        share = min([len(side.players) for side in sides]) / (len(sides) - 1)
        for side, change in zip(sides, changes, strict=True):
            for player in side.players:
                ratings[player] += change * share / len(side.players)
        ratings[ANONYMOUS] = 0.0
    return _Replay(
        losses,
        favourite_score=favourites_score / favourites if favourites else 0.5,
        luck=error / coin_error if error < coin_error else 1.0,
    )
