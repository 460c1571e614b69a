"""The forecast: blended skills, plus the effects of traits, turned into chances."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from operator import sub
from typing import NamedTuple

from bot.ids import PlayerId
from bot.rating.forecast.blend import Blend
from bot.rating.forecast.effects import Effects
from bot.rating.forecast.groups import Groups
from bot.rating.forecast.odds import Pair, logistic, pair_weight
from bot.rating.forecast.outcomes import Chances, Draws, FirstPlace
from bot.rating.forecast.seats import TRAITS, Attendance, Lineup, traits
from bot.rating.model import Game, canonical, score_against

Teams = Sequence[Sequence[PlayerId]]


class Edge(NamedTuple):
    """What one side has over another."""

    skill: float
    trait_gaps: list[float]
    logit: float  # of the two together


class Forecaster:
    """Only `learn` changes it. Its memory grows with the players, not with the games."""

    def __init__(self) -> None:
        self.games = 0
        self._attendance = Attendance()
        self._blend = Blend()
        self._effects = Effects(TRAITS)
        self._draws = Draws()
        self._first_place = FirstPlace()
        self._groups = Groups()

    def expected(self, teams: Teams, at: int) -> dict[Pair, float]:
        """The expected score of side i against side j, for every i < j."""
        return _expected(self._edges(self._lineup(teams, at)))

    def chances(self, team: Sequence[PlayerId], opponents: Sequence[PlayerId], at: int) -> Chances:
        return self._draws.chances(self.expected([team, opponents], at)[0, 1])

    def first_place(self, teams: Teams, at: int) -> list[float]:
        """Each side's chance of finishing first, with a shared first place split evenly."""
        if len(teams) == 2:
            expected = self.expected(teams, at)[0, 1]
            return [expected, 1 - expected]
        edges = self._edges(self._lineup(teams, at))
        return self._first_place.chances(_strengths(edges, len(teams)))

    def have_met(self, players: Iterable[PlayerId]) -> bool:
        """Whether a chain of matches links all of these who have played."""
        return self._groups.are_joined(players)

    def learn(self, game: Game) -> dict[Pair, float]:
        """Take in the log's next game. Returns what was expected of its canonical sides."""
        sides = canonical(game.sides)
        lineup = self._lineup([side.players for side in sides], game.at)
        edges = self._edges(lineup)
        scores = {(i, j): score_against(sides[i].place, sides[j].place) for i, j in edges}

        # In a free-for-all a tie is mostly two losers, which says nothing about draws.
        if len(sides) == 2:
            self._draws.learn(logistic(edges[0, 1].logit), scores[0, 1])
        else:
            winners = [index for index, side in enumerate(sides) if side.place == 1]
            self._first_place.learn(_strengths(edges, len(sides)), winners)
        weight = pair_weight(len(sides))
        for pair, edge in edges.items():
            self._effects.learn(edge.skill, edge.trait_gaps, scores[pair], weight)
        self._blend.learn(lineup, scores)
        self._attendance.record(lineup, game.at)
        self._groups.join(player for side in sides for player in side.players)
        self.games += 1
        return _expected(edges)

    def _lineup(self, teams: Teams, at: int) -> Lineup:
        return [[self._attendance.seat(player, at) for player in sorted(team)] for team in teams]

    def _edges(self, lineup: Lineup) -> dict[Pair, Edge]:
        side_traits = [traits(team) for team in lineup]
        pairs = combinations(range(len(lineup)), 2)
        edges = {}
        for (i, j), skill in zip(pairs, self._blend.logits(lineup), strict=True):
            gaps = list(map(sub, side_traits[i], side_traits[j]))
            edges[i, j] = Edge(skill, gaps, skill + self._effects.advantage(gaps))
        return edges


def _expected(edges: Mapping[Pair, Edge]) -> dict[Pair, float]:
    return {pair: logistic(edge.logit) for pair, edge in edges.items()}


def _strengths(edges: Mapping[Pair, Edge], sides: int) -> list[float]:
    """Each side's lead in expected score over the field, scaled to logits for near-equals."""
    strengths = [0.0] * sides
    for (i, j), edge in edges.items():
        lead = 4 * (logistic(edge.logit) - 0.5) / sides
        strengths[i] += lead
        strengths[j] -= lead
    return strengths
