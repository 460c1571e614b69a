"""A finishing order that is entered tap by tap, on a fixture's card or in the report form.

All its state is the taps so far: an entrant's index, or a word on how the next one relates.
"""

import zlib
from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Outdated
from bot.store.tables import to_json

TIE, TEAMMATE, REST_LOST, REST_AS_TEAM, BACK = -1, -2, -3, -4, -5

Team = tuple[int, ...]  # entrants, by index


class Order(Struct, frozen=True):
    entrants: tuple[str, ...]  # their names
    taps: tuple[int, ...] = ()
    has_teams: bool = False  # whether entrants can be put on one side

    @property
    def stamp(self) -> int:
        """Goes in each button, so that a tap on an older picture of the order places nobody."""
        return zlib.crc32(to_json([len(self.entrants), self.taps]).encode())

    @property
    def left(self) -> list[int]:
        if self.taps and self.taps[-1] in (REST_LOST, REST_AS_TEAM):
            return []
        return self._untapped

    @property
    def link(self) -> int | None:
        """TIE or TEAMMATE, while that waits for its name."""
        return self.taps[-1] if self.taps and self.taps[-1] in (TIE, TEAMMATE) else None

    @property
    def places(self) -> list[list[Team]]:
        """Best first, the teams that share each place."""
        places: list[list[Team]] = []
        for before, tap in zip((None, *self.taps), self.taps, strict=False):
            if tap == REST_LOST:
                places.append([(entrant,) for entrant in self._untapped])
            elif tap == REST_AS_TEAM:
                places.append([tuple(self._untapped)])
            elif tap < 0:
                continue
            elif before == TEAMMATE:
                places[-1][-1] += (tap,)
            elif before == TIE:
                places[-1].append((tap,))
            else:
                places.append([(tap,)])
        return places

    def allows(self, tap: int) -> bool:
        if tap >= 0:
            return tap in self.left
        if tap == BACK:
            return bool(self.taps)
        if not self.taps or self.link or not self.left:
            return False
        if tap == TEAMMATE:
            leaves_an_opponent = len(self.left) > 1 or sum(map(len, self.places)) > 1
            return self.has_teams and leaves_an_opponent
        if tap == REST_AS_TEAM:
            return self.has_teams and len(self.left) > 1
        return tap in (TIE, REST_LOST)

    @property
    def _untapped(self) -> list[int]:
        return [entrant for entrant in range(len(self.entrants)) if entrant not in self.taps]


def after(order: Order, tap: int, stamp: int) -> Order:
    if stamp != order.stamp or not order.allows(tap):
        raise Outdated("The order changed just before your tap. Have a look, and carry on.")
    taps = order.taps[:-1] if tap == BACK else (*order.taps, tap)
    return Order(order.entrants, taps, order.has_teams)


def numbered(places: Sequence[Sequence[Team]]) -> list[tuple[int, Team]]:
    """Each team with its place. After two who tie for first comes the third."""
    ranked: list[tuple[int, Team]] = []
    for sharing in places:
        place = len(ranked) + 1
        ranked += [(place, team) for team in sharing]
    return ranked
