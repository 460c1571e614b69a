"""A finishing order that is entered tap by tap, on a fixture's card or in the report form.

All its state is the taps so far: an entrant's index, or a word on how the next one relates.
"""

import zlib
from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Outdated
from bot.ids import DiscordId
from bot.store.tables import to_json
from bot.values import replace

TIE, TEAMMATE, REST_LOST, REST_AS_TEAM, BACK, DRAW = -1, -2, -3, -4, -5, -6

Teammates = tuple[int, ...]  # Each entrant is given by their index.


class Order(Struct, frozen=True):
    entrants: tuple[str, ...]  # These are their names.
    taps: tuple[int, ...] = ()
    has_teams: bool = False  # Entrants can be put on one side.
    # These members share a name, and each is given as it is marked.
    alike: tuple[tuple[str, DiscordId], ...] = ()

    @property
    def stamp(self) -> int:
        """Return a checksum for each button, so that a tap on an older picture places nobody."""
        return zlib.crc32(to_json([len(self.entrants), self.taps]).encode())

    @property
    def left(self) -> list[int]:
        """Return the entrants who are yet to be placed."""
        has_placed_the_rest = self._steps[-1:] in ([REST_LOST], [REST_AS_TEAM], [DRAW])
        return [] if has_placed_the_rest else self._untapped

    @property
    def link(self) -> int | None:
        """TIE or TEAMMATE, while that waits for its name."""
        return self.taps[-1] if self.taps and self.taps[-1] in (TIE, TEAMMATE) else None

    @property
    def places(self) -> list[list[Teammates]]:
        """Return the teams that share each place, best first."""
        places: list[list[Teammates]] = []
        for before, tap in zip((None, *self._steps), self._steps, strict=False):
            if tap in (REST_LOST, DRAW):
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
        if tap == DRAW:
            return not self.taps and len(self.entrants) == 2
        if not self.taps or self.link or not self.left:
            return False
        if tap == TEAMMATE:
            leaves_an_opponent = len(self.left) > 1 or sum(map(len, self.places)) > 1
            return self.has_teams and leaves_an_opponent
        if tap == REST_AS_TEAM:
            return self.has_teams and len(self.left) > 1
        if tap == REST_LOST:  # After a team, it would too easily be taken for the other team.
            return TEAMMATE not in self.taps or len(self.left) == 1
        return tap == TIE

    @property
    def _steps(self) -> list[int]:
        """Return the taps, with the one that is implied when a single entrant is left.

        That entrant needs no tap, unless they may yet join a team, or a tie of everyone.
        """
        is_open = TEAMMATE in self.taps or 0 < self.taps.count(TIE) == len(self.entrants) - 2
        is_settled = len(self._untapped) == 1 and not (is_open or self.link)
        return [*self.taps, REST_LOST] if is_settled else [*self.taps]

    @property
    def _untapped(self) -> list[int]:
        return [entrant for entrant in range(len(self.entrants)) if entrant not in self.taps]


def after(order: Order, tap: int, stamp: int) -> Order:
    if stamp != order.stamp or not order.allows(tap):
        raise Outdated("The order changed just before your tap. Have a look, and carry on.")
    taps = order.taps[:-1] if tap == BACK else (*order.taps, tap)
    return replace(order, taps=taps)


def numbered(places: Sequence[Sequence[Teammates]]) -> list[tuple[int, Teammates]]:
    """Give each team its place. After two who tie for first comes the third."""
    ranked: list[tuple[int, Teammates]] = []
    for sharing in places:
        place = len(ranked) + 1
        ranked += [(place, team) for team in sharing]
    return ranked
