"""What is known of a side before a match, apart from its results."""

import math
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from bot.ids import LadderId, PlayerId
from bot.rating.model import ANONYMOUS, DAY, UNDATED

MAX_KNACKS = 10_000  # players at games: about 20 MB

PlayerAtGame = tuple[PlayerId, LadderId]


class KnownSeat(NamedTuple):
    player: PlayerId
    key: PlayerAtGame
    games: int  # at this game
    days_from_game: float
    days_away: float  # from all games


SeatedSides = Sequence[Sequence[KnownSeat]]

TRAITS = 4


def traits(team: Sequence[KnownSeat]) -> tuple[float, float, float, float]:
    """Return a side's newness, experience, time away and size, each scaled to vary by about 1."""
    size = len(team)
    return (
        sum(1 / (1 + seat.games / 3) for seat in team) / size,
        sum(math.log1p(seat.games) / 4 for seat in team) / size,
        sum(math.log1p(seat.days_away / 30) / 2 for seat in team) / size,
        math.log(size),
    )


class Attendance:
    """How often each player has played each game, and when last."""

    def __init__(self) -> None:
        self._last: dict[PlayerId, int] = {}
        self._games_and_last: OrderedDict[PlayerAtGame, tuple[int, int]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._last) + len(self._games_and_last)

    def seat(self, player: PlayerId, ladder: LadderId, at: int) -> KnownSeat:
        key = (player, ladder)
        games, last = self._games_and_last.get(key, (0, UNDATED))
        last_at_any_game = self._last.get(player, UNDATED)
        return KnownSeat(
            player, key, games, _days_since(last, at), _days_since(last_at_any_game, at)
        )

    def record(self, lineup: SeatedSides, at: int) -> None:
        for team in lineup:
            for seat in team:
                if seat.player != ANONYMOUS:
                    self._last[seat.player] = at
                    self._games_and_last[seat.key] = (seat.games + 1, at)
                    self._games_and_last.move_to_end(seat.key)

    def drop_stalest(self) -> list[PlayerAtGame]:
        """Drop the stalest entries beyond the limit, and return who was dropped at which game."""
        excess = len(self._games_and_last) - MAX_KNACKS
        return [self._games_and_last.popitem(last=False)[0] for _ in range(excess)]


def _days_since(last: int, at: int) -> float:
    return max(0, at - last) / DAY if last > UNDATED else 0.0
