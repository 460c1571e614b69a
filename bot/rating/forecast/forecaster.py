"""The forecast: blended skills, plus the effects of traits, turned into chances."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from operator import sub
from types import MappingProxyType
from typing import NamedTuple

from bot.ids import OVERALL, LadderId, PlayerId
from bot.rating.forecast.blend import Blend
from bot.rating.forecast.effects import Effects
from bot.rating.forecast.groups import Groups
from bot.rating.forecast.odds import Pair, logistic, pair_weight
from bot.rating.forecast.outcomes import Chances, Draws, FirstPlace
from bot.rating.forecast.picks import Shares, Worths, gaps, shares
from bot.rating.forecast.seats import TRAITS, Attendance, SeatedSides, traits
from bot.rating.model import MatchEntry, Sides, canonical, score_against

Squads = Sequence[Sequence[PlayerId]]
PickKeys = Mapping[PlayerId, str]  # Each pick has one spelling.

ONLY_GAME = LadderId(1)  # This is the ladder of a log that tells no games apart.
NO_PICKS: PickKeys = MappingProxyType({})


class Edge(NamedTuple):
    """What one side has over another."""

    skill: float
    trait_gaps: list[float]
    pick_gaps: Shares
    logit: float  # This is the skill, traits and picks together.


class _Habits:
    """The parts of the forecast that each game learns alone, borrowing from no other."""

    def __init__(self) -> None:
        self.draws = Draws()
        self.first_place = FirstPlace()
        self.groups = Groups()
        self.worths = Worths()

    def learn(self, sides: Sides, edges: Mapping[Pair, Edge], scores: Mapping[Pair, float]) -> None:
        # In a free-for-all a tie is mostly two losers, which says nothing about draws.
        if len(sides) == 2:
            self.draws.learn(logistic(edges[0, 1].logit), scores[0, 1])
        else:
            winners = [index for index, side in enumerate(sides) if side.place == 1]
            self.first_place.learn(_strengths(edges, len(sides)), winners)
        self.groups.join(player for side in sides for player in side.players)


class Forecaster:
    """A model of all a group's games, each known by its ladder. Only `learn` changes it.

    A question about OVERALL is about no game in particular, so the general skill answers it.
    """

    def __init__(self) -> None:
        self.games = 0
        self._attendance = Attendance()
        self._blend = Blend()
        self._effects = Effects(TRAITS)
        self._habits: dict[LadderId, _Habits] = {}

    @property
    def size(self) -> int:
        """Return how much memory the forecaster holds, in units of nearly 2 kB."""
        picks = sum(len(habits.worths) for habits in list(self._habits.values()))
        return len(self._attendance) + len(self._habits) + picks // 3

    def expected(
        self, teams: Squads, at: int, ladder: LadderId = ONLY_GAME, picks: PickKeys = NO_PICKS
    ) -> dict[Pair, float]:
        """Return the expected score of side i against side j, for every i < j."""
        return _expected_scores(self._predict_edges(teams, at, ladder, picks))

    def chances(
        self,
        team: Sequence[PlayerId],
        opponents: Sequence[PlayerId],
        at: int,
        ladder: LadderId = ONLY_GAME,
        picks: PickKeys = NO_PICKS,
    ) -> Chances:
        expected = self.expected([team, opponents], at, ladder, picks)[0, 1]
        return self._habits_of(ladder).draws.chances(expected)

    def first_place(
        self, teams: Squads, at: int, ladder: LadderId = ONLY_GAME, picks: PickKeys = NO_PICKS
    ) -> list[float]:
        """Return each side's chance of finishing first. A shared first place is split evenly."""
        if len(teams) == 2:
            expected = self.expected(teams, at, ladder, picks)[0, 1]
            return [expected, 1 - expected]
        strengths = _strengths(self._predict_edges(teams, at, ladder, picks), len(teams))
        return self._habits_of(ladder).first_place.chances(strengths)

    def have_met(self, players: Iterable[PlayerId], ladder: LadderId = ONLY_GAME) -> bool:
        """Return whether a chain of the ladder's matches links these players.

        Anyone who has not played on the ladder is ignored.
        """
        return self._habits_of(ladder).groups.are_joined(players)

    def learn(
        self, game: MatchEntry, ladder: LadderId = ONLY_GAME, picks: PickKeys = NO_PICKS
    ) -> dict[Pair, float]:
        """Take in the log's next game, and return what was expected of its canonical sides."""
        sides = canonical(game.sides)
        lineup = self._lineup([side.players for side in sides], game.at, ladder)
        pairs = combinations(range(len(sides)), 2)
        scores = {(i, j): score_against(sides[i].place, sides[j].place) for i, j in pairs}
        skills = self._blend.learn(lineup, scores, ladder)
        edges = self._edges(lineup, skills, ladder, picks)

        weight = pair_weight(len(sides))
        for where in (ladder, OVERALL):
            self._habits[where] = self._habits_of(where)
            self._habits[where].learn(sides, edges, scores)
        if picks:
            lessons = []
            for pair, edge in edges.items():
                logit_without_picks = edge.skill + self._effects.advantage(edge.trait_gaps)
                lessons.append((logit_without_picks, edge.pick_gaps, scores[pair]))
            self._habits[ladder].worths.learn(lessons, weight)
        for pair, edge in edges.items():
            self._effects.learn(edge.skill, edge.trait_gaps, scores[pair], weight)
        self._attendance.record(lineup, game.at)
        for key in self._attendance.drop_stalest():
            self._blend.forget(key)
        self.games += 1
        return _expected_scores(edges)

    def _habits_of(self, ladder: LadderId) -> _Habits:
        return self._habits.get(ladder) or _Habits()

    def _predict_edges(
        self, teams: Squads, at: int, ladder: LadderId, picks: PickKeys
    ) -> dict[Pair, Edge]:
        lineup = self._lineup(teams, at, ladder)
        return self._edges(lineup, self._blend.logits(lineup, ladder), ladder, picks)

    def _lineup(self, teams: Squads, at: int, ladder: LadderId) -> SeatedSides:
        lineup = []
        for team in teams:
            lineup.append([self._attendance.seat(player, ladder, at) for player in sorted(team)])
        return lineup

    def _edges(
        self, lineup: SeatedSides, skills: Sequence[float], ladder: LadderId, picks: PickKeys
    ) -> dict[Pair, Edge]:
        side_traits = []
        side_picks = []
        for team in lineup:
            side_traits.append(traits(team))
            side_picks.append(shares([seat.player for seat in team], picks))
        worths = self._habits_of(ladder).worths
        edges = {}
        for (i, j), skill in zip(combinations(range(len(lineup)), 2), skills, strict=True):
            trait_gaps = list(map(sub, side_traits[i], side_traits[j]))
            pick_gaps = gaps(side_picks[i], side_picks[j])
            logit = skill + self._effects.advantage(trait_gaps) + worths.advantage(pick_gaps)
            edges[i, j] = Edge(skill, trait_gaps, pick_gaps, logit)
        return edges


def _expected_scores(edges: Mapping[Pair, Edge]) -> dict[Pair, float]:
    return {pair: logistic(edge.logit) for pair, edge in edges.items()}


def _strengths(edges: Mapping[Pair, Edge], sides: int) -> list[float]:
    """Return each side's lead in expected score over the field.

    The leads are scaled so that they are logits between near-equals.
    """
    strengths = [0.0] * sides
    for (i, j), edge in edges.items():
        lead = 4 * (logistic(edge.logit) - 0.5) / sides
        strengths[i] += lead
        strengths[j] -= lead
    return strengths
