"""What is known of a side before a match, apart from its results."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.ids import PlayerId
from bot.rating.model import ANONYMOUS, DAY, UNDATED


class Seat(NamedTuple):
    player: PlayerId
    games: int
    days_away: float


Lineup = Sequence[Sequence[Seat]]

TRAITS = 4


def traits(team: Sequence[Seat]) -> tuple[float, float, float, float]:
    """A side's newness, experience, time away and size, each scaled to vary by about 1."""
    size = len(team)
    return (
        sum(1 / (1 + seat.games / 3) for seat in team) / size,
        sum(math.log1p(seat.games) / 4 for seat in team) / size,
        sum(math.log1p(seat.days_away / 30) / 2 for seat in team) / size,
        math.log(size),
    )


class Attendance:
    """How often each player has played, and when last."""

    def __init__(self) -> None:
        self._games_and_last: dict[PlayerId, tuple[int, int]] = {}

    def seat(self, player: PlayerId, at: int) -> Seat:
        games, last = self._games_and_last.get(player, (0, UNDATED))
        return Seat(player, games, max(0, at - last) / DAY if last > UNDATED else 0.0)

    def record(self, lineup: Lineup, at: int) -> None:
        for team in lineup:
            for seat in team:
                if seat.player != ANONYMOUS:
                    self._games_and_last[seat.player] = (seat.games + 1, at)
