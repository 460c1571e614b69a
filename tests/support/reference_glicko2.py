"""Glicko-2 from Glickman's paper and docs/ratings.md, sharing no code with the bot."""

from math import exp, log, pi, sqrt
from statistics import fmean
from typing import NamedTuple

UNIT = 173.7177927613
FORTNIGHT = 14 * 86_400
TAU = 0.5
MOST_PHI = 350 / UNIT


class Doubt(NamedTuple):
    phi: float = MOST_PHI
    sigma: float = 0.06
    since: float | None = None

    def phi_at(self, at):
        periods = 0 if self.since is None else (at - self.since) / FORTNIGHT
        return min(MOST_PHI, sqrt(self.phi**2 + periods * self.sigma**2))


def changes(sides, ratings, doubts, at):
    """Each player's change in a match, given as a list of (place, players). Updates `doubts`."""
    phis = {player: doubts[player].phi_at(at) for _, players in sides for player in players}
    mus = [fmean(ratings[player] for player in players) / UNIT for _, players in sides]
    squares = [fmean(phis[player] ** 2 for player in players) for _, players in sides]
    gs = [1 / sqrt(1 + 3 * square / pi**2) for square in squares]
    result = {}
    for own, (place, players) in enumerate(sides):
        inverse_v = improvement = 0
        for other, (other_place, _) in enumerate(sides):
            if other != own:
                e = 1 / (1 + exp(-gs[other] * (mus[own] - mus[other])))
                inverse_v += gs[other] ** 2 * e * (1 - e)
                improvement += gs[other] * ((place < other_place) + (place == other_place) / 2 - e)
        for player in players:
            v = 1 / inverse_v
            sigma = min(0.1, new_sigma(phis[player], doubts[player].sigma, v, v * improvement))
            phi = (1 / (phis[player] ** 2 + sigma**2) + inverse_v) ** -0.5
            result[player] = max(-700, min(700, UNIT * phi**2 * improvement))
            doubts[player] = Doubt(min(phi, MOST_PHI), sigma, at)
    return result


def new_sigma(phi, sigma, v, delta):
    """Step 5, by bisection where the bot follows the paper's Illinois algorithm."""
    a = log(sigma**2)
    low, high = a - 2, a + 2
    for _ in range(45):
        x = (low + high) / 2
        total = phi**2 + v + exp(x)
        if exp(x) * (delta**2 - total) / (2 * total**2) > (x - a) / TAU**2:
            low = x
        else:
            high = x
    return exp(low / 2)
