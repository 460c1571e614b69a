"""What a rating system must offer, and the ones that a ladder can choose."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Protocol

from bot.rating import elo, glicko2
from bot.rating.forecast.odds import Pair
from bot.rating.model import Rules, Standing, SystemName, Team, Update


class System(Protocol):
    def expected(self, team: Team, opponents: Team, at: int) -> float: ...

    def deviation(self, player: Standing, at: int) -> float | None: ...

    def margin(self, timeline: Sequence[Standing], at: int) -> float:
        """Return half the width of the 80% range around a player's rating, given their steps."""

    def rate(
        self, teams: Sequence[Team], places: Sequence[int], rules: Rules, at: int
    ) -> list[list[Update]]: ...

    def describe(self, rules: Rules) -> str: ...

    def method(self, sizes: Sequence[int]) -> list[str]:
        """Return sentences that say how a match between sides of these sizes is rated."""

    def working(self, step: Standing, size: int, smallest: int) -> str:
        """Return the arithmetic of one player's change, as text."""

    def caveat(self, rules: Rules, changed: Collection[str]) -> str | None:
        """Return why a change to these fields of the rules has no effect for now, or None."""


SYSTEMS: dict[SystemName, System] = {"elo": elo, "glicko2": glicko2}


def of(rules: Rules) -> System:
    return SYSTEMS[rules.system]


def expected_scores(rules: Rules, teams: Sequence[Team], at: int) -> dict[Pair, float]:
    """Return the expected score of side i against side j, for every i < j."""
    expected = of(rules).expected
    pairs = combinations(range(len(teams)), 2)
    return {(i, j): expected(teams[i], teams[j], at) for i, j in pairs}


def unless_plain_elo(rules: Rules) -> str | None:
    """Describe the rules, unless they are Elo with one K, as the insights and sums assume."""
    is_plain_elo = rules.system == "elo" and rules.policy == "fixed"
    return None if is_plain_elo else describe(rules)


def heeds_juniors(rules: Rules) -> bool:
    """Return whether the K policy has a rule for juniors."""
    return rules.policy == "fide"


def describe(rules: Rules) -> str:
    """Return the rules in a few words, such as `Elo, K 32`."""
    return of(rules).describe(rules)


def describe_fully(rules: Rules) -> str:
    return f"{describe(rules)}, starting at {rules.start:g}"
