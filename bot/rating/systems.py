"""What a rating system must offer, and the ones that a ladder can choose."""

from collections.abc import Sequence
from typing import Protocol

from bot.rating import elo, glicko2
from bot.rating.model import Rules, Standing, SystemName, Team, Update


class System(Protocol):
    def expected(self, team: Team, opponents: Team, at: int) -> float: ...

    def deviation(self, player: Standing, at: int) -> float | None: ...

    def rate(
        self, teams: Sequence[Team], places: Sequence[int], rules: Rules, at: int
    ) -> list[list[Update]]: ...


SYSTEMS: dict[SystemName, System] = {"elo": elo, "glicko2": glicko2}


def describe(rules: Rules) -> str:
    """The rules in a few words, such as `Elo, K 32`."""
    if rules.system == "glicko2":
        return "Glicko-2"
    if rules.policy == "fide":
        return "Elo, FIDE's K"
    if rules.policy == "provisional":
        first = max(rules.provisional_k, rules.k)
        return f"Elo, K {rules.k:g} ({first:g} for the first {rules.provisional_games} games)"
    return f"Elo, K {rules.k:g}"


def describe_fully(rules: Rules) -> str:
    return f"{describe(rules)}, starting at {rules.start:g}"
